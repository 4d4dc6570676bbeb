-- Run by `pandoc lua`. Reads a request as JSON, and answers with the passages or with one fault.
package.path = pandoc.path.join({ pandoc.path.directory(arg[0]), "?.lua" })
local formulas = require("formulas")
local raw = require("raw")
local writers = require("writers")

local request = pandoc.json.decode(io.read("a"), false)
local SEPARATOR = "\u{E003}"
local DIALECT = "markdown+tex_math_single_backslash+lists_without_preceding_blankline"
  .. "+autolink_bare_uris+east_asian_line_breaks-blank_before_header-blank_before_blockquote"
  .. "-yaml_metadata_block-pandoc_title_block-citations-example_lists-auto_identifiers"
  .. "-markdown_in_html_blocks-raw_attribute-superscript-subscript-simple_tables-multiline_tables"
local current, images = 1, pandoc.List()

function Refuse(fault, source)
  print(pandoc.json.encode({ fault = fault, source = source, passage = current - 1 }))
  os.exit(0)
end

-- The passages are read as one text, because they share macros, footnotes and link targets.
local function read_all()
  local text = table.concat(request.passages, "\n\n" .. SEPARATOR .. "\n\n") .. "\n\n"
  local passages = pandoc.List({ pandoc.Blocks({}) })
  for _, block in ipairs(pandoc.read(text, DIALECT).blocks) do
    if block.t == "Para" and pandoc.utils.stringify(block) == SEPARATOR then
      passages:insert(pandoc.Blocks({}))
    else
      passages[#passages]:insert(block)
    end
  end
  for index, blocks in ipairs(passages) do
    current = index
    if pandoc.write(pandoc.Pandoc(blocks), "json"):find(SEPARATOR) then Refuse("unclosed", "") end
  end
  if #passages < #request.passages then Refuse("unclosed", "") end
  return passages
end

local function locate(image)
  local name = image.src:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
  if name:match("^%a%a+:") or name:match("^//") then Refuse("remote", name) end
  local path = pandoc.path.join({ request.folders[current], name })
  if not pandoc.path.exists(path, "file") then Refuse("missing", name) end
  local file <close> = io.open(path, "rb")
  local is_vector = path:lower():match("%.svg$") or path:lower():match("%.pdf$")
  if not (file and (is_vector or pcall(pandoc.image.size, file:read("a")))) then
    Refuse("kind", name)
  end
  images:insert(path)
  return writers[request.target].image(image, path, #images) or Refuse("kind", name)
end

-- A link is kept only if it leads out of the document, and runs nothing.
local function outward(link)
  local scheme = (link.target:match("^%s*([^/:]+):") or "https"):lower()
  local is_safe = pandoc.List({ "http", "https", "mailto" }):includes(scheme)
  if not is_safe or link.target:match("^#") or link.target == "" then return link.content end
end

local passages, texts = read_all(), pandoc.List()
for index, blocks in ipairs(passages) do
  current = index
  passages[index] = blocks:walk(raw):walk(formulas.numbering)
end
for index, blocks in ipairs(passages) do
  current = index
  blocks = blocks:walk(formulas.references):walk(formulas.checking)
  blocks = blocks:walk({ Image = locate, Link = outward })
  texts:insert(writers[request.target].write(blocks, index))
end
print(pandoc.json.encode({ texts = texts, images = images }))

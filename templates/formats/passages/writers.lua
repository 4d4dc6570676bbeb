-- For each target: `write` sets a passage, and `image` takes an image if it is of a usable kind.
local formulas = require("formulas")
local typst_formula = require("typst_formula")

local BLOCK_BREAK = "\n\n%\n\n"
local HEADINGS = { "section", "subsection", "subsubsection" }

local function write(blocks, format, options)
  options = options or {}
  options.wrap_text = options.wrap_text or "none"
  options.highlight_method = "none"
  local _, text = pandoc.log.silence(pandoc.write, pandoc.Pandoc(blocks), format, options)
  return (text:gsub("%s+$", ""))
end

local function ending(path) return (path:match("%.(%w+)$") or ""):lower() end

local function taking(kinds, source)
  return function(image, path, index)
    if not pandoc.List(kinds):includes(ending(path)) then return nil end
    image.src = source(path, index)
    return image
  end
end

local function by_number(path, index) return ("image-%d.%s"):format(index, ending(path)) end

local function page_break(format, text)
  return function(div)
    return div.classes:includes("newpage") and pandoc.RawBlock(format, text) or nil
  end
end

local function plain(blocks)
  local function as_text(math)
    local words = pandoc.Inlines(write({ pandoc.Plain({ math }) }, "plain"))
    if math.mathtype == "InlineMath" then return words end
    return pandoc.Inlines(pandoc.LineBreak()) .. words .. { pandoc.LineBreak() }
  end
  local function with_address(link)
    if pandoc.utils.stringify(link) == link.target then return nil end
    return link.content .. pandoc.Inlines(" <" .. link.target .. ">")
  end
  blocks = blocks:walk({ Math = as_text, Link = with_address })
  return write(blocks, "plain", { wrap_text = "auto", columns = 80 })
end

local function tex(text) return pandoc.RawInline("latex", text) end

-- What pandoc would set with floats, verbatim text or packages that small TeX systems lack.
local PORTABLE_LATEX = {
  Header = function(header)
    local name = HEADINGS[math.min(header.level, #HEADINGS)]
    return pandoc.Plain(pandoc.Inlines(tex("\\" .. name .. "*{")) .. header.content .. { tex("}") })
  end,
  Figure = function(figure)
    local image = pandoc.utils.blocks_to_inlines(figure.content)
    local caption = pandoc.utils.blocks_to_inlines(figure.caption.long)
    return pandoc.Plain(pandoc.Inlines(tex("\\begin{center}")) .. image .. { tex("\\\\*[1ex]\\small ") }
      .. caption .. { tex("\\end{center}") })
  end,
  CodeBlock = function(code)
    local lines = pandoc.Inlines({})
    for line in (code.text .. "\n"):gmatch("(.-)\n") do
      lines:extend({ tex("\\mbox{}"), pandoc.Code(line), tex("\\par\n") })
    end
    local opening = tex("\\begin{flushleft}\\small\\setlength{\\parskip}{0pt}\n")
    return pandoc.Plain(pandoc.Inlines(opening) .. lines .. { tex("\\end{flushleft}") })
  end,
  Underline = function(span) return pandoc.Inlines(tex("\\underline{")) .. span.content .. { tex("}") } end,
  Strikeout = function(span) return pandoc.Inlines(tex("\\struck{")) .. span.content .. { tex("}") } end,
}

local function latex(blocks)
  return write(blocks:walk(PORTABLE_LATEX):walk({ Div = page_break("latex", "\\newpage") }), "latex")
end

local function beamer(blocks)
  local texts = pandoc.List(blocks):map(function(block) return latex(pandoc.Blocks({ block })) end)
  return table.concat(texts:filter(function(text) return text ~= "" end), BLOCK_BREAK)
end

local function html(blocks, index)
  local function with_bars(math)
    math.text = formulas.with_rules(math.text, formulas.with_bars)
    return math
  end
  blocks = blocks:walk({ Math = with_bars })
  return write(blocks, "html", { html_math_method = "mathml", identifier_prefix = index .. "-" })
end

local function typst(blocks)
  blocks = blocks:walk({
    Math = typst_formula,
    Div = page_break("typst", "#pagebreak(weak: true)"),
    HorizontalRule = function() return pandoc.RawBlock("typst", "#line(length: 100%)") end,
  })
  return write(blocks, "typst")
end

local tex_image = taking({ "png", "jpg", "jpeg", "pdf" }, function(path)
  return (path:gsub("\\", "/"))
end)

return {
  plain = { write = plain, image = function(image) return image end },
  latex = { write = latex, image = tex_image },
  beamer = { write = beamer, image = tex_image },
  html = { write = html, image = taking({ "png", "jpg", "jpeg", "gif", "svg" }, by_number) },
  typst = { write = typst, image = taking({ "png", "jpg", "jpeg", "gif", "svg" }, by_number) },
  docx = {
    write = function(blocks) return pandoc.json.encode(blocks) end,
    image = taking({ "png", "jpg", "jpeg", "gif" }, by_number),
  },
}

-- Turn raw LaTeX and HTML into what every format can set, and refuse the rest.
local TAGS = {
  b = pandoc.Strong, strong = pandoc.Strong, i = pandoc.Emph, em = pandoc.Emph,
  u = pandoc.Underline, sub = pandoc.Subscript, sup = pandoc.Superscript,
}
local DEFINITIONS = pandoc.List({
  "newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "def", "let",
  "newenvironment",
})
local SPACING = pandoc.List({
  "noindent", "smallskip", "medskip", "bigskip", "vspace", "centering",
})
local PAGE_BREAKS = pandoc.List({ "newpage", "clearpage", "pagebreak" })
local DISPLAYS = pandoc.List({ "equation", "align", "gather", "multline", "eqnarray", "alignat" })

local function command(element)
  return element.format ~= "html" and element.text:match("^\\(%a+)") or ""
end

local function read(element)
  local text, name = element.text, command(element)
  if text:match("^<!%-%-") or DEFINITIONS:includes(name) or SPACING:includes(name) then
    return pandoc.Blocks({})
  elseif PAGE_BREAKS:includes(name) then
    return pandoc.Blocks({ pandoc.Div({}, { class = "newpage" }) })
  elseif DISPLAYS:includes(text:match("^\\begin{(%a+)")) then
    return pandoc.Blocks({ pandoc.Para({ pandoc.Math("DisplayMath", text) }) })
  elseif name == "eqref" or name == "ref" then
    return pandoc.Blocks({ pandoc.Plain({ pandoc.Span({}, { reference = text }) }) })
  end
  local function refuse() Refuse("raw", text) end
  -- The empty last argument keeps \input from reading files.
  local dialect = element.format == "html" and "html+raw_html+tex_math_dollars" or "latex+raw_tex"
  local is_read, document = pcall(pandoc.read, text, dialect, nil, {})
  if not is_read or #document.blocks == 0 then refuse() end
  return document.blocks:walk({ RawInline = refuse, RawBlock = refuse })
end

-- Pandoc hands over an opening tag, its content and its closing tag as neighbours.
local function pair_tags(inlines)
  local open = pandoc.List({ { content = pandoc.Inlines({}) } })
  for _, inline in ipairs(inlines) do
    local top = open[#open]
    local slash, tag = (inline.t == "RawInline" and inline.text or ""):match("^<(/?)(%a+)>$")
    if TAGS[tag] and slash == "" then
      open:insert({ tag = tag, content = pandoc.Inlines({}) })
    elseif tag and tag == top.tag then
      open:remove()
      open[#open].content:insert(TAGS[tag](top.content))
    elseif inline.t == "RawInline" then
      top.content:extend(pandoc.utils.blocks_to_inlines(read(inline)))
    else
      top.content:insert(inline)
    end
  end
  if #open > 1 then Refuse("raw", "<" .. open[#open].tag .. ">") end
  return open[1].content
end

return { Inlines = pair_tags, RawBlock = read }

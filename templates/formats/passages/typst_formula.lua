-- A formula in typst, with the faults of pandoc's writer mended.
local formulas = require("formulas")
local with_paired_brackets = require("brackets")

-- Names that pandoc writes, but typst has given up.
local RENAMED = {
  sect = "∩", ["sect.big"] = "⋂", ["sect.sq"] = "⊓", ["minus.circle"] = "⊖",
  ["times.circle"] = "⊗", ["times.circle.big"] = "⨂", ["dot.circle"] = "⊙",
  ["dot.circle.big"] = "⨀", ["bracket.l.double"] = "⟦", ["bracket.r.double"] = "⟧",
}

-- The places of an array's rules travel through pandoc as text in its first cell.
local function marked(columns, body)
  local vertical, horizontal, count = "", "", 0
  for group in columns:gmatch("([clr]+)|") do
    count = count + #group
    if count < #columns:gsub("|", "") then vertical = vertical .. count .. "," end
  end
  local rows = formulas.rows((body:gsub("\\hline%s*$", "")))
  for index = 2, #rows do
    if rows[index][1]:find("\\hline") then horizontal = horizontal .. index - 1 .. "," end
  end
  local cells = body:gsub("\\hline", "")
  return ("\\begin{pmatrix}\\text{rules%s:%s}%s\\end{pmatrix}"):format(vertical, horizontal, cells)
end

-- Pandoc would run the columns of a matrix with no brackets together.
local function unruled(body) return marked("", body) end

local function with_gaps(cases) return (cases:gsub("&", "&\\quad ")) end

-- Pandoc writes the bars of a norm as the relation "parallel".
local function norm(inside)
  return not inside:gsub("%b()", ""):find("[();&]") and " lr(‖" .. inside .. " ‖)" or nil
end

local function renamed(code, literal) return code:gsub("[%a.]+", RENAMED) .. literal end

return function(math)
  local tex = formulas.with_rules(math.text, marked)
    :gsub("\\begin{matrix}(.-)\\end{matrix}", unruled)
    :gsub("\\begin{smallmatrix}(.-)\\end{smallmatrix}", unruled)
    :gsub("\\begin{cases}.-\\end{cases}", with_gaps)
  math.text = with_paired_brackets(tex, tostring)
  local text = pandoc.write(pandoc.Pandoc({ pandoc.Plain({ math }) }), "typst", { wrap_text = "none" })
    :gsub('delim: "%(", upright%("rules([%d,]*):([%d,]*)"%)',
      "delim: #none, augment: #(vline: (%1), hline: (%2), stroke: 0.4pt), ")
    :gsub('delim: "||"', 'delim: "‖"')
    :gsub("∥(.-)∥", norm)
    :gsub("∥", "‖")
    :gsub("#box%(stroke: black, inset: 3pt, ", "#framed(")
    :gsub('([^"]*)("?[^"]*"?)', renamed)
    :gsub("%s+$", "")
  if math.mathtype == "InlineMath" then text = text:gsub("^%$ ", "$") end
  return pandoc.RawInline("typst", text)
end

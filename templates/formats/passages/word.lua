-- A filter for a whole Word document, which avoids what Word or LibreOffice would set badly.
package.path = pandoc.path.join({ pandoc.path.directory(PANDOC_SCRIPT_FILE), "?.lua" })
local formulas = require("formulas")

-- LibreOffice marks an empty cell, or an operator with no operand, as an error.
local NOTHING = "\\text{\u{200B}}"
local OPERATORS = pandoc.List({
  "=", "<", ">", "+", "-", "/", "\\approx", "\\ne", "\\neq", "\\le", "\\leq", "\\ge", "\\geq",
  "\\in", "\\perp", "\\to", "\\Rightarrow", "\\implies", "\\iff", "\\leftarrow",
  "\\leftrightarrow", "\\times", "\\cdot", "\\pm", "\\mp", "\\equiv", "\\propto",
})

-- LibreOffice drops spaces that are not text, and draws \bar as an acute accent.
local RESPELLINGS = {
  quad = "\\text{\u{2003}}", qquad = "\\text{\u{2003}\u{2003}}", [" "] = "\\text{\u{2005}}",
  bar = "\\overline", mid = "\\text{ | }",
}

local function respelled(text)
  return (text:gsub("\\([\\ ])", RESPELLINGS):gsub("\\(%a+)", RESPELLINGS))
end

-- LibreOffice reads a bar that is no bracket as "or".
local function with_text_bars(text)
  return (text:gsub("(\\?%a*)%s*|", function(before)
    local is_bracket = pandoc.List({ "\\", "\\left", "\\middle", "\\right" }):includes(before)
    return not (is_bracket or before:match("^\\[bB]ig")) and before .. "\\text{|}" or nil
  end))
end

local function with_operands(text)
  local first, last = text:match("^%s*(\\?%a*)"), text:match("(\\%a+)%s*$") or text:match("(%S)%s*$")
  if first == "" then first = text:match("%S") end
  local before = (not first or first ~= "-" and OPERATORS:includes(first)) and NOTHING or ""
  return before .. text .. (OPERATORS:includes(last) and NOTHING or "")
end

-- Only Word itself lines up `aligned`, whereas an array works everywhere.
local function as_array(body)
  local rows, count = pandoc.List(), 0
  for _, row in ipairs(formulas.rows(body)) do
    rows:insert(table.concat(row:map(with_operands), "&") .. "&" .. NOTHING)
    count = math.max(count, #row)
  end
  -- Pandoc would take alternating columns for `aligned` again, so an empty one ends each row.
  local columns = ("rl"):rep(count):sub(1, count) .. (count % 2 == 0 and "l" or "r")
  return ("\\begin{array}{%s}%s\\end{array}"):format(columns, table.concat(rows, "\\\\"))
end

function Math(formula)
  local text = formulas.with_rules(formulas.with_plain_bars(formula.text), formulas.with_bars)
  text = respelled(with_text_bars(text))
  text = text:gsub("\\begin{aligned}(.-)\\end{aligned}", as_array)
  formula.text = with_operands(text):gsub("([^%a}]){}", "%1" .. NOTHING):gsub("^{}", NOTHING)
  return formula
end

function Div(div)
  if div.classes:includes("newpage") then
    return pandoc.RawBlock("openxml", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>')
  end
end

-- A table has no space below it, and two that touch would merge.
function Table(element)
  return { element, pandoc.RawBlock("openxml", '<w:p><w:pPr><w:pStyle w:val="Gap"/></w:pPr></w:p>') }
end

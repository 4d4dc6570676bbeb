-- A filter for a whole Word document, which avoids what Word or LibreOffice would set badly.
package.path = pandoc.path.join({ pandoc.path.directory(PANDOC_SCRIPT_FILE), "?.lua" })
local formulas = require("formulas")
local with_paired_brackets = require("brackets")

-- LibreOffice marks an empty cell, or an operator with no operand, as an error.
local NOTHING = "\\text{\u{200B}}"
local OPERATORS = pandoc.List({
  "=", "<", ">", "+", "-", "/", "\\approx", "\\ne", "\\neq", "\\le", "\\leq", "\\ge", "\\geq",
  "\\in", "\\perp", "\\to", "\\Rightarrow", "\\implies", "\\iff", "\\leftarrow",
  "\\leftrightarrow", "\\times", "\\cdot", "\\pm", "\\mp", "\\equiv", "\\propto",
})

-- As `quote` in markers.py. Pandoc would shrink any space in plain text to an ordinary one.
local function quoted(text)
  local hex = text:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
  return "\\text{\u{E000}" .. hex .. "\u{E001}}"
end

-- LibreOffice drops spaces that are not text, slants names, and draws \bar as an acute accent.
local RESPELLINGS = {
  quad = quoted("\u{2003}"), qquad = quoted("\u{2003}\u{2003}"), [" "] = quoted("\u{2005}"),
  bar = "\\overline", det = "\\text{det}", mid = "\\text{ | }",
}

local function respelled(text)
  text = text:gsub("\\mathrm{(%a%a+)}", "\\text{%1}"):gsub("'", "\\text{′}")
  return (text:gsub("\\([\\ ])", RESPELLINGS):gsub("\\(%a+)", RESPELLINGS))
end

-- LibreOffice looks for an operand even after a sign that is a whole script, as in A^+.
local SIGNS = {
  ["+"] = "+", ["-"] = "−", ["*"] = "*", ["\\ast"] = "*", ["\\perp"] = "⊥", ["\\pm"] = "±",
}

local function with_signs_as_text(text)
  local function as_script(mark, sign)
    return SIGNS[sign] and ("%s{\\text{%s}}"):format(mark, SIGNS[sign])
  end
  for _, script in ipairs({ "{%s*([^%s{}]+)%s*}", "(\\%a+)", "([-+*])" }) do
    text = text:gsub("%f[\\_^]([_^])" .. script, as_script)
  end
  return text
end

local function with_plain_bars(text)
  return (text:gsub("\\begin{vmatrix}", "\\left|\\begin{matrix}")
    :gsub("\\end{vmatrix}", "\\end{matrix}\\right|")
    :gsub("\\begin{Vmatrix}", "\\left\\|\\begin{matrix}")
    :gsub("\\end{Vmatrix}", "\\end{matrix}\\right\\|"))
end

-- LibreOffice reads a lone bar as "or", and any other lone bracket as an error.
local function as_text(bracket) return "\\text{" .. bracket:gsub("\\|", "‖") .. "}" end

local function with_operands(text)
  local first, last = text:match("^%s*(\\?%a*)"), text:match("(\\%a+)%s*$") or text:match("(%S)%s*$")
  if first == "" then first = text:match("%S") end
  local before = (not first or first ~= "-" and OPERATORS:includes(first)) and NOTHING or ""
  return before .. text .. (OPERATORS:includes(last) and NOTHING or "")
end

-- Only Word itself lines up `aligned`, whereas an array works everywhere.
local function as_array(body)
  local rows, count = formulas.rows(body), 0
  for _, row in ipairs(rows) do count = math.max(count, #row) end
  rows = rows:map(function(row)
    while #row <= count do row:insert("") end
    return table.concat(row:map(with_operands), "&")
  end)
  -- Pandoc would take alternating columns for `aligned` again, so an empty one ends each row.
  local columns = ("rl"):rep(count):sub(1, count) .. (count % 2 == 0 and "l" or "r")
  return ("\\begin{array}{%s}%s\\end{array}"):format(columns, table.concat(rows, "\\\\"))
end

function Math(formula)
  local text = formulas.with_rules(with_plain_bars(formula.text), formulas.with_bars)
  text = with_paired_brackets(with_signs_as_text(respelled(text)), as_text)
  text = text:gsub("\\begin{aligned}(.-)\\end{aligned}", as_array)
  formula.text = with_operands(text):gsub("([^%a}]){}", "%1" .. NOTHING):gsub("^{}", NOTHING)
  return formula
end

function Div(div)
  if div.classes:includes("newpage") then
    -- A break after the last line could itself fall on a new page, and leave that empty.
    local properties = '<w:pStyle w:val="Gap"/><w:pageBreakBefore/>'
    return pandoc.RawBlock("openxml", "<w:p><w:pPr>" .. properties .. "</w:pPr></w:p>")
  end
end

-- A table has no space below it, and two that touch would merge.
function Table(element)
  return { element, pandoc.RawBlock("openxml", '<w:p><w:pPr><w:pStyle w:val="Gap"/></w:pPr></w:p>') }
end

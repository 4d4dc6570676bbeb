-- Number, check and respell the lecturer's formulas, so that all formats agree.
local INNER = { align = "aligned", eqnarray = "aligned", alignat = "alignedat",
  gather = "gathered", multline = "gathered" }
local numbers, count = {}, 0

local function trimmed(text) return text:match("^%s*(.-)%s*$") end

-- A display environment becomes its inner form. A line with a \tag or a \label shows a number.
local function number(math)
  local text = trimmed(math.text):gsub("\\nonumber", ""):gsub("\\notag", "")
  local name, body = text:match("^\\begin{(%a+)%*?}(.*)\\end{%1%*?}$")
  if name == "eqnarray" then body = body:gsub("&([^&\n]-)&", "&%1") end
  if name == "equation" then
    text = body
  elseif INNER[name] then
    text = ("\\begin{%s}%s\\end{%s}"):format(INNER[name], body, INNER[name])
  end
  math.text = (text .. "\\\\"):gsub("(.-)\\\\", function(row)
    local tag, label = row:match("\\tag%*?{(.-)}"), row:match("\\label{(.-)}")
    if not (tag or label) then return nil end
    if not tag then count = count + 1 end
    numbers[label or ""] = tag or tostring(count)
    local shown = "\\qquad\\text{(" .. numbers[label or ""] .. ")}"
    row = row:gsub("\\tag%*?{.-}", ""):gsub("\\label{.-}", "")
    local before, ending = row:match("^(.*)(\\end{%a+ed}%s*)$")
    return (before or row) .. shown .. (ending or "") .. "\\\\"
  end):sub(1, -3):gsub("\n%s*\n", "\n")
  math.text = trimmed(math.text)
  return math
end

local function refer(source)
  local name, label = source:match("^\\(%a+){(.-)}")
  local shown = numbers[label] or Refuse("reference", source)
  return name == "eqref" and "(" .. shown .. ")" or shown
end

local function refer_in_prose(span)
  return span.attributes.reference and pandoc.Str(refer(span.attributes.reference))
end

local function refer_in_formula(math)
  math.text = math.text:gsub("\\eqref%b{}", refer):gsub("\\ref%b{}", refer)
  return math
end

local function check(math)
  local document = pandoc.Pandoc({ pandoc.Plain({ math }) })
  local _, html = pandoc.log.silence(function()
    return pandoc.write(document, "html", { html_math_method = "mathml" })
  end)
  if not html:find("<math") then Refuse("formula", math.text) end
end

-- Pandoc drops the rules of an array. `rewrite` gets the columns and the body of each that has any.
local function with_rules(text, rewrite)
  return (text:gsub("\\begin{array}%s*{([clr ]+|[clr| ]+)}(.-)\\end{array}", function(columns, body)
    return rewrite(columns:gsub("%s", ""), body)
  end))
end

local function with_plain_bars(text)
  return (text:gsub("\\begin{vmatrix}", "\\left|\\begin{matrix}")
    :gsub("\\end{vmatrix}", "\\end{matrix}\\right|")
    :gsub("\\begin{Vmatrix}", "\\left\\|\\begin{matrix}")
    :gsub("\\end{Vmatrix}", "\\end{matrix}\\right\\|"))
end

-- An array with rules as several arrays, with a growing bar between each two.
local function side_by_side(columns, body)
  local arrays, first = pandoc.List(), 1
  for group in columns:gmatch("[clr]+") do
    local rows = pandoc.List()
    for row in (body:gsub("\\\\%s*$", "") .. "\\\\"):gmatch("(.-)\\\\") do
      local cells = pandoc.List((row .. "&"):gmatch("(.-)&"))
      rows:insert(table.concat(cells, "&", first, math.min(first + #group - 1, #cells)))
    end
    arrays:insert(("\\begin{array}{%s}%s\\end{array}"):format(group, table.concat(rows, "\\\\")))
    first = first + #group
  end
  return "\\left." .. table.concat(arrays, "\\middle|") .. "\\right."
end

return {
  numbering = { Math = number },
  references = { Span = refer_in_prose, Math = refer_in_formula },
  checking = { Math = check },
  with_rules = with_rules,
  with_plain_bars = with_plain_bars,
  side_by_side = side_by_side,
}

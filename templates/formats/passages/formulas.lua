-- Number, check and respell the lecturer's formulas, so that all formats agree.
local INNER = { align = "aligned", eqnarray = "aligned", alignat = "alignedat",
  gather = "gathered", multline = "gathered" }
local OLD_FONTS = { rm = "\\mathrm", bf = "\\mathbf", it = "\\mathit", cal = "\\mathcal" }
local numbers, count = {}, 0

local function trimmed(text) return text:match("^%s*(.-)%s*$") end

local function with_new_fonts(group)
  local inside = group:sub(2, -2):gsub("%b{}", with_new_fonts)
  local font, rest = inside:match("^%s*\\(%a+)(.*)")
  return "{" .. (OLD_FONTS[font] and OLD_FONTS[font] .. "{" .. rest .. "}" or inside) .. "}"
end

-- A display environment becomes its inner form. A line with a \tag or a \label shows a number.
local function number(math)
  local text = trimmed(math.text):gsub("\\nonumber", ""):gsub("\\notag", "")
  text = text:gsub("%b{}", with_new_fonts)
  text = text:gsub("(\\%a+){split}", "%1{aligned}")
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
  return (text:gsub("\\begin{array}%s*{([clr ]*|[clr| ]+)}(.-)\\end{array}", function(columns, body)
    return rewrite(columns:gsub("%s", ""), body)
  end))
end

-- The cells of an environment's body. Those of an inner environment or group stay together.
local function rows_of(body)
  local function hide(inner) return (inner:gsub("&", "\1"):gsub("\\\\", "\2")) end
  local function show(cell) return (cell:gsub("\1", "&"):gsub("\2", "\\\\")) end
  body = body:gsub("\\begin", "\3%0"):gsub("\\end%b{}", "%0\4"):gsub("%b\3\4", hide)
  body = body:gsub("[\3\4]", ""):gsub("%b{}", hide):gsub("\\\\%s*$", ""):gsub("\\\\%[.-%]", "\\\\")
  return pandoc.List((body .. "\\\\"):gmatch("(.-)\\\\")):map(function(row)
    return pandoc.List((row .. "&"):gmatch("(.-)&")):map(show)
  end)
end

-- An array with rules as several arrays, with a growing bar between each two.
local function side_by_side(columns, body)
  local arrays, first = pandoc.List(columns:match("^|") and { "" } or {}), 1
  for group in columns:gmatch("[clr]+") do
    local rows = rows_of(body):map(function(cells)
      return table.concat(cells, "&", first, math.min(first + #group - 1, #cells))
    end)
    arrays:insert(("\\begin{array}{%s}%s\\end{array}"):format(group, table.concat(rows, "\\\\")))
    first = first + #group
  end
  return "\\left." .. table.concat(arrays, "\\middle|") .. "\\right."
end

-- The rows of separate arrays would not line up if some were tall, so these get a column of bars.
local function with_bars(columns, body)
  if not body:find("frac") then return side_by_side(columns, body) end
  local rows = rows_of(body):map(function(cells)
    for place in columns:gmatch("()|") do
      cells:insert(math.min(place, #cells + 1), "\\text{\u{2502}}")
    end
    return table.concat(cells, "&")
  end)
  return ("\\begin{array}{%s}%s\\end{array}"):format(columns:gsub("|", "c"), table.concat(rows, "\\\\"))
end

return {
  numbering = { Math = number },
  references = { Span = refer_in_prose, Math = refer_in_formula },
  checking = { Math = check },
  rows = rows_of,
  with_rules = with_rules,
  with_bars = with_bars,
}

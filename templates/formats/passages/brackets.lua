-- Pair brackets with \left and \right where pandoc would take them for lone symbols: the bars of
-- a norm, and any bracket that carries a script, as in (a)^2.
local CLOSERS = { ["("] = ")", ["["] = "]", ["\\{"] = "\\}", ["|"] = "|", ["\\|"] = "\\|" }
local IS_CLOSER = { [")"] = true, ["]"] = true, ["\\}"] = true }
local BARS = {
  ["|"] = "|", ["\\vert"] = "|", ["\\lvert"] = "|", ["\\rvert"] = "|",
  ["\\|"] = "\\|", ["\\Vert"] = "\\|", ["\\lVert"] = "\\|", ["\\rVert"] = "\\|",
}
-- What takes the next token as its own.
local SIZES = pandoc.List({ "\\left", "\\middle", "\\right" })
-- What no pair of brackets may span.
local WALLS = pandoc.List({ "&", "\\\\" })

local function token_at(text, place)
  for _, pattern in ipairs({ "^\\text%b{}", "^\\sqrt%b[]", "^\\x%a+arrow%b[]", "^\\\\%[%d.-%]" }) do
    local token = text:match(pattern, place)
    if token then return token end
  end
  local token = text:match("^\\%a+", place) or text:match("^\\?.", place)
  if SIZES:includes(token) or token:match("^\\[bB]igg?[lrm]?$") then
    local gap = text:match("^%s*", place + #token)
    return token .. gap .. token_at(text, place + #token + #gap)
  end
  return token
end

-- `lone` spells a bracket that has no partner.
return function(text, lone)
  local tokens, levels, place = pandoc.List(), pandoc.List({ pandoc.List() }), 1
  while place <= #text do
    local written, open = token_at(text, place), levels[#levels]
    local token = BARS[written] or written
    place = place + #written
    tokens:insert((CLOSERS[token] or IS_CLOSER[token]) and lone(token) or token)
    while IS_CLOSER[token] and #open > 0 and BARS[open[#open].token] do open:remove() end
    if #open > 0 and CLOSERS[open[#open].token] == token then
      local opener = open:remove()
      local grows = BARS[token] or text:match("^%s*[_^]", place)
      tokens[opener.index] = (grows and "\\left" or "") .. opener.token
      tokens[#tokens] = (grows and "\\right" or "") .. token
    elseif CLOSERS[token] then
      open:insert({ token = token, index = #tokens })
    elseif token == "{" or token == "\\begin" or token:match("^\\left%A") then
      levels:insert(pandoc.List())
    elseif (token == "}" or token == "\\end" or token:match("^\\right%A")) and #levels > 1 then
      levels:remove()
    elseif WALLS:includes(token) then
      levels[#levels] = pandoc.List()
    end
  end
  return table.concat(tokens)
end

-- Turns designers' names into identifiers that are ASCII, legal and distinct.
local refuse = require "kit.refuse"
local remembered = require "kit.remembered" -- every unit names the whole game model

local M = {}

local LONGEST = 60
local LONGEST_STEM = 36 -- leaves room for a number, however many words it has

-- Latin letters with marks, by what stands for them.
local PLAIN = {}
for pair in
  ([[
  A=ÀÁÂÃÄÅĀĂĄ a=àáâãäåāăą AE=Æ ae=æ C=ÇĆČ c=çćč D=ÐĎĐ d=ðďđ E=ÈÉÊËĒĖĘĚ e=èéêëēėęě G=Ğ g=ğ
  I=ÌÍÎÏĪİ i=ìíîïīı L=Ł l=ł N=ÑŃŇ n=ñńň O=ÒÓÔÕÖØŌŐ o=òóôõöøōő OE=Œ oe=œ R=Ř r=ř S=ŚŞŠ s=śşš ss=ß
  T=Ť t=ť U=ÙÚÛÜŪŮŰ u=ùúûüūůű Y=Ý y=ýÿ Z=ŹŻŽ z=źżž
]]):gmatch "[^ \n]+"
do
  local plain, letters = pair:match "(%a+)=(.+)"
  for letter in letters:gmatch(utf8.charpattern) do
    PLAIN[letter] = plain
  end
end

---@param character string
---@return string
local function spell(character)
  local point = utf8.len(character) and utf8.codepoint(character) or 0
  return PLAIN[character] or point < 0xC0 and " " or (" u%x "):format(point)
end

---@alias kit.Style fun(name: string): string

---"Go to goal" gives `go_to_goal`.
M.snake = remembered(function(name)
  local text = utf8.len(name) == #name and name or name:gsub("[\xC2-\xF4][\x80-\xBF]*", spell)
  text = text:gsub("(%l)(%u)", "%1 %2"):sub(1, LONGEST):lower():gsub("[^a-z0-9]+", "_")
  text = text:match "^_?(.*[^_])" or "unnamed"
  return text:find "^%d" and "n_" .. text or text
end)

---"Go to goal" gives `GO_TO_GOAL`.
M.upper = remembered(function(name)
  return M.snake(name):upper()
end)

---"Go to goal" gives `goToGoal`.
M.camel = remembered(function(name)
  return (M.snake(name):gsub("_(.)", string.upper))
end)

---"Go to goal" gives `GoToGoal`.
M.pascal = remembered(function(name)
  return (M.camel(name):gsub("^.", string.upper))
end)

---What is left of a name in any style, on a file system that ignores case.
---@param name string
---@return string
function M.key(name)
  return (M.snake(name):gsub("_", ""))
end

---An identifier as the start of a file's name. Windows keeps some for its devices.
---@param identifier string
---@return string
function M.file(identifier)
  local word = identifier:lower():gsub("%d$", "#")
  return (" con prn aux nul com# lpt# "):find(" " .. word .. " ", 1, true) and identifier .. "_" or identifier
end

---Gives each name a label to make identifiers from, so that no two give the same. It is the name
---itself if that is free, and else ends in a number. The order of the names makes no difference.
---@param names string[]
---@param earlier table<string, string> labels by name, which come first
---@return table<string, string> labels of the names and the earlier ones
function M.labels(names, earlier)
  local waiting, labels, taken = table.move(names, 1, #names, 1, {}), {}, {}
  for name in pairs(earlier) do
    waiting[#waiting + 1] = name
  end
  table.sort(waiting, function(a, b)
    return (earlier[a] and "1" or "2") .. a < (earlier[b] and "1" or "2") .. b
  end)
  for _, numbering in ipairs { false, true } do
    for _, name in ipairs(waiting) do
      local label, number = earlier[name] or name, 1
      while numbering and not labels[name] and taken[M.key(label)] do
        number = number + 1
        label = M.pascal(name):sub(1, LONGEST_STEM) .. number
      end
      if not labels[name] and not taken[M.key(label)] then
        labels[name], taken[M.key(label)] = label, true
      end
    end
  end
  return labels
end

local IN_ANY_CASE = {
  __index = function(words, word)
    return rawget(words, word:lower())
  end,
  __newindex = function(words, word, value)
    rawset(words, word:lower(), value)
  end,
}

---An empty table whose keys are identifiers.
---@param ignores_case? boolean keys that differ only in case are one
---@return table<string, any>
function M.map(ignores_case)
  return setmetatable({}, ignores_case and IN_ANY_CASE or nil)
end

---@param text string words between white space
---@param ignores_case? boolean
---@return table<string, true>
function M.set(text, ignores_case)
  local set = M.map(ignores_case)
  for word in text:gmatch "%S+" do
    set[word] = true
  end
  return set
end

---Makes a scope. In it, each kind of thing takes its identifiers from a namer, which gives the same
---one for the same thing, and never one that differs only in case from another's.
---
---    local scope = identifiers.scope "class end"
---    local method = scope(identifiers.camel)
---    method(action), method(other) --> "kick", "kick_2"
---@param reserved string words that must not be given out, between white space
---@param exact? boolean identifiers may differ only in case
---@param ignores_case? boolean they may not after all, nor differ only so from a reserved word
---@return fun(style: kit.Style, prefix?: string): (fun(thing: { name: string, title: string? }): string) scope
---@return fun(identifier: string): boolean? is_taken
function M.scope(reserved, exact, ignores_case)
  local keywords, taken, suffixes = M.set(reserved, ignores_case), M.map(ignores_case or not exact), {}

  local function claim(base)
    local identifier = base
    while keywords[identifier] or taken[identifier] do
      suffixes[base] = (suffixes[base] or 1) + 1
      identifier = base .. "_" .. suffixes[base]
    end
    taken[identifier] = true
    return identifier
  end

  local function scope(style, prefix)
    return remembered(function(thing)
      return claim(style((prefix or "") .. (thing.title or thing.name)))
    end)
  end
  return scope, function(identifier)
    return keywords[identifier] or taken[identifier]
  end
end

---Refuses an option unless it is one identifier or, if `dotted`, several with dots between.
---@param what string such as "Java package"
---@param value string
---@param keywords string between white space
---@param dotted? boolean
function M.check(what, value, keywords, dotted)
  for word in (value .. "."):gmatch(dotted and "(.-)%." or "(.*)%.") do
    if not word:find "^[A-Za-z_][A-Za-z0-9_]*$" or M.set(keywords)[word] then
      local advice = "use ASCII letters, digits and _, with no digit first and no keyword"
      refuse(("'%s' cannot be the name of a %s (%s)"):format(value, what, advice))
    end
  end
end

return M

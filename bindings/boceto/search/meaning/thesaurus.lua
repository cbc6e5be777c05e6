-- Which words mean the same. A line of a thesaurus is one sense: synonyms with commas between
-- them, and perhaps after a "~" words that are only related to those.
local core = require "boceto.core"
local english = require "boceto.search.meaning.english"
local failure = require "boceto.host.failure"
local files = require "boceto.host.files"
local text_files = require "boceto.host.text_files"

local M = {}

---The file by which a repository adds senses.
M.FILE = "thesaurus.txt"

---The most words in an entry, such as "run away".
M.LONGEST = 3

local MAX_BYTES = 1 << 20

---For each entry of a line, by its English stems with spaces between: true for a synonym, and false for a related word.
---@alias boceto.Sense table<string, boolean>

---The senses of each entry, by its stems likewise.
---@alias boceto.Thesaurus table<string, boceto.Sense[]>

---@param line string
---@return boceto.Sense? sense, string? fault
local function sense_of(line)
  local synonyms, related = line:match "^([^~]*)~?([^~]*)$"
  if not synonyms then
    return nil, "the line has two '~' (put all the related words after one)"
  end
  local sense, count = {}, 0
  for side, list in ipairs { synonyms, related } do
    for entry in list:gmatch "[^,]+" do
      local stems = core.words(entry) or {}
      if #stems > M.LONGEST then
        return nil, ("an entry has more than %d words (put commas between synonyms)"):format(M.LONGEST)
      end
      for i, word in ipairs(stems) do
        stems[i] = core.stems(word)
      end
      if stems[1] then
        local key = table.concat(stems, " ")
        sense[key], count = sense[key] or side == 1, count + 1
      end
    end
    if count < side then
      return nil, "the line needs a word and what it is like (write 'goalie, keeper' or 'goalie ~ goal')"
    end
  end
  return sense
end

---@param text string
---@param path string
---@param base boceto.Thesaurus is left as it is
---@return boceto.Thesaurus
local function extended(text, path, base)
  local thesaurus, number = {}, 0
  for key, senses in pairs(base) do
    thesaurus[key] = table.move(senses, 1, #senses, 1, {})
  end
  for written in text:gmatch "([^\n]*)\n?" do
    local line = written:match "^[^#]*"
    number = number + 1
    if line:find "[^ \t]" then
      local sense, fault = sense_of(line)
      for key in pairs(sense or failure.stopf("syntax", "%s:%d: %s", path, number, fault)) do
        thesaurus[key] = thesaurus[key] or {}
        table.insert(thesaurus[key], sense)
      end
    end
  end
  return thesaurus
end

---@type boceto.Thesaurus?
local built_in

---@type { text: string?, thesaurus: boceto.Thesaurus? }
local latest = {}

---The built-in senses, and those in the file of each folder that has one. It is the same table
---for as long as those files stay the same. Call it within `failure.catch`.
---@param ... string folders of repositories
---@return boceto.Thesaurus
function M.of(...)
  built_in = built_in or extended(english.THESAURUS, "the built-in thesaurus", {})
  local paths, texts = {}, {}
  for _, folder in ipairs { ... } do
    local path = files.join(folder, M.FILE)
    if files.mode(path) then
      paths[#paths + 1] = path
      texts[#paths] = failure.check(text_files.read(path, function()
        return files.read_regular(path, MAX_BYTES)
      end))
    end
  end
  local text = table.concat(texts, "\n")
  if latest.text ~= text then
    local thesaurus = built_in
    for i, path in ipairs(paths) do
      thesaurus = extended(texts[i], path, thesaurus)
    end
    latest = { text = text, thesaurus = thesaurus }
  end
  return latest.thesaurus or built_in
end

return M

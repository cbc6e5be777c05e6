---@meta
-- The C functions that turn files' bytes into models, and back.

---@class boceto.core
local core = {}

---Reads the bytes of a behaviour's file.
---@param bytes string
---@param file? string names it in messages
---@param unsaveable? boolean its parts get no `core.origins`, which is quicker, but a save would lose their comments
---@return boceto.Behaviour? behaviour, string? message, string? code, boceto.Fault? fault
function core.read_behaviour(bytes, file, unsaveable) end

---Reads the bytes of a game model's file.
---@param bytes string
---@param file? string names it in messages
---@return boceto.Model? model, string? message, string? code
function core.read_model(bytes, file) end

---@param behaviour boceto.Behaviour
---@param original? string the file so far, of which only what differs is changed
---@return string? bytes, string? message, string? code
function core.write_behaviour(behaviour, original) end

---@param model boceto.Model
---@param original? string the file so far, of which only what differs is changed
---@return string? bytes, string? message, string? code
function core.write_model(model, original) end

---@class boceto.Element
---@field tag string without its prefix
---@field attributes table<string, string>
---@field children boceto.Element[]
---@field text string its own, untrimmed
---@field line integer
---@field comment? string the comment just above it
---@field namespaces? table<string, string> those that it declares, by prefix; the default has ""

---Reads any XML, within the limits of our own files.
---@param bytes string
---@param file? string names it in messages
---@return boceto.Element? root, string? message, string? code
function core.read_elements(bytes, file) end

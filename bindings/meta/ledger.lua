---@meta
-- What is known of a folder of behaviours, and the folder where that is kept.

---Each file has a place, from 1 up, which it keeps. Its cases are counted from 1, the whole first.
---@class boceto.core.Ledger
local Ledger = {}

---Reads the files that have changed.
---@param folder string
---@param game boceto.core.Model
---@param progress fun(done: integer, total: integer) may raise, to stop it
---@param revisited? any true if more refreshes are sure to follow, which even the first then makes cheap
---@return integer changes so far
---@return integer places
---@return boolean watched the next refresh need not look at every file
function Ledger:refresh(folder, game, progress, revisited) end

---In place of a refresh of two ledgers: learns only the names of the files that have changed, and those
---from the other ledger where it can.
---@param folder string
---@param other boceto.core.Ledger
---@param other_folder string
---@return boolean[] matched by place here, whether the other folder has the same bytes at the same path
function Ledger:glance(folder, other, other_folder) end

---From the next refresh on, a file holds these bytes, whatever the disk says.
---@param file string
---@param bytes? string nil hides it
function Ledger:lay(file, bytes) end

---Has the next refresh take a file from the disk again. If that has what was laid, it is not read twice.
---@param file string
function Ledger:lift(file) end

---Does now what the next refresh would have to for the files that are laid.
---@param game boceto.core.Model
function Ledger:digest_laid(game) end

---The behaviours that have a name of their own, by name.
---@return integer[] places
function Ledger:named() end

---All but the behaviours that can run and have a name of their own.
---@param allows_foreign? boolean nodes of another tool are no fault, so it is enough that one links
---@return integer[] places
function Ledger:faulty(allows_foreign) end

---The behaviours that one refers to, at any depth, as far as linking got.
---@param place integer
---@return string[] names
function Ledger:uses(place) end

---The behaviours that have one of some names among their `uses`.
---@param names table<string, any>
---@return integer[] places
function Ledger:users(names) end

---@param place integer
---@return string? file unless it is gone
---@return string? name if it is a behaviour
---@return string file even if it is gone
function Ledger:file(place) end

---@param place integer
---@return integer? stamp unless the file is gone; it changes with all that the cases depend on
---@return integer cases none, if another file has the same name
---@return boolean sound the whole is a case
function Ledger:state(place) end

---A number that changes whenever the file does, and with nothing else.
---@param place integer
---@return integer
function Ledger:stamp(place) end

---The limit that linking a file ran into, as a message that starts with a file's name in the folder.
---@param place integer
---@return string?
function Ledger:excess(place) end

---@param name string
---@return string[] files, integer place of the first, or 0
function Ledger:holders(name) end

---@param place integer
---@param number integer
---@return boceto.Case?
function Ledger:case(place, number) end

---@param place integer
---@param number integer
---@param cases boceto.core.Cases
---@param id integer
---@param even_graphless? boolean a case that cannot be flattened is copied too, with an empty graph
---@return "flat"|"graphless"|nil form, boolean|string is_variant_or_message, string? code
function Ledger:copy_graph(place, number, cases, id, even_graphless) end

---@param place integer
---@param number integer
---@param texts boceto.core.Texts
---@param id integer
---@return true? done, string? message, string? code
function Ledger:copy_words(place, number, texts, id) end

---@param version string
---@return string bytes
function Ledger:save(version) end

function Ledger:close() end

---@class boceto.core
local core = {}

---@param version string
---@param bytes? string what `save` gave for that version
---@return boceto.core.Ledger? ledger, string? message, string? code
function core.ledger(version, bytes) end

---A file in a repository's .boceto folder. Its bytes may be damaged, or anyone's.
---@param root string
---@param name string
---@return string? bytes
function core.read_cache(root, name) end

---Replaces one if it can, and never through a link.
---@param root string
---@param name string
---@param bytes string
---@return boolean written
function core.write_cache(root, name, bytes) end

---Tells changed bytes from unchanged ones, on this machine.
---@param bytes string
---@param ... string more of them
---@return integer
function core.digest(bytes, ...) end

---A number that changes whenever a plain file does.
---@param path string
---@return integer|false|nil stamp false, if the file is so new that an edit might not show; nil, if it is no file
function core.stamp(path) end

---Plain data as bytes. Metatables are left out, and a string that it holds stands in the bytes as it is.
---@param data table of booleans, numbers, strings and such tables, with no cycle
---@return string
function core.pack(data) end

---A new copy of what was packed. It raises if the bytes are damaged.
---@param bytes string
---@return table
function core.unpack(bytes) end

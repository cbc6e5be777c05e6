-- What Lua works out about each file of a repository, kept under .boceto/ so that it is worked out once.
--
-- A value is found by its stamp, a number that changes with all that the value is made from. So nothing
-- ever has to be taken out of a memo for it to be right. Values stay packed, and whoever unpacks one has
-- a copy of their own.
local caches = require "boceto.store.caches"
local core = require "boceto.core"
local repository = require "boceto.store.repository"
local workers = require "boceto.host.workers"

local M = {}

local STALE_SHARE = 0.005 -- of the values: fewer new ones are worked out again sooner than all are stored

---@class boceto.Memo
---@field basis string
---@field values table<integer, string> by stamp
---@field unsaved integer how many of them its file lacks

---@class boceto.MemoWork
---@field task string what `on_progress` calls it
---@field basis string all that the values depend on besides their files, the version of their format too
---@field stamps (integer|false)[] one for each file; false, if its value is not to be kept
---@field only_known? boolean nothing is worked out, and a value that is lacking is false
---@field compute fun(position: integer): table<string, table>, any a file's plain data, by the name of the memo
---that it goes in, and whether it holds only this once. It may run in a worker, and stop with a failure.

---@param repo boceto.Repository
---@param name string
---@param basis string
---@return boceto.Memo
local function open(repo, name, basis)
  local memos = repository.opened(repo).memos
  if not (memos[name] and memos[name].basis == basis) then
    memos[name] = { basis = basis, values = caches.read(repo, name, basis) or {}, unsaved = 0 }
  end
  return memos[name]
end

---Drops the values of files that have changed or gone, and stores the rest if enough are new.
---@param repo boceto.Repository
---@param name string
---@param memo boceto.Memo
---@param stamps (integer|false)[]
local function settle(repo, name, memo, stamps)
  local kept = {}
  for _, stamp in ipairs(stamps) do
    if stamp then
      kept[stamp] = memo.values[stamp]
    end
  end
  memo.values = kept
  if memo.unsaved > STALE_SHARE * #stamps then
    caches.write(repo, name, memo.basis, kept)
    memo.unsaved = 0
  end
end

---The packed value of each file in one memo. Those that it lacks are worked out, on every core if they are many.
---@param repo boceto.Repository
---@param name string
---@param work boceto.MemoWork
---@return string[] values for `core.unpack`
function M.recall(repo, name, work)
  local stamps, known, values, lacking = work.stamps, open(repo, name, work.basis).values, {}, {}
  for position, stamp in ipairs(stamps) do
    values[position] = known[stamp] or false
    lacking[#lacking + 1] = not known[stamp] and position or nil
  end
  if work.only_known then
    return values
  end
  local is_many, filled = #lacking >= workers.MANY, {}
  local function compute(position)
    local computed, is_fleeting = work.compute(position)
    local packed = { is_fleeting and true or nil }
    for memo, value in pairs(computed) do
      packed[memo] = (is_many or memo == name) and core.pack(value) or nil -- a few are not worth opening the others
    end
    return packed
  end
  local function take(packed, position, done)
    values[position] = packed[name]
    for other, value in pairs(stamps[position] and not packed[1] and packed or {}) do
      local memo = open(repo, other, work.basis)
      memo.values[stamps[position]], memo.unsaved, filled[other] = value, memo.unsaved + 1, memo
    end
    if repo.on_progress then
      repo.on_progress(work.task, done, #lacking)
    end
  end
  workers.share(lacking, compute, take)
  for other, memo in pairs(next(repository.opened(repo).staged.files) and {} or filled) do
    settle(repo, other, memo, stamps)
  end
  return values
end

return M

-- Makes a spec of each test of the editor's page. One process, with one browser, runs those of a spec file.
local busted = require "busted"
local support = require "spec.support"

local M = {}

---Starts the other side, which is scripts/editor/page/tests/on-demand.ts.
---@return file* requests, file* replies
local function start()
  local fifo = support.temp_folder() .. "/requests"
  support.output { "mkfifo", fifo }
  local command = "cd %s && BOCETO_BUILD=%s exec node --enable-source-maps tests/run.mjs --on-demand <%s"
  local page = support.root .. "/scripts/editor/page"
  local replies =
    assert(io.popen(command:format(support.quote(page), support.quote(support.build), support.quote(fifo))))
  -- It is opened for reading too, so that writing to a process that has died does not end this one.
  return assert(io.open(fifo, "r+")), replies
end

---@param replies file*
---@return string
local function receive(replies)
  local size = assert(tonumber(replies:read "l"), "the process that runs the page's tests has ended")
  return replies:read(size)
end

---Declares the specs of one share of the tests, which are dealt out in turn.
---@param share integer
---@param shares integer
function M.specs(share, shares)
  busted.describe("#plain the editor in Chromium:", function()
    local requests, replies = start()
    busted.teardown(function()
      requests:close()
      assert(replies:close())
    end)

    local titles = {}
    for title in receive(replies):gmatch "[^\n]+" do
      titles[#titles + 1] = title
    end
    assert(titles[share], "the page has too few tests")
    for number = share, #titles, shares do
      busted.it(titles[number], function()
        assert(requests:write(number, "\n")):flush()
        local fault = receive(replies)
        assert(fault == "passed", fault)
      end)
    end
  end)
end

return M

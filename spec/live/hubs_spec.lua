-- The hubs of JavaScript and Python.
local hubs = require "spec.live.hubs"
local live = require "spec.support.live"
local support = require "spec.support"
local wire = require "boceto.live.wire"

local HALF = "0123456789abcdef"

-- Each `scripted` spoils the guard's file, hears in.bin, and writes out.bin. It prints the guard's leg and hearing.
local CASES = {
  {
    target = "javascript",
    program = "node",
    extension = "mjs",
    scripted = [[
import fs from "node:fs";
import { GuardBehaviour } from "./GuardBehaviour.mjs";
import { Link } from "./boceto_link.mjs";
const inbox = [fs.readFileSync("in.bin")];
let isOpen = true;
const line = { receive: () => inbox.pop() ?? [], close: () => (isOpen = false) };
line.send = (bytes) => (fs.appendFileSync("out.bin", bytes), bytes.length);
const link = new Link({ address: process.argv[2], transport: () => line });
const guard = link.add(new GuardBehaviour({}));
fs.writeFileSync("GuardBehaviour.mjs", "not code");
while (link.poll() && isOpen) await new Promise(setImmediate);
console.log(guard.state.leg, guard.state.hearing);
]],
  },
  {
    target = "python",
    program = "python3",
    extension = "py",
    scripted = [[
import pathlib, sys, types
from boceto_link import Link
from guard_behaviour import Agent
inbox, out = open("in.bin", "rb"), open("out.bin", "ab", buffering=0)
line = types.SimpleNamespace(receive=inbox.read, send=out.write, close=out.close)
link = Link(address=sys.argv[1], transport=lambda _: line)
guard = link.add(Agent(None))
pathlib.Path("guard_behaviour.py").write_text("not code at all")
while link.poll() and not out.closed:
    pass
print(int(guard.state.leg), int(guard.state.hearing))
]],
  },
}

local BAD = {
  { "watch", 2, 1 },
  { "set", 1, 2, 1, 5 },
  { "set", 1, 1, 3, 5, 99, 5 },
  { "send", 1, 1 },
  { "tune", 1, 1, -1 },
  { "break", 1, 1, 1, 0, 0, 0 },
  { "run", 0.5 },
  { "run" },
  { "swap", 1, 0 },
  { "reload", 2 },
  { "reload", 1 },
}

for _, case in ipairs(CASES) do
  describe(("the hub of %s #plain"):format(case.target), function()
    local repo ---@type boceto.Repository
    local main, files = "game." .. case.extension, nil
    before_each(function()
      repo = live.repository()
    end)
    after_each(function()
      repo:close()
    end)

    ---@return string printed, boolean[] refusals of each command that was answered
    local function hear(half, commands)
      files = files or assert(repo:generate(case.target, "Guard", { link = true }))
      local folder, bytes = support.temp_folder(files), wire.MAGIC .. wire.record("welcome", { 1, half, "" })
      for serial, command in ipairs(commands) do
        bytes = bytes .. wire.record(command[1], { serial, table.unpack(command, 2) })
      end
      support.write(folder .. "/in.bin", bytes .. wire.record("run", { 0, 0 }))
      support.write(folder .. "/out.bin", "")
      support.write(folder .. "/" .. main, case.scripted)
      local printed = support.output(
        { "timeout", "60", case.program, main, "1 " .. HALF .. HALF },
        { cwd = folder }
      )
      local reader, refusals = wire.reader(), {}
      reader:feed(support.read(folder .. "/out.bin"))
      for type, payload in reader.next, reader do
        local numbers = wire.numbers(payload)
        if type == wire.TYPES.done and numbers[1] > 0 then
          refusals[numbers[1]] = numbers[2] > 0
        end
      end
      return printed, refusals
    end

    it("obeys nothing without the right welcome", function()
      assert.same({ "0 10\n", {} }, { hear(("f"):rep(16), { { "set", 1, 1, 3, 7 } }) })
    end)

    it("refuses a bad command whole, and a file that does not load, and goes on", function()
      local commands = table.move(BAD, 1, #BAD, 2, { { "set", 1, 1, 3, 7 } })
      commands[#commands + 1] = { "watch", 1, 1 }
      local printed, refusals = hear(HALF, commands)
      assert.same({ "7 10\n", #commands }, { printed, #refusals })
      for i, is_refused in ipairs(refusals) do
        assert.equal(i > 1 and i < #commands, is_refused, table.concat(commands[i], " "))
      end
    end)

    it("lets 100 agents be followed, paused, steered, tuned and reloaded, and either side restart", function()
      live.play { repo = repo, start = hubs[case.target](repo) }
    end)
  end)
end

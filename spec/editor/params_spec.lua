require "boceto"
local support = require "spec.support"

local home = require("boceto.core").home
package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(home, home, package.path)
local json = require "editor.json"
local parameters = require "editor.params"
local router = require "editor.router"
local sessions = require "editor.session"
local tables = require "boceto.host.tables"

local ODD = { 3, 1.5, true, "x", {}, { 3 }, { { 3 } }, { x = { 3 } }, { name = {}, states = 3, sensors = 3 } }

describe("the editor's parameters", function()
  local session

  local function call(name, params)
    local status, reply = router.call(assert(router.find(name)), json.encode(params), session)
    return status, json.decode(reply)
  end

  before_each(function()
    local folder = support.temp_folder() .. "/game"
    support.output { support.program, "init", folder }
    session = sessions.new(folder)
  end)

  it("are named when they are missing or of the wrong type", function()
    for message, params in pairs {
      ["the request lacks 'to' (give text)"] = { name = "Striker" },
      ["'to' must be text"] = { name = "Striker", to = 3 },
      ["the request's body must be an object"] = { "Striker" },
    } do
      assert.same({ 400, { message = message, code = "invalid" } }, { call("library.copy", params) })
    end
  end)

  it("are refused with the code of a limit that they pass", function()
    local node = { kind = "action", action = "Kick" }
    for _ = 1, 1000 do
      node = { kind = "sequence", children = { node } }
    end
    local _, reply = call("findings.of", { behaviour = { kind = "tree", root = node } })
    assert.equal("limit", reply.code)
  end)

  it("never make a route raise", function()
    local behaviour, raised = select(2, call("behaviours.get", { name = "Striker" })).behaviour, {}
    local sound =
      { behaviour = behaviour, hit = "Striker", target = "lua", west = "", east = "", text = "canKick" }
    sound.id = select(2, call("stepping.start", sound)).id
    local function try(name, base, key, value)
      local params = tables.copy(base)
      params[key] = value
      local status, reply = call(name, params)
      raised[#raised + 1] = status == 500
          and ("%s %s=%s: %s"):format(name, key, json.encode(value), reply.message)
        or nil
    end
    ---Gives each parameter that the source reads every odd value, and none.
    local function sweep(name, source, extra)
      local base = tables.copy(extra or {})
      for key in (router.find(name).needs or ""):gmatch "%S+" do
        base[key] = base[key] or sound[key] or "x"
      end
      for _, key in ipairs(tables.keys(parameters.TYPES)) do
        for i = 1, source:find("[sme]%." .. key .. "%f[^%w_]") and #ODD + 1 or 0 do
          try(name, base, key, ODD[i])
        end
      end
    end
    for _, file in ipairs(support.list(home .. "/editor/routes")) do
      local source = support.read(home .. "/editor/routes/" .. file)
      for key in source:gmatch "params%.([%w_]+)" do
        assert(parameters.TYPES[key], ("%s reads '%s', which has no type"):format(file, key))
      end
      for method in source:gmatch "\nfunction M%.([%w_]+)%([%w_]+, params" do
        sweep(file:sub(1, -4) .. method, source)
        session.default = session.first
      end
    end
    for _, operation in ipairs { "rename_state", "move_state", "move_transition", "paste" } do
      local parts =
        { {}, { "states" }, { "states", 0 }, { "transitions", 0 }, { "properties" }, table.unpack(ODD) }
      for _, part in ipairs(parts) do
        for _, args in ipairs { part, { part }, { { ["$at"] = part }, "x" }, { { ["$made"] = part } } } do
          try("behaviours.edit", sound, "edits", { { operation = operation, args = args } })
        end
      end
    end
    assert.same({}, raised)
  end)
end)

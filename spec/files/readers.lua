-- Every reader of a file that people write. Each has a clean sample, the sample's place in a repository,
-- and a function that reads it there and gives plain data, or nil and a message.
--
-- `comma` is a number of the sample that may have a decimal comma, and `no_comma` one that may not.
-- `newer` marks the sample as being of a later format. `remembers` names the ways of saving it that an import
-- notes in `sources`.
local boceto = require "boceto"
local game = require "spec.files.game"
local support = require "spec.support"

local function in_repository(read)
  return function(folder, path)
    local repo <close>, message = boceto.open(folder)
    if not repo then
      return nil, message
    end
    return read(repo, path)
  end
end

local function command(...)
  local words = { ... }
  return function(folder, path)
    local arguments = { "-C", folder }
    for _, word in ipairs(words) do
      table.insert(arguments, word == "FILE" and path or word)
    end
    local result = support.boceto(arguments, { stdin = support.read(path) })
    return result.status == 0 and result.stdout or nil, (result.stderr:gsub("^standard input", path))
  end
end

local import = in_repository(function(repo, path)
  local found, message
  repo:transaction(function()
    found, message = repo:import(path)
    for _, note in ipairs(found and found.notes or {}) do
      if note.message:find "decimal" then -- an import goes on, and says what it left out
        found, message = nil, ("%s:%d: %s"):format(note.file, note.line, note.message)
      end
    end
    found = found
      and { found.declared, repo.model.actions, found.added[1] and repo:get(found.added[1]):source() }
  end, { dry_run = true })
  return found, message
end)

local XML_NEWER = { "urn:boceto:1", "urn:boceto:3" }
local JSON_NEWER = { "{", '{"$version": 3, ' }
local INPUTS = '{"balón": true}\n{"ángulo": 0.5}\n{"balón": false}\n'

return {
  {
    name = "a game model",
    file = "game.gm.xml",
    sample = game.MODEL,
    comma = "0.5",
    newer = XML_NEWER,
    read = in_repository(function(repo)
      return { repo.model, repo:properties_of "Guardián" }
    end),
  },
  {
    name = "a behaviour",
    file = "behaviours/Guardián.eco.xml",
    sample = game.BEHAVIOUR,
    comma = "%d+%.%d*5",
    newer = XML_NEWER,
    read = in_repository(function(repo, path)
      local behaviour, message = boceto.load(path)
      return behaviour and { behaviour.states, behaviour.transitions, assert(repo:properties_of "Guardián") },
        message
    end),
  },
  {
    name = "an import from eCo",
    file = "de eCo/capitán.eco.xml",
    sample = game.BEHAVIOUR:gsub("Guardián", "Capitán"),
    comma = "0.25",
    newer = XML_NEWER,
    read = import,
  },
  {
    name = "an import from BehaviorTree.CPP",
    file = "un árbol.xml",
    sample = [[
<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="Árbol">
    <Sequence><Action ID="Acción"/><Action ID="Andar" rápido="true" paso="0.5"/></Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Andar">
      <input_port name="rápido" type="bool">Deprisa</input_port><input_port name="paso" type="double"/>
    </Action>
  </TreeNodesModel>
</root>
]],
    no_comma = "0.5",
    remembers = { TRUE = true, ["spaces around text"] = true, ["comments at the ends of lines"] = true },
    read = import,
  },
  {
    name = "an import from JBT",
    file = "un árbol.xbt",
    sample = [[
<?xml version="1.0" encoding="UTF-8"?>
<Tree>
  <Node id="Node_0" type="Root" name="Árbol"><Children>
    <Node id="Node_1" type="Action" name="Andar"><Parameters>
      <Parameter name="rápido" fromcontext="false">true</Parameter>
      <Parameter name="paso" fromcontext="false">0.5</Parameter>
    </Parameters></Node>
  </Children></Node>
</Tree>
]],
    no_comma = "0.5",
    read = import,
  },
  {
    name = "an import from MMPM",
    file = "dominio.xml",
    sample = [[
<?xml version="1.0" encoding="UTF-8"?>
<Domain>
  <ActionSet>
    <Action name="Acción"/><Action name="Soñar"><Parameter name="duración" type="FLOAT"/></Action>
  </ActionSet>
  <SensorSet><Sensor name="Energía" type="INTEGER"/></SensorSet>
</Domain>
]],
    read = import,
  },
  {
    name = "an import that is not XML",
    file = "verbos.txt",
    sample = "Soñar\nVolar\n",
    beside = {
      ["importers/verbs.lua"] = [[return {
        xml = false,
        detect = function(document) return utf8.len(document.text) and not document.text:find "\0" end,
        import = function(job)
          local actions = {}
          for word in job.documents[1].text:gmatch "[^ \t\n]+" do actions[#actions + 1] = word end
          return { model = { actions = actions } }
        end,
      }]],
    },
    any_bytes = true,
    read = import,
  },
  {
    name = "the inputs of a trace",
    file = "más entradas.jsonl",
    sample = INPUTS,
    no_comma = "0.5",
    newer = JSON_NEWER,
    read = command("trace", "Guardián", "--inputs", "FILE", "--json"),
  },
  {
    name = "inputs on standard input",
    file = "entradas.jsonl",
    sample = INPUTS,
    read = command("trace", "Guardián", "--inputs", "-", "--json"),
  },
  {
    name = "a scenario",
    file = "tests/el balón.jsonl",
    sample = '{"$behaviour": "Guardián"}\n{"balón": true, "ángulo": 0.5, "$expect": {"active": ["Área"]}}\n',
    no_comma = "0.5",
    newer = JSON_NEWER,
    read = in_repository(function(repo)
      local report = assert(repo:test())
      local fault = report.scenarios[1].message
      return not fault and { report.passed, report.coverage } or nil, fault
    end),
  },
  {
    name = "a log",
    file = "el guardián.jsonl",
    sample = [[
{"agent": 1, "time": 0, "what": "enter", "why": "start", "path": ["Atrás"]}
{"agent": 1, "time": 0.5, "what": "exit", "why": "transition", "path": ["Atrás"]}
{"agent": 1, "time": 0.5, "what": "enter", "why": "transition", "path": ["Área"]}
]],
    no_comma = "0.5",
    newer = JSON_NEWER,
    read = in_repository(function(repo, path)
      local log, message = repo:open_log("Guardián", path)
      return log and { log:length(), log:view(log:length()).active }, message
    end),
  },
  {
    name = "a sketch",
    file = "un boceto.txt",
    sample = "Acción --> Despeñar : balón and ángulo > 0.5\nDespeñar --> ?\n",
    no_comma = "0.5",
    read = command("search", "FILE", "--json"),
  },
  {
    name = "a line-up",
    file = "teams/Unión.txt",
    sample = "Guardián\nGuardián # atrás\n",
    read = in_repository(function(repo)
      return repo:team "Unión"
    end),
  },
  {
    name = "a map",
    file = "maps/cañón.txt",
    sample = "-- El cañón\n#######\n#W.h.E#\n#w...e#\n#######\n",
    base = "repositories/ctf",
    read = in_repository(function(repo)
      local match <close>, message =
        repo:start_match { west = "Actions", east = "Actions", options = { map = "cañón" } }
      return match and match:scene(), message
    end),
  },
  {
    name = "the list of what is generated",
    file = "generate.jsonl",
    sample = '{"target": "lua", "behaviours": ["Guardián"], "options": {"log": true}}\n',
    newer = JSON_NEWER,
    takes_conflicts = true,
    read = in_repository(function(repo)
      local generations, message = repo:generations()
      return generations and { #generations, generations[1].behaviours, generations[1].options }, message
    end),
  },
  {
    name = "a script in the sandbox",
    file = "generators/lista.lua",
    sample = 'return { generate = function(job)\n  return { ["a.txt"] = [[\nUno\n]] .. job.behaviours[1].name }\nend }\n',
    is_code = true,
    read = in_repository(function(repo)
      return repo:generate("lista", { "Guardián" })
    end),
  },
  {
    name = "a script to run",
    file = "un guión.lua",
    sample = '#!/usr/bin/env boceto\nprint(assert(repo:get "Guardián").name)\n',
    is_code = true,
    read = command("run", "FILE"),
  },
  {
    name = "the lines given to the debugger",
    file = "órdenes.txt",
    sample = "set balón=true, ángulo=0.5\nstep\n",
    is_typed = true,
    read = command("debug", "Guardián"),
  },
}

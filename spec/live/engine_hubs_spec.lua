-- The hubs of GDScript and C#, given bytes through a transport. engine_games_spec.lua plays them over a socket.
local boceto = require "boceto"
local engines = require "spec.support.engines"
local peer = require "spec.live.peer"
local support = require "spec.support"
local wire = require "boceto.live.wire"

-- Each game records its one agent to run.bocl. Then a link hears 1.in a byte at a time, and what it says goes to 1.out;
-- and likewise for 2.in. GDScript's agent is spoilt before that, so that it cannot be reloaded.
local GAMES = {}

function GAMES.gdscript(folder)
  local main = [[
extends Node
const Link = preload("boceto_link.gd")
var heard = File.new()
var said = File.new()
func dial(_port): return true
func close(): pass
func send(bytes):
	said.store_buffer(bytes)
	return bytes.size()
func receive(buffer):
	if heard.get_position() < heard.get_len():
		buffer.put_u8(heard.get_8())
	return true
func _ready():
	var agent = load("res://counter_behaviour.gd").new(self)
	var state = agent.state
	var link = Link.new({"file": "res://run.bocl"})
	link.add(agent)
	link.watch(agent)
	for _i in range(300):
		agent.tick(16)
		link.poll()
	link.close()
	said.open("res://counter_behaviour.gd", File.WRITE)
	said.store_string("\nconst _LINKING = (")
	for name in ["1", "2"]:
		said.close()
		heard.open("res://%s.in" % name, File.READ)
		said.open("res://%s.out" % name, File.WRITE)
		link = Link.new({"address": "1 TOKEN", "transport": self})
		link.add(agent, "é")
		for _i in range(heard.get_len()):
			link.poll()
		link.close()
	said.close()
	agent.tick(16)
	print("count ", state.count)
	get_tree().quit()
]]
  return engines.godot(folder, (main:gsub("TOKEN", peer.TOKEN)))
end

function GAMES.csharp(folder)
  local main = [[
using System.IO;
using Behaviours;
class Game : BocetoLink.ITransport {
    Stream heard, said;
    public int Send(byte[] bytes, int count) { said.Write(bytes, 0, count); return count; }
    public int Receive(byte[] bytes) => heard.Read(bytes, 0, 1);
    public void Close() { }
    static void Main() {
        var agent = new CounterBehaviourLinked(null);
        using (var link = new BocetoLink(new BocetoLink.Options { file = "run.bocl" })) {
            link.Watch(link.Add(agent));
            for (int i = 0; i < 300 && link.Poll(); i++) agent.Tick(16);
        }
        foreach (string name in new[] { "1", "2" }) {
            var game = new Game { heard = File.OpenRead(name + ".in"), said = File.Create(name + ".out") };
            using (var link = new BocetoLink(new BocetoLink.Options { address = "1 TOKEN", transport = _ => game })) {
                link.Add(agent, "\u00e9");
                for (int i = 0; i < game.heard.Length; i++) link.Poll();
            }
            game.said.Close();
        }
        agent.Tick(16);
        System.Console.WriteLine("count " + agent.State.count);
    }
}
]]
  support.write(folder .. "/Game.cs", (main:gsub("TOKEN", peer.TOKEN)))
  return engines.unity(folder)
end

local NAN = 0 / 0
-- Each but the last two is refused.
local COMMANDS = {
  { "watch", 9, 1 },
  { "watch", NAN, 1 },
  { "watch", 1 },
  { "break", 1, 1 },
  { "run", -2 },
  { "run", NAN },
  { "run" },
  { "set", 1, 2, 1, 5 },
  { "set", 1, 1, 1, 5, 2, 5 },
  { "send", 1, 1, 7 },
  { "tune", 2, 1, 3 },
  { "tune", 1, 1, 3, 1, 11 },
  { "tune", 1, 1.5, 3 },
  { "swap", 1, "" },
  { "reload", 1 },
  { "tune", 1, 1, 0.25 },
  { "set", 1, 1, 1, 70000 },
}

for _, target in ipairs { "gdscript", "csharp" } do
  describe("#plain the hub of " .. target, function()
    local repo, folder, printed

    lazy_setup(function()
      repo = assert(boceto.create(support.temp_folder(), {}))
      assert(repo:save(boceto.machine {
        name = "Counter",
        constants = { { name = "step", value = 1, min = 0, max = 10 } },
        variables = { { "count" } },
        states = { { "On", actions = { { kind = "set", variable = "count", value = "count + step" } } } },
      }))
      local files, records = assert(repo:generate(target, { "Counter" }, { link = true })), {}
      for serial, command in ipairs(COMMANDS) do
        records[serial] = wire.record(command[1], { serial, table.unpack(command, 2) })
      end
      files["1.in"] = peer.WELCOME:gsub("F", "0") .. wire.record("list", { 1 })
      files["2.in"] = peer.WELCOME .. "\99\1\0\0\7" .. "\19\2\0\0\1\255" .. table.concat(records)
      folder = support.temp_folder(files)
      local result = support.run(GAMES[target](folder), { cwd = folder, timeout = 60 })
      printed = result.stdout .. result.stderr
    end)

    lazy_teardown(function()
      repo:close()
    end)

    it("records to a file that replays", function()
      local recording <close> = assert(repo:open_recording(folder .. "/run.bocl"))
      local track = assert(recording:follow "Counter 1")
      assert.equal(300, track:length())
      assert.is_falsy(assert(track:go(300)).diverged)
      assert.equal(300, track:blackboard()[1].value)
    end)

    it("says only hello, and obeys nothing, without the right welcome", function()
      assert.equal("hello", peer.types(peer.records(support.read(folder .. "/1.out"))))
    end)

    it("refuses each bad command whole, and plays on", function()
      local refused = {}
      for _, record in ipairs(peer.records(support.read(folder .. "/2.out"))) do
        if record.type == "done" then
          refused[math.tointeger(record[1])] = record[2] > 0
        end
      end
      assert.is_true(refused[0]) -- its last number is cut
      for serial in ipairs(COMMANDS) do
        assert.equal(serial <= #COMMANDS - 2, refused[serial], serial .. "\n" .. printed)
      end
      assert.matches("count 70000%.25\n", printed)
    end)
  end)
end

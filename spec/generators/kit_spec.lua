local boceto = require "boceto"
local support = require "spec.support"

local function generate(target, script, bodies, options, when)
  local folder = support.temp_folder()
  local repo <close> = assert(boceto.create(folder, {
    sensors = { { name = "near", type = "boolean", bodies = bodies and { lua = bodies.near } } },
    actions = { { name = "a b", bodies = bodies and { lua = bodies.action } }, { name = "a_b" } },
  }))
  support.write(folder .. "/generators/mine.lua", script or "return {}")
  local machine = boceto.machine {
    name = "M",
    states = { { "A", action = bodies and "a b" or "a_b" }, { "B" } },
    transitions = { { "A", "B", when = when or "near" } },
  }
  local files, message = repo:generate(target, { machine }, options)
  return files and select(2, next(files)) or message, files
end

-- The template's first line is the script's third.
local function fill(template)
  local script = [=[
local kit = require "kit"
local FILE = kit.template [[
%s]]
return kit.language { files = function(unit) return { out = FILE(unit) } end }]=]
  return (generate("mine", script:format(template)))
end

describe("a template", function()
  it("repeats, chooses, keeps margins and drops empty lines", function()
    assert.equal("1 M_2\n2 A\n3 B.\n", fill '@for places: ${index} ${name}${last and "."}')
    assert.equal("no\n", fill '@if ""\nyes\n@else\nno\n@end')
    assert.equal("  a\n\n  b\n${x} @\n", fill '  ${"a\\n\\nb"}\n  ${false}\n$${x} @')
  end)

  it("loops over the items that meet a condition, and counts only those", function()
    assert.equal("1 A\n2 B.\n", fill '@for places if name ~= "M_2": ${index} ${name}${last and "."}')
    assert.equal("none\n", fill '@for places if ""\n${name}\n@else\nnone\n@end\n@for false: ${name}')
  end)

  it("puts a blank line and its own comment before each item", function()
    local list = 'table.pack({ comment = "# a" }, { comment = "" })'
    assert.equal("\n  # a\n  1\n\n  2\n", fill(("  @for spaced commented %s: @wrap: ${index}"):format(list)))
  end)

  it("knows what the bodies hold", function()
    assert.equal(
      "game.near\n",
      fill '${commas(has "ame.near" and "ame", "", has "game.near(" and "game.near")}'
    )
  end)

  it("fills a template that is a value with the same names", function()
    local script = [=[
      local kit = require "kit"
      local FILE, inner = kit.template "@for places\n  ${inner}\n@end", kit.template "${index}\n${unit}"
      return kit.language { files = function(unit) return { out = FILE(unit, { inner = inner }) } end }]=]
    assert.equal("  1\n  M\n  2\n  M\n  3\n  M\n", (generate("mine", script)))
  end)

  for template, message in pairs {
    ["a\n${nmae}"] = "4: ${nmae} is nil",
    ["a\n\n${name.x.y}"] = "5: in 'name.x.y'",
    ["${1 +}"] = "3: '1 +' is not an expression",
    ["${name"] = "3: a '${' is not closed",
    ["a\n@for slots\nb"] = "4: this block is not closed",
    ["@for name\n@end"] = "3: 'name' is not a list",
    ["a\n@end"] = "4: this @end is out of place",
  } do
    it("gives the script's line for " .. message, function()
      assert.matches("generators/mine.lua:" .. message, fill(template), 1, true)
    end)
  end
end)

describe("a pattern", function()
  local function spelled(pattern)
    local script = [[return require("kit").language {
      syntax = { slot = %s },
      files = function(unit) return { out = unit.roles.stop.body } end,
    }]]
    return (generate("mine", script:format(pattern)))
  end

  it("may number its arguments", function()
    assert.matches("boolean%1stopped.stopped", spelled '"%2%%1%1.%1"', 1, true)
    assert.matches("  stopped%1", spelled '"%9s%%1"', 1, true)
  end)

  it("may be a table, by its last argument", function()
    local script = [[return require("kit").language {
      syntax = { family = "curly", new_array = "", length = { "other(%s)", array = "size(%s)" } },
      files = function(unit) return { out = require("kit").template '@for methods: ${body}'(unit) } end,
    }]]
    assert.matches("size(saved)", generate("mine", script), 1, true)
    assert.matches("other(saved)", generate("mine", (script:gsub(" array =", " texts ="))), 1, true)
  end)
end)

describe("a language", function()
  it("names the game's methods alike whichever of them a behaviour uses", function()
    assert.equal("near\naB_2\nhaltAB_2\n", fill "@for asked: ${name}")
  end)

  it("puts text around a style", function()
    local script = [[return require("kit").language {
      names = { unit = "an_{snake}_agent" },
      files = function(unit) return { out = unit.name } end,
    }]]
    assert.equal("an_m_agent", (generate("mine", script)))
    assert.matches(
      "there is no style 'an_{snail}_agent'",
      (generate("mine", (script:gsub("snake", "snail"))))
    )
  end)

  it("takes a function for any operator", function()
    local script = [[
      local function call(name)
        return function(...) return name .. "(" .. table.concat({ ... }, ", ") .. ")" end
      end
      return require("kit").language {
        syntax = { ["/"] = call "over", ["%"] = call "rest", floor = call "down" },
        files = function(unit)
          return { out = unit.helpers[1].name .. ": " .. unit.helpers[1].value .. "\n" .. unit.entries[1].body }
        end,
      }]]
    local text = generate("mine", script, nil, nil, "5 % 2 > 0")
    assert.matches("^rest: a %- down%(over%(a, b%)%) %* b\n.*rest%(", text)
  end)

  it("lets a generator set to false what the one that it extends gives", function()
    local script = 'return { extends = "pogamut", owner = false, generate = require("java").generate }'
    assert.matches("public MBehaviour(Game game)", (generate("mine", script)), 1, true)
  end)

  it("wraps bodies, whatever their comments say", function()
    local bodies = { near = "game.near -- return it", action = "game.near = not first --[[ return ]]" }
    local agent = assert(load((generate("lua", nil, bodies))))().new {}
    agent:tick(0)
    assert.same({ "A" }, agent:active())
    agent:tick(0)
    assert.same({ "B" }, agent:active())
  end)

  it("writes the log in Java as in Lua", function()
    local _, files = generate("java", nil, nil, { log = true, package = "" })
    files["Main.java"] = [[
      public class Main implements MBehaviour.Game {
        public boolean near() { return true; }
        public int aB_2(boolean first) { return MBehaviour.RUNNING; }
        public void log(String line) { System.out.println(line); }
        public static void main(String[] args) { new MBehaviour(new Main()).tick(0.1 + 0.2); }
      }]]
    local lines, game = {}, { a_b_2 = function() end }
    function game.log(_, line)
      lines[#lines + 1] = line .. "\n"
    end
    function game.near()
      return true
    end
    assert(load((generate("lua", nil, nil, { log = true }))))().new(game):tick(0.1 + 0.2)
    local options = { cwd = support.temp_folder(files) }
    support.output({ "javac", "-Xlint:all", "-Werror", "Main.java" }, options)
    assert.equal(5, #lines)
    assert.equal(table.concat(lines), support.output({ "java", "Main" }, options))
  end)
end)

local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local support = require "spec.support"

local function strictly(compiler, ...)
  return { compiler, "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror", ... }
end

local MODEL = {
  preambles = { c = "#include <stdio.h>\n#define HEALTH (*(double *)game)" },
  sensors = { { "health", "number", bodies = { c = "HEALTH // first of all" } } },
  actions = {
    {
      name = "Count",
      parameters = { { name = "step", default = 2 }, { name = "total", direction = "inout" } },
      bodies = {
        c = 'out->total += step;\nif (first) puts("begins");\nif (out->total > 9) return AGENT_SUCCESS;',
      },
      halts = { c = 'printf("halts at %g\\n", out->total);' },
    },
    {
      name = "Feel",
      parameters = { { name = "mood", type = "symbol", default = "angry" } },
      bodies = { c = 'puts(mood == SYMBOL_ANGRY ? "angry" : "calm");' },
    },
  },
}

local MAIN = [[
#include "CounterAgent.h"
#include "MoodAgent.h"
#include <stdio.h>
#include <string.h>

void game_log(void *game, const char *line) {
    if (*(double *)game > 0 && strstr(line, "\"enter\"")) puts(line);
}

int main(void) {
    double health = 1;
    CounterAgent counter;
    MoodAgent mood;
    const char *names[] = {"untouched"};
    CounterAgent_init(&counter);
    MoodAgent_init(&mood);
    CounterAgent_tick(&counter, &health, 16);
    health = 0;
    CounterAgent_tick(&counter, &health, 16);
    MoodAgent_tick(&mood, &health, 16);
    printf("%d %s\n", CounterAgent_active(&counter, names, 0), names[0]);
    return 0;
}
]]

describe("#plain the c generator", function()
  it("acts as the runtime does", conformance.check "c")

  it(
    "passes gcc and clang",
    conformance.lint("c", {
      strictly("gcc", "-std=c99", "-fsyntax-only", "*.c"),
      strictly("clang", "-std=c99", "-fsyntax-only", "*.c"),
    })
  )

  it("links behaviours with bodies and a log into one program, as C and as C++", function()
    local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", MODEL))
    local count = { kind = "action", action = "Count", args = { total = "sum" } }
    assert(repo:save(boceto.machine {
      name = "Counter",
      variables = { { "sum" } },
      states = { { name = "Busy??!", actions = { count } }, { "Dead" } },
      transitions = { { "Busy??!", "Dead", when = "health <= 0" } },
    }))
    assert(repo:save(boceto.tree { name = "Mood", root = { kind = "action", action = "Feel" } }))
    local files = assert(repo:generate("c", { "Counter", "Mood" }, { log = true }))
    files["main.c"] = MAIN
    local options = { cwd = support.temp_folder(files) }
    for _, compiler in ipairs { { "cc", "-std=c99" }, { "c++", "-xc++" } } do
      local command =
        strictly(compiler[1], compiler[2], "-O2", "main.c", "CounterAgent.c", "MoodAgent.c", "-lm")
      support.output(command, options)
      local output = support.output({ "./a.out" }, options)
      assert.matches('^{"agent":1,"time":16,"what":"enter"[^\n]*"Busy%?%?!"', output)
      assert.equal("begins\nhalts at 4\nangry\n1 untouched\n", (output:gsub("{[^\n]*\n", "")))
    end
  end)
end)

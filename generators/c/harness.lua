-- For `boceto generator test c`: see docs/generators.md. The behaviours are one translation unit,
-- which is quick to build, and the game is another.
local kit = require "kit"

local BEHAVIOURS = kit.template [[
@for distinct: #include "${name}.c"
]]

-- No name of a designer's has a capital, so no parameter hides Cells.
local MAIN = kit.template [[
#include <stdio.h>
#include <string.h>
@for distinct: #include "${name}.h"

static double Cells[${cells + 1}], Held[${cells + 1}];
static AgentMember Team[3];
static const char *Path[64];
static int Troubles[${cells + 1}], Playing;
static void (*Play[3])(int command, int a, int n);
static const double Steps[] = {0, (double)NAN, -10, HUGE_VAL}, Specials[] = {HUGE_VAL, -HUGE_VAL, (double)NAN, -0.0};
@if plays.edits: static struct { size_t size; char bytes[1 << 20]; } Saved;

// Two more commands: to save an agent, and to tick it in silence.
enum { SAVE = -1, TICK = -2 };

static void Heed(int cell) {
    static const int commands[] = {0, 0, TICK, 7, 8};
    if (Troubles[cell] == 5) agents_deliver(Team, 3);
    else if (Troubles[cell]) Play[Playing](commands[ Troubles[cell] ], Playing, 10);
}

static void Say(double value) { printf(" %.17g", value); }
static void Begin(const char *tag, int cell) { printf("\n%s %d", tag, cell); }
static void SayPath(const char *tag, int depth) {
    printf("\n%s ", tag);
    for (int i = 0; i < depth; i++) printf("%s%s", i ? "/" : "", Path[i]);
}
@if options.log: void game_log(void *game, const char *line) { (void)game; printf("\nlog %s", line); }
@for asked

${type} ${name}(void *game${more}) {
    (void)game;
    Heed(${cell});
    @if kind == "sensor"
    return Cells[${cell}]${join(values, " + $path", "")}${returns == "boolean" and " != 0"};
    @else
    Begin("${kind == "halt" and "halt" or "act"}", ${cell});
    @for values: Say(${path:gsub("%.", "->")});
    @for outputs: ${record}->${name} = Cells[${cell}]${kind == "boolean" and " != 0"};
    @if returns: return (int)Cells[${cell}];
    @end
}
@end
@for distinct

static void Play${name}(int command, int a, int n) {
    static ${name} agents[3], saved;
    ${name} *agent = &agents[a];
    switch (command) {
    case 2: ${name}_init(agent); Team[a] = ${name}_member(agent); break;
    case 3: ${name}_seed(agent, n); break;
    case 4:
        @for events
        if (n == ${index}) ${tells and 'Begin("sent", ' or "(void)("}${name}(agent${join(lanes, ", Held[$number]$test", "")}));
        @end
        break;
    case 5: Begin("status", ${name}_tick(agent, NULL, n)); break;
    case 6:
        printf("\nvariables");
        @for variables: Say(agent->${name});
        @if lost: Begin("lost", ${lost}(agent));
        SayPath("path", ${name}_active(agent, Path, 64));
        @if plays.leaves: for (int i = 0, depth; (depth = ${name}_leaf(agent, i, Path, 64)); i++) SayPath("leaf", depth);
        break;
    case 7: ${name}_stop(agent, NULL); break;
    case 8: ${name}_start(agent, NULL); break;
    case 9: saved = *agent; ${name}_init(agent); memcpy(agent, &saved, sizeof saved); break;
    case 11: Begin("status", ${name}_tick(agent, NULL, Steps[n - 1])); break;
    @if variables[1]: case 14: agent->${variables[1].name} = ${variables[1].kind == "boolean" and "n != 0" or "n"}; break;
    @if plays.edits: case 15: if (${name}_load(agent, NULL, Saved.bytes, Saved.size)) Team[a] = ${name}_member(agent); break;
    @if plays.edits: case SAVE: Saved.size = ${name}_save(agent, Saved.bytes, sizeof Saved.bytes); break;
    case 20:
        @for settable: if (n == ${index}) agent->${name} = Held[1]${test};
        break;
    case TICK: ${name}_tick(agent, NULL, n); break;
    }
}
@end

int main(void) {
    (void)Heed, (void)Say; /* behaviours with no sensor, action or variable never call these */
    static void (*const kinds[])(int, int, int) = {${join(units, "Play$name")}};
    int command, a, n;
    while (scanf("%d %d %d", &command, &a, &n) == 3) {
        if (command == 15) Play[a - 1](SAVE, a - 1, 0);
        if (command == 2 || command == 15) Play[a - 1] = kinds[n - 1];
        Playing = a - 1;
        if (command == 1) Cells[a] = n;
        else if (command == 10) agents_deliver(Team, 3);
        else if (command == 12) Troubles[a] = n;
        else if (command == 13) Cells[a] = Specials[n - 1];
        else if (command == 16) Held[a] = n;
        else if (command == 17) Held[a] = Held[a] * 65536 + n;
        else if (command == 18) Held[a] /= n;
        else if (command == 19) Cells[a] = Held[n];
        else Play[a - 1](command, a - 1, n);
    }
    puts("\ndone");
    return 0;
}
]]

---@param words string
---@return string[]
local function strictly(words)
  local command = {}
  for word in (words .. " -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"):gmatch "%S+" do
    command[#command + 1] = word
  end
  return command
end

---@type kit.Harness
return {
  plays = kit.edges,
  recipe = {
    build = {
      strictly "cc -std=c99 -ffp-contract=off -o main main.c behaviours.c -lm",
      strictly "c++ -std=c++11 -fsyntax-only -x c++ behaviours.c",
    },
    run = { { "./main" } },
    seconds = 600, -- hundreds of behaviours go through one compiler, perhaps on a busy machine
  },
  generate = function(job)
    local scope, seen = kit.harness(job), {}
    local once = { distinct = {}, asked = {} }
    local function add(list, thing)
      list[#list + 1], seen[thing.name] = not seen[thing.name] and thing or nil, true
    end
    for _, unit in ipairs(scope.units) do
      add(once.distinct, unit)
      for _, method in ipairs(unit.asked) do
        add(once.asked, method)
      end
    end
    return { ["main.c"] = MAIN(scope, once), ["behaviours.c"] = BEHAVIOURS(once) }
  end,
}

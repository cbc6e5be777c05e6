-- For `boceto generator test c`: see docs/generator-tests.md. The behaviours are one translation unit,
-- which is quick to build, and the game is another.
local kit = require "kit"

local BEHAVIOURS = kit.template [[
@for units: #include "${name}.c"
]]

local MAIN = kit.template [[
#include <stdio.h>
@for units: #include "${name}.h"

static double cells[${cells}];
static AgentMember team[${team}];
static void (*plays[${team}])(int player, int command, int n);
static const char *path[64];
static double numbers[${numbers}];

static void print_path(const char *tag, int depth) {
    printf("\n%s ", tag);
    for (int i = 0; i < depth; i++) printf("%s%s", i ? "/" : "", path[i]);
}

void heed(int cell) {
    (void)cell;
    ${heed}
}
@if options.log

void game_log(void *game, const char *line) {
    (void)game;
    ${note}
}
@end
@for spaced asked
${type} ${name}(void *game${more}) {
    (void)game;
    ${body}
}
@end
@for spaced units
static ${name} agents${name}[${team}];
static void play${name}(int player, int command, int n) {
    ${name} *agent = &agents${name}[player];
    ${play}
}
static void create${name}(int player) {
    ${name}_init(&agents${name}[player]);
    team[player] = ${name}_member(&agents${name}[player]);
    plays[player] = play${name};
}
@end

int main(void) {
    for (int command, a, n; scanf("%d %d %d", &command, &a, &n) == 3;) {
        ${obey}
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

return kit.harness.program {
  recipe = {
    build = {
      strictly "cc -std=c99 -ffp-contract=off -o main main.c behaviours.c -lm",
      strictly "c++ -std=c++11 -fsyntax-only -x c++ behaviours.c",
    },
    run = { { "./main" } },
    seconds = 600, -- hundreds of behaviours go through one compiler, perhaps on a busy machine
  },
  language = require("c").language,
  syntax = {
    print_number = 'printf(" %%.17g", (double)%s)',
    print_text = "fputs(%s, stdout)",
    print_paths = function(tag, _, role, unit)
      local form = role == "leaves"
        and "for (int i = 0, d; (d = %s_leaf(agent, i, path, 64)); i++) print_path(%s, d)"
      return form and form:format(unit.name, tag)
        or ("print_path(%s, %s_%s(agent, path, 64))"):format(tag, unit.name, role)
    end,
    field = "%s->%s",
    variable = "agent->%s",
    entry = function(name, arguments, method)
      local game = method.calls_game and ", NULL" or ""
      return ("%s(agent%s%s%s)"):format(name, game, arguments == "" and "" or ", ", arguments)
    end,
    create = function(player, name)
      return ("create%s(%s)"):format(name, player)
    end,
    play = "plays[player](%s, %s, %s)",
    team = "agents_deliver(team, (int)(sizeof team / sizeof *team))",
  },
  bodies = {
    doubled = "2 * game_x(game)",
    add = "out->total += amount;\nreturn first ? AGENT_RUNNING : AGENT_SUCCESS;",
    halt_add = "game_walk(game, false);",
    mark = "out->total = amount;",
  },
  files = function(frame)
    return { ["main.c"] = MAIN(frame), ["behaviours.c"] = BEHAVIOURS(frame) }
  end,
}

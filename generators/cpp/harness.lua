-- For `boceto generator test cpp`: see docs/generator-tests.md.
local kit = require "kit"

local MAIN = kit.template [[
#include <cstdio>
#include <optional>
@for units: #include "${name}.hpp"

using namespace agents;

static double cells[${cells}];
static Member team[${team}];
static void (*plays[${team}])(int player, int command, int n);
static std::vector<double> numbers;

static void print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void heed(int cell) {
    ${heed}
}
@for spaced units
struct ${name}Game {
    @for asked
    ${type} ${name}(${parameters}) {
        ${body}
    }
    @end
    void log(std::string_view line) {
        ${note}
    }
};
static ${name}Game game${name};
static std::optional<${name}<${name}Game>> agents${name}[${team}];
static void play${name}(int player, int command, int n) {
    auto& agent = *agents${name}[player];
    ${play}
}
static void create${name}(int player) {
    team[player] = agents${name}[player].emplace(game${name});
    plays[player] = play${name};
}
@end

int main() {
    for (int command, a, n; std::scanf("%d %d %d", &command, &a, &n) == 3;) {
        ${obey}
    }
    print("\ndone\n");
}
]]

local BUILD = {}
for word in
  ([[c++ -std=c++17 -fno-exceptions -fno-rtti -ffp-contract=off -o main main.cpp
    -Wall -Wextra -Wpedantic -Werror -Wno-unused-parameter]]):gmatch "%S+"
do
  BUILD[#BUILD + 1] = word
end

return kit.harness.program {
  recipe = { build = { BUILD }, run = { { "./main" } }, seconds = 600 },
  language = require("cpp").language,
  syntax = {
    print_number = 'std::printf(" %%.17g", static_cast<double>(%s))',
    print_text = "print(%s)",
    create = function(player, name)
      return ("create%s(%s)"):format(name, player)
    end,
    play = "plays[player](%s, %s, %s)",
    team = "deliver(team)",
  },
  bodies = {
    doubled = "2 * game.x()",
    add = "out.total += amount;\nreturn first ? Status::Running : Status::Success;",
    halt_add = "game.walk(false);",
    mark = "out.total = amount;",
  },
  files = function(frame)
    return { ["main.cpp"] = MAIN(frame) }
  end,
}

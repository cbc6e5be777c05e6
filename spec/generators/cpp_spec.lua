local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local support = require "spec.support"

local function strictly(compiler, ...)
  local warnings = { "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", ... }
  return { compiler, "-std=c++17", "-fno-exceptions", "-fno-rtti", table.unpack(warnings) }
end

-- A compiler checks little of a template that nothing instantiates.
local INSTANTIATE = [[
for header in *Agent.hpp; do
  echo "#include \"$header\""
  echo "template class agents::${header%.hpp}<>;"
done > all.cpp]]

local MODEL = {
  preambles = { cpp = "#include <cstdio>" },
  team = { { "score" } },
  sensors = { { "health", "number" } },
  actions = {
    {
      name = "Feel",
      parameters = { { name = "mood", type = "symbol", default = "angry" } },
      bodies = { cpp = 'std::puts(mood == Symbols::Angry ? "angry" : "calm");' },
    },
  },
}

local MAIN = [[
#include "ScorerAgent.hpp"
#include "WatcherAgent.hpp"
#include <cstdlib>

static int allocations;
void* operator new(std::size_t size) { return ++allocations, std::malloc(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

struct Derived final : agents::Game {
    double health() const override { return 7; }
};
struct Plain {};

int main() {
    Derived derived;
    Plain plain;
    agents::ScorerAgent<> scorer(derived);
    agents::WatcherAgent watcher(plain);
    for (int frame = 0; frame < 3; frame++) {
        scorer.tick(16);
        watcher.tick(16);
        agents::deliver({scorer, {}, watcher});
    }
    std::printf("%d allocations\n", allocations);
}
]]

describe("#plain the cpp generator", function()
  it("acts as the runtime does", conformance.check "cpp")

  it(
    "passes gcc and clang",
    conformance.lint("cpp", {
      { "sh", "-c", INSTANTIATE },
      strictly("g++", "-Wconversion", "-fsyntax-only", "all.cpp"),
      strictly("clang++", "-fsyntax-only", "all.cpp"),
    }, { each = true })
  )

  it("ticks a team with either kind of game, and allocates nothing", function()
    local repo <close> = assert(boceto.create(support.temp_folder() .. "/game", MODEL))
    assert(repo:save(boceto.tree { name = "Scorer", root = { set = "score", value = "health" } }))
    assert(repo:save(boceto.machine {
      name = "Watcher",
      states = { "Calm", { "Cross", action = "Feel" } },
      transitions = { { "Calm", "Cross", when = "score == 7" } },
    }))
    local files = assert(repo:generate("cpp", { "Scorer", "Watcher" }))
    files["main.cpp"] = MAIN
    local options = { cwd = support.temp_folder(files) }
    support.output(strictly("c++", "main.cpp"), options)
    assert.equal("angry\n0 allocations\n", support.output({ "./a.out" }, options))
  end)
end)

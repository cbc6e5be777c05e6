local boceto = require "boceto"
local conformance = require "spec.support.conformance"
local scripted = require "spec.support.scripted"
local support = require "spec.support"

---Builds a program, in which any warning is an error, and gives what it prints.
---@param folder string
---@param main string
---@return string
local function run(folder, main)
  support.write(folder .. "/main.rs", '#[path = "mod.rs"] pub mod agents; use agents::*;\n' .. main)
  support.output({ "rustc", "--edition=2021", "-Dwarnings", "main.rs" }, { cwd = folder, timeout = 120 })
  return support.output({ "./main" }, { cwd = folder })
end

describe("#plain the rust generator", function()
  it("acts as the runtime does", conformance.check("rust", nil, { count = 10 }))

  it(
    "passes clippy",
    conformance.lint(
      "rust",
      { { "clippy-driver", "--edition=2021", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "lib.rs" } },
      { files = { ["lib.rs"] = "pub mod ctf;\npub mod soccerbots;\npub mod stealth;\n" } }
    )
  )

  it("gives bodies the preamble, their inputs and their outputs", function()
    local folder = scripted.archer("rust", {
      preamble = "pub trait World { fn distance(&self) -> f64; }",
      near = "game.distance() < 2.0 // or so",
      aim = "out.angle = speed.sqrt();\nif first {\n    return Status::Running;\n}",
      halt = 'println!("halts at {speed}");',
    }, { base = "World" })
    local output = run(
      folder,
      [[struct Field; impl Game for Field {}
      impl World for Field { fn distance(&self) -> f64 { 1.0 } }
      fn main() {
          let mut archer = ArcherAgent::new();
          for _ in 0..3 { print!("{:?} ", archer.tick(&mut Field, 1.0)); }
          println!("{:?} {}", archer.tick(&mut Field, f64::NAN), archer.angle);
          archer.stop(&mut Field);
      }]]
    )
    assert.equal("Running Success Running None 3\nhalts at 9\n", output)
  end)

  it("discards a status in an arm of one statement", function()
    package.path = ("%s/generators/?.lua;%s/generators/?/init.lua;%s"):format(
      support.root,
      support.root,
      package.path
    )
    local syntax = require "rust.syntax"
    assert.equal("A => act(),", syntax.short_case("A => {", "act();", false))
    assert.is_false(syntax.short_case("A => {", "act();", true))
  end)

  it("lists in mod.rs all the behaviours of a folder, though they were named one by one", function()
    local path = support.copy(support.root .. "/repositories/stealth")
    local repo <close> = assert(boceto.open(path))
    for _, name in ipairs { "Guard", "Thief" } do
      assert(repo:regenerate { target = "rust", behaviours = { name }, folder = path .. "/agents" })
    end
    assert.matches(
      "pub mod guard_agent;\npub mod thief_agent;",
      support.read(path .. "/agents/mod.rs"),
      1,
      true
    )
  end)
end)

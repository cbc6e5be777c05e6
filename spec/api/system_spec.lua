local support = require "spec.support"
local system = require "boceto.host.system"

describe("running a program", function()
  local function run(script, seconds)
    local folder = support.temp_folder { input = "given" }
    return system.execute({ "sh", "-c", script }, folder, folder .. "/input", seconds or 600), folder
  end

  it("gives its status, and all that it printed from its input in its folder", function()
    assert.same(
      { how = "exit", number = 3, output = "given", errors = "input\n" },
      (run "cat; ls >&2; exit 3")
    )
    assert.same({ how = "signal", number = 15, output = "", errors = "" }, (run "kill $$"))
  end)

  it("gives the status 127 if there is none of that name", function()
    assert.equal(127, system.execute({ "no-such-program" }, ".", "/dev/null", 600).number)
  end)

  it("stops it at its time, or when it prints without end", function()
    assert.equal("time", run("sleep 600", 0.05).how)
    local usual = system.MAX_OUTPUT
    finally(function()
      system.MAX_OUTPUT = usual
    end)
    system.MAX_OUTPUT = 1 << 20
    assert.equal("output", run("yes").how)
  end)

  it("ends what it left running", function()
    local ended = run "sleep 600 & echo $!"
    local state = support.run({ "cat", ("/proc/%s/stat"):format(ended.output:match "%d+") }).stdout
    assert.same({ "exit", true }, { ended.how, state == "" or state:find "%) [ZX]" ~= nil })
  end)
end)

local page = require "spec.manual.page"
local runner = require "spec.manual.runner"
local support = require "spec.support"

describe("#plain the examples of", function()
  for _, path in ipairs(page.all()) do
    it(path .. " run, and print what it shows", function()
      if path == "docs/editor.md" and not support.exists(support.build .. "/share/boceto/editor/page") then
        pending "needs the editor's page"
      end
      local faults = runner.run(support.read(path))
      if #faults > 0 then
        error(table.concat(faults, "\n"), 0)
      end
    end)
  end
end)

describe("#plain the runner of examples", function()
  local function block(heading, text)
    return ("```%s\n%s\n```\n"):format(heading, text)
  end

  it("carries files and the folder from block to block", function()
    local text = block('text title="a/b"', "one")
      .. block("sh", "cd a")
      .. block("lua", "print(io.open('b'):read())")
      .. block("output", "o…e")
    assert.same({}, runner.run(text))
  end)

  it("reports other output than is shown", function()
    assert.same({ "line 2: prints\n1\n" }, runner.run(block("console", "$ echo 1\n2")))
    assert.same({ "line 2: prints\n1\n" }, runner.run(block("console", "$ echo 1")))
    assert.same({ "line 1: prints\n1\n" }, runner.run(block("lua", "print(1)") .. block("output", "11")))
  end)

  it("reports a failure, unless the page shows its status", function()
    assert.same({ "line 1: exits with 1\n" }, runner.run(block("sh", "false\ntrue") .. block("sh", "true")))
    assert.same({}, runner.run(block("console", "$ false\n$ echo $?\n1")))
  end)

  it("reports XML that the schema refuses", function()
    assert.matches("fails to validate", runner.run(block("xml", "<compCompuesto/>"))[1])
  end)

  it("reports a file that nothing reads", function()
    if not runner.tells_reading() then
      pending "needs times of access"
    end
    assert.same({ 'line 1: nothing reads "a"' }, runner.run(block('c title="a"', "x") .. block("sh", "ls")))
  end)

  it("refuses a block that nothing runs", function()
    for _, heading in ipairs { "", "c", "text", "xml", "output", "sh installs", "sh suite" } do
      assert.error_matches(function()
        runner.run(block(heading, "boceto list"))
      end, "^line %d")
    end
  end)
end)

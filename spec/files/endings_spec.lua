local game = require "spec.files.game"
local support = require "spec.support"

local MATCH = "match --west KickBall --east KickBall"

-- One of each kind of command.
local READING = {
  "list",
  "search 'Kick --> ?' --text ball --prop Attacker=2",
  "trace KickBall --inputs in.jsonl --json",
  "run print.lua",
  "repl <print.lua",
  MATCH .. " --seconds 0.1",
}
local WRITING = {
  "rename behaviour KickBall Striker",
  "import new.eco.xml",
  "generate lua KickBall",
  "compile Goalkeeper",
  "init new",
  "generator new mine",
  "trace KickBall --inputs in.jsonl --log out",
  MATCH .. " --seconds 1 --record out",
  MATCH .. " --seconds 1 --html out",
}

describe("a command ends cleanly #plain", function()
  local folder, before

  ---Runs a line of bash in the repository, with the program as $0.
  local function bash(line, env)
    return support.run({ "bash", "-c", line, support.program }, { cwd = folder, env = env })
  end

  local function assert_failed(result, cause, line)
    assert.equal(1, result.status, line .. "\n" .. result.stderr)
    assert.matches("^[^\n]*cannot [^\n]*" .. cause .. "[^\n]*\n$", result.stderr:lower())
  end

  local function contents()
    local found = game.contents(folder)
    found[folder .. "/.boceto-journal/.gitignore"] = nil
    return found
  end

  setup(function()
    folder = support.copy "repositories/soccerbots"
    support.write(folder .. "/in.jsonl", ('{"canKick": true}\n{"canKick": false}\n'):rep(20))
    support.write(folder .. "/print.lua", "print(1)\n")
    local kicker = support.read(folder .. "/behaviours/KickBall.eco.xml")
    support.write(folder .. "/new.eco.xml", (kicker:gsub('"KickBall"', '"New"')))
    before = contents()
  end)

  it("in a read-only folder, which can still be searched", function()
    -- Root heeds permissions once it lacks the capability to override them.
    local is_root = support.output { "id", "-u" } == "0\n"
    local program = (is_root and "setpriv --bounding-set=-dac_override --inh-caps=-all " or "") .. '"$0" '
    support.output { "chmod", "-R", "a-w", folder }
    finally(function()
      support.output { "chmod", "-R", "u+w", folder }
    end)
    for _, line in ipairs(READING) do
      local result = bash(program .. line)
      assert.same({ 0, "" }, { result.status, result.stderr }, line)
      assert.matches("%S", result.stdout)
    end
    for _, line in ipairs(WRITING) do
      assert_failed(bash(program .. line), "permission denied", line)
    end
    assert_failed(bash("TMPDIR=. " .. program .. "generator test lua"), "permission denied", "generator test")
    assert.same(before, contents())
  end)

  it("on a disk that fills in the middle of a file", function()
    for _, line in ipairs(WRITING) do
      local result = bash('trap "" XFSZ; prlimit --fsize=200 "$0" ' .. line)
      assert_failed(result, "file too large", line)
      assert.same(before, contents(), line)
    end
  end)

  it("when its output is full", function()
    for _, line in ipairs(READING) do
      assert_failed(bash('"$0" >/dev/full ' .. line), "write the output", line)
    end
  end)

  it("when its output is closed", function()
    for _, line in ipairs(READING) do
      local result = bash('exec 3> >(true); wait $!; exec env --default-signal=PIPE "$0" >&3 ' .. line)
      assert.same({ 141, "" }, { result.status, result.stderr }, line)
    end
  end)

  describe("on Ctrl-C,", function()
    -- Signals the program alone, once it is under way, and names the children that go on running.
    local SCRIPT = [[
      env --default-signal=INT "$0" %s &
      until %s; do kill -0 $! || exit; sleep 0.02; done
      children=$(cat /proc/$!/task/$!/children); kill -INT $!; wait $!; status=$?
      for child in $children; do
        for _ in {1..500}; do grep -qs '^State:.[RSD]' /proc/$child/status || continue 2; sleep 0.02; done
        echo "orphan $child" >&2; kill -KILL $child
      done
      exit $status]]

    local function interrupt(line, under_way, env)
      local result = bash(SCRIPT:format(line, under_way), env)
      assert.same({ 130, "" }, { result.status, result.stderr })
    end

    it("with whole lines in a record", function()
      local record = support.temp_folder() .. "/record"
      interrupt(MATCH .. " --seconds 3600 --record " .. record, "test -s " .. record)
      assert.matches('^{[^\n]*"$version": 1.*}\n$', support.read(record))
    end)

    it("with no worker left", function()
      interrupt("tournament KickBall Guard --seconds 3600 --workers 2", "grep -q . /proc/$!/task/$!/children")
    end)

    it("with no temporary folder left", function()
      local scratch = support.temp_folder()
      interrupt(
        "generator test lua --count 2000",
        "test -e " .. scratch .. "/*/*.gm.xml",
        { TMPDIR = scratch }
      )
      assert.same({}, support.list(scratch))
    end)
  end)
end)

local boceto = require "boceto"
local library = require "spec.queries.library"
local support = require "spec.support"
local terminal = require "spec.support.terminal"

local ODD = { "Odd $(touch ran) `touch ran`; *", 'Quote\'s "end"', "Key: a=b & c!x'", "Ñu\\n" }

-- Each line is typed, then Tab; the words are those that the shell then passes on.
local CASES = {
  { "sta", "stats" },
  { "show Gu", "show|Guard" },
  { "show --lu", "show|--lua" },
  { "compare --method identity-", "compare|--method|identity-full" },
  { "compare --method=con", "compare|--method=contains" },
  { "search --like Ne", "search|--like|Nested" },
  { "generate merm", "generate|mermaid" },
  { "generate my", "generate|my_own" },
  { "generate dot Guard Fi", "generate|dot|Guard|Fight" },
  { "uses --kind sensor hi", "uses|--kind|sensor|hit points" },
  { "uses hit\\ p", "uses|hit points" },
  { "rename action A", "rename|action|Aim" },
  { "run sample", "run|sample.lua" },
  { "-C '../game' trace Fi", "-C|../game|trace|Fight" },
  { "show Od", "show|" .. ODD[1] },
  { 'show "Od', "show|" .. ODD[1] },
  { "show 'Qu", "show|" .. ODD[2] },
  { 'show "Qu', "show|" .. ODD[2] },
  { "show Key:\\ a=", "show|" .. ODD[3] },
  { "show 'Key", "show|" .. ODD[3] },
  { 'show "Key', "show|" .. ODD[3] },
  { "show Ñ", "show|" .. ODD[4] },
}

local SHELLS = {
  bash = { { "bash", "--norc", "--noprofile" }, 'eval "$(boceto completion bash)"' },
  zsh = { { "zsh", "-f" }, 'autoload compinit; compinit -uD; eval "$(boceto completion zsh)"' },
}

describe("completion", function()
  local repo
  setup(function()
    repo = library()
    for _, name in ipairs(ODD) do
      assert(repo:save(boceto.machine { name = name, states = { { "A", action = "Walk" } } }))
    end
    support.write(repo.path .. "/generators/my_own.lua", "error 'listing a generator must not run it'")
    support.write(repo.path .. "/sample.lua", "")
  end)

  for _, shell in ipairs { "bash", "zsh" } do
    it("gives commands, options and names as they are in " .. shell, function()
      local path = support.build .. "/bin:" .. os.getenv "PATH"
      local env = { PATH = path, HISTFILE = "/dev/null", INPUTRC = "/dev/null", LC_ALL = "C.UTF-8" }
      local term <close> = terminal.start(SHELLS[shell][1], { cwd = repo.path, env = env })
      term:send(
        SHELLS[shell][2]
          .. [[; bindkey -e; words() { local IFS='|'; printf '<%s>\n' "$*"; }; words go]]
          .. "\r"
      )
      term:expect "<go>\n"
      for _, case in ipairs(CASES) do
        term:send("boceto " .. case[1] .. "\t\1words \r") -- Ctrl-A goes to the start of the line
        assert.equal("boceto|" .. case[2], term:expect(">\n"):match ".*<(.*)>\n$")
      end
      assert.equal(0, term:finish "exit 0\r")
      assert.is_false(support.exists(repo.path .. "/ran"))
    end)
  end

  it("offers what each argument of a built-in command takes", function()
    local function offered(line)
      return support.boceto({ "completion", "zsh", "--line=boceto " .. line }, { cwd = repo.path }).stdout
    end
    assert.matches("^words\n.*Guard\n", offered "edit ")
    assert.matches("^files\n.*Guard\n", offered "test ")
    assert.matches("^words\n.*Aim\n", offered "add behaviour New --action ")
    assert.equal("files\n", offered "compile Guard -o ")
    for _, line in ipairs { "add sensor ", "bring other ", "search --aggregate " } do
      assert.equal("words\n", offered(line))
    end
  end)

  it("knows a user's command from its parser", function()
    local folder = support.temp_folder {
      ["commands/mine.lua"] = [[return { run = print, arguments = function(parser)
        parser:option("--tone"):choices { "soft", "loud" }
        parser:argument("what").completes = "message"
      end }]],
    }
    local function offered(line)
      local options = { cwd = repo.path, env = { BOCETO_PATH = folder } }
      return support.boceto({ "completion", "zsh", "--line=boceto mine " .. line }, options).stdout
    end
    assert.equal("words\nsoft\nloud\n", offered "--tone ")
    assert.equal("words\nOrder\n", offered "--tone soft ")
    assert.equal("words\n", offered "Order ")
  end)
end)

-- What the kit prints for each pattern that a language has, and what it does for one that it lacks.
local boceto = require "boceto"
local random = require "boceto.behaviour.random"
local support = require "spec.support"

package.path = ("%s/generators/?.lua;%s/generators/?/init.lua;%s"):format(
  support.root,
  support.root,
  package.path
)
local Context = require "kit.unit.context"
local code = require "kit.code"
local gather = require "kit.lower.gather"
local kit = require "kit"
local methods = require "kit.unit.methods"
local syntaxes = require "kit.syntax"
local wrap = require "kit.wrap"

local assign, let, op, result, when = code.assign, code.let, code.op, code.result, code.when
local RUNNING, SUCCESS, FAILURE = code.status.running, code.status.success, code.status.failure

local function slot(name, type, sort)
  return { op = "slot", name = name, type = type, sort = sort }
end

local N, X, LIST = slot("n", "integer"), slot("x", "number"), slot("list", "array")
local STATUS = slot("last", "integer", "status")

local C = {
  types = { integer = "int", number = "double", boolean = "bool", array = "double *", void = "void" },
  syntax = { family = "curly", slot = "s.%s" },
}
local PYTHON = { syntax = { family = "indented", slot = "s.%s" }, names = { default = "snake" } }
local RUST = kit.extend(C, {
  enums = "status",
  names = { default = "snake", member = "pascal" },
  types = { integer = "i32", number = "f64" },
  syntax = {
    member = "%s::%s",
    among = function(value, _, members)
      return ("matches!(%s, %s)"):format(value, table.concat(members, " | "))
    end,
    ["local"] = function(_, name, value, changes)
      return ("let %s%s = %s;"):format(changes and "mut " or "", name, value)
    end,
    declare = function(_, name, changes)
      return ("let %s%s;"):format(changes and "mut " or "", name)
    end,
    convert = function(value, type, _, to)
      return to ~= "status" and value .. " as " .. type
    end,
    tail = "%s",
    ["if"] = "if %s {",
    switch = "match %s {",
    case = "%s => {",
    cases = function(_, labels)
      return table.concat(labels, " | ") .. " => {"
    end,
    default = "_ => {",
    no_default = "_ => {}",
    ["break"] = false,
    case_end = "}",
    short_case = function(opening, statement)
      return ("%s%s,"):format(opening:sub(1, -2), (statement:gsub(";$", "")))
    end,
    unused = "_%s",
  },
})

local function with(language, syntax)
  return kit.extend(language, { syntax = syntax })
end

-- The method of an entry, and the context that made it.
local function method_of(language, entry)
  entry.name = "run"
  local program = gather({ entries = { entry }, places = {}, signatures = {} }, {}, function()
    return {}, {}
  end)
  local job, syntax = { model = { sensors = {}, actions = {} } }, syntaxes.of(language.syntax)
  local context = Context.new({ job = job, language = language, syntax = syntax, program = program }, "Unit")
  local method
  for _, fn in ipairs(program.functions) do
    method = methods.lowered(context, fn)
  end
  return method, context
end

-- The statements on one line.
local function printed(language, ...)
  return (method_of(language, { body = code.block(...) }).body:gsub("\n%s*", " "))
end

describe("the printer #plain", function()
  it("brackets a comparison that could close a list of types", function()
    local angled, flag, less = with(C, { angles = true }), slot("b", "boolean"), op(X, "<", 5.0)
    local chain = assign(flag, code.all(less, flag, op(X, ">", -1.0)))
    assert.equal("s.b = s.x < 5.0 && s.b && (s.x > -1.0);", printed(angled, chain))
    assert.equal("s.b = s.x < 5.0 && s.b && s.x > -1.0;", printed(C, chain))
    assert.equal(
      "s.b = s.x < 5.0 && s.x > 1.0;",
      printed(angled, assign(flag, code.all(less, op(X, ">", 1.0))))
    )
    local inputs = { code.variable("a", "boolean"), code.variable("b", "boolean") }
    local both = { name = "both", parameters = inputs, body = code.block() }
    local call = code.perform(code.invoke(both, less, op(X, ">", op(op(X, "+", 1.0), "*", X))))
    assert.equal("both(s.x < 5.0, (s.x > (s.x + 1.0) * s.x));", printed(angled, call))
  end)

  it("brackets comparisons where logic binds tighter", function()
    local flag = slot("b", "boolean")
    local chain = assign(flag, code.all(op(X, "<", 5.0), flag, op(N, "==", 1)))
    assert.equal("s.b = (s.x < 5.0) && s.b && (s.n == 1);", printed(with(C, { tight_logic = true }), chain))
  end)

  it("lists each name of a local once, and keeps the parameters apart by a pattern", function()
    local a, b = code.variable("a", "number"), code.variable("b", "integer")
    local function loop()
      return code.count(code.variable("i", "integer"), 0, b, { code.add(N, 1) })
    end
    local body = code.block(let(code.variable("total", "number"), a), loop(), loop())
    local method = method_of(with(C, { separator = "; " }), { parameters = { a, b }, body = body })
    assert.same(
      { { name = "total", kind = "number", type = "double" }, { name = "i", kind = "integer", type = "int" } },
      method.locals
    )
    assert.same({ "double a; int b", "; double a; int b" }, { method.parameters, method.more })
  end)

  it("keeps names apart in any case, for a language that ignores it", function()
    local language = kit.extend(C, { keywords = "END", ignores_case = true })
    local body = code.block(
      assign(slot("end", "integer"), 1),
      assign(slot("a b", "integer"), 2),
      assign(slot("ab", "integer"), 3),
      let(code.variable("x y", "integer"), N),
      let(code.variable("xy", "integer"), N)
    )
    assert.equal(
      "s.end_2 = 1; s.aB = 2; s.ab_2 = 3; int xY = s.n; int thisXy = s.n;",
      printed(language, body)
    )
  end)

  it("makes an assignment compound only where that means the same", function()
    local at = code.element(LIST, op(N, "+", 1))
    assert.equal("s.n += 1;", printed(C, code.add(N, 1)))
    assert.equal("s.x *= 2.0;", printed(C, assign(X, op(2.0, "*", X))))
    assert.equal("s.x = 2.0 - s.x;", printed(C, assign(X, op(2.0, "-", X))))
    assert.equal(
      "s.list[s.n + 1] -= s.x;",
      printed(C, assign(at, op(code.element(LIST, op(N, "+", 1)), "-", X)))
    )
    assert.equal(
      "s.x = over(s.x, 2.0);",
      printed(with(C, { ["/"] = "over(%s, %s)" }), assign(X, op(X, "/", 2.0)))
    )
    assert.equal("s.n = s.n + 1;", printed(with(C, { compound = false }), code.add(N, 1)))
  end)

  it("gives a value as the language can", function()
    local body = when(op(N, ">", 0), result(RUNNING), result(FAILURE))
    assert.equal("if (s.n > 0) { return RUNNING; } return FAILURE;", printed(C, body))
    assert.equal("if s.n > 0 { Status::Running } else { Status::Failure }", printed(RUST, body))
    assert.equal(
      "int result = NONE; if (s.n > 0) { result = RUNNING; } else { result = FAILURE; } return result;",
      printed(with(C, { tail = false }), body)
    )
    assert.equal("return WORDS[s.last]", printed(with(PYTHON, { returned = "WORDS[%s]" }), result(STATUS)))
  end)

  it("prints a switch with several labels and a default, or else an if", function()
    local arms = {
      { constant = RUNNING, body = { assign(N, 1) } },
      { constants = { SUCCESS, FAILURE }, body = { assign(N, 2), assign(X, 0.0) } },
    }
    local switch = code.switch(STATUS, arms, assign(N, 3))
    assert.equal(
      "switch (s.last) { case RUNNING: s.n = 1; break; case SUCCESS: case FAILURE: s.n = 2; s.x = 0.0; break; "
        .. "default: s.n = 3; break; }",
      printed(C, switch)
    )
    assert.equal(
      "match s.last { Status::Running => s.n = 1, Status::Success | Status::Failure => { s.n = 2; s.x = 0.0; } _ => {} }",
      printed(RUST, code.switch(STATUS, arms))
    )
    for _, lacking in ipairs { "switch", "cases", "default" } do
      assert.equal(
        "if (s.last == RUNNING) { s.n = 1; } else if (s.last == SUCCESS || s.last == FAILURE) "
          .. "{ s.n = 2; s.x = 0.0; } else { s.n = 3; }",
        printed(with(C, { [lacking] = false }), switch)
      )
    end
  end)

  it("puts braces around an arm that declares, and no break after a return", function()
    local k = code.variable("k", "integer")
    local arms = {
      { constant = RUNNING, body = { let(k, N), result(k) } },
      { constant = SUCCESS, body = { result(1) } },
    }
    assert.equal(
      "switch (s.last) { case RUNNING: { int k = s.n; return k; } case SUCCESS: return 1; default: return 0; }",
      printed(C, code.switch(STATUS, arms, result(0)))
    )
  end)

  it("tests membership and its opposite", function()
    local test = code.among(STATUS, { SUCCESS, FAILURE })
    assert.equal("return s.last != SUCCESS && s.last != FAILURE;", printed(C, result(code.no(test))))
    assert.equal("!matches!(s.last, Status::Success | Status::Failure)", printed(RUST, result(code.no(test))))
    assert.equal(
      "return not (s.last in (SUCCESS, FAILURE))",
      printed(with(PYTHON, { among = "%s in (%s)" }), result(code.no(test)))
    )
  end)

  it("tells a declaration whether its local changes", function()
    local k, list = code.variable("k", "integer"), code.variable("all", "array")
    local filler = { name = "fill", parameters = { code.parameter("into", "array") } }
    filler.body = { assign(code.element(filler.parameters[1], 0), 1.0) }
    assert.matches("^let k = 1;", printed(RUST, let(k, 1), assign(N, k)))
    assert.matches("^let mut k = 1;", printed(RUST, let(k, 1), when(op(N, ">", 0), assign(k, 2))))
    assert.matches("^let k;", printed(RUST, let(k), when(op(N, ">", 0), assign(k, 2), assign(k, 3))))
    assert.matches("^let mut k;", printed(RUST, let(k), code.loop(op(N, ">", 0), assign(k, 2))))
    local lending = with(RUST, {
      lend = function(value, changes)
        return (changes and "&mut " or "&") .. value
      end,
    })
    assert.equal(
      "let mut all = s.list; fill(&mut all);",
      printed(lending, let(list, LIST), code.perform(code.invoke(filler, list)))
    )
  end)

  it("names locals so that none hides another, or a keyword", function()
    local function loop(...)
      local i = code.variable("i", "integer")
      return code.count(i, 0, N, code.add(N, i), ...)
    end
    local counting = kit.extend(PYTHON, { keywords = "in", syntax = { count = "for %s in range(%s, %s):" } })
    assert.equal(
      "for i in range(0, s.n): s.n += i for inner_i in range(0, s.n): s.n += inner_i for i in range(0, s.n): s.n += i this_in = 1",
      printed(counting, loop(loop()), loop(), let(code.variable("in", "integer"), 1))
    )
    local plain = kit.extend(C, { syntax = { count = false } })
    assert.equal("int i = 0; while (i < s.n) { s.n += i; i += 1; }", printed(plain, loop()))
  end)

  it("marks a parameter that is not read", function()
    local a, b = code.parameter("a", "number"), code.parameter("x", "status")
    local method = method_of(RUST, { parameters = { a, b }, body = { assign(X, a) } })
    assert.equal("f64 a, Status _x", method.parameters)
  end)

  it("converts only between types that differ, with a routine where there is no cast", function()
    assert.equal(
      "s.n = s.last;",
      printed(with(C, { convert = "cast(%s)" }), assign(N, code.convert(STATUS, "integer")))
    )
    assert.equal(
      "((s.n + 1) as f64) < s.x",
      printed(RUST, result(op(code.convert(op(N, "+", 1), "number"), "<", X)))
    )
    local method, context = method_of(RUST, { body = { assign(STATUS, code.convert(X, "status")) } })
    assert.equal("s.last = status_from_integer(s.x as i32);", method.body)
    local converter = context.callees.lowered[context.converters[1]]
    assert.matches(
      "^match value {\n    1 => Status::Running,\n.*4 => Status::Skipped,\n    _ => Status::None,\n}$",
      converter.body
    )
  end)

  it("counts the origin once in an index that has a named offset", function()
    local lua, seen = { syntax = { family = "lua" } }, code.named("seen", 2, "offset")
    local method, context = method_of(
      lua,
      { body = { assign(code.element(LIST, op(N, "+", seen)), code.element(LIST, seen)), assign(N, seen) } }
    )
    assert.equal("list[n + SEEN] = list[SEEN]\nn = SEEN - 1", method.body)
    assert.equal("3", context:value(seen))
  end)

  it("brackets a primitive's operands only where its pattern needs that", function()
    local sum = op(N, "+", 1)
    local language = with(C, { show = "%s.show(%s)", guard = "try (%s) {" })
    local shown = code.primitive("show", "text", sum, code.list(sum, code.text 'a"'))
    assert.equal(
      'try ((s.n + 1).show(s.n + 1, "a\\"")) { s.n = 0; }',
      printed(language, code.around("guard", { shown }, assign(N, 0)))
    )
  end)

  it("splits a long function, unless it has a local", function()
    local k, long = code.variable("k", "integer"), {}
    for i = 1, 300 do
      long[i] = assign(N, i)
    end
    assert.matches("^run[%w_]+%(%); run[%w_]+%(%);", printed(C, long))
    assert.matches("^int k = 0; s.n = 1; .* s.n = 300; s.n = k;$", printed(C, let(k, 0), long, assign(N, k)))
  end)

  it("lists a mention's slots, and prints nothing for it", function()
    local method, context = method_of(PYTHON, { body = when(op(N, ">", 0), code.mention { assign(X, 1.0) }) })
    assert.equal("if s.n > 0:\n    pass", method.body)
    assert.same({ N, X }, context.program.slots)
  end)
end)

describe("wrapping #plain", function()
  local function wrapped(family, width, line, expression)
    return table.concat(wrap(line, syntaxes.of { family = family, width = width }, "", expression), "\n")
  end

  it("breaks at the outermost operator, and further in only where it must", function()
    assert.equal(
      "x = (alpha && beta) ||\n    gamma(delta, epsilon,\n        zeta) ||\n    eta;",
      wrapped("curly", 26, "x = (alpha && beta) || gamma(delta, epsilon, zeta) || eta;")
    )
  end)

  it("leaves texts and comments whole", function()
    assert.equal('f("a, \\" || b",\n    c); // d, e', wrapped("curly", 16, 'f("a, \\" || b", c); // d, e'))
  end)

  it("adds brackets where a line may not break without", function()
    assert.equal("if (alpha\n    and beta):", wrapped("indented", 16, "if alpha and beta:", "alpha and beta"))
    assert.equal("if f(alpha,\n    beta):", wrapped("indented", 16, "if f(alpha, beta):", "f(alpha, beta)"))
  end)
end)

describe("a unit #plain", function()
  local MACHINE = {
    name = "M",
    states = { { "A", action = "go" }, { "B" } },
    transitions = { { "A", "B", when = "far % 2 > 1" } },
  }

  local function generate(script, definition, model, library)
    local folder = support.temp_folder()
    local repo <close> = assert(
      boceto.create(
        folder,
        model or { sensors = { { name = "far", type = "number" } }, actions = { { name = "go" } } }
      )
    )
    for _, used in ipairs(library or {}) do
      assert(repo:save(used))
    end
    support.write(folder .. "/generators/mine.lua", 'local kit = require "kit"\n' .. script)
    local files, message = repo:generate("mine", definition or { boceto.machine(MACHINE) })
    return files and files.out or message, files
  end

  local function fill(fields, template, ...)
    local script = [=[local FILE = kit.template [[%s]]
      return kit.language { %s, files = function(unit) return { out = FILE(unit, { tables = "mine" }) } end }]=]
    return (generate(script:format(template, fields), ...))
  end

  it("lists the members of enums that are used", function()
    local template = '@for enums: ${type} ${join(members, "$name=$value", " ")}'
    assert.equal(
      "Status NONE=0 RUNNING=1 SUCCESS=2 FAILURE=3 SKIPPED=4\nPlace NOWHERE=0 A=2 B=3\n",
      fill('enums = "status place"', template)
    )
    assert.equal(
      "int NOWHERE\n",
      fill(
        'enums = "place", largest_enum = 3, types = { integer = "int", status = "S" }',
        "${enums.place.type} ${enums.place.members[1].name}"
      )
    )
  end)

  it("keeps a helper's name off the keywords", function()
    local text = fill('keywords = "mod"', "${helpers[1].name}\n@for methods: ${body}")
    assert.matches("^modulo\n.*modulo%(game%.far%(%), 2%.0%)", text)
  end)

  it("refuses by name what the language cannot print", function()
    local machine = boceto.machine {
      name = "M",
      states = { { "A" }, { "B" } },
      transitions = { { "A", "B", when = "sqrt(far) > 1" } },
    }
    assert.matches(
      "'M' uses sqrt, which mine cannot print (give it the pattern 'sqrt')",
      fill("flat = true", "", { machine }),
      1,
      true
    )
  end)

  it("hides no name of a template's with a field that it has gained", function()
    assert.equal("mine M\n", fill("flat = true", "${tables} ${name}"))
  end)

  it("takes no part in a team whose messages it never uses", function()
    local model = {
      sensors = { { name = "far", type = "number" } },
      actions = { { name = "go" } },
      messages = { { name = "Help", fields = {} } },
    }
    local template, sender =
      '${takes_part and "yes" or "no"}', boceto.tree { name = "T", root = { send = "Help" } }
    assert.equal("no\n", fill("flat = true", template, nil, model))
    assert.equal("yes\n", fill("flat = true", template, { sender }, model))
  end)

  it("wraps a line of a template on request", function()
    assert.equal(
      "  M(alpha,\n      beta)\n",
      fill("syntax = { width = 12 }", "  @wrap: ${name}(alpha, beta)")
    )
  end)

  it("reads a status from the last expression of a body, where the language has that", function()
    local function body(text)
      local fields = 'enums = "status", syntax = { family = "curly", tail = "%s", member = "%s::%s" }'
      local model = {
        sensors = { { name = "far", type = "number" } },
        actions = { { name = "go", bodies = { mine = text } } },
      }
      return fill(fields, '@for routines\n@if kind == "action": ${type or returns} ${body}\n@end', nil, model)
    end
    assert.equal("Status if a { RUNNING } else { FAILURE }\n", body "if a { RUNNING } else { FAILURE }")
    assert.equal("Status if a { return RUNNING; }\nStatus::NONE\n", body "if a { return RUNNING; }")
    assert.equal(" say(RUNNING);\n", body "say(RUNNING);")
  end)

  it("says that a caller needs what its bodies mention", function()
    local function tick_needs_game(sensor)
      local model = {
        sensors = { { name = "far", type = "number", bodies = { mine = sensor } } },
        actions = { { name = "go", bodies = { mine = "say();" } } },
      }
      return fill(
        'syntax = { family = "curly" }',
        '${entries[1].role} ${entries[1].needs_game and "game"}',
        nil,
        model
      )
    end
    assert.equal("tick game\n", tick_needs_game "game.far")
    assert.equal("tick \n", tick_needs_game "far()")
  end)

  it("compiles as C++ with an enum class for every sort, and keeps to its width", function()
    local script = [=[
      local FILE = kit.template [[
      namespace ${name} {
      @for enums: enum class ${type} : long long { ${join(members, "$name = $value")} };
      @for offsets: constexpr ${type} ${name} = ${value};
      @for tables: constexpr ${type} ${name}[] = { ${table.concat(lines, ", ")} };
      @for records: struct ${type} { ${join(fields, "$type $name;", " ")} };
      @for asked: ${type} ${name}(${parameters});
      @for helpers: double ${name}(double a, double b) { ${body} }
      struct State {
      @for slots: ${size and "double" or type} ${name}${size and "[" .. size .. "]"} = ${value or "{}"};
      } s;
      @for methods: ${type} ${name}(${parameters});
      @for methods
      ${type} ${name}(${parameters}) {
      ${body}
      }
      ${check(body)}
      @end
      }]]
      local function check(body)
        return body:find(("[^\n]"):rep(81)) and "#error a line is too long" or ""
      end
      return kit.language {
        enums = "status place event symbol",
        flat = true,
        keywords = require("c.spelling").keywords .. " s State abs floor sqrt",
        types = { integer = "int", number = "double", boolean = "bool", array = "double *", void = "void" },
        syntax = {
          family = "curly", width = 80, slot = "s.%s", ask = "%s(%s)", member = "%s::%s", sqrt = "sqrt(%s)",
          no_default = "default: break;",
          convert = function(value, type) return ("static_cast<%s>(%s)"):format(type, value) end,
        },
        files = function(unit) return { [unit.name] = FILE(unit, { check = check }) } end,
      }]=]
    local behaviours, library, options = {}, {}, { features = kit.features }
    for seed = 1, tonumber(os.getenv "BOCETO_SEEDS") or 12 do
      local features = seed % 2 == 0 and kit.features or {}
      local behaviour, used = random.behaviour(seed, { name = "B" .. seed, depth = 2, features = features })
      behaviours[seed] = behaviour
      table.move(used, 1, #used, #library + 1, library)
    end
    local message, files = generate(script, behaviours, random.model(1, options), library)
    local texts = { "#include <math.h>" }
    for seed = 1, #behaviours do
      texts[#texts + 1] = assert(files, message)["B" .. seed]
    end
    local folder = support.temp_folder { ["all.cpp"] = table.concat(texts, "\n") }
    local argv = { "c++", "-std=c++17", "-fsyntax-only", "-Wall", "-Werror", "-fmax-errors=9", "all.cpp" }
    assert.equal("", support.output(argv, { cwd = folder }))
  end)
end)

describe("extending a language #plain", function()
  it("merges patterns, adds words, and leaves the base alone", function()
    local base =
      { keywords = "a", reserved = { game = "b" }, syntax = { slot = "s", tail = "t" }, flat = true }
    local changes =
      { keywords = "c", reserved = { game = "d", slots = "e" }, syntax = { tail = false }, flat = false }
    assert.same({
      keywords = "a c",
      reserved = { game = "b d", slots = "e" },
      syntax = { slot = "s", tail = false },
      flat = false,
    }, kit.extend({ language = base }, changes))
    assert.same({ slot = "s", tail = "t" }, base.syntax)
  end)
end)

-- For `boceto generator test go`: a program that plays the game's part, and the recipe that runs it.
local kit = require "kit"

local MAIN = kit.template [[
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	. "harness"
)

var (
	cells   [${cells}]float64
	team    [${team}]Member
	plays   [${team}]func(command, n int)
	numbers []float64
	out     = bufio.NewWriter(os.Stdout)
)

func show(number float64) {
	out.WriteString(" " + strings.ToLower(strings.TrimPrefix(fmt.Sprint(number), "+")))
}

func despite(call func()) {
	defer func() { _ = recover() }()
	call()
}

func heed(cell int) {
	${heed}
}

type rig struct{}
@for spaced asked
func (rig) ${name}(${parameters}) ${returns and type} {
	${body}
}
@end

func (rig) Log(line string) {
	${note}
}
@for spaced units
func create${name}(player int) {
	agent := New${name}(rig{})
	team[player] = agent
	plays[player] = func(command, n int) {
		${play}
	}
}
@end

func obey(command, a, n int) {
	defer func() {
		if fault := recover(); fault != nil {
			fmt.Fprint(out, "\nraised ", fault)
		}
	}()
	${obey}
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var command, a, n int
		fmt.Sscan(lines.Text(), &command, &a, &n)
		obey(command, a, n)
	}
	fmt.Fprintln(out, "\ndone")
	out.Flush()
}
]]

return kit.harness.program {
  recipe = {
    build = { { "go", "build", "-buildvcs=false", "-gcflags=-N -l", "-o", "main", "./game" } },
    run = { { "./main" } },
    seconds = 600,
  },
  language = require("go").language,
  syntax = {
    print_number = "show(%s)",
    print_text = "out.WriteString(%s)",
    length = "len(%s)",
    variable = "agent.%s",
    create = function(player, name)
      return ("create%s(%s)"):format(name, player)
    end,
    play = "plays[%s](%s, %s)",
    team = "Deliver(team[:]...)",
    despite = "despite(func() { %s })",
  },
  bodies = {
    doubled = "2 * game.X()",
    add = "out.Total += amount\nif first {\n\treturn StatusRunning\n}\nreturn StatusSuccess",
    halt_add = "game.Walk(false)",
    mark = "out.Total = amount",
  },
  files = function(frame)
    return { ["game/main.go"] = MAIN(frame), ["go.mod"] = "module harness\n\ngo 1.19\n" }
  end,
}

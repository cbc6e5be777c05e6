-- The text of a behaviour's file after its imports, and of the `agents.go` that they share.
local kit = require "kit"

local M = {}

M.agent = kit.template [[
@for spaced symbols
// ${name} is a symbol that ${unit} uses.
const ${name} Symbol = ${("%d"):format(source.value)}
@end
@if offsets[1]

const (
	@for offsets: ${name}${tab}= ${value}
)
@end
@for enums
@if native and sort ~= "status"

type ${type} int

const (
	@for commented members
	@if members[#members].source.value == #members - 1
	${type}${name}${index == 1 and " " .. type .. " = iota"}
	@else
	${type}${name}${tab}${type} = ${value}
	@end
	@end
)
@end
@end
@for spaced commented tables
var ${name} = [...]${type}{
	@for lines: ${item},
}
@end

// ${stem}Game is what ${name} asks of the game.
type ${stem}Game interface {
	${options.base or ""}
	@for commented asked: ${name}(${parameters})${result(item)}
	@if options.log: Log(line string)
}

// ${name} is ${is_used and "held by each agent that uses" or "an agent with"} this behaviour.
//
${comment}
type ${name} struct {
	game${tab}${stem}Game
	@for commented slots: ${name}${tab}${type}
}

@if is_used
func new${exported(name)}(game ${stem}Game) ${name} {
	agent := ${name}{game: game}
@else
// New${name} makes an agent that has not started.
func New${name}(game ${stem}Game) *${name} {
	agent := &${name}{game: game}
@end
	${create.body}
	return agent
}
@for spaced methods
${documented(item)}
@if body
func (agent *${unit}) ${name}(${declared(item, unit)})${result(item)} {
	${lowered and gofmt(body) or body}
}
@else
func (agent *${unit}) ${name}(${declared(item, unit)}) {}
@end
@end
]]

M.shared = kit.template [[

// Status is how an action or a tick went.
type Status int

const (
	// StatusNone from an action is running in a state, and success in a tree. From a tick, it
	// means that the agent is stopped.
	StatusNone Status = iota
	StatusRunning
	StatusSuccess
	StatusFailure
	// StatusSkipped is from a tick only: the tree's root was skipped.
	StatusSkipped
)

// Symbol is a word of the designer's, as the number that stands for it in every behaviour.
type Symbol uint64

// Paths are lists of names of states or nodes, each outermost first.
type Paths [][]string

func (paths *Paths) add(path []string) { *paths = append(*paths, path) }

func (paths *Paths) count() int { return len(*paths) }
@for spaced records
// ${type} is what an action gives back.
type ${type} struct {
	@for fields: ${exported(name)}${tab}${type}
}
@end

// NoHalts has an empty method for each halt. A game that embeds it writes only those it needs.
type NoHalts struct{}
@for spaced asked if kind == "halt"
// ${name} does nothing.
func (NoHalts) ${name}(${parameters}) {}
@end
@if deliver

const (
	@for deliver.offsets: ${name}${tab}= ${value}
)

// Member is an agent of any behaviour, as its team sees it.
type Member interface {
	Exchange(step int, board []float64, member float64) bool
}

${documented(deliver, "Deliver")} A nil member is an empty place.
func Deliver(members ...Member) {
	${gofmt(deliver.body)}
}
@end
@for spaced helpers
func ${name}(a, b float64) float64 {
	${gofmt(body)}
}
@end
]]

return M

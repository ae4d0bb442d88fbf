// Package program is a compiled PuzzleScript game, with every name, direction and property spelled out, and what
// can be learned of a game without playing it.
package program

// Object is a kind of object, as its index in [Program.Objects].
type Object int16

// None stands for an empty place on a layer.
const None Object = -1

// Move is a set of movements. An object has one at most.
type Move uint8

// The movements. The first four are also the directions of rules.
const (
	Up Move = 1 << iota
	Down
	Left
	Right
	Action

	AnyMove = Up | Down | Left | Right | Action
)

// Offset returns the step of a single movement.
func (m Move) Offset() (dx, dy int) {
	switch m {
	case Up:
		return 0, -1
	case Down:
		return 0, 1
	case Left:
		return -1, 0
	case Right:
		return 1, 0
	}
	return 0, 0
}

// Command is a set of the commands that bear on play.
type Command uint8

// The commands.
const (
	Again Command = 1 << iota
	Cancel
	Checkpoint
	Restart
	Win
)

// With returns the commands of a tick once a rule has given more. A cancel outranks a restart, and either of them
// silences all other rules.
func (c Command) With(more Command) Command {
	switch {
	case c&Cancel != 0, c&Restart != 0 && more&Cancel == 0:
		return c
	case more&(Cancel|Restart) != 0:
		return more
	}
	return c | more
}

// Program is a game's rules. It never changes once it is compiled.
type Program struct {
	// Objects has the names, in the order of drawing, and LayerOf has the layer of each.
	Objects []string
	LayerOf []int
	// Layers has the objects of each collision layer. A cell holds one object of a layer at most.
	Layers [][]Object
	Player Selector
	// Background fills the cells of a level that draws no object of its layer.
	Background Object
	// Early rules run before objects move, and Late rules after.
	Early, Late []Group
	Wins        []Condition
	// RulesAtStart and PlayerMustMove are the prelude's run_rules_on_level_start and require_player_movement.
	RulesAtStart, PlayerMustMove bool
}

// Selector picks the cells that hold any of its objects, or all of them.
type Selector struct {
	Objects []Object
	All     bool
}

// Quantifier says how many cells must fit a win condition.
type Quantifier uint8

// The quantifiers.
const (
	No Quantifier = iota
	Some
	All
)

// Condition is a win condition. If the source has no "on", On is the same as Subject.
type Condition struct {
	Quantifier  Quantifier
	Subject, On Selector
}

// Group is rules that are applied in turn until none of them changes anything.
type Group struct {
	Rules []*Rule
	// Loop numbers the startloop that the group is in, from 1. It is 0 outside any.
	Loop int
	// Rigid numbers the groups that have a rigid rule, from 1. It is 0 for the others.
	Rigid uint8
}

// PuzzleScript's own limits are part of how a game plays.
const (
	// MaxPasses is how often a group is applied, at most.
	MaxPasses = 200
	// MaxLoops is how often the loops of a phase go back to their start, at most. Once more ends the phase.
	MaxLoops = 200
	// MaxRigidGroups is the most groups that may have a rigid rule.
	MaxRigidGroups = 30
)

// Rule is one reading of a line of the source: in one direction, and for one choice of its properties.
type Rule struct {
	Line      int
	Direction Move
	Patterns  []Pattern
	Commands  Command
	Rigid     bool
}

// Pattern is the runs of cells between a pair of brackets. An ellipsis lies between two runs.
type Pattern [][]Cell

// Cell is what a rule asks of one cell, and what it then does there.
type Cell struct {
	Needs []Need
	Lacks []Object
	// Removes are taken out before the Puts are made.
	Removes []Object
	Puts    []Put
	// Effect is what those can really change. [Program.FindEffects] fills it in.
	Effect Effect
}

// Need asks for one of some objects, which share a layer.
type Need struct {
	Layer int
	OneOf []Object
	// Move is the movement that it must have, if any. Still asks that it have none.
	Move  Move
	Still bool
}

// Put is a change to one layer of a cell.
type Put struct {
	Layer int
	// Object takes the place of what is there, if Replace is set. It may be None.
	Replace bool
	Object  Object
	// Stop are the movements that are taken away, before Move is given.
	Stop, Move Move
	// Claims is set if a rigid rule answers for the movement of this layer.
	Claims bool
}

// Cells yields every cell of the rule's patterns.
func (r *Rule) Cells(yield func(*Cell) bool) {
	for _, pattern := range r.Patterns {
		for _, run := range pattern {
			for i := range run {
				if !yield(&run[i]) {
					return
				}
			}
		}
	}
}

// Rules yields every rule, the early ones first.
func (p *Program) Rules(yield func(*Rule) bool) {
	for _, phase := range [...][]Group{p.Early, p.Late} {
		for _, group := range phase {
			for _, rule := range group.Rules {
				if !yield(rule) {
					return
				}
			}
		}
	}
}

// Filter returns the program with only the rules that keep accepts.
func (p *Program) Filter(keep func(*Rule) bool) *Program {
	filter := func(phase []Group) (kept []Group) {
		for _, group := range phase {
			rules := make([]*Rule, 0, len(group.Rules))
			for _, rule := range group.Rules {
				if keep(rule) {
					rules = append(rules, rule)
				}
			}
			if len(rules) > 0 {
				group.Rules = rules
				kept = append(kept, group)
			}
		}
		return kept
	}
	filtered := *p
	filtered.Early = filter(p.Early)
	filtered.Late = filter(p.Late)
	return &filtered
}

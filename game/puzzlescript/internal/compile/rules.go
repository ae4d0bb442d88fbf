package compile

import (
	"errors"
	"slices"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
)

var (
	moves = map[string]program.Move{
		"up": program.Up, "down": program.Down, "left": program.Left, "right": program.Right, "action": program.Action,
	}
	commands = map[string]program.Command{
		"again": program.Again, "cancel": program.Cancel, "checkpoint": program.Checkpoint,
		"restart": program.Restart, "win": program.Win,
	}
)

// compileRules fills the early and the late groups.
func (c *compiler) compileRules() error {
	var early, late phase
	for _, written := range c.file.Rules {
		rules, err := c.compileRule(written)
		if err != nil {
			return err
		}
		p := &early
		if written.Late {
			p = &late
		}
		if err := p.add(rules, written, c.file.Loops); err != nil {
			return err
		}
		if p.random && len(rules) > 0 {
			c.chances = append(c.chances, chance{line: p.first, word: "random", rules: rules})
		}
	}
	c.Early, c.Late = early.groups, late.groups
	return nil
}

// phase gathers the early or the late rules into groups.
type phase struct {
	groups []program.Group
	// name, first and random are of the last group: its [syntax.Rule.Group], its first line, and whether chance picks
	// among its rules.
	name, first int
	random      bool
	rigidGroups uint8
}

func (p *phase) add(rules []*program.Rule, written syntax.Rule, loops []syntax.Loop) error {
	if len(rules) == 0 {
		return nil
	}
	next, _ := slices.BinarySearchFunc(loops, written.Line, func(l syntax.Loop, line int) int { return l.End - line })
	loop := 0
	if next < len(loops) && loops[next].Start < written.Line {
		loop = next + 1
	}
	if written.Group != p.name {
		p.groups = append(p.groups, program.Group{Loop: loop})
		p.name, p.first = written.Group, written.Line
		p.random = written.Random
	}
	group := &p.groups[len(p.groups)-1]
	if group.Loop != loop || next > 0 && loops[next-1].End > p.first {
		return syntax.Errorf(written.Line, "a + can't join rules across a startloop or an endloop")
	}
	if written.Rigid && group.Rigid == 0 {
		p.rigidGroups++
		group.Rigid = p.rigidGroups
	}
	if p.rigidGroups > program.MaxRigidGroups {
		return syntax.Errorf(written.Line, "more than %d groups have a rigid rule", program.MaxRigidGroups)
	}
	group.Rules = append(group.Rules, rules...)
	return nil
}

// errNeverMatches is a reading that PuzzleScript drops, such as one that asks for "Crate no Crate".
var errNeverMatches = errors.New("never matches")

// overlap is a reading that asks for two objects of one layer in a cell. A rule may have some, but not only such.
type overlap struct{ error }

func (c *compiler) compileRule(written syntax.Rule) ([]*program.Rule, error) {
	if err := checkEllipses(written); err != nil {
		return nil, err
	}
	readings, err := c.spellOut(written)
	if err != nil {
		return nil, err
	}
	var rules []*program.Rule
	var impossible error
	for _, r := range readings {
		rule, err := c.compileReading(r, written)
		var clash overlap
		switch {
		case err == nil:
			rules = append(rules, rule)
		case errors.As(err, &clash):
			impossible = clash.error
		case !errors.Is(err, errNeverMatches):
			return nil, err
		}
	}
	if len(rules) == 0 {
		return nil, impossible
	}
	return rules, nil
}

func isEllipsis(cell syntax.Cell) bool {
	return slices.Contains(cell, syntax.Term{Word: syntax.Ellipsis, Name: syntax.Ellipsis})
}

func checkEllipses(rule syntax.Rule) error {
	for p, pattern := range rule.Left {
		count := 0
		for i, left := range pattern {
			right := left
			if len(rule.Right) > 0 {
				right = rule.Right[p][i]
			}
			if !isEllipsis(left) && !isEllipsis(right) {
				continue
			}
			count++
			switch {
			case isEllipsis(left) != isEllipsis(right):
				return syntax.Errorf(rule.Line, "an ellipsis must stand in the same place on both sides of the arrow")
			case len(left) > 1 || len(right) > 1:
				return syntax.Errorf(rule.Line, "an ellipsis must have its cell to itself")
			case i == 0 || i == len(pattern)-1:
				return syntax.Errorf(rule.Line, "an ellipsis can't start or end a pattern")
			case count > 2:
				return syntax.Errorf(rule.Line, "a pattern can't have more than two ellipses")
			}
		}
	}
	return nil
}

func (c *compiler) compileReading(r reading, written syntax.Rule) (*program.Rule, error) {
	rule := &program.Rule{Line: written.Line, Direction: moves[r.direction], Rigid: written.Rigid}
	for _, command := range written.Commands {
		rule.Commands |= commands[command]
	}
	var clash error
	for p, cells := range r.left {
		pattern := program.Pattern{nil}
		for i, left := range cells {
			if isEllipsis(left) {
				if !isEllipsis(cells[i-1]) {
					pattern = append(pattern, nil)
				}
				continue
			}
			cell, err := c.compileTest(left, written.Line)
			if err != nil {
				return nil, err
			}
			if clash == nil {
				clash = c.findOverlap(cell, written.Line)
			}
			if len(r.right) > 0 && clash == nil {
				if err := c.compileChange(&cell, r.right[p][i], written); err != nil {
					return nil, err
				}
			}
			pattern[len(pattern)-1] = append(pattern[len(pattern)-1], cell)
		}
		rule.Patterns = append(rule.Patterns, pattern)
	}
	if clash != nil {
		return nil, clash
	}
	c.noteChances(r, rule)
	c.FindEffects(rule)
	for cell := range rule.Cells {
		c.terms += len(cell.Effect.Loses) / 16 // a lost object takes far less memory than a name does
	}
	if c.terms > maxTerms {
		return nil, tooManyRules(rule.Line)
	}
	return rule, nil
}

package compile

import (
	"iter"
	"slices"
	"strings"

	"cratemill/game/puzzlescript/internal/syntax"
)

// reading is a rule on its way to being spelled out. The order of a rule's readings decides play wherever they
// compete for an object, so each step here makes them in PuzzleScript's order.
type reading struct {
	direction   string
	left, right []syntax.Pattern
}

// place is where a term stands on one side of a rule.
type place struct{ pattern, cell, term int }

func (p place) sameCell(other place) bool { return p.pattern == other.pattern && p.cell == other.cell }

func terms(side []syntax.Pattern) iter.Seq2[place, *syntax.Term] {
	return func(yield func(place, *syntax.Term) bool) {
		for p, pattern := range side {
			for c, cell := range pattern {
				for t := range cell {
					if !yield(place{p, c, t}, &cell[t]) {
						return
					}
				}
			}
		}
	}
}

// rewrite returns the reading with each cell replaced.
func (r reading) rewrite(change func(syntax.Cell) syntax.Cell) reading {
	for _, side := range [...]*[]syntax.Pattern{&r.left, &r.right} {
		*side = slices.Clone(*side)
		for p, pattern := range *side {
			(*side)[p] = make(syntax.Pattern, len(pattern))
			for c, cell := range pattern {
				(*side)[p][c] = change(cell)
			}
		}
	}
	return r
}

func (r reading) clone() reading { return r.rewrite(slices.Clone) }

// spellOut returns the readings of a rule, in which only properties that lie on one layer remain.
func (c *compiler) spellOut(rule syntax.Rule) ([]reading, error) {
	written := reading{left: rule.Left, right: rule.Right}.clone()
	if err := c.tidy(written, rule.Line); err != nil {
		return nil, err
	}
	var readings []reading
	for _, direction := range directionsOf(rule) {
		turned, err := c.turn(written, direction, rule.Line)
		if err != nil {
			return nil, err
		}
		movements, err := c.choose(turned, movementChoices(turned), rule.Line)
		if err != nil {
			return nil, err
		}
		for _, moved := range movements {
			chosen, err := c.choose(moved, c.propertyChoices(moved), rule.Line)
			if err != nil {
				return nil, err
			}
			readings = append(readings, chosen...)
		}
	}
	return withoutRepeats(readings), nil
}

// directionSets are the words that stand for several directions or movements.
var directionSets = map[string][]string{
	"horizontal": {"left", "right"},
	"vertical":   {"up", "down"},
	"orthogonal": {"up", "down", "left", "right"},
	"moving":     {"up", "down", "left", "right", "action"},
}

// compass has what the relative words mean in a rule of each direction.
var compass = map[string]map[string]string{
	"up":    {">": "up", "<": "down", "^": "left", "v": "right", "parallel": "vertical", "perpendicular": "horizontal"},
	"down":  {">": "down", "<": "up", "^": "right", "v": "left", "parallel": "vertical", "perpendicular": "horizontal"},
	"left":  {">": "left", "<": "right", "^": "down", "v": "up", "parallel": "horizontal", "perpendicular": "vertical"},
	"right": {">": "right", "<": "left", "^": "up", "v": "down", "parallel": "horizontal", "perpendicular": "vertical"},
}

func directionsOf(rule syntax.Rule) (directions []string) {
	for _, word := range rule.Directions {
		if directionSets[word] == nil {
			directions = append(directions, word)
		}
		directions = append(directions, directionSets[word]...)
	}
	if directions == nil {
		directions = directionSets["orthogonal"]
	}
	for _, term := range terms(slices.Concat(rule.Left, rule.Right)) {
		if compass["up"][term.Word] != "" {
			return directions
		}
	}
	if spansCells(rule.Left) {
		return directions
	}
	return directions[:1]
}

func spansCells(side []syntax.Pattern) bool {
	return slices.ContainsFunc(side, func(pattern syntax.Pattern) bool { return len(pattern) > 1 })
}

// turn returns a rule as it reads in one direction, with its arrows, aggregates and synonyms resolved.
func (c *compiler) turn(written reading, direction string, line int) (reading, error) {
	hasEllipsis := false
	for _, term := range terms(slices.Concat(written.left, written.right)) {
		hasEllipsis = hasEllipsis || term.Word == syntax.Ellipsis
		if term.Word == syntax.Ellipsis {
			continue
		}
		if term.Word == "no" && c.names[term.Name].kind == aggregate {
			return reading{}, syntax.Errorf(line, `%q is defined with "and", so it can't follow "no"`, term.Name)
		}
		c.terms += len(c.names[term.Name].objects)
	}
	c.rules++
	if c.terms > maxTerms {
		return reading{}, tooManyRules(line)
	}
	r := written.rewrite(func(cell syntax.Cell) syntax.Cell { return c.resolve(cell, direction) })
	r.direction = direction
	// Without an ellipsis, PuzzleScript reads a rule that points up or left from its other end.
	if (direction == "up" || direction == "left") && !hasEllipsis {
		r.direction = compass[direction]["<"]
		for _, pattern := range slices.Concat(r.left, r.right) {
			slices.Reverse(pattern)
		}
	}
	return r, nil
}

func (c *compiler) resolve(cell syntax.Cell, direction string) syntax.Cell {
	var resolved, furtherParts syntax.Cell
	for _, term := range cell {
		if term.Word != "parallel" && term.Word != "perpendicular" && compass[direction][term.Word] != "" {
			term.Word = compass[direction][term.Word]
		}
		m := c.names[term.Name]
		if term.Word == syntax.Ellipsis || m.kind == property && term.Word != "no" {
			resolved = append(resolved, term)
			continue
		}
		for i, object := range m.objects {
			term.Name = c.Objects[object]
			if m.kind == aggregate && i > 0 {
				furtherParts = append(furtherParts, term)
			} else {
				resolved = append(resolved, term)
			}
		}
	}
	return append(resolved, furtherParts...)
}

// withoutRepeats keeps the last of the readings that are alike.
func withoutRepeats(readings []reading) (kept []reading) {
	seen := map[string]bool{}
	for _, r := range slices.Backward(readings) {
		if key := r.String(); !seen[key] {
			seen[key] = true
			kept = append(kept, r)
		}
	}
	slices.Reverse(kept)
	return kept
}

func (r reading) String() string {
	var text strings.Builder
	if spansCells(r.left) {
		text.WriteString(r.direction)
	}
	for _, pattern := range slices.Concat(r.left, r.right) {
		for _, cell := range pattern {
			for _, term := range cell {
				text.WriteString(term.Word + " " + term.Name + " ")
			}
			text.WriteByte('|')
		}
	}
	return text.String()
}

package plain

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

func (t *turn) runPhase(groups []program.Group) {
	changed, loops := false, 0
	for i := 0; i < len(groups); i++ {
		changed = t.runGroup(groups[i]) || changed
		loop := groups[i].Loop
		if !changed || loop == 0 || i+1 < len(groups) && groups[i+1].Loop == loop {
			continue
		}
		changed = false
		loops++
		if loops > program.MaxLoops {
			return
		}
		i = slices.IndexFunc(groups, func(g program.Group) bool { return g.Loop == loop }) - 1
	}
}

func (t *turn) runGroup(group program.Group) bool {
	if t.banned[group.Rigid] {
		return false
	}
	for pass := range program.MaxPasses {
		changed := false
		for _, rule := range group.Rules {
			changed = t.runRule(rule, group) || changed
		}
		if !changed {
			return pass > 0
		}
	}
	return true
}

// site is a cell of a pattern, laid on a cell of the board.
type site struct {
	*program.Cell
	cell int
}

// runRule finds all matches first, and then applies each one that still holds.
func (t *turn) runRule(rule *program.Rule, group program.Group) bool {
	matches := [][]site{nil}
	for _, pattern := range rule.Patterns {
		var longer [][]site
		for _, found := range t.find(pattern, rule.Direction) {
			for _, match := range matches {
				longer = append(longer, slices.Concat(match, found))
			}
		}
		matches = longer
	}
	changed := false
	for _, match := range matches {
		t.commands = t.commands.With(rule.Commands)
		if t.fits(match) {
			for _, s := range match {
				changed = t.apply(s) || changed
				changed = rule.Rigid && t.claim(s, group.Rigid) || changed
			}
		}
	}
	return changed
}

// find returns the matches of a pattern: row by row if it lies along rows, and otherwise column by column.
func (t *turn) find(pattern program.Pattern, direction program.Move) (matches [][]site) {
	for n := range t.board.Cells() {
		cell := n
		if direction == program.Left || direction == program.Right {
			cell = t.board.Index(n%t.board.Width, n/t.board.Width)
		}
		matches = append(matches, t.findFrom(pattern, direction, cell)...)
	}
	return matches
}

// findFrom returns the matches that start on a cell, the shortest first.
func (t *turn) findFrom(pattern program.Pattern, direction program.Move, start int) (matches [][]site) {
	var run []site
	for i := range pattern[0] {
		cell, onBoard := t.neighbour(start, direction, i)
		if !onBoard || !t.fits([]site{{&pattern[0][i], cell}}) {
			return nil
		}
		run = append(run, site{&pattern[0][i], cell})
	}
	if len(pattern) == 1 {
		return [][]site{run}
	}
	for steps := len(run); ; steps++ {
		cell, onBoard := t.neighbour(start, direction, steps)
		if !onBoard {
			return matches
		}
		for _, rest := range t.findFrom(pattern[1:], direction, cell) {
			matches = append(matches, slices.Concat(run, rest))
		}
	}
}

func (t *turn) fits(match []site) bool {
	for _, s := range match {
		for _, need := range s.Needs {
			slot := t.slot(s.cell, need.Layer)
			if !slices.Contains(need.OneOf, t.board.Objects[slot]) ||
				(need.Still || need.Move != 0) && t.moves[slot] != need.Move {
				return false
			}
		}
		for _, object := range s.Lacks {
			if t.holds(s.cell, object) {
				return false
			}
		}
	}
	return true
}

func (t *turn) apply(s site) bool {
	objects, moves := t.board.At(s.cell), t.moves[t.slot(s.cell, 0):][:len(t.Layers)]
	oldObjects, oldMoves := slices.Clone(objects), slices.Clone(moves)
	for _, object := range s.Removes {
		if t.holds(s.cell, object) {
			objects[t.LayerOf[object]] = program.None
		}
	}
	for _, put := range s.Puts {
		if put.Replace {
			objects[put.Layer] = put.Object
		}
		moves[put.Layer] = moves[put.Layer]&^put.Stop | put.Move
	}
	return !slices.Equal(objects, oldObjects) || !slices.Equal(moves, oldMoves)
}

// claim makes a rigid group answer for the layers that it moves, unless all of them are claimed. Where only some
// are, PuzzleScript merges the bits of the two groups' numbers.
func (t *turn) claim(s site, rigid uint8) bool {
	isFree := func(put program.Put) bool { return put.Claims && t.claims[t.slot(s.cell, put.Layer)] == 0 }
	if !slices.ContainsFunc(s.Puts, isFree) {
		return false
	}
	for _, put := range s.Puts {
		if put.Claims {
			t.claims[t.slot(s.cell, put.Layer)] |= rigid
		}
	}
	return true
}

package prove

import (
	"cmp"
	"fmt"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// Won reports whether the search has ended in a solution, with or without a par.
func (p Proof) Won() bool { return p.Status == solver.Solved || p.Status == solver.Solvable }

// WriteTo records the proof in a level. An accepted level whose par changes is marked, but a first par is no change.
func (p Proof) WriteTo(l *record.Level) {
	old, tried := l.Par, l.Par != nil || l.Unproven != ""
	l.Par, l.Solution, l.Best, l.AtLeast = nil, p.Solution, p.Best, p.AtLeast
	l.Unproven, l.Measures = string(p.Status), record.Measures{}
	switch p.Status {
	case solver.Solved:
		l.Par, l.Unproven = new(p.Par), ""
		l.Measures, l.Budget = p.Measures, cmp.Or(p.Budget, solver.DefaultBudget)
	case solver.Solvable:
		l.Unproven, l.Budget = string(solver.OverBudget), p.Budget
	}
	if l.Par == nil && l.Budget == solver.DefaultBudget {
		l.Budget = 0 // only an unusual one is worth remembering without a proof
	}
	same := old == nil && l.Par == nil || old != nil && l.Par != nil && *old == *l.Par
	if tried && !same {
		l.MarkChanged()
	}
}

// NewLevel returns a pending level with its proof.
func NewLevel(puzzle game.Puzzle, proof Proof) *record.Level {
	d := puzzle.Drawing()
	l := &record.Level{Rows: d.Rows, Legend: d.Legend, Status: record.Pending}
	proof.WriteTo(l)
	return l
}

// Add records a puzzle as a pending level, given its proof and the rules that it was made under. A solution is enough.
// A level that is there already gives a [*collection.DuplicateError].
func Add(c *collection.Collection, puzzle game.Puzzle, rules level.Rules, proof Proof) (*record.Level, error) {
	if err := checkRules(c, puzzle, rules); err != nil {
		return nil, err
	}
	if !proof.Won() {
		return nil, fmt.Errorf("only a solved level can be added, and this one is %s", proof.Status)
	}
	mark := record.FingerprintOf(puzzle)
	if holder := c.Holders()[mark]; holder != nil {
		return nil, &collection.DuplicateError{ID: holder.ID}
	}
	l := NewLevel(puzzle, proof)
	c.Insert(l, mark)
	return l, nil
}

// Edit is [collection.Collection.Redraw] with the proof of the new rows. The level has no par unless they were solved.
// An edit that brings back what was accepted takes off the mark of change.
func Edit(c *collection.Collection, l *record.Level, puzzle game.Puzzle, rules level.Rules, proof Proof) error {
	if err := checkRules(c, puzzle, rules); err != nil {
		return err
	}
	wasAsAccepted, before := l.Status == record.Accepted && !l.Changed, hashOf(c, l)
	if err := c.Redraw(l, puzzle.Drawing()); err != nil {
		return err
	}
	proof.WriteTo(l)
	if wasAsAccepted && l.Changed {
		l.AcceptedAs = before
	} else if l.Status == record.Accepted && l.AcceptedAs == hashOf(c, l) {
		l.Judge(record.Accepted)
	}
	return nil
}

// hashOf stands for what a person accepts: a level's drawing and its par.
func hashOf(c *collection.Collection, l *record.Level) string {
	d := c.Drawing(l)
	if puzzle, err := c.Load(l); err == nil {
		d = puzzle.Drawing()
	}
	return record.Hash(fmt.Sprintf("%q %d", d, *cmp.Or(l.Par, new(-1)))).ID()
}

func checkRules(c *collection.Collection, puzzle game.Puzzle, rules level.Rules) error {
	own := puzzle.Game()
	if _, isSokoban := own.(level.Rules); isSokoban {
		own = nil
	}
	return c.CheckRules(own, rules)
}

package curate

import (
	"cmp"
	"fmt"

	"cratemill/level"
	"cratemill/solver"
)

// Status is a person's verdict on a level.
type Status string

// The verdicts. Every level begins as Pending.
const (
	Pending  Status = "pending"
	Accepted Status = "accepted"
	Rejected Status = "rejected"
)

// ParseStatus returns the status with the given name.
func ParseStatus(name string) (Status, error) {
	if s := Status(name); s == Pending || s == Accepted || s == Rejected {
		return s, nil
	}
	return "", fmt.Errorf("the status is pending, accepted or rejected, not %q", name)
}

// Level is one entry of a collection. Set Title, Author, Source and Note directly; change the verdict with
// [Level.Judge], and the board with [Collection.Edit].
type Level struct {
	// ID is unique in the collection. A level that has none in the file gets one when it is read.
	ID     string `json:"id"`
	Title  string `json:"title,omitempty"`
	Author string `json:"author,omitempty"`
	// Source says where an imported level came from.
	Source string `json:"source,omitempty"`
	// Copyright and Comment are the terms and remarks that an imported level came with.
	Copyright string `json:"copyright,omitempty"`
	Comment   string `json:"comment,omitempty"`
	// World is the level's world in a pack, from 1.
	World int      `json:"world,omitempty"`
	Rows  []string `json:"rows"`
	// Legend names the special tiles of the rows, where the collection's doesn't.
	Legend level.Legend `json:"legend,omitempty"`
	// Par is nil if the level has no proof. Unproven then says why, unless none was ever sought.
	Par      *int          `json:"par"`
	Solution string        `json:"solution,omitempty"`
	Unproven solver.Status `json:"unproven,omitempty"`
	// Best and AtLeast bound the par of a level that has none, but is known to be solvable. Best is the length of
	// Solution, and no solution is shorter than AtLeast.
	Best    int `json:"best,omitempty"`
	AtLeast int `json:"atLeast,omitempty"`
	// Budget is the one under which the level was last proven, or bounded.
	Budget int    `json:"budget,omitempty"`
	Status Status `json:"status"`
	// Changed marks a level whose par or board has changed since it was accepted.
	Changed  bool            `json:"changed,omitempty"`
	Note     string          `json:"note,omitempty"`
	Measures solver.Measures `json:"measures,omitzero"`
	// Earlier holds the boards that edits have replaced, oldest first, and EarlierLegends their legends, up to the
	// last that had one. See [Level.EarlierBoard].
	Earlier        [][]string     `json:"earlier,omitempty"`
	EarlierLegends []level.Legend `json:"earlierLegends,omitempty"`
	// Origin is nil unless the level was generated.
	Origin *Origin `json:"origin,omitempty"`
	// Playtests has one entry for each tester who played the level.
	Playtests []Playtest `json:"playtests,omitempty"`

	stored storedLevel
}

// Judge records a verdict. The level has had its second look, so it is no longer marked as changed.
func (l *Level) Judge(verdict Status) { l.Status, l.Changed = verdict, false }

// record writes down what a search under the given budget found. An accepted level whose par changes is marked, but a
// level's first par is no change.
func (l *Level) record(a solver.Analysis, budget int) {
	old, tried := l.Par, l.Par != nil || l.Unproven != ""
	l.Par, l.Solution, l.Best, l.AtLeast = nil, a.Solution, a.Best, a.AtLeast
	l.Unproven, l.Measures = a.Status, solver.Measures{}
	switch a.Status {
	case solver.Solved:
		l.Par, l.Unproven, l.Measures, l.Budget = new(a.Par), "", a.Measures, cmp.Or(budget, solver.DefaultBudget)
	case solver.Solvable:
		l.Unproven, l.Budget = solver.OverBudget, budget
	}
	if l.Par == nil && l.Budget == solver.DefaultBudget {
		l.Budget = 0 // only an unusual one is worth remembering without a proof
	}
	if same := old == nil && l.Par == nil || old != nil && l.Par != nil && *old == *l.Par; tried && !same {
		l.markChanged()
	}
}

// isWon reports whether a search has ended in a solution, with or without a par.
func isWon(status solver.Status) bool { return status == solver.Solved || status == solver.Solvable }

func (l *Level) markChanged() { l.Changed = l.Changed || l.Status == Accepted }

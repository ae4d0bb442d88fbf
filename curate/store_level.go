package curate

import (
	"cmp"
	"fmt"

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
	// Par is nil if the level has no proof. Unproven then says why, unless none was ever sought.
	Par      *int          `json:"par"`
	Solution string        `json:"solution,omitempty"`
	Unproven solver.Status `json:"unproven,omitempty"`
	// Best and AtLeast bound the par of a level that has none, but is known to be solvable. Best is the length of
	// Solution, and no solution is shorter than AtLeast.
	Best    int `json:"best,omitempty"`
	AtLeast int `json:"atLeast,omitempty"`
	// Budget is the one under which the level was last proven.
	Budget int    `json:"budget,omitempty"`
	Status Status `json:"status"`
	// Changed marks a level whose par or board has changed since it was accepted.
	Changed  bool            `json:"changed,omitempty"`
	Note     string          `json:"note,omitempty"`
	Measures solver.Measures `json:"measures,omitzero"`
	// Earlier holds the boards that edits have replaced, oldest first.
	Earlier [][]string `json:"earlier,omitempty"`
	// Origin is nil unless the level was generated.
	Origin *Origin `json:"origin,omitempty"`
	// Playtests has one entry for each tester who played the level.
	Playtests []Playtest `json:"playtests,omitempty"`

	stored storedLevel
}

// Judge records a verdict. The level has had its second look, so it is no longer marked as changed.
func (l *Level) Judge(verdict Status) { l.Status, l.Changed = verdict, false }

// record writes down what a search under the given budget found.
func (l *Level) record(a solver.Analysis, budget int) {
	l.Par, l.Solution, l.Unproven, l.Measures = nil, "", a.Status, solver.Measures{}
	if a.Status == solver.Solved {
		l.Par, l.Solution, l.Unproven, l.Measures = new(a.Par), a.Solution, "", a.Measures
		l.Budget = cmp.Or(budget, solver.DefaultBudget)
	} else if l.Budget == solver.DefaultBudget {
		l.Budget = 0 // only an unusual one is worth remembering without a proof
	}
}

func (l *Level) markChanged() { l.Changed = l.Changed || l.Status == Accepted }

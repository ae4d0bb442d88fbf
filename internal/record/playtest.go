package record

import (
	"time"

	"cratemill/level"
)

// Playtest is how one tester played one level.
type Playtest struct {
	// Name is the tester's choice, and need not be unique.
	Name string `json:"name"`
	// Play is the latest.
	Play
	// Earlier has the tester's plays of other rows or rules, the latest first.
	Earlier []Play `json:"earlier,omitempty"`
	// Tester is drawn by the page, and keeps apart testers of the same name.
	Tester string `json:"tester"`
}

// Plays returns all of the tester's plays, the latest first.
func (p Playtest) Plays() []Play { return append([]Play{p.Play}, p.Earlier...) }

// Play is all that a tester did on one drawing of a level, under one set of rules.
type Play struct {
	// Rating is from 1 to 5, or 0 if none was given.
	Rating   int       `json:"rating,omitempty"`
	Comment  string    `json:"comment,omitempty"`
	Attempts []Attempt `json:"attempts"`
	// Skipped is set if the tester chose to go on without a win.
	Skipped bool `json:"skipped,omitempty"`
	// Place is the level's position in the pack that was played, from 1.
	Place int `json:"place,omitempty"`
	// At is when the play last changed, by the tester's clock.
	At     time.Time    `json:"at"`
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`
	Rules  level.Rules  `json:"rules"`
}

// Attempt runs from the start of a level to a win, a restart, or the moment at which the results were sent.
type Attempt struct {
	Won bool `json:"won,omitempty"`
	// Seconds count only while the level was in sight and the tester hadn't walked away.
	Seconds float64 `json:"seconds"`
	// Moves has the letters of a solution, and a "z" for each move taken back.
	Moves string `json:"moves"`
}

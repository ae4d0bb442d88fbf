// Package slot is the contract between the generator and the makers of levels, of which each kind of game has one.
package slot

import (
	"context"
	"math/rand/v2"

	"cratemill/game"
	"cratemill/level"
	"cratemill/solver"
)

// Maker makes the levels of one game, to fixed settings. Goroutines share it.
type Maker interface {
	// Settings returns the settings in force, with the defaults filled in.
	Settings() Settings
	// Fill puts a level in a job's outcome, or gives up after bounded retries.
	Fill(context.Context, *Job) error
	// InDoubt reports whether the settings may be out of reach, so that a trial should come first.
	InDoubt() bool
	// MaySucceed reports whether a trial that ran out of search with no level was on its way to one.
	MaySucceed(Trial) bool
	// Explain picks the reason that is most to blame for some dropped candidates, and lists what would help.
	Explain(dropped map[string]int) (reason string, remedies []Remedy)
}

// Outcome is what one slot of a run gave.
type Outcome struct {
	Slot int
	// Puzzle is nil if the slot gave up. Board is the same level, if it is Sokoban.
	Puzzle game.Puzzle
	Board  *level.Board
	// Analysis is the verifier's proof of Board, and its measures. A plain level has only the proof.
	Analysis solver.Analysis
	// Dropped counts the candidates that came to nothing, by reason, in words fit for a summary.
	Dropped map[string]int
	// Style is the level's kind. Lessons and plain levels have none.
	Style Style
	// Lesson marks one of a ramp's short levels that bring in one idea.
	Lesson bool
}

// Job is a slot under way.
type Job struct {
	Outcome
	Seed uint64
	// Random is the only source of chance that a maker may use.
	Random *rand.Rand
	// Searched counts the positions that the slot's searches have stored.
	Searched int
	// Trial asks only whether the settings can be met: a dull level will do, and taste doesn't count. Such a job ends
	// when Searched reaches MostSearched.
	Trial        bool
	MostSearched int
	// CameNear means that a level missed nothing but the par asked for, and that narrowly.
	CameNear bool
}

// Spent reports whether the job has searched all that it may.
func (j *Job) Spent() bool { return j.Trial && j.Searched >= j.MostSearched }

// Trial sums up the jobs that were run to learn whether some settings can be met.
type Trial struct {
	Found, Failed int
	Dropped       map[string]int
	CameNear      bool
}

// Error says why settings gave no level.
type Error struct {
	Cause string
	// Remedies are the changes that would help. The message leaves them out, since each program has its own words for
	// the settings.
	Remedies []Remedy
}

func (e *Error) Error() string { return e.Cause }

// Remedy is a change to make, such as "a higher" and "MaxPar". Setting is a field of [Settings], or "Size" for the
// width and height. It is empty where Change says all.
type Remedy struct{ Change, Setting string }

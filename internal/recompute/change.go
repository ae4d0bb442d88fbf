// Package recompute writes the true pars into a collection or a game's own file, under new rules if there are any.
package recompute

import (
	"cratemill/internal/motif"
	"cratemill/internal/record"
	"cratemill/solver"
)

// The outcomes of a [Change] for a level that has a par now.
const (
	Unchanged = "unchanged"
	Shorter   = "shorter"
	Longer    = "longer"
	Proven    = "proven" // the level had no par
)

// Change is what proving a level again did to its par.
type Change struct {
	// Level is as the file had it, with its old par. Its Err is by the new rules.
	Level  record.Level
	Result solver.Result
	// Unneeded are the rules of a game's own that the level needed before, and no longer does.
	Unneeded []motif.Motif
	// Remark says what is still wrong with a level of a game's file, where only pars are written.
	Remark string
}

// Outcome is "unchanged", "shorter", "longer" or "proven", or else the [solver.Status] that left the level with no par.
func (c Change) Outcome() string {
	switch old := c.Level.Par; {
	case c.Result.Status != solver.Solved:
		return string(c.Result.Status)
	case old == nil:
		return Proven
	case c.Result.Par < *old:
		return Shorter
	case c.Result.Par > *old:
		return Longer
	}
	return Unchanged
}

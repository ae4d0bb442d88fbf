package solver

import (
	"fmt"
	"slices"
)

// Measures describe how a level plays. A nil measure is unknown, and Missing says why.
type Measures struct {
	// Moves and Pushes are the par in each metric.
	Moves  *int `json:"moves,omitempty"`
	Pushes *int `json:"pushes,omitempty"`
	// Lines counts the solution's runs of pushes on one crate in one direction.
	Lines *int `json:"lines,omitempty"`
	// Changes is the fewest runs of pushes on one crate, over all solutions.
	Changes *int `json:"changes,omitempty"`
	// Weave is the fewest runs of pushes within one half of the crates, over all halvings and solutions.
	// At 2 or less the level is two chores, done one after the other.
	Weave *int `json:"weave,omitempty"`
	// Openings counts the first pushes that don't put a crate on a dead cell, and LosingOpenings those of them
	// that lose all the same.
	Openings       *int `json:"openings,omitempty"`
	LosingOpenings *int `json:"losing_openings,omitempty"`
	// DeadPct is the share of the positions within reach that can't be won, leaving out crates on dead cells.
	DeadPct *int `json:"dead_pct,omitempty"`
	// AwayPushes counts the solution's pushes that take a crate farther from the goals.
	AwayPushes *int `json:"away_pushes,omitempty"`
	// IdleCrates counts the crates that the solution never moves.
	IdleCrates *int `json:"idle_crates,omitempty"`
	// ForcedRun is the solution's longest stretch of pushes with no real decision.
	ForcedRun *int `json:"forced_run,omitempty"`
	// LatePct is the share of the solution's hard decisions that fall in its last third.
	LatePct *int `json:"late_pct,omitempty"`
	// Difficulty is on a fixed scale from 0 to 100, in tenths, and Tier is its band.
	Difficulty *float64 `json:"difficulty,omitempty"`
	Tier       Tier     `json:"tier,omitempty"`
	// Missing gives the reason for each unknown measure, under its JSON name.
	Missing map[string]string `json:"missing,omitempty"`
}

// Tier is a band of difficulty.
type Tier string

// The tiers.
const (
	Easy   Tier = "easy"
	Medium Tier = "medium"
	Hard   Tier = "hard"
	Expert Tier = "expert"
)

// Tiers returns the tiers, easiest first.
func Tiers() []Tier { return []Tier{Easy, Medium, Hard, Expert} }

// ParseTier returns the tier with the given name.
func ParseTier(name string) (Tier, error) {
	if !slices.Contains(Tiers(), Tier(name)) {
		return "", fmt.Errorf("the difficulty is easy, medium, hard or expert, not %q", name)
	}
	return Tier(name), nil
}

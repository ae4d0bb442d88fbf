package record

import (
	"math"
	"slices"

	"cratemill/game"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
)

// Measures describe how a level plays. A nil measure is unknown, and Missing says why.
type Measures struct {
	// Moves and Pushes are the par in each metric.
	Moves  *int `json:"moves,omitempty"`
	Pushes *int `json:"pushes,omitempty"`
	// Events counts the solution's turns that do more than walk, in a game with its own rules.
	Events *int `json:"events,omitempty"`
	// Lines counts the solution's runs of pushes on one crate in one direction, or its runs of events with one key.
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
	// ForcedRun is the solution's longest stretch of pushes with no real decision, which is a new way to lose.
	ForcedRun *int `json:"forced_run,omitempty"`
	// LatePct says how far the solution's hard decisions are bunched at the end: 0 if its last third holds no more
	// than a third of them, and 100 if it holds them all.
	LatePct *int `json:"late_pct,omitempty"`
	// Motifs are the ideas that every solution needs. The list is nil if they are unknown, and empty if there is none.
	Motifs []motif.Motif `json:"motifs,omitzero"`
	// In a game with its own rules, Needs are the rules that Motifs names, and Idle are the pieces without which par
	// is the same. Each is nil if it is unknown.
	Needs []game.Rule  `json:"needs,omitzero"`
	Idle  []game.Piece `json:"idle,omitzero"`
	// Difficulty is the percentage of players' attempts that are predicted to fail, in tenths, and Tier is its band.
	Difficulty *float64  `json:"difficulty,omitempty"`
	Tier       tier.Tier `json:"tier,omitempty"`
	// Estimated marks a rougher difficulty, given when the graph of pushes is over budget.
	Estimated bool `json:"estimated,omitempty"`
	// Missing gives the reason for each unknown measure, under its JSON name.
	Missing map[string]string `json:"missing,omitempty"`
}

// Has reports whether a level needs a motif, or one of the rules that it names.
func (m Measures) Has(wanted motif.Motif) bool {
	return slices.Contains(m.Motifs, wanted) || slices.ContainsFunc(m.Needs, wanted.Names)
}

// Tenths returns the difficulty as a whole number, or the given one if it is unknown.
func (m Measures) Tenths(unknown int) int {
	if m.Difficulty == nil {
		return unknown
	}
	return int(math.Round(*m.Difficulty * 10))
}

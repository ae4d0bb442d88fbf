// Package generator makes Sokoban levels, and proves each one before handing it over.
package generator

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"cratemill/level"
	"cratemill/solver"
)

// Version changes whenever the same seed and settings would give other levels.
const Version = 1

// Generator makes levels to fixed settings. Goroutines may share it.
type Generator struct{ settings Settings }

// New returns a generator, or the reason why the settings can't work.
func New(s Settings) (*Generator, error) {
	s.Width, s.Height, s.Crates = cmp.Or(s.Width, 7), cmp.Or(s.Height, 7), cmp.Or(s.Crates, 2)
	s.Difficulty, s.Budget = cmp.Or(s.Difficulty, solver.Medium), cmp.Or(s.Budget, solver.DefaultBudget)
	if s.Width < 5 || s.Height < 5 || s.Crates < 1 || 2*s.Crates >= (s.Width-2)*(s.Height-2) {
		return nil, fmt.Errorf("%d crates don't fit a %dx%d board", s.Crates, s.Width, s.Height)
	}
	return &Generator{s}, nil
}

// Settings returns the settings in force, with the defaults filled in.
func (g *Generator) Settings() Settings { return g.settings }

// Outcome is what one slot of a run gave.
type Outcome struct {
	Slot int
	// Board is nil if the slot gave up.
	Board *level.Board
	// Analysis is the verifier's proof of Board, and its measures.
	Analysis solver.Analysis
	// Dropped counts the candidates that came to nothing, by reason, in words fit for a summary.
	Dropped map[string]int
}

// Slot makes the level of one slot, counted from 0, or gives up after bounded retries. The outcome depends only on
// the settings, the seed, the slot and [Version]. Run slots side by side with [solver.Parallel].
func (g *Generator) Slot(ctx context.Context, seed uint64, slot int) (Outcome, error) {
	s, random := g.settings, rand.New(rand.NewPCG(seed, uint64(slot)))
	outcome := Outcome{Slot: slot, Dropped: map[string]int{}}
	for range 200 {
		width := s.Width - 2
		tiles := []byte("@" + strings.Repeat("$.", s.Crates) + strings.Repeat(" ", width*(s.Height-2)-1-2*s.Crates))
		random.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
		rows := []string{strings.Repeat("#", s.Width)}
		for ; len(tiles) > 0; tiles = tiles[width:] {
			rows = append(rows, "#"+string(tiles[:width])+"#")
		}
		board, err := level.Parse(append(rows, rows[0]))
		if err != nil {
			return outcome, err
		}
		analysis, err := solver.Analyze(ctx, board, solver.Options{Rules: s.Rules, Budget: s.Budget})
		if err != nil {
			return outcome, err
		}
		if analysis.Status == solver.Solved {
			outcome.Board, outcome.Analysis = board, analysis
			break
		}
		outcome.Dropped[string(analysis.Status)]++
	}
	return outcome, nil
}

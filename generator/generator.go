// Package generator makes levels, and proves each one before handing it over.
//
// A run is a sequence of numbered slots. Each slot makes one level from a random stream of its own, so slots can be
// made in any order and on any machine. How a slot is filled depends on the game; docs/generator.md describes it.
package generator

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"cratemill/generator/internal/mutate"
	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/tier"
)

// Version changes whenever the same seed and settings would give other levels.
const Version = 3

type (
	// Settings say what levels to make. Any field may be left zero.
	Settings = slot.Settings
	// Original is a level or a sketch that others are made from.
	Original = slot.Original
	// Style is a kind of Sokoban level: "knot", "journey" or "pattern", or in settings "mixed" for all three.
	Style = slot.Style
	// Outcome is what one slot of a run gave.
	Outcome = slot.Outcome
	// Error says why settings gave no level, and which of them to change.
	Error = slot.Error
)

// Styles lists what the Style of [Settings] may be.
func Styles() []Style { return slot.Styles() }

// TileKinds lists what the Tiles of [Settings] may name.
func TileKinds() []string { return room.KindNames() }

// Generator makes levels to fixed settings. Goroutines may share it.
type Generator struct{ maker slot.Maker }

// New returns a generator, or the reason why the settings can't work. Where that is in doubt it tries a few slots to
// find out, which may take a few seconds.
func New(ctx context.Context, s Settings) (*Generator, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	if s.Examples == nil {
		s.Examples = ExamplesOf(s.Game)
	}
	if s.NeedsTier() && mutate.IsSokoban(s) {
		s.Difficulty = tier.Medium
		if g, err := newUntried(ctx, s); err == nil {
			reaches, err := g.oftenSucceeds(ctx)
			if reaches || err != nil {
				return g, err
			}
		}
		s.Difficulty = tier.Easy
	}
	g, err := newUntried(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := g.refuseIfHopeless(ctx); err != nil {
		return nil, err
	}
	return g, nil
}

// newUntried chooses the maker for the game. Each kind of game has one, in a package of its own under internal.
func newUntried(ctx context.Context, s Settings) (*Generator, error) {
	if s.Game != nil {
		maker, err := mutate.New(ctx, s)
		return &Generator{maker}, err
	}
	maker, err := sokoban.New(ctx, s)
	return &Generator{maker}, err
}

// Settings returns the settings in force, with the defaults filled in.
func (g *Generator) Settings() Settings { return g.maker.Settings() }

// Slot makes the level of one slot, counted from 0, or gives up after bounded retries. The outcome depends only on
// the settings, the seed, the slot and [Version]. Run slots side by side with [solver.Parallel].
func (g *Generator) Slot(ctx context.Context, seed uint64, slot int) (Outcome, error) {
	job := newJob(seed, slot)
	if err := g.maker.Fill(ctx, job); err != nil {
		return Outcome{}, err
	}
	if job.Puzzle == nil && job.Board != nil {
		job.Puzzle = job.Board
	}
	return job.Outcome, nil
}

// newJob gives a slot its random stream. ChaCha8 keeps neighbouring seeds and slots unrelated, and PCG is quick.
func newJob(seed uint64, index int) *slot.Job {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(index))
	seeds := rand.NewChaCha8(key)
	return &slot.Job{
		Outcome: Outcome{Slot: index, Dropped: map[string]int{}},
		Seed:    seed,
		Random:  rand.New(rand.NewPCG(seeds.Uint64(), seeds.Uint64())),
	}
}

// Explain returns an [Error] for slots that gave nothing new. It adds the commonest of their reasons, as an [Outcome]
// counts them, to a cause, and lists the changes to the settings that would help.
func (g *Generator) Explain(cause string, dropped map[string]int) error {
	reason, remedies := g.maker.Explain(dropped)
	if reason != "" {
		cause += " (commonest reason: " + reason + ")"
	}
	return &Error{Cause: cause, Remedies: remedies}
}

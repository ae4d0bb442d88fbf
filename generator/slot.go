package generator

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"cratemill/level"
	"cratemill/solver"
)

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

const (
	// A slot builds up to roomsASlot rooms, climbs in each up to roundsARoom times, and after each climb finishes
	// up to startsARound candidates.
	roomsASlot   = 16
	roundsARoom  = 5
	startsARound = 2
)

// Slot makes the level of one slot, counted from 0, or gives up after bounded retries. The outcome depends only on
// the settings, the seed, the slot and [Version]. Run slots side by side with [solver.Parallel].
func (g *Generator) Slot(ctx context.Context, seed uint64, slot int) (Outcome, error) {
	w := slotWork{
		climber: climber{Generator: g, random: newRandom(seed, slot)},
		outcome: Outcome{Slot: slot, Dropped: map[string]int{}},
	}
	w.aim = g.plan.leastChanges + w.random.IntN(g.plan.mostChanges-g.plan.leastChanges+1)
	for room := 0; room < roomsASlot && !w.done; room++ {
		if err := w.tryRoom(ctx); err != nil {
			return Outcome{}, err
		}
	}
	return w.outcome, nil
}

// newRandom gives each slot a stream of its own. ChaCha8 keeps neighbouring seeds and slots unrelated.
func newRandom(seed uint64, slot int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(slot))
	return rand.New(rand.NewChaCha8(key))
}

// slotWork is a slot under way. Until it is done, its outcome holds the best of the dull levels found so far.
type slotWork struct {
	climber
	outcome Outcome
	dullBy  flaw
	done    bool
}

// tryRoom builds a room, and climbs in it again for as long as it meets the aim and yet gives no flawless level.
func (w *slotWork) tryRoom(ctx context.Context) error {
	w.draft = w.site.newDraft(w.random)
	w.leastFloor = w.draft.area() * 9 / 10
	for round := 0; round < roundsARoom && !w.done; round++ {
		w.aim = max(w.aim, w.settings.Crates) // every crate has to move
		if w.settings.Crates == 1 {
			w.aim = 1 // and one alone is pushed in a single run
		}
		short, err := w.climb(ctx)
		if err != nil {
			return err
		}
		if short.idleCrates > 0 {
			why := idleCrate
			if w.outOfBudget() {
				why = tooVast // the search ended before it came to move every crate
			}
			w.outcome.Dropped[why.reason]++
			return nil
		}
		if err := w.tryStarts(ctx); err != nil || short != (shortfall{}) {
			return err
		}
	}
	return nil
}

// tryStarts finishes and verifies the deepest starts of the draft, and moves the aim as their flaws suggest.
func (w *slotWork) tryStarts(ctx context.Context) error {
	deepest, err := w.survey(ctx, w.draft, startsARound)
	if err != nil {
		return err
	}
	for _, start := range deepest.starts {
		found, err := w.tryStart(ctx, deepest.solved.At(start.Position))
		if err != nil || found == flawless {
			return err
		}
		switch found.nudge {
		case shallower:
			w.aim = min(w.aim, start.Changes) - 1
			return nil
		case deeper:
			w.aim = max(w.aim, start.Changes+1)
			return nil
		}
	}
	return nil
}

// tryStart finishes a start with the tightest trim that leaves it a choice of openings.
func (w *slotWork) tryStart(ctx context.Context, start *level.Board) (flaw, error) {
	solution, err := w.solutionFrom(ctx, start)
	if solution == nil {
		w.outcome.Dropped[overBudget.reason]++
		return overBudget, err
	}
	found := oneOpening
	for tightness := tightest; tightness > 0 && found == oneOpening; tightness-- {
		b, err := w.finish(solution, tightness)
		if err != nil {
			return found, err
		}
		var analysis solver.Analysis
		if analysis, found, err = w.verify(ctx, b); err != nil || found != flawless {
			w.outcome.Dropped[found.reason]++
			return found, err
		}
		found = w.critique(b, analysis.Measures)
		w.offer(b, analysis, found)
	}
	return found, nil
}

// offer keeps a level that fits the settings if it is the best so far, and counts the other as dropped.
func (w *slotWork) offer(b *level.Board, analysis solver.Analysis, dullBy flaw) {
	w.done = dullBy == flawless
	if w.outcome.Board != nil {
		if !w.done && merit(analysis.Measures) <= merit(w.outcome.Analysis.Measures) {
			w.outcome.Dropped[dullBy.reason]++
			return
		}
		w.outcome.Dropped[w.dullBy.reason]++
	}
	w.outcome.Board, w.outcome.Analysis, w.dullBy = b, analysis, dullBy
}

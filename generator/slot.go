package generator

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"cratemill/generator/internal/room"
	"cratemill/level"
	"cratemill/solver"
)

// Outcome is what one slot of a run gave.
type Outcome struct {
	Slot int
	// Board is nil if the slot gave up.
	Board *level.Board
	// Analysis is the verifier's proof of Board, and its measures. A plain level has only the proof.
	Analysis solver.Analysis
	// Dropped counts the candidates that came to nothing, by reason, in words fit for a summary.
	Dropped map[string]int
	// Lesson marks one of a ramp's short levels that bring in one idea.
	Lesson bool
}

// A slot builds up to so many rooms, by its method. The last quarter of them are in a relaxed style.
var roomsASlot = [...]int{climbing: 40, sampling: 160}

const (
	// storeRooms is how many of them may be store rooms. Few allow a hard level, so a slot stops looking.
	storeRooms = 7
	// roomyFloor is how many more cells a room gets if crates are to be hauled through it.
	roomyFloor = 6
	// longSearch is how many positions a slot searches before it relaxes the style, however few rooms that took.
	longSearch = 5_000_000
	// cards is far more than the decks of styles have together.
	cards = 1 << 20
)

// Slot makes the level of one slot, counted from 0, or gives up after bounded retries. The outcome depends only on
// the settings, the seed, the slot and [Version]. Run slots side by side with [solver.Parallel].
func (g *Generator) Slot(ctx context.Context, seed uint64, slot int) (Outcome, error) {
	a := g.newAttempt(seed, slot)
	if err := a.run(ctx); err != nil {
		return Outcome{}, err
	}
	return a.outcome, nil
}

// newRandom gives each slot a stream of its own. ChaCha8 keeps neighbouring seeds and slots unrelated, and PCG is quick.
func newRandom(seed uint64, slot int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(slot))
	seeds := rand.NewChaCha8(key)
	return rand.New(rand.NewPCG(seeds.Uint64(), seeds.Uint64()))
}

// attempt is a slot under way. Until it is done, its outcome holds the best of the dull levels found so far.
type attempt struct {
	*Generator
	brief
	random *rand.Rand
	// card is the slot's place in the decks of styles.
	card int
	// searched counts the positions that the searches have stored, and the attempt ends when that reaches mostSearched.
	searched, mostSearched int
	// anyWillDo settles for a dull level.
	anyWillDo bool
	// cameNear means that a level missed nothing but the par asked for, and that narrowly.
	cameNear bool

	outcome Outcome
	dullBy  flaw
	merit   int
	done    bool
}

func (g *Generator) newAttempt(seed uint64, slot int) *attempt {
	a := &attempt{Generator: g, random: newRandom(seed, slot), card: int((seed%cards + uint64(slot)) % cards)}
	a.brief = g.briefFor(slot, a.random)
	a.outcome = Outcome{Slot: slot, Dropped: map[string]int{}, Lesson: a.lesson}
	return a
}

func (a *attempt) over() bool { return a.done || a.mostSearched > 0 && a.searched >= a.mostSearched }

func (a *attempt) run(ctx context.Context) (err error) {
	firstAim := a.changes
	for n := 0; n < roomsASlot[a.method] && !a.over() && err == nil; n++ {
		// One room that needed more depth to reach the tier says little about the next.
		a.changes = min(a.changes, firstAim+n/4)
		if a.rooms.Family == room.Store {
			a.changes = firstAim // and a store room says nothing
		}
		draft := a.newRoom(n)
		if a.rooms.Family == room.Store && a.leastChanges > 0 {
			a.changes -= a.changes / 7
		}
		switch {
		case a.settings.Plain:
			err = a.takeDeepest(ctx, draft)
		case a.method == sampling:
			err = a.sample(ctx, draft)
		default:
			err = a.refine(ctx, draft)
		}
	}
	return err
}

// newRoom builds the slot's nth room.
func (a *attempt) newRoom(n int) room.Draft {
	late := n >= roomsASlot[a.method]*3/4 || a.searched > longSearch
	if a.original != nil {
		if a.easierThan != nil && late {
			a.rooms.Drift = 1 + a.random.IntN(2)
		}
		return a.rooms.New()
	}
	a.rooms.Floor = a.drawFloor(&a.brief)
	a.rooms.Style = a.deal(a.card, &a.brief)
	if a.rooms.Family == room.Store && n >= storeRooms {
		a.rooms.Family = room.Yard
	}
	if late || a.settings.Plain {
		a.rooms.Style = a.relaxed(a.rooms.Style)
	}
	if a.rooms.Hauls() && a.polished && a.classic() {
		a.rooms.Floor = max(a.rooms.Floor, min(a.rooms.Floor+roomyFloor, a.space*4/5))
	}
	return a.rooms.New()
}

// tryStart finishes a start with the tightest trim that leaves it a choice of openings, and judges it.
func (a *attempt) tryStart(ctx context.Context, d room.Draft, start *level.Board, changes int) (flaw, error) {
	play, err := a.solve(ctx, start, a.settings.options())
	if play.Moves == "" {
		return a.drop(overBudget), err
	}
	if a.walksTooMuch(len(play.Moves), changes) && !a.rooms.Loose && !a.anyWillDo {
		return a.drop(longWalks), nil
	}
	found := oneOpening
	for tightness := a.tightness(); tightness >= room.Untrimmed && found == oneOpening; tightness-- {
		b, err := a.rooms.Finish(d, start, play, tightness)
		if err != nil {
			return found, err
		}
		if found, err = a.judge(ctx, b); err != nil {
			return found, err
		}
	}
	return found, nil
}

// solve returns a shortest play that wins. It has no moves if the budget finds none.
func (a *attempt) solve(ctx context.Context, b *level.Board, opts solver.Options) (level.Play, error) {
	result, err := solver.Solve(ctx, b, opts)
	if a.searched += result.States; err != nil {
		return level.Play{}, err
	}
	return opts.Rules.Replay(b, result.Solution)
}

func (a *attempt) drop(why flaw) flaw {
	a.outcome.Dropped[why.reason]++
	return why
}

// offer keeps a level that fits the settings if it is the best so far, and counts the other as dropped.
func (a *attempt) offer(b *level.Board, analysis solver.Analysis, dullBy flaw, merit int) {
	a.done = dullBy == flawless || a.anyWillDo
	if a.outcome.Board != nil {
		if !a.done && merit <= a.merit {
			a.drop(dullBy)
			return
		}
		a.drop(a.dullBy)
	}
	a.outcome.Board, a.outcome.Analysis, a.dullBy, a.merit = b, analysis, dullBy, merit
}

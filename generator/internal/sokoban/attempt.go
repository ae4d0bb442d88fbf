package sokoban

import (
	"context"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
	"cratemill/solver"
)

// A slot builds up to so many rooms, by its method. The last quarter of them are in a relaxed style.
var roomsPerSlot = [...]int{climbing: 40, sampling: 160}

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

// attempt is a slot under way. Until it is done, its job holds the best of the dull levels found so far.
type attempt struct {
	*Maker
	brief
	job *slot.Job
	// card is the slot's place in the decks of styles.
	card int
	// dullBy and merit describe the level that the job holds.
	dullBy flaw
	merit  int
	done   bool
}

// Fill makes the level of one slot, or gives up after bounded retries.
func (m *Maker) Fill(ctx context.Context, job *slot.Job) error {
	a := attempt{Maker: m, job: job, card: int((job.Seed%cards + uint64(job.Slot)) % cards)}
	a.brief = m.briefFor(job.Slot, job.Random)
	job.Lesson = a.lesson
	return a.run(ctx)
}

func (a *attempt) over() bool { return a.done || a.job.Spent() }

func (a *attempt) run(ctx context.Context) (err error) {
	firstAim := a.changes
	for n := 0; n < roomsPerSlot[a.method] && !a.over() && err == nil; n++ {
		// One room that needed more depth to reach the tier says little about the next.
		a.changes = min(a.changes, firstAim+n/4)
		if a.rooms.Family == room.Store {
			a.changes = firstAim // the depth of one store room says nothing about the next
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
	late := n >= roomsPerSlot[a.method]*3/4 || a.job.Searched > longSearch
	if a.original != nil {
		if a.easierThan != nil && late {
			a.rooms.Drift = 1 + a.job.Random.IntN(2)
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
	play, err := a.solve(ctx, start, a.options())
	if play.Moves == "" {
		return a.drop(overBudget), err
	}
	if a.walksTooMuch(len(play.Moves), changes) && !a.rooms.Loose && !a.job.Trial {
		return a.drop(longWalks), nil
	}
	found := oneOpening
	for tightness := a.tightness(); tightness >= room.Untrimmed && found == oneOpening; tightness-- {
		b, err := a.rooms.Finish(d, start, play, tightness)
		if err != nil {
			return found, err
		}
		found, err = a.judge(ctx, b)
		if err != nil {
			return found, err
		}
	}
	return found, nil
}

// solve returns a shortest play that wins. It has no moves if the budget finds none.
func (a *attempt) solve(ctx context.Context, b *level.Board, opts solver.Options) (level.Play, error) {
	result, err := solver.Solve(ctx, b, opts)
	a.job.Searched += result.States
	if err != nil {
		return level.Play{}, err
	}
	return opts.Rules.Replay(b, result.Solution)
}

func (a *attempt) drop(why flaw) flaw {
	a.job.Dropped[why.reason]++
	return why
}

// offer keeps a level that fits the settings if it is the best so far, and counts the other as dropped.
func (a *attempt) offer(b *level.Board, analysis solver.Analysis, dullBy flaw, merit int) {
	a.done = dullBy == flawless || a.job.Trial
	if a.job.Board != nil {
		if !a.done && merit <= a.merit {
			a.drop(dullBy)
			return
		}
		a.drop(a.dullBy)
	}
	a.job.Board, a.job.Analysis, a.dullBy, a.merit = b, analysis, dullBy, merit
}

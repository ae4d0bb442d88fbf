package sokoban

import (
	"context"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
	"cratemill/solver"
)

// A slot builds up to so many rooms, by its method. The last quarter of them are in a relaxed plan.
var roomsPerSlot = [...]int{climbing: 40, sampling: 160}

const (
	// storeRooms is how many of them may be store rooms. Few allow a hard level, so a slot stops looking.
	storeRooms = 7
	// roomyFloor is how many more cells a room gets if crates are to be hauled through it.
	roomyFloor = 6
	// longSearch is how many positions a slot searches before it relaxes the plan, however few rooms that took.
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
	// firstAim is the brief's depth, before any room moved it.
	firstAim int
	// beam is that of the backward searches in the present room, or 0 where they can go through it all.
	beam int
	// restyle asks for the brief of a new card, after a level that didn't suit the taste.
	restyle bool
	// dullBy and merit describe the level that the job holds.
	dullBy flaw
	merit  int
	done   bool
}

// Fill makes the level of one slot, or gives up after bounded retries.
func (m *Maker) Fill(ctx context.Context, job *slot.Job) error {
	if job.Trial && m.blends() {
		// A blend falls back on knots, so they decide whether the settings can be met.
		knots := *m
		knots.settings.Style, knots.settings.Crates = slot.Knot, m.crates
		m = &knots
	}
	a := attempt{Maker: m, job: job, card: int((job.Seed%cards + uint64(job.Slot)) % cards)}
	a.takeUp(m.styleFor(a.card))
	job.Lesson = a.lesson
	return a.run(ctx)
}

// takeUp begins on the slot's brief in a style.
func (a *attempt) takeUp(style slot.Style) {
	a.brief = a.briefFor(a.job.Slot, a.card, style, a.job.Random)
	a.firstAim, a.restyle = a.changes, false
}

func (a *attempt) over() bool { return a.done || a.job.Spent() || a.settles() }

// settles reports whether the slot has had its share of the search. A sketch may allow only dull levels, and a journey
// that doesn't come soon seldom comes at all.
func (a *attempt) settles() bool {
	return a.settings.Sketch != nil && a.job.Searched > longSearch/5 && a.job.Board != nil ||
		a.large && a.job.Searched > 3*longSearch
}

func (a *attempt) run(ctx context.Context) (err error) {
	for n := 0; n < roomsPerSlot[a.method] && !a.over() && err == nil; n++ {
		switch {
		case a.blends() && a.late(n) && a.style != slot.Knot && a.polished:
			a.takeUp(slot.Knot) // the surest style
		case a.restyle:
			a.takeUp(a.styleFor(a.card))
		}
		// One room that needed more depth to reach the tier says little about the next.
		a.changes = min(a.changes, a.firstAim+n/4)
		if a.rooms.Family == room.Store {
			a.changes = a.firstAim // the depth of one store room says nothing about the next
		}
		draft := a.newRoom(n)
		a.chooseBeam(draft)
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

// late reports whether the slot's nth room is among its last.
func (a *attempt) late(n int) bool {
	return n >= roomsPerSlot[a.method]*3/4 || a.job.Searched > longSearch && a.settings.Style != slot.Journey
}

// chooseBeam settles for a beam where the crates must go far, and there are too many positions to search through.
func (a *attempt) chooseBeam(d room.Draft) {
	const width = 60
	a.beam = 0
	// Crates can stand on about half of the floor.
	if a.large && layouts(d.Area()/2+2, a.rooms.Crates) > largeBudget {
		a.beam, a.changes = width, max(a.changes, 2*a.rooms.Crates+2)
	}
}

// newRoom builds the slot's nth room.
func (a *attempt) newRoom(n int) room.Draft {
	late := a.late(n)
	if a.original != nil {
		if a.easierThan != nil && late {
			a.rooms.Drift = 1 + a.job.Random.IntN(2)
		}
		return a.rooms.New()
	}
	a.rooms.Floor = a.drawFloor(&a.brief)
	a.rooms.Plan = a.deal(a.card, &a.brief)
	if a.rooms.Family == room.Store && n >= storeRooms {
		a.rooms.Family = room.Yard
	}
	if late || a.settings.Plain {
		a.rooms.Plan = a.relaxed(a.rooms.Plan)
	}
	if a.rooms.Hauls() && a.polished && a.classic() && a.style != slot.Journey {
		a.rooms.Floor = max(a.rooms.Floor, min(a.rooms.Floor+roomyFloor, a.space*4/5))
	}
	return a.rooms.New()
}

// tryStart finishes a start with the tightest trim that leaves it a choice of openings, and judges it.
func (a *attempt) tryStart(ctx context.Context, d room.Draft, solved *level.Board, start solver.Start) (flaw, error) {
	on := solved.At(start.Position)
	play, err := a.playFrom(ctx, on, start.Solution, a.settings.Budget)
	if play.Moves == "" {
		return a.drop(overBudget), err
	}
	switch {
	case a.rooms.Loose || a.job.Trial:
	case a.walksTooMuch(len(play.Moves), start.Changes):
		return a.drop(longWalks), nil
	case a.onlyNudges(on, play.Moves):
		return a.drop(shortRuns), nil
	}
	if a.pares() {
		d, on, play, err = a.pare(ctx, d, on, play, start.Changes)
		if err != nil {
			return overBudget, err
		}
	}
	found := oneOpening
	for tightness := a.tightness(); tightness >= room.Untrimmed && found == oneOpening; tightness-- {
		b, known, err := a.rooms.Finish(d, on, play, tightness)
		if err != nil {
			return found, err
		}
		found, err = a.judge(ctx, b, known)
		if err != nil {
			return found, err
		}
	}
	return found, nil
}

// playFrom returns a shortest play that wins. Given a solution from a beam, it only makes a brief try to shorten that.
func (a *attempt) playFrom(ctx context.Context, b *level.Board, known string, budget int) (level.Play, error) {
	opts := solver.Options{Rules: a.settings.Rules, Budget: budget}
	if known != "" {
		opts.Bounds, opts.Known, opts.Budget = true, known, min(budget, largeBudget)
	}
	return a.solve(ctx, b, opts)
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
	a.job.Style = a.style
	if a.style == "" && a.settings.Sketch != nil {
		a.job.Style = styleOf(b)
	}
}

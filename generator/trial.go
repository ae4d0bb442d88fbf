package generator

import (
	"context"
	"fmt"

	"cratemill/generator/internal/slot"
)

// trialSearch is how many positions a trial may store in all, which takes a few seconds.
const trialSearch = 10_000_000

// try runs one slot under seed after seed, until that is enough or the search allowed is spent. The seeds are fixed, so
// what they show depends on the settings alone. A ramp is tried at its top.
func (g *Generator) try(ctx context.Context, enough func(slot.Trial) bool) (slot.Trial, error) {
	t, searched := slot.Trial{Dropped: map[string]int{}}, 0
	for seed := uint64(0); !enough(t) && searched < trialSearch; seed++ {
		job := newJob(seed, max(g.Settings().Ramp-1, 0))
		job.Trial, job.MostSearched = true, trialSearch-searched
		if err := g.maker.Fill(ctx, job); err != nil {
			return t, err
		}
		for reason, count := range job.Dropped {
			t.Dropped[reason] += count
		}
		t.CameNear = t.CameNear || job.CameNear
		searched += job.Searched
		switch {
		case job.Board != nil, job.Puzzle != nil:
			t.Found++
		case searched < trialSearch:
			t.Failed++
		}
	}
	return t, nil
}

// oftenSucceeds reports whether about half the slots, or more, can be expected to give a level.
func (g *Generator) oftenSucceeds(ctx context.Context) (bool, error) {
	const half = 2
	if !g.maker.InDoubt() {
		return true, nil
	}
	t, err := g.try(ctx, func(t slot.Trial) bool { return t.Found == half || t.Failed > half })
	return t.Failed <= half && (t.Found > 0 || t.Failed == 0), err
}

// refuseIfHopeless fails if a trial finds no level, unless it may only have been too short.
func (g *Generator) refuseIfHopeless(ctx context.Context) error {
	const mostFailed = 16
	if !g.maker.InDoubt() {
		return nil
	}
	t, err := g.try(ctx, func(t slot.Trial) bool { return t.Found > 0 || t.Failed == mostFailed })
	if err != nil || t.Found > 0 || t.Failed < mostFailed/4 && g.maker.MaySucceed(t) {
		return err
	}
	if s := g.Settings(); s.LeadUp != nil {
		cause := fmt.Sprintf("this room has no simpler level that needs %v: the level may be too simple", s.Motifs)
		return &Error{Cause: cause, Remedies: []slot.Remedy{
			{Change: "another", Setting: "Motifs"}, {Change: "a harder level"},
		}}
	}
	return g.Explain("a trial found no level to fit these settings", t.Dropped)
}

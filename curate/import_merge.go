package curate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// mergeInto gives the collection's own level what a person has added to its copy. Where both have something,
// the collection's stands. A verdict on another board than the present one is never taken over.
func (in *candidate) mergeInto(own *Level, sameBoard bool) {
	in.becomes(OutcomeDuplicate, own)
	theirs := in.level
	if in.Level.Object == nil {
		if own.Source == theirs.Source { // the first release dropped a pack's terms, and importing it again brings them
			in.mergeTerms(own)
		}
		return
	}
	switch {
	case theirs.Status == Pending || theirs.Status == own.Status:
	case own.Status == Pending && sameBoard:
		own.Judge(theirs.Status)
		own.Changed, in.Outcome = theirs.Changed, OutcomeUpdated
		if own.Par != nil && theirs.Par != nil && *own.Par != *theirs.Par {
			own.markChanged() // it was accepted under other rules, or with a false par
		}
	case sameBoard:
		in.conflict("it is %s there, and stays %s here", theirs.Status, own.Status)
	default:
		in.conflict("it is %s there with another board, and stays %s here", theirs.Status, own.Status)
	}
	in.mergeText("title", &own.Title, theirs.Title)
	in.mergeText("author", &own.Author, theirs.Author)
	in.mergeText("note", &own.Note, theirs.Note)
	in.mergeTerms(own)
	if merged := mergePlaytests(own.Playtests, theirs.Playtests); len(merged) > 0 && !reflect.DeepEqual(merged, own.Playtests) {
		own.Playtests, in.Outcome = merged, OutcomeUpdated
	}
}

func (in *candidate) mergeTerms(own *Level) {
	in.mergeText("copyright", &own.Copyright, in.level.Copyright)
	in.mergeText("comment", &own.Comment, in.level.Comment)
}

func (in *candidate) mergeText(name string, own *string, theirs string) {
	switch {
	case theirs == "" || theirs == *own:
	case *own == "":
		*own, in.Outcome = theirs, OutcomeUpdated
	default:
		in.conflict("its %s is %q there, and stays %q here", name, theirs, *own)
	}
}

func (in *candidate) conflict(text string, args ...any) {
	in.Conflicts = append(in.Conflicts, fmt.Sprintf(text, args...))
}

// takeEdit deals with an edited copy of one of the collection's levels. The edit is taken only if the level has been
// neither judged nor edited here.
func (c *Collection) takeEdit(own *Level, in *candidate) {
	present, earlier := own.drawing().fingerprint(), in.level.earlierDrawings()
	follows := slices.ContainsFunc(earlier, func(d drawing) bool { return d.fingerprint() == present })
	if own.Status != Pending || !follows {
		in.mergeInto(own, false)
		in.conflict("its board was edited there, and stays as it is here")
		return
	}
	for _, d := range earlier {
		if mark := d.fingerprint(); c.holder(mark) == nil {
			c.replaceBoard(own, d, mark)
		}
	}
	c.replaceBoard(own, in.level.drawing(), in.mark)
	own.record(in.proof.Analysis, in.proof.budget)
	in.mergeInto(own, true)
	in.Outcome = OutcomeUpdated
}

// inSlotOrder puts the levels of a run that is spread over several sources into the order of an unsharded run.
// So of two duplicates it is the same one that stays.
func inSlotOrder(candidates []*candidate) {
	var runs [][]int // the places of each run's levels
	bySeed := map[uint64][]int{}
	origin := func(place int) *Origin { return candidates[place].level.Origin }
	for place, in := range candidates {
		if in.level == nil || in.level.Origin == nil {
			continue
		}
		seed := origin(place).Seed
		at := slices.IndexFunc(bySeed[seed], func(run int) bool { return origin(runs[run][0]).same(origin(place).Recipe) })
		if at < 0 {
			at, bySeed[seed], runs = len(bySeed[seed]), append(bySeed[seed], len(runs)), append(runs, nil)
		}
		run := bySeed[seed][at]
		runs[run] = append(runs[run], place)
	}
	for _, places := range runs {
		if candidates[places[0]].Source == candidates[places[len(places)-1]].Source {
			continue
		}
		sorted := make([]*candidate, len(places))
		for i, place := range places {
			sorted[i] = candidates[place]
		}
		slices.SortStableFunc(sorted, func(a, b *candidate) int { return cmp.Compare(a.level.Origin.Slot, b.level.Origin.Slot) })
		for i, place := range places {
			candidates[place] = sorted[i]
		}
	}
}

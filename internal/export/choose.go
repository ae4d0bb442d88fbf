package export

import (
	"fmt"
	"slices"

	"cratemill/internal/order"
	"cratemill/internal/record"
)

// Choice picks the levels to export. Its zero value picks the accepted levels of the running order, or of the whole
// collection if that has no order.
type Choice struct {
	// Statuses are the verdicts to take. Nil stands for accepted, or for any if Position is set.
	Statuses []record.Status
	// Position, if it isn't 0, picks one level by its place in the collection's file.
	Position int
	// Unplaced adds the levels that have no place in the running order, after those that have.
	Unplaced bool
}

// NoneError is the error for a choice that picks no level.
type NoneError struct {
	// Wanted is a status that was asked for, and Other one that would give some level. Other is empty if none would.
	Wanted, Other record.Status
	// Unplaced is set if there are such levels outside the running order.
	Unplaced bool
}

func (e *NoneError) Error() string {
	switch {
	case e.Unplaced:
		return fmt.Sprintf("no %s levels in its running order", e.Wanted)
	case e.Other == "":
		return "no levels to export"
	}
	return fmt.Sprintf("no %s levels", e.Wanted)
}

func (j *job) choose() error {
	for _, fault := range order.FaultsIn(j.pack) {
		if fault.IsBroken() && j.Position == 0 {
			return fault
		}
	}
	candidates, unplaced := j.inOrder()
	statuses := j.Statuses
	switch {
	case j.Position > 0:
		isOther := func(l record.Level) bool { return l.Index != j.Position }
		candidates, unplaced = slices.DeleteFunc(append(candidates, unplaced...), isOther), nil
	case j.Unplaced:
		candidates, unplaced = append(candidates, unplaced...), nil
	}
	if statuses == nil && j.Position == 0 {
		statuses = []record.Status{record.Accepted}
	}
	isUnwanted := func(l record.Level) bool { return statuses != nil && !slices.Contains(statuses, l.Status) }
	j.pack.Levels = slices.DeleteFunc(slices.Clone(candidates), isUnwanted)
	unplaced = slices.DeleteFunc(unplaced, isUnwanted)

	if len(j.pack.Levels) == 0 {
		none := &NoneError{Wanted: record.Accepted, Unplaced: len(unplaced) > 0}
		if statuses != nil {
			none.Wanted = statuses[0]
		}
		if len(candidates) > 0 {
			none.Other = candidates[0].Status
		}
		return none
	}
	j.WithoutPlace = len(unplaced)
	if j.pack.Order != nil {
		j.warnOfGaps(candidates, isUnwanted)
	}
	return nil
}

// inOrder returns the levels of the running order, each in its world, and the others. With no order, all are placed.
func (j *job) inOrder() (placed, unplaced []record.Level) {
	if !slices.ContainsFunc(j.pack.Order, func(w record.World) bool { return len(w.Levels) > 0 }) {
		j.pack.Order = nil
		return j.pack.Levels, nil
	}
	byID := map[string]record.Level{}
	for _, l := range slices.Backward(j.pack.Levels) {
		byID[l.ID] = l
	}
	j.numbers = map[int]int{}
	for i, world := range j.pack.Order {
		for _, id := range world.Levels {
			if l, found := byID[id]; found && j.numbers[l.Index] == 0 {
				l.World, j.numbers[l.Index] = i+1, len(placed)+1
				placed = append(placed, l)
			}
		}
	}
	for _, l := range j.pack.Levels {
		if j.numbers[l.Index] == 0 {
			l.World = 0
			unplaced = append(unplaced, l)
		}
	}
	return placed, unplaced
}

// warnOfGaps names the places of the running order that the export passes over.
func (j *job) warnOfGaps(candidates []record.Level, isUnwanted func(record.Level) bool) {
	counts := map[record.Status]int{}
	for _, l := range candidates {
		if l.World > 0 && isUnwanted(l) {
			counts[l.Status]++
		}
	}
	for _, status := range []record.Status{record.Accepted, record.Pending, record.Rejected} {
		if counts[status] > 0 {
			j.Warnings = append(j.Warnings,
				fmt.Sprintf("the export lacks the %s levels of the running order (%d)", status, counts[status]))
		}
	}
}

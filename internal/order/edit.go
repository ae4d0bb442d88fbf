package order

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// End is the index after the last level of a world.
const End = 0

// Add gives a level that has no place the given index in a world, which then has one open place fewer. The world
// after the last is a new one.
func (o *Order) Add(id string, world, index int) error {
	if err := o.checkNewcomer(id); err != nil {
		return err
	}
	if err := o.insert(id, world, index); err != nil {
		return err
	}
	o.Worlds[world-1].Open = max(o.Worlds[world-1].Open-1, 0)
	return nil
}

// checkNewcomer fails unless a level may be given a place.
func (o *Order) checkNewcomer(id string) error {
	l, err := o.Collection.Find(id)
	if err != nil {
		return err
	}
	for w, world := range o.Worlds {
		if slices.Contains(world.Levels, id) {
			return fmt.Errorf("%s has a place already, in world %d", id, w+1)
		}
	}
	switch {
	case l.Status == record.Rejected:
		return fmt.Errorf("%s is rejected; reopen or accept it first", id)
	case !isSolvable(l):
		return fmt.Errorf("%s has no par; recompute may prove it", id)
	}
	return nil
}

func (o *Order) insert(id string, world, index int) error {
	if world == len(o.Worlds)+1 {
		o.AddWorld()
	}
	w, err := o.World(world)
	if err != nil {
		return err
	}
	last := len(w.Levels) + 1
	if index < End || index > last {
		return fmt.Errorf("world %d has no place %d: its last would be %d", world, index, last)
	}
	w.Levels = slices.Insert(w.Levels, cmp.Or(index, last)-1, id)
	return nil
}

// Move takes a level from its place, and gives it an index in a world, as [Order.Add] does.
func (o *Order) Move(from Place, world, index int) error {
	o.Remove(from)
	return o.insert(from.ID, world, index)
}

// Swap has two levels change places.
func (o *Order) Swap(a, b Place) { *o.entry(a), *o.entry(b) = b.ID, a.ID }

func (o *Order) entry(p Place) *string { return &o.Worlds[p.World-1].Levels[p.Index-1] }

// Replace gives a place to a level that has none.
func (o *Order) Replace(p Place, id string) error {
	if err := o.checkNewcomer(id); err != nil {
		return err
	}
	*o.entry(p) = id
	return nil
}

// Remove closes up some places. Their levels stay in the collection, and a world stays even if it is left empty.
func (o *Order) Remove(places ...Place) {
	places = slices.SortedFunc(slices.Values(places), func(a, b Place) int { return b.Number - a.Number })
	for _, p := range slices.Compact(places) {
		w := &o.Worlds[p.World-1]
		w.Levels = slices.Delete(w.Levels, p.Index-1, p.Index)
	}
}

// SetTitle names any level of the collection.
func (o *Order) SetTitle(id, title string) error {
	l, err := o.Collection.Find(id)
	if err != nil {
		return err
	}
	if o.titles == nil {
		o.titles = map[*record.Level]string{}
	}
	o.titles[l] = title
	return nil
}

// AddWorld appends an empty world. After a calendar's, it is a calendar's too.
func (o *Order) AddWorld() {
	isCalendar := len(o.Worlds) > 0 && o.Worlds[len(o.Worlds)-1].Calendar
	o.Worlds = append(o.Worlds, record.World{Calendar: isCalendar})
}

// CloseOpenPlaces gives up the places that have found no level.
func (o *Order) CloseOpenPlaces() {
	for i := range o.Worlds {
		o.Worlds[i].Open = 0
	}
}

// RemoveWorld takes out a world with all its places.
func (o *Order) RemoveWorld(number int) error {
	if _, err := o.World(number); err != nil {
		return err
	}
	o.Worlds = slices.Delete(o.Worlds, number-1, number)
	return nil
}

// ErrOvertaken is the error for an undo that would lose a later change.
var ErrOvertaken = errors.New("that part of the running order has been changed again since, so it stays as it is")

// Undo takes back the edit that turned one order into another. Later changes stay if they are to other worlds, or to
// other fields of a world. Otherwise it fails with [ErrOvertaken].
func (o *Order) Undo(before, after []record.World) error {
	if len(before) != len(after) || len(after) != len(o.Worlds) {
		if !slices.EqualFunc(o.Worlds, after, sameWorld) {
			return ErrOvertaken
		}
		o.Worlds = clone(before)
		return nil
	}
	repeats := o.repeats()
	for i := range o.Worlds {
		now, was, became := &o.Worlds[i], before[i], after[i]
		if !undo(&now.Name, was.Name, became.Name, equal) ||
			!undo(&now.Theme, was.Theme, became.Theme, equal) ||
			!undo(&now.Calendar, was.Calendar, became.Calendar, equal) ||
			!undo(&now.Open, was.Open, became.Open, equal) ||
			!undo(&now.Levels, was.Levels, became.Levels, slices.Equal) {
			return ErrOvertaken
		}
	}
	if o.repeats() > max(repeats, (&Order{Worlds: before}).repeats()) {
		return ErrOvertaken // a level that would come back has been placed elsewhere
	}
	return nil
}

// undo sets a field back, and reports false if it has changed again.
func undo[T any](now *T, was, became T, same func(T, T) bool) bool {
	if same(was, became) {
		return true
	}
	if !same(*now, became) {
		return false
	}
	*now = was
	return true
}

func equal[T comparable](a, b T) bool { return a == b }

func sameWorld(a, b record.World) bool {
	one, _ := collection.Marshal(a) // both were read from JSON
	other, _ := collection.Marshal(b)
	return bytes.Equal(one, other)
}

// repeats counts the entries whose id stands earlier too.
func (o *Order) repeats() (repeats int) {
	seen := map[string]bool{}
	for _, world := range o.Worlds {
		for _, id := range world.Levels {
			if seen[id] {
				repeats++
			}
			seen[id] = true
		}
	}
	return repeats
}

// Package order reads and edits a game's running order: its worlds, and the levels in each.
package order

import (
	"errors"
	"fmt"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// Order is a copy of a collection's running order. Edits change the collection only at [Order.Save].
type Order struct {
	Worlds     []record.World
	Collection *collection.Collection
	titles     map[*record.Level]string
}

// Of returns the collection's order, which may have no worlds.
func Of(c *collection.Collection) *Order {
	if len(c.Order) == 0 {
		return &Order{Worlds: worldsOf(c.Levels), Collection: c}
	}
	return &Order{Worlds: clone(c.Order), Collection: c}
}

// worldsOf returns the order that levels spell out by their own "world" keys, as those of an imported game do. It is
// nil unless their worlds count up from 1. Levels with no world get no place.
func worldsOf(levels []*record.Level) (worlds []record.World) {
	for _, l := range levels {
		if l.World == len(worlds)+1 {
			worlds = append(worlds, record.World{})
		}
		if l.World == 0 {
			continue
		}
		if l.World != len(worlds) {
			return nil
		}
		worlds[l.World-1].Levels = append(worlds[l.World-1].Levels, l.ID)
	}
	return worlds
}

func clone(worlds []record.World) []record.World {
	worlds = slices.Clone(worlds)
	for i := range worlds {
		worlds[i].Levels = slices.Clone(worlds[i].Levels)
	}
	return worlds
}

// Save makes this the collection's order, and returns the levels that have changed: those with a new title, and those
// whose own "world" key would now be wrong.
func (o *Order) Save() (changed []*record.Level) {
	o.Collection.SetOrder(clone(o.Worlds))
	for l, title := range o.titles {
		l.Title = title
		changed = append(changed, l)
	}
	for _, p := range o.Places() {
		if p.Level != nil && p.Level.World != 0 && p.Level.World != p.World {
			p.Level.World = p.World
			changed = append(changed, p.Level)
		}
	}
	return changed
}

// Place is one entry of the order. All its numbers count from 1.
type Place struct {
	// Number counts through the whole game, and Index through the World.
	Number, World, Index int
	ID                   string
	// Level is nil if no level has the id.
	Level *record.Level
}

// Places returns every entry, in the order of play.
func (o *Order) Places() []Place {
	return placesIn(o.Worlds, func(id string) *record.Level {
		l, _ := o.Collection.Find(id) // nil is the answer for an unknown id
		return l
	})
}

func placesIn(worlds []record.World, find func(id string) *record.Level) (places []Place) {
	for w, world := range worlds {
		for i, id := range world.Levels {
			places = append(places, Place{len(places) + 1, w + 1, i + 1, id, find(id)})
		}
	}
	return places
}

// ErrNotPlaced is wrapped by the error for a level that has no place.
var ErrNotPlaced = errors.New("is not in the running order")

// PlaceOf returns the place of a level. If it was entered twice, that is the later one.
func (o *Order) PlaceOf(id string) (Place, error) {
	for _, p := range slices.Backward(o.Places()) {
		if p.ID == id {
			return p, nil
		}
	}
	if _, err := o.Collection.Find(id); err != nil {
		return Place{}, err
	}
	return Place{}, fmt.Errorf("%s %w", id, ErrNotPlaced)
}

// At returns the place with a number.
func (o *Order) At(number int) (Place, error) {
	places := o.Places()
	if number < 1 || number > len(places) {
		return Place{}, fmt.Errorf("there is no level %d: the running order has %d", number, len(places))
	}
	return places[number-1], nil
}

// World returns the world with a number.
func (o *Order) World(number int) (*record.World, error) {
	if number < 1 || number > len(o.Worlds) {
		return nil, fmt.Errorf("there is no world %d: the running order has %d", number, len(o.Worlds))
	}
	return &o.Worlds[number-1], nil
}

// Pack returns a collection that has copies of the placed levels, in the order of play. Without worlds, the order of
// its file says all, so it gets no running order.
func (o *Order) Pack(withWorlds bool) *collection.Collection {
	c, pack := o.Collection, collection.New()
	pack.Game, pack.Rules, pack.Legend = c.Game, c.Rules, c.Legend
	if withWorlds {
		pack.SetOrder(o.Worlds)
	}
	for _, p := range o.Places() {
		l := *p.Level
		l.World = 0
		if withWorlds {
			l.World = p.World
		}
		pack.Levels = append(pack.Levels, &l)
	}
	return pack
}

// Package arrange chooses the levels of a game and their order of play. They climb evenly in difficulty and in par.
// Where the levels on offer allow it, each idea is first met alone, lead-ups come just before their level, no par
// leaps, neighbours differ, and each world starts a little easier than the last ended. All of it is in integers.
package arrange

import (
	"cmp"
	"slices"

	"cratemill/internal/order"
	"cratemill/internal/queue"
	"cratemill/internal/record"
)

// Offer says which of a collection's levels may be given a place.
type Offer struct {
	// Filter takes only accepted levels, unless it names statuses.
	queue.Filter
	// Bounds also takes levels that are solvable but have no proven par.
	Bounds bool
	// Except has the loaded levels of other games. Neither they nor their near copies are taken.
	Except []record.Level
}

// WithoutRejected returns the offer less any rejected levels, which a running order has no use for.
func (offer Offer) WithoutRejected() Offer {
	offer.Statuses = slices.DeleteFunc(slices.Clone(offer.Statuses), func(s record.Status) bool {
		return s == record.Rejected
	})
	return offer
}

// Request says what the running order is to be filled up to.
type Request struct {
	Offer
	// Count and Worlds are the least that the order is to have. Either may be 0.
	Count, Worlds int
	// Themes gives worlds, by their numbers, a tile or a motif. An empty one takes a theme away.
	Themes map[int]string
	// Calendar has each world run from easy to hard by itself.
	Calendar bool
}

// Result is what filling came to.
type Result struct {
	// Placed has the ids of the levels that got a place, and Missing counts the places that found none.
	Placed  map[string]bool
	Missing int
	// If places stayed open, Copies counts the levels that were passed over as near copies, and Pending those that
	// only lack a verdict.
	Copies, Pending int
	Needs           []Need
}

// Fill gives levels to the places of rejected ones, to open places, and to the new ones that the request calls for. No
// other level leaves its place. A rejected level stays until another is found, so that its place is not forgotten.
func Fill(o *order.Order, r Request) (Result, error) {
	p, c, err := plannerOf(o, r.Offer)
	if err != nil {
		return Result{}, err
	}
	isFirst := len(o.Worlds) == 0
	takesAll, err := r.grow(o, len(p.pool))
	if err != nil {
		return Result{}, err
	}
	p.layOut(o, c)
	if err := p.checkThemes(r.Themes); err != nil {
		return Result{}, err
	}
	p.fill()

	result := p.writeTo(o)
	result.Needs = r.complete(o, p.needs)
	if result.Missing > 0 {
		result.Copies, result.Pending = p.leftOut, r.pendingIn(o)
	}
	switch {
	case isFirst && len(result.Placed) == 0:
		o.Worlds = nil // a first try that comes to nothing binds no later one
	case takesAll && !slices.ContainsFunc(o.Worlds, isEmpty):
		// No number was asked for, so none is short.
		result.Missing, result.Needs = 0, slices.DeleteFunc(result.Needs, func(n Need) bool { return n.Open > 0 })
		o.CloseOpenPlaces()
	}
	return result, nil
}

func isEmpty(w record.World) bool { return len(w.Levels) == 0 }

// writeTo gives the order the places as they now stand.
func (p *planner) writeTo(o *order.Order) Result {
	result := Result{Placed: map[string]bool{}}
	for i := range o.Worlds {
		o.Worlds[i].Levels, o.Worlds[i].Open = nil, 0
	}
	for _, at := range p.places {
		w := &o.Worlds[at.world]
		if e := cmp.Or(at.level, at.leaving); e != nil {
			w.Levels = append(w.Levels, e.ID)
		} else {
			w.Open++
		}
		if at.isNew {
			result.Placed[at.level.ID] = true
		}
	}
	result.Missing = countFunc(p.places, func(at place) bool { return at.level == nil })
	return result
}

// Replacements returns up to so many levels that have no place, and would fit the given one, the best first. If none
// fits well, it also says what to make.
func Replacements(o *order.Order, at order.Place, offer Offer, most int) ([]*record.Level, []Need, error) {
	p, c, err := plannerOf(o, offer)
	if err != nil {
		return nil, nil, err
	}
	p.layOut(o, c)
	p.places = slices.DeleteFunc(p.places, func(at place) bool { return at.level == nil && at.leaving == nil })
	index := at.Number - 1
	if here := &p.places[index]; here.level != nil {
		here.leaving, here.level = here.level, nil
	}
	p.begin()
	for _, e := range slices.Backward(p.levelsBefore(index, index)) {
		p.past.play(e)
	}
	s, pool := p.stretchAt(index)
	chooser := p.chooserFor(s, pool)
	var found []*record.Level
	for len(found) < most && len(pool) > 0 {
		best := chooser.best(pool, s.low)
		if e := pool[best]; p.copies.find(e) == nil {
			found = append(found, e.Level)
			if len(found) == 1 {
				p.places[index].level = e
			}
		}
		pool = slices.Delete(pool, best, best+1)
	}
	p.noteNeeds(s, index)
	return found, offer.complete(o, p.needs), nil
}

// plannerOf gathers the levels on offer. It refuses an order that is broken.
func plannerOf(o *order.Order, offer Offer) (*planner, *catalog, error) {
	for _, fault := range o.Faults() {
		if fault.IsBroken() {
			return nil, nil, fault
		}
	}
	c := catalogOf(o.Collection)
	p := &planner{copies: &copies{collection: o.Collection}}
	elsewhere := map[string]bool{}
	for i := range offer.Except {
		other := &offer.Except[i]
		elsewhere[other.ID] = true
		if other.Puzzle == nil {
			continue
		}
		if same := c.Holder(other.Puzzle); same != nil {
			elsewhere[same.ID] = true
			other = new(*same) // which has a solution, where the other file may have none
			other.Puzzle, _ = c.Load(same)
		}
		p.copies.addOther(other)
	}
	isSpare := offer.Spare(o)
	for _, l := range c.Levels {
		if elsewhere[l.ID] || !isSpare(l) {
			continue
		}
		if e, err := c.entryOf(l); err == nil {
			p.pool = append(p.pool, e)
		}
	}
	return p, c, nil
}

// Spare returns a test for the levels that pass the offer's filter, can ship, and have no place in the order.
func (offer Offer) Spare(o *order.Order) func(*record.Level) bool {
	if len(offer.Statuses) == 0 {
		offer.Statuses = []record.Status{record.Accepted}
	}
	placed := map[string]bool{}
	for _, p := range o.Places() {
		placed[p.ID] = true
	}
	return func(l *record.Level) bool {
		return !placed[l.ID] && (l.Par != nil || offer.Bounds && l.Best > 0) && offer.Matches(o.Collection, l)
	}
}

// pendingIn counts the levels that would be on offer if they were accepted.
func (offer Offer) pendingIn(o *order.Order) int {
	if slices.Contains(offer.Statuses, record.Pending) {
		return 0
	}
	offer.Statuses = []record.Status{record.Pending}
	return countFunc(o.Collection.Levels, offer.Spare(o))
}

// layOut sets the places: those of each world's levels, and then its open ones.
func (p *planner) layOut(o *order.Order, c *catalog) {
	p.worlds = o.Worlds
	for w, world := range o.Worlds {
		p.themes = append(p.themes, c.theme(world.Theme))
		for _, id := range world.Levels {
			l, _ := c.Find(id)   // the order is not broken
			e, _ := c.entryOf(l) // a broken board keeps its place
			if l.Status == record.Rejected {
				p.places = append(p.places, place{world: w, leaving: e})
			} else {
				p.places = append(p.places, place{world: w, level: e})
			}
		}
		p.places = append(p.places, slices.Repeat([]place{{world: w}}, world.Open)...)
	}
}

package arrange

import (
	"math"
	"slices"
)

// What it costs a level, in the choice for one place.
const (
	costOfStraying = 100 // for each step of the climb that it is off the line
	costOfLeaping  = 20_000
	// A level that would come before the lesson for one of its ideas, or without it.
	costOfUntaughtMotif = 300
	costOfUntaughtTile  = 10_000
	// A level that would stand where a lesson should, and wasn't made as one.
	costOfNoLesson = 300
	// A lead-up that would come after its level.
	costOfLateLeadUp = 1000
	// shortlist is how many levels on either side of the line are weighed.
	shortlist = 32
	// leastStep keeps a flat line from outweighing all else.
	leastStep = 10
)

// chooser picks the levels for one stretch.
type chooser struct {
	stretch
	*planner
	syllabus syllabus
	rungs    rungs
	stride   stride
	// step is how far the line climbs from one place to the next.
	step int
	// chosen, last and highestPar are as far as the choice has come.
	chosen     []*entry
	last       *entry
	highestPar int
}

func (p *planner) chooserFor(s stretch, pool []*entry) *chooser {
	c := &chooser{stretch: s, planner: p, stride: usualStride, last: p.past.last, highestPar: p.past.highestPar}
	c.step = max((s.high.height-s.low.height)/len(s.places), leastStep)
	if !s.isCalendar {
		c.syllabus, c.rungs = syllabusOf(pool, p.past.met), rungsOf(pool)
	}
	return c
}

// choose takes the levels that teach, and spreads the rest of count along the stretch's line. The pool is from the
// lowest up.
func (c *chooser) choose(pool []*entry, count int) {
	if count >= len(pool) {
		c.takeAll(pool)
		return
	}
	before := len(c.chosen)
	teachers := c.takeTeachers(pool, min((count+c.later)*2/3, count*4/5))
	rest := unused(pool)
	places := count - (len(c.chosen) - before)
	if c.highestPar == 0 {
		c.highestPar = pool[0].par
	}
	if c.later == 0 && c.leaving == nil {
		c.stride = c.rungs.strideFor(usualStride.reach(c.highestPar, teachers, c.high.height), places)
	}
	low := c.low
	if pool[0].isUsed {
		low = low.toward(c.high, 1, places)
	}
	for place := 0; place < places && len(rest) > 0; {
		line := low.toward(c.high, place, places-1)
		c.highestPar = c.stride.reach(c.highestPar, teachers, line.height)
		best := c.best(rest, line)
		if e := rest[best]; c.take(e) {
			place++
			c.last = e
			if e.leadsUpTo == "" {
				c.highestPar = max(c.highestPar, e.par)
			}
		}
		rest = slices.Delete(rest, best, best+1)
	}
}

func unused(levels []*entry) []*entry {
	return slices.DeleteFunc(slices.Clone(levels), func(e *entry) bool { return e.isUsed })
}

// take chooses a level, unless it is a near copy of one that the game has.
func (c *chooser) take(e *entry) bool {
	e.isUsed = true
	if c.copies.find(e) != nil {
		c.leftOut++
		return false
	}
	c.hold(e)
	c.chosen = append(c.chosen, e)
	return true
}

// takeAll goes by promise, so that the better of two near copies is kept.
func (c *chooser) takeAll(levels []*entry) {
	levels = unused(levels)
	slices.SortStableFunc(levels, func(a, b *entry) int { return b.promise - a.promise })
	for _, e := range levels {
		c.take(e)
	}
}

// takeTeachers takes, as far as they fit, the levels that bring in an idea, and then each level that has lead-ups
// together with them. It returns them from the lowest up.
func (c *chooser) takeTeachers(pool []*entry, most int) []*entry {
	if c.isCalendar {
		return nil
	}
	before := len(c.chosen)
	takeIfRoom := func(group ...*entry) {
		if len(c.chosen)-before+len(unused(group)) <= most && group[0].height <= c.high.height {
			c.takeAll(group)
		}
	}
	for _, i := range c.syllabus.byUrgency() {
		takeIfRoom(c.syllabus[i])
	}
	leadUps, _ := leadUpsIn(pool)
	for _, e := range pool {
		if len(leadUps[e]) > 0 && e.height >= c.low.height {
			takeIfRoom(append([]*entry{e}, leadUps[e]...)...)
		}
	}
	return slices.SortedStableFunc(slices.Values(c.chosen[before:]), byHeight)
}

// best returns the index in the pool of the level that costs least near a point of the line.
func (c *chooser) best(pool []*entry, line point) (best int) {
	middle, least := indexAt(pool, line), math.MaxInt
	for i := min(middle+shortlist, len(pool)) - 1; i >= max(middle-farthest, 0); i-- {
		if i < middle-shortlist && least < costOfLeaping/2 {
			break // a lower level has to do only where all that is near would leap
		}
		if cost := c.cost(pool[i], line); cost <= least {
			best, least = i, cost
		}
	}
	return best
}

// indexAt returns where a point lies among levels that go from the lowest up.
func indexAt(pool []*entry, at point) int {
	index, _ := slices.BinarySearchFunc(pool, at.height, func(e *entry, height int) int { return e.height - height })
	return index
}

func (c *chooser) cost(e *entry, line point) int {
	cost := costOfStraying*c.straying(e, line)/c.step - e.promise + likeness(c.last, e) + likeness(e, c.next)
	if c.rooms[e.room()] {
		cost += costOfSameRoom
	}
	if c.past.played[e.leadsUpTo] {
		cost += costOfLateLeadUp
	}
	if !c.isCalendar {
		cost += c.costOfLeaps(e) + c.costOfUntaught(e)
	}
	for _, i := range c.teaches {
		switch {
		case !e.shows(i):
			cost += costOfUntaught(i)
		case !e.isLesson:
			cost += costOfNoLesson
		}
	}
	return cost
}

// straying is how far a level lies from a point of the line. It counts a little against a level to owe its height to
// par alone, or to difficulty alone, and much for the game to fall back in either.
func (c *chooser) straying(e *entry, line point) int {
	straying := apart(e.height, line.height) + apart(e.difficulty, line.difficulty)/3 + fallBack(e, c.next)
	if len(c.chosen) > 0 || !c.opensWorld {
		straying += fallBack(c.last, e)
	}
	return straying
}

// fallBack is how much easier and shorter a level is than the one before it. Either may be nil.
func fallBack(before, e *entry) int {
	if before == nil || e == nil {
		return 0
	}
	return max(before.difficulty-e.difficulty, 0) + max(lengthOf(before.par)-lengthOf(e.par), 0)
}

func (c *chooser) costOfLeaps(e *entry) (cost int) {
	if c.highestPar > 0 && e.par > c.rungs.next(c.highestPar, c.stride) {
		cost += costOfLeaping
	}
	if c.next != nil && leaps(c.next.par, max(c.highestPar, e.par)) {
		cost += costOfLeaping / 4
	}
	return cost
}

func (c *chooser) costOfUntaught(e *entry) (cost int) {
	for _, i := range e.ideas {
		switch teacher := c.syllabus[i]; {
		case teacher == nil || teacher == e || teacher.isUsed && teacher.height <= e.height:
		case teacher.isUsed:
			cost += costOfUntaughtMotif
		case !slices.Contains(c.teaches, i):
			cost += costOfUntaught(i)
		}
	}
	return cost
}

func costOfUntaught(i *idea) int {
	if i.kind == tileIdea {
		return costOfUntaughtTile
	}
	return costOfUntaughtMotif
}

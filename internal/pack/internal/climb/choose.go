package climb

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// What it costs a level, in the choice for one place of a pack.
const (
	costOfStraying = 100 // for each step of the climb that it is off the line
	costOfLeaping  = 20_000
	// A level that would come before the lesson for one of its ideas, or without it.
	costOfUntaughtMotif = 300
	costOfUntaughtTile  = 10_000
	// shortlist is how many levels on either side of the line are weighed.
	shortlist = 32
)

// choose takes the levels that teach, and spreads the other places along a straight line from the lowest level of the
// pool to the highest. Both the pool and the choice are from the lowest up. It returns the stride that it allowed.
func choose(pool []*entry, count int) ([]*entry, stride) {
	if pool = withoutOutliers(pool, count); count == len(pool) {
		return pool, usualStride
	}
	c := chooser{syllabus: syllabusOf(pool), rungs: rungsOf(pool), taken: map[*entry]bool{}, rooms: map[string]bool{}}
	teachers := c.takeTeachers(pool, count*2/3)
	rest := slices.DeleteFunc(slices.Clone(pool), func(e *entry) bool { return c.taken[e] })
	places, low, high := count-len(teachers), pool[0].height, pool[len(pool)-1].height
	c.low, c.high = pool[0], pool[len(pool)-1]
	c.step, c.highestPar = max((high-low)/places, 1), pool[0].Par
	c.stride = c.rungs.strideFor(usualStride.reach(c.highestPar, teachers, high), places)
	if c.taken[pool[0]] {
		low += c.step
	}
	for place := range places {
		line := low + (high-low)*place/max(places-1, 1)
		c.highestPar = c.stride.reach(c.highestPar, teachers, line)
		best := c.best(rest, line)
		c.take(rest[best])
		if c.last = rest[best]; c.last.LeadsUpTo == "" {
			c.highestPar = max(c.highestPar, c.last.Par)
		}
		rest = slices.Delete(rest, best, best+1)
	}
	return slices.DeleteFunc(slices.Clone(pool), func(e *entry) bool { return !c.taken[e] }), c.stride
}

type chooser struct {
	syllabus
	rungs  rungs
	stride stride
	// The line runs from low to high, in difficulty and in par alike.
	low, high *entry
	// step is how far the line climbs from one place to the next.
	step       int
	taken      map[*entry]bool
	rooms      map[string]bool
	last       *entry
	highestPar int
}

func (c *chooser) take(e *entry) { c.taken[e], c.rooms[e.Room] = true, true }

// takeTeachers takes, as far as they fit, the levels that bring in an idea, and then each level that has lead-ups
// together with them. It returns them from the lowest up.
func (c *chooser) takeTeachers(pool []*entry, most int) []*entry {
	takeAll := func(group ...*entry) {
		if group = slices.DeleteFunc(group, func(e *entry) bool { return c.taken[e] }); len(c.taken)+len(group) <= most {
			for _, e := range group {
				c.take(e)
			}
		}
	}
	for _, idea := range slices.Sorted(maps.Keys(c.syllabus)) {
		takeAll(c.syllabus[idea])
	}
	leadUps, _ := leadUpsIn(pool)
	for _, e := range pool {
		if len(leadUps[e]) > 0 {
			takeAll(append([]*entry{e}, leadUps[e]...)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(pool), func(e *entry) bool { return !c.taken[e] })
}

// best returns the place in the pool of the level that costs least near a point of the line.
func (c *chooser) best(pool []*entry, line int) (best int) {
	middle, _ := slices.BinarySearchFunc(pool, line, func(e *entry, line int) int { return cmp.Compare(e.height, line) })
	least := math.MaxInt
	// Where all that is near would leap, a lower level has to do.
	for i := min(middle+shortlist, len(pool)) - 1; i >= 0 && (i >= middle-shortlist || i >= middle-farthest && least >= costOfLeaping/2); i-- {
		if cost := c.cost(pool[i], line); cost <= least {
			best, least = i, cost
		}
	}
	return best
}

// straying is how far a level lies from a point of the line. It counts a little against a level to owe its height to
// par alone, or to difficulty alone, and much to fall back in either.
func (c *chooser) straying(e *entry, line int) int {
	difficulty := c.low.Difficulty + (c.high.Difficulty-c.low.Difficulty)*(line-c.low.height)/max(c.high.height-c.low.height, 1)
	straying := apart(e.height, line) + apart(e.Difficulty, difficulty)/3
	if c.last != nil {
		straying += max(c.last.Difficulty-e.Difficulty, 0) + max(lengthOf(c.last.Par)-lengthOf(e.Par), 0)
	}
	return straying
}

func (c *chooser) cost(e *entry, line int) int {
	cost := costOfStraying*c.straying(e, line)/c.step - e.Promise
	if c.last != nil {
		cost += likeness(e, c.last)
	}
	if c.rooms[e.Room] {
		cost += costOfSameRoom
	}
	if e.Par > c.rungs.next(c.highestPar, c.stride) {
		cost += costOfLeaping
	}
	for idea := range e.ideas().each() {
		switch teacher := c.syllabus[idea]; {
		case teacher == nil || teacher == e || c.taken[teacher] && teacher.height <= e.height:
		case idea&allTiles != 0 && !c.taken[teacher]:
			cost += costOfUntaughtTile
		default:
			cost += costOfUntaughtMotif
		}
	}
	return cost
}

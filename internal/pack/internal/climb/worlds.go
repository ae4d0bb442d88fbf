package climb

import (
	"math"
	"slices"
)

// World returns the world, from 1, of a place in a pack of count levels. The worlds are as even as can be.
func World(place, count, worlds int) int {
	return 1 + int(int64(place)*int64(min(worlds, count))/int64(count))
}

// What it costs to reorder the levels about the start of a world.
const (
	costOfMoving = 10 // for each place that the last level of one world, or the first of the next, is moved
	costOfNoDip  = 1000
	// reach is how far from the start of a world levels may be taken.
	reach = 5
)

// dipAtWorlds makes each world start a little easier than the last one ended, where that breaks no other rule.
func dipAtWorlds(order []*entry, worlds int, stride stride) {
	starts := []int{0}
	for place := 1; place < len(order); place++ {
		if World(place, len(order), worlds) != World(place-1, len(order), worlds) {
			starts = append(starts, place)
		}
	}
	starts = append(starts, len(order))
	highestPar, passed := 0, 0
	for i := 1; i < len(starts)-1; i++ {
		from, to := max(starts[i]-reach, starts[i-1]+1), min(starts[i]+reach, starts[i+1])
		for ; passed < from; passed++ {
			highestPar = max(highestPar, order[passed].Par)
		}
		if from < starts[i] {
			dip(order[from:to], starts[i]-from, func(levels []*entry) int { return breaches(levels, highestPar, stride) })
		}
	}
}

// dip picks, from a stretch of levels, one to end a world and one to begin the next at the given place.
func dip(stretch []*entry, start int, breaches func([]*entry) int) {
	best, least := stretch, math.MaxInt
	for i, last := range stretch {
		for j, first := range stretch {
			if i == j {
				continue
			}
			others := slices.DeleteFunc(slices.Clone(stretch), func(e *entry) bool { return e == last || e == first })
			tried := slices.Insert(others, start-1, last, first)
			cost := breaches(tried) + costOfNoDip*lackOfDip(last, first) + costOfMoving*(apart(i, start-1)+apart(j, start))
			for k := range tried[1:] {
				cost += likeness(tried[k], tried[k+1])
			}
			if cost < least {
				best, least = tried, cost
			}
		}
	}
	copy(stretch, best)
}

// breaches is the cost of the rules that a stretch of levels breaks, after others with a highest par.
func breaches(stretch []*entry, highestPar int, stride stride) int {
	cost := stride.costOfLeaps(stretch, highestPar)
	for i, e := range stretch {
		for _, later := range stretch[i+1:] {
			if slices.Contains(e.after, later) {
				cost += costOfComingSoon
			}
		}
	}
	return cost
}

// lackOfDip is 0 if a world's first level is easier and shorter than the last of the world before.
func lackOfDip(last, first *entry) (lack int) {
	if first.Difficulty >= last.Difficulty {
		lack += 2
	}
	if first.Par >= last.Par {
		lack++
	}
	return lack
}

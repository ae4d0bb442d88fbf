package arrange

import (
	"math"
	"slices"
)

// What it costs to reorder the levels about the start of a world.
const (
	costOfMoving = 10 // for each place that the last level of one world, or the first of the next, is moved
	costOfNoDip  = 1000
	// reach is how far from the start of a world levels may be taken.
	reach = 5
)

// dipAtWorlds makes each world start a little easier than the last one ended, where that breaks no other rule. Each
// level's world is given, and so is the highest par before them all.
func dipAtWorlds(order []*entry, worlds []int, highestPar int, stride stride) {
	starts := []int{0}
	for place := 1; place < len(order); place++ {
		if worlds[place] != worlds[place-1] {
			starts = append(starts, place)
		}
	}
	starts = append(starts, len(order))
	passed := 0
	for i := 1; i < len(starts)-1; i++ {
		from, to := max(starts[i]-reach, starts[i-1]+1), min(starts[i]+reach, starts[i+1])
		for ; passed < from; passed++ {
			highestPar = max(highestPar, order[passed].par)
		}
		if from < starts[i] {
			cost := func(levels []*entry) int { return breaches(levels, highestPar, stride) }
			dip(order[from:to], starts[i]-from, cost)
		}
	}
}

// dip picks, from a row of levels, one to end a world and one to begin the next at the given place.
func dip(row []*entry, start int, breaches func([]*entry) int) {
	best, least := row, math.MaxInt
	for i, last := range row {
		for j, first := range row {
			if i == j {
				continue
			}
			others := slices.DeleteFunc(slices.Clone(row), func(e *entry) bool { return e == last || e == first })
			tried := slices.Insert(others, start-1, last, first)
			cost := breaches(tried) + costOfNoDip*lackOfDip(last, first)
			cost += costOfMoving * (apart(i, start-1) + apart(j, start))
			for k := range tried[1:] {
				cost += likeness(tried[k], tried[k+1])
			}
			if cost < least {
				best, least = tried, cost
			}
		}
	}
	copy(row, best)
}

// breaches is the cost of the rules that a row of levels breaks, after others with a highest par.
func breaches(row []*entry, highestPar int, stride stride) int {
	cost := stride.costOfLeaps(row, highestPar)
	for i, e := range row {
		for _, later := range row[i+1:] {
			if slices.Contains(e.after, later) {
				cost += costOfComingSoon
			}
		}
	}
	return cost
}

// lackOfDip is 0 if a world's first level is easier and shorter than the last of the world before.
func lackOfDip(last, first *entry) (lack int) {
	if first.difficulty >= last.difficulty {
		lack += 2
	}
	if first.par >= last.par {
		lack++
	}
	return lack
}

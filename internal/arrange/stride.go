package arrange

import "slices"

// stride is the percentage by which a par may exceed the highest before it.
type stride int

const (
	usualStride stride = 35
	// smallRise is never a leap, whatever share of the par it is.
	smallRise = 5
)

// limit returns the highest par that is no leap.
func (s stride) limit(highest int) int { return highest + max(smallRise, highest*int(s)/100) }

// leaps reports whether a par rises too far above the highest before it, which is 0 for the first level.
func leaps(par, highest int) bool { return highest > 0 && par > usualStride.limit(highest) }

// costOfLeaps is what some levels cost, in their order, after others with a highest par.
func (s stride) costOfLeaps(levels []*entry, highest int) (cost int) {
	for _, e := range levels {
		if over := e.par - s.limit(highest); over > 0 && highest > 0 {
			cost += costOfLeap + costOfPassing*over
		}
		highest = max(highest, e.par)
	}
	return cost
}

// reach returns the highest par that the levels up to a height climb to without a leap. One that leaps doesn't count,
// so that the levels chosen next fill the gap below it. Nor does a lead-up, which is played later than its height.
func (s stride) reach(highest int, levels []*entry, height int) int {
	for _, e := range levels {
		if e.height <= height && e.par <= s.limit(highest) && e.leadsUpTo == "" {
			highest = max(highest, e.par)
		}
	}
	return highest
}

// rungs are the pars by which a game can climb, in rising order.
type rungs []int

func rungsOf(pool []*entry) (pars rungs) {
	for _, e := range pool {
		if e.leadsUpTo == "" {
			pars = append(pars, e.par)
		}
	}
	slices.Sort(pars)
	return pars
}

// next returns the highest par that may come next. Where nothing on offer bridges a gap, that is the first beyond it.
func (pars rungs) next(highest int, s stride) int {
	above, _ := slices.BinarySearch(pars, highest+1)
	if above < len(pars) {
		return max(pars[above], s.limit(highest))
	}
	return s.limit(highest)
}

// strideFor lengthens the stride where there are too few places to climb from a par to the highest.
func (pars rungs) strideFor(from, places int) stride {
	const longestStride = 1000
	s := usualStride
	for ; s < longestStride && len(pars) > 0; s += 5 {
		par, top := from, pars[len(pars)-1]
		for step := 0; step < (places+1)*3/4 && par < top; step++ {
			par = pars.next(par, s)
		}
		if par >= top {
			break
		}
	}
	return s
}

// withoutOutliers drops the few levels, if the game can spare them, whose pars only a leap would reach, from the
// others or from the highest that it has.
func withoutOutliers(pool []*entry, highest, count int) []*entry {
	pars := rungsOf(pool)
	for i := max(len(pars)-len(pars)/10, 1); i < len(pars); i++ {
		if !leaps(pars[i], max(pars[i-1], highest)) {
			continue
		}
		kept := slices.DeleteFunc(slices.Clone(pool), func(e *entry) bool { return e.par >= pars[i] })
		if len(kept) >= count {
			return kept
		}
	}
	return pool
}

package climb

import (
	"cmp"
	"slices"
)

// stride is the percentage by which a par may exceed the highest before it.
type stride int

const (
	usualStride stride = 35
	// smallRise is never a leap, whatever share of the par it is.
	smallRise = 6
)

// limit returns the highest par that is no leap.
func (s stride) limit(highest int) int { return highest + max(smallRise, highest*int(s)/100) }

// Leaps reports whether a par rises too far above the highest before it, which is 0 for the first level.
func Leaps(par, highest int) bool { return highest > 0 && par > usualStride.limit(highest) }

// costOfLeaps is what some levels cost, in their order, after others with a highest par.
func (s stride) costOfLeaps(levels []*entry, highest int) (cost int) {
	for _, e := range levels {
		if over := e.Par - s.limit(highest); over > 0 && highest > 0 {
			cost += costOfLeap + costOfPassing*over
		}
		highest = max(highest, e.Par)
	}
	return cost
}

// reach returns the highest par that the levels up to a height climb to without a leap. One that leaps doesn't count,
// so that the levels chosen next fill the gap below it. Nor does a lead-up, which is played later than its height says.
func (s stride) reach(highest int, levels []*entry, height int) int {
	for _, e := range levels {
		if e.height <= height && e.Par <= s.limit(highest) && e.LeadsUpTo == "" {
			highest = max(highest, e.Par)
		}
	}
	return highest
}

// strideFor lengthens the stride where there are too few places to climb from a par to the highest of the pool.
func strideFor(pool []*entry, from, places int) stride {
	const longestStride = 1000
	top := slices.MaxFunc(pool, func(a, b *entry) int { return cmp.Compare(a.Par, b.Par) }).Par
	s := usualStride
	for ; s < longestStride; s += 5 {
		par := from
		for step := 0; step < (places+1)*3/4 && par < top; step++ {
			par = s.limit(par)
		}
		if par >= top {
			break
		}
	}
	return s
}

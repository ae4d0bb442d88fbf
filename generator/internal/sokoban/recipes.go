package sokoban

import "cratemill/internal/tier"

// recipe is how the generator goes about one band of difficulty.
type recipe struct {
	// side and usualCrates are the defaults.
	side, usualCrates int
	// fewestCrates and leastFloor are needed to reach the tier at all.
	fewestCrates, leastFloor int
	// A climb first aims at a number of changes in this range.
	changes span
	// leastWeave is how tightly the crates must be interleaved.
	leastWeave int
	// mostMoves, if set, keeps the levels short. It is for two crates, and grows with more.
	mostMoves int
	// stall is how many changes in a row may fail to help before a climb is given up.
	stall int
}

var recipes = map[tier.Tier]recipe{
	tier.Easy: {
		side: 8, usualCrates: 2, fewestCrates: 1, leastFloor: 3,
		changes: span{3, 5}, mostMoves: 36, stall: 30,
	},
	tier.Medium: {
		side: 8, usualCrates: 3, fewestCrates: 2, leastFloor: 12,
		changes: span{8, 9}, leastWeave: 4, stall: 45,
	},
	tier.Hard: {
		side: 10, usualCrates: 4, fewestCrates: 2, leastFloor: 16,
		changes: span{14, 16}, leastWeave: 7, stall: 75,
	},
	tier.Expert: {
		side: 10, usualCrates: 5, fewestCrates: 3, leastFloor: 20,
		changes: span{21, 24}, leastWeave: 8, stall: 140,
	},
}

// sideFor returns the default width and height: the tier's, or more if the crates and the special tiles need it.
func (r recipe) sideFor(crates, specials int) int {
	side := r.side
	for (side-2)*(side-2) < 3*(snugFloor(crates)+max(specials-2, 0))/2 {
		side++
	}
	return side
}

// inseparable is the least weave at which a level is more than two chores, done one after the other.
const inseparable = 3

// weaveFor asks less of a level with more crates than the tier's own, since it has more ways to be split in two.
func (r recipe) weaveFor(crates int) int {
	if crates == 1 {
		return 0
	}
	return max(r.leastWeave-max(crates-r.usualCrates, 0), min(r.leastWeave, inseparable))
}

// snugFloor is about as much floor as the deepest levels with so many crates have. More multiplies the positions to
// search, and mostly adds walking.
func snugFloor(crates int) int { return min(6+6*crates, 15+3*crates) }

// span is a range of whole numbers. A most of 0 sets no limit.
type span struct{ least, most int }

// miss returns how far a number lies outside the span.
func (s span) miss(n int) int {
	if s.most > 0 && n > s.most {
		return n - s.most
	}
	return max(s.least-n, 0)
}

// at returns the number that lies so many thousandths of the way through the span.
func (s span) at(thousandths int) int { return s.least + (s.most-s.least+1)*thousandths/1000 }

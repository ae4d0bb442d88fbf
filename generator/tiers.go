package generator

import "cratemill/solver"

// tierPlan is how the generator goes about one tier.
type tierPlan struct {
	// side and crates are the defaults.
	side, crates int
	// fewestCrates and leastFloor are needed to reach the tier at all.
	fewestCrates, leastFloor int
	// A climb first aims at a number of changes in this range.
	leastChanges, mostChanges int
	// leastWeave is how tightly the crates must be interleaved.
	leastWeave int
	// mostMoves, if set, keeps the levels short. It is for two crates, and grows with more.
	mostMoves int
	// patience is how many changes in a row may fail to help before a climb is given up.
	patience int
}

var tierPlans = map[solver.Tier]tierPlan{
	solver.Easy:   {side: 8, crates: 2, fewestCrates: 1, leastFloor: 3, leastChanges: 3, mostChanges: 5, mostMoves: 36, patience: 60},
	solver.Medium: {side: 8, crates: 3, fewestCrates: 2, leastFloor: 12, leastChanges: 8, mostChanges: 10, leastWeave: 4, patience: 100},
	solver.Hard:   {side: 10, crates: 4, fewestCrates: 2, leastFloor: 16, leastChanges: 14, mostChanges: 17, leastWeave: 7, patience: 250},
	solver.Expert: {side: 10, crates: 5, fewestCrates: 3, leastFloor: 20, leastChanges: 21, mostChanges: 26, leastWeave: 8, patience: 400},
}

// sideFor returns the default width and height: the tier's, or more if the crates need it.
func (p tierPlan) sideFor(crates int) int {
	side := p.side
	for (side-2)*(side-2) < 3*snugFloor(crates)/2 {
		side++
	}
	return side
}

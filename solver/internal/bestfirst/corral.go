package bestfirst

import "cratemill/internal/lurd"

// corral is floor that the player is shut out of, and the crates that fence it.
//
//	#########
//	#   $  @#    If the crates can only be pushed inward, and the player can make those pushes now, one of them
//	#.. $   #    must come sooner or later. Making it first costs no push, so no other need be tried.
//	#########
type corral struct {
	// cells has its floor and its crates.
	cells, crates []cell
	// inward has the pushes that the player can make into the corral.
	inward []crateSide
	// leaks says that some crate can be pushed elsewhere.
	leaks bool
	// settled says that its crates are on goals and its goals covered, so it may stay shut.
	settled bool
}

// corralFinder finds the corrals of a position, after walk.
type corralFinder struct {
	*position
	live []sideSet
	// within has the number of the last corral that took in each cell.
	within []int
	number int
	corral corral
}

// corrals yields a corral for each region out of the player's reach that no earlier one took in. Each is valid until
// the next.
func (f *corralFinder) corrals(yield func(*corral) bool) {
	first := f.number + 1
	for c, beyond := range f.beyond {
		if beyond != 0 && f.within[c] < first && !yield(f.grow(cell(c))) {
			return
		}
	}
}

func (f *corralFinder) has(c cell) bool { return f.within[c] == f.number }

func (f *corralFinder) add(c cell) {
	if c != wall && !f.has(c) {
		f.within[c] = f.number
		f.corral.cells = append(f.corral.cells, c)
	}
}

// grow takes in a region, its fence, and whatever else keeps the fence from being pushed.
func (f *corralFinder) grow(seed cell) *corral {
	f.number++
	f.corral = corral{cells: f.corral.cells[:0], crates: f.corral.crates[:0],
		inward: f.corral.inward[:0], settled: true}
	f.add(seed)
	for floor, fence := 0, 0; floor < len(f.corral.cells) || fence < len(f.corral.crates); {
		if floor == len(f.corral.cells) {
			f.hold(f.corral.crates[fence])
			fence++
			continue
		}
		c := f.corral.cells[floor]
		floor++
		f.corral.settled = f.corral.settled && f.hasCrate(c) == f.isTarget[forward][c]
		if f.hasCrate(c) {
			f.corral.crates = append(f.corral.crates, c)
			continue
		}
		for _, next := range &f.next[c] {
			f.add(next)
		}
	}
	f.work += 2 * len(f.corral.cells)
	return &f.corral
}

// hold looks at each push that could be the first of the corral's crates to move.
func (f *corralFinder) hold(crate cell) {
	for side := range lurd.Direction(4) {
		push := sideOf(crate, side)
		to, ahead := f.step(forward, push)
		switch behind := f.playerAt(push); {
		case behind == wall || f.has(behind) || !f.live[ahead].has(to.side()) || f.has(ahead) && f.hasCrate(ahead):
		case !f.reaches(behind):
			f.add(behind)
		case f.reaches(ahead):
			f.corral.leaks = true
		default:
			if f.add(ahead); !f.hasCrate(ahead) {
				f.corral.inward = append(f.corral.inward, push)
			}
		}
	}
}

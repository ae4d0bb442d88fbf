package engine

import (
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// pruner spots positions that lie on no solution, under classic rules, by frozen crates and by dead pairs.
type pruner[W width] struct {
	room   *room[W]
	crates int
	pairs  pairs[W]
	// due is the number of positions after which the pairs are worth their time, and fit the search's memory.
	due     int64
	learned bool
}

func (p *pruner[W]) reset(r *room[W]) {
	const trifle = 500 // so few pairs are learned at once
	live := int64(r.live.count())
	p.room, p.crates, p.learned = r, r.crates.count(), false
	p.due = live*(live-1)/2*int64(cost[W](true)) - trifle
}

// learn works out the dead pairs, once that is due. Pruning may begin at any depth, since it never drops a solution.
func (p *pruner[W]) learn(meter *budget.Meter) error {
	if p.learned || p.crates <= 2 || int64(meter.Spent()) < p.due {
		return nil
	}
	p.learned = true
	return p.pairs.learn(p.room, meter)
}

// sift drops the hopeless successors. Only the pairs that include the moved crate can have changed.
func (p *pruner[W]) sift(way way, successors []successor[W]) []successor[W] {
	if p.learned {
		// Forward the player is behind the crate that it pushed, and backward ahead of the one that it dragged. So
		// its side is the shove's direction, turned about (by ^2) going forward.
		partners, about, kept := p.pairs.partners[way], level.Direction(2*oneIf(way == forward)), 0
		for i := range successors {
			s := &successors[i]
			hopeless := s.crates.toggle(s.onto).minus(partners[p.pairs.rank[s.onto]][(s.dir^about)&3])
			successors[kept] = *s
			kept += oneIf(hopeless.empty())
		}
		successors = successors[:kept]
	}
	// Among so few crates, the pairs catch nearly all that freezes.
	const fewCrates = 4
	if way == backward || p.learned && p.crates <= fewCrates {
		return successors
	}
	kept := 0
	for i := range successors {
		successors[kept] = successors[i]
		kept += oneIf(!p.room.frozen(successors[i].crates))
	}
	return successors[:kept]
}

// frozen reports whether some crates can never be pushed again, and aren't all on goals. It takes away the crates
// that could move if only the rest stood in their way, until none is left or none can go.
//
//	####
//	 $$    each needs the other out of the way first
func (r *room[W]) frozen(crates set[W]) bool {
	across := r.pushable[level.Left].or(r.pushable[level.Right])
	along := r.pushable[level.Up].or(r.pushable[level.Down])
	for {
		left, up, right, down := r.shifts(crates)
		loose := across.minus(left.or(right)).or(along.minus(up.or(down))).and(crates)
		crates = crates.minus(loose)
		if crates.minus(r.goals).empty() {
			return false
		}
		if loose.empty() {
			return true
		}
	}
}

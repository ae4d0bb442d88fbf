package engine

import "cratemill/solver/internal/budget"

// pruner spots positions that lie on no solution: by dead cells, by frozen crates and by dead pairs.
//
// On special tiles, a move comes to the same as some classic steps in a room where they are plain floor. So a crate
// that can't get to a goal in that room can't in the real one. The level is lost when too few crates are left that can.
type pruner[W width] struct {
	room *room[W]
	// useful holds the cells from which a crate can get to a goal.
	useful set[W]
	goals  int
	// hasSpares means that a crate may be lost, and findsFrozen that crates which block each other are looked for.
	hasSpares, findsFrozen bool

	pairs pairs[W]
	// learnAfter is the number of positions after which the pairs are worth their time, and fit the search's memory.
	learnAfter int64
	learned    bool
	// catalogued says that the pairs have been written into a catalog for each way.
	catalogued bool
	catalogs   [2]catalog[W]
}

// reset confines the room's crates to its live cells, and reports false if the start is plainly lost.
func (p *pruner[W]) reset(r *room[W]) bool {
	crates := r.crates.and(r.floor)
	p.room, p.useful, p.goals, p.learned = r, r.crateReach(r.goals, backward), r.goals.count(), false
	p.catalogued, p.hasSpares = false, !r.traits.CratesNeeded
	p.findsFrozen = r.traits.CratesFreeze && !r.rules.Slide // under that rule it holds, but doesn't pay
	reachable := r.crateReach(crates, forward)
	if r.traits.CratesNeeded {
		p.useful = p.useful.and(reachable)
		r.confine(p.useful)
		for i, k := range r.colors.kinds {
			r.colors.kinds[i].live = r.crateReach(r.homes(k), backward).and(r.crateReach(k.crates, forward))
		}
	}
	const freePairs = 500 // up to so many pairs cost so little that they are learned at once
	live := int64(p.useful.count())
	p.learnAfter = live*(live-1)/2*int64(cost[W](true)) - freePairs
	return r.goals.minus(reachable).empty() && crates.and(p.useful).count() >= p.goals
}

// learn works out the dead pairs, once the search is large enough. Pruning may begin at any depth, since it never drops
// a solution.
func (p *pruner[W]) learn(meter *budget.Meter) error {
	if p.learned || !p.findsFrozen || p.goals+oneIf(p.hasSpares) <= 2 || int64(meter.Spent()) < p.learnAfter {
		return nil
	}
	r := p.room
	if err := p.pairs.learn(r, p.useful, meter); err != nil {
		return err
	}
	p.learned = true
	p.catalogued = r.shovesAreSparse(r.rules.Metric) && !r.special &&
		!p.hasSpares && r.words <= widestSpread
	if p.catalogued {
		p.catalogs[forward].write(&p.pairs, forward)
		p.catalogs[backward].write(&p.pairs, backward)
	}
	return nil
}

// successors is like [room.successors], but leaves out those that are deadlocked. It uses the waves up.
func (p *pruner[W]) successors(way way, waves []wave[W]) []successor[W] {
	r := p.room
	switch {
	case p.hasSpares:
		return p.dropTooFew(r.successors(way, waves...))
	case p.catalogued:
		r.found = p.catalogs[way].find(r.found[:0], waves)
		return p.dropFrozen(way, r.found)
	case p.learned:
		return p.dropFrozen(way, p.dropDeadPairs(way, r.successors(way, waves...)))
	}
	return p.dropFrozen(way, r.successors(way, waves...))
}

// dropDeadPairs tests only the pairs that include the moved crate, since no other can have changed.
func (p *pruner[W]) dropDeadPairs(way way, successors []successor[W]) []successor[W] {
	kept := 0
	for i := range successors {
		s := &successors[i]
		deadPartners := s.crates.toggle(s.onto).minus(p.pairs.partnersAfter(way, s.shove)).and(p.useful)
		successors[kept] = *s
		kept += oneIf(deadPartners.empty())
	}
	return successors[:kept]
}

func (p *pruner[W]) dropFrozen(way way, successors []successor[W]) []successor[W] {
	// Among so few crates, the pairs catch nearly all that freezes.
	const fewCrates = 4
	if !p.findsFrozen || way == backward || p.learned && p.goals <= fewCrates {
		return successors
	}
	r, kept := p.room, 0
	for i := range successors {
		successors[kept] = successors[i]
		kept += oneIf(r.withoutMovable(successors[i].crates.and(r.floor)).minus(r.goals).empty())
	}
	return successors[:kept]
}

// dropTooFew keeps the successors that have a crate for each goal, not counting those that are dead or frozen. Once
// there is none left to spare, the pairs hold among them.
func (p *pruner[W]) dropTooFew(successors []successor[W]) []successor[W] {
	kept := 0
	for i := range successors {
		s := &successors[i]
		able := s.crates.and(p.useful)
		if p.findsFrozen && able.count() >= p.goals {
			able = able.minus(p.room.frozen(s.crates.and(p.room.floor)))
		}
		spare := able.count() - p.goals
		if spare == 0 && p.learned && able.has(s.onto) {
			spare -= oneIf(!able.toggle(s.onto).minus(p.pairs.partnersAfter(forward, s.shove)).empty())
		}
		successors[kept] = *s
		kept += oneIf(spare >= 0)
	}
	return successors[:kept]
}

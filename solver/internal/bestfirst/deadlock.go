package bestfirst

import (
	"slices"

	"cratemill/internal/lurd"
)

// pruner judges positions reached by pushes. Every test here is sound: it drops no position that can be won, and
// keeps a solution in the fewest pushes.
type pruner struct {
	corralFinder
	trial  trial
	forced []crateSide
}

func newPruner(p *position, live []sideSet) *pruner {
	return &pruner{corralFinder: corralFinder{position: p, live: live, within: make([]int, p.size())},
		trial: newTrial(p.room, live)}
}

// judge reports whether the position is lost, after walk. Otherwise it may name some pushes of which one must come
// first. Only the crate that has just moved is tested for freezing. Unless thorough, it spares a corral with
// forced pushes its trial, which a search of single pushes would only repeat.
func (p *pruner) judge(crates []crateSide, moved cell, thorough bool) (forced []crateSide, lost bool) {
	player := p.reach[0]
	frozen := p.frozen(moved, p.live)
	if len(frozen) > 0 && (!p.allOnGoals(frozen) || p.trial.wallsOff(frozen, crates, player)) {
		return nil, true
	}
	p.forced = p.forced[:0]
	for corral := range p.corrals {
		switch {
		case corral.settled:
		case !corral.leaks && len(corral.inward) == 0:
			return nil, true
		case (corral.leaks || thorough) && len(corral.crates) < len(crates) && p.trial.staysShut(corral, player):
			return nil, true
		case !corral.leaks && (len(p.forced) == 0 || len(corral.inward) < len(p.forced)):
			p.forced = append(p.forced[:0], corral.inward...)
		}
	}
	return p.forced, false
}

func (r *room) allOnGoals(crates []cell) bool {
	return !slices.ContainsFunc(crates, func(c cell) bool { return !r.isTarget[forward][c] })
}

// frozen returns the crates that can never move again, if the one on c is among them. It takes away the crates that
// could move, until none can. They are valid until the next call.
func (p *position) frozen(c cell, live []sideSet) []cell {
	if c == wall || p.canMove(c, live) {
		return nil
	}
	touching := p.touching[:0]
	touching = append(touching, c)
	p.lift(c)
	for i := 0; i < len(touching); i++ {
		for _, next := range &p.next[touching[i]] {
			if p.hasCrate(next) {
				p.lift(next)
				touching = append(touching, next)
			}
		}
	}
	p.touching = touching
	p.put(touching...)
	defer p.put(touching...)
	held := len(touching)
	for before := 0; before != held; {
		before = held
		p.work += held
		for i := held - 1; i >= 0; i-- {
			if crate := touching[i]; p.canMove(crate, live) {
				if crate == c {
					return nil
				}
				p.lift(crate)
				held--
				touching[i], touching[held] = touching[held], crate
			}
		}
	}
	return touching[:held]
}

func (p *position) canMove(c cell, live []sideSet) bool {
	for _, side := range [...]lurd.Direction{lurd.Left, lurd.Up} {
		one, other := p.next[c][side], p.next[c][side.Opposite()]
		if p.free[one]&p.free[other] != 0 && (live[other].has(side) || live[one].has(side.Opposite())) {
			return true
		}
	}
	return false
}

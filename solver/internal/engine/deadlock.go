package engine

import "cratemill/level"

// DeadCells marks, at y*width + x, the cells of the player's area where a crate loses the level.
func DeadCells(b *level.Board, rules level.Rules) []bool {
	dead := make([]bool, b.Width()*b.Height())
	if traits := rules.Traits(b); traits.CratesNeeded && b.Classic() {
		floor := floorOf(b)
		p := pack(floor)
		m := pools[p.words].Get().(anyMachine)
		defer pools[p.words].Put(m)
		m.load(b, floor, p, rules)
		m.markDead(dead)
	}
	return dead
}

func (m *machine[W]) markDead(dead []bool) {
	r := &m.room
	for _, c := range r.floor.minus(r.roam(r.goals, backward)).list(nil) {
		dead[r.boardCell[c]] = true
	}
}

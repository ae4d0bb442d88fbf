package engine

import (
	"cratemill/internal/lurd"
	"cratemill/level"
)

// Deadlocks finds the crates of a board that can never cover a goal, without searching. Goroutines may share it.
type Deadlocks interface {
	// Dead reports whether any crate on a cell of the player's area loses the level.
	Dead(c level.Cell) bool
	// Useful reports whether a crate on a cell could get to a goal, if its colour is right.
	Useful(c level.Cell) bool
	// Stuck returns the crates in the player's area that lie on a cell from which they reach no goal, and those that
	// are frozen elsewhere. It returns none as long as enough others are left to cover the goals.
	Stuck(p level.Position) (dead, frozen []level.Cell)
}

// NewDeadlocks prepares for every position of b. It returns nil for a board that is [ErrTooLarge].
func NewDeadlocks(b *level.Board, rules level.Rules) Deadlocks {
	floor := floorOf(b)
	p, fits := pack(floor, notesFor(b, floor))
	if !fits {
		return nil
	}
	return sizes[p.words].deadlocks(b, floor, p, rules)
}

type deadlocks[W width] struct {
	room[W]
	// useful holds the cells from which a crate can get to a goal, and usefulTo the same for each colour.
	useful   set[W]
	usefulTo map[string]set[W]
}

func newDeadlocks[W width](b *level.Board, floor []level.Cell, p packing, rules level.Rules) Deadlocks {
	d := &deadlocks[W]{usefulTo: map[string]set[W]{}}
	d.load(b, floor, p, rules)
	d.useful = d.crateReach(d.goals, backward)
	if d.traits.CratesNeeded {
		d.confine(d.useful)
	}
	names, _ := crateColors(b)
	for i, name := range names {
		d.usefulTo[name] = d.useful
		if !d.traits.CratesAlike {
			d.usefulTo[name] = d.crateReach(d.colors.kinds[i].goals.or(d.plainGoals()), backward)
		}
	}
	return d
}

func (d *deadlocks[W]) Dead(c level.Cell) bool { return d.board.Inside(c) && !d.live.has(d.place(c)) }

func (d *deadlocks[W]) Useful(c level.Cell) bool {
	return d.board.Inside(c) && d.useful.has(d.place(c))
}

func (d *deadlocks[W]) Stuck(p level.Position) (dead, frozen []level.Cell) {
	now, crates := d.board.At(p), p.Crates()
	var layout set[W]
	for _, c := range crates {
		layout = layout.withIf(now.Inside(c), d.place(c))
	}
	held := d.frozen(layout)
	for _, c := range crates {
		switch {
		case !now.Inside(c):
		case !d.usefulTo[now.Square(c).Color].has(d.place(c)):
			dead = append(dead, c)
		case held.has(d.place(c)):
			frozen = append(frozen, c)
		}
	}
	if !d.traits.CratesNeeded && layout.count()-len(dead)-len(frozen) >= d.goals.count() {
		return nil, nil
	}
	return dead, frozen
}

// crateReach returns the cells that a crate can get to from the given ones, or backward can come from, if the player
// and the other crates are wherever suits it. A chain or a slide is so many single steps, so this holds under all
// rules.
func (r *room[W]) crateReach(from set[W], way way) set[W] {
	for {
		reached := from
		for _, d := range lurd.Directions() {
			if way == forward || r.rules.Pull {
				reached = reached.or(r.step(reached.and(r.routes[d]), d))
			}
			if way == backward || r.rules.Pull {
				reached = reached.or(r.step(reached, d.Opposite()).and(r.routes[d]))
			}
		}
		if reached == from {
			return from
		}
		from = reached
	}
}

// withoutMovable takes away the crates that could be pushed if only the rest stood in their way, until none can go or
// all that are left are on goals.
//
//	####
//	 $$    each needs the other out of the way first
func (r *room[W]) withoutMovable(crates set[W]) set[W] {
	across := r.pushable[lurd.Left].or(r.pushable[lurd.Right])
	along := r.pushable[lurd.Up].or(r.pushable[lurd.Down])
	for {
		left, up, right, down := crates.lower(1), crates.lower(r.row), crates.raise(1), crates.raise(r.row)
		loose := across.minus(left.or(right)).or(along.minus(up.or(down))).and(crates)
		crates = crates.minus(loose)
		if crates.minus(r.goals).empty() || loose.empty() {
			return crates
		}
	}
}

// frozen returns the crates off the goals that can never move again, except onto a dead cell.
func (r *room[W]) frozen(crates set[W]) set[W] {
	for {
		crates = r.withoutMovable(crates)
		if r.traits.CratesFreeze || r.chainedOrPulled(crates).empty() {
			return crates.minus(r.goals)
		}
		crates = crates.minus(r.chainedOrPulled(crates))
	}
}

// chainedOrPulled returns the crates that could move as part of a row, or by a pull.
func (r *room[W]) chainedOrPulled(crates set[W]) (loose set[W]) {
	// along adds the crates of a row that lie within a chain's length of some, in one direction.
	along := func(some set[W], d lurd.Direction) set[W] {
		for n, before := 1, (set[W]{}); n < r.rules.Chain && some != before; n++ {
			before, some = some, some.or(r.step(some, d).and(crates))
		}
		return some
	}
	free := r.floor.minus(crates)
	for _, d := range lurd.Directions() {
		back := d.Opposite()
		fronts := r.step(free.and(r.live), back).and(crates)
		loose = loose.or(along(along(fronts, back).and(r.step(free, d)), d))
		if r.rules.Pull {
			loose = loose.or(fronts.and(r.step(r.step(free, back), back)))
		}
	}
	return loose
}

package engine

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
)

// way is the direction of time in a search.
type way uint8

const (
	forward way = iota
	backward
)

func (w way) other() way { return w ^ 1 }

// wave is some positions that share a layout of crates.
type wave[W width] struct {
	crates, players set[W]
	// A search adds the layout's number in its table, and the cells from which a player may have a shove there.
	shovers set[W]
	layout  uint32
}

// shove is a step that changes the layout: a move of the game going forward, and the undoing of one going backward.
type shove struct {
	// The crate on from ends up on onto. Crates are alike, so that describes a chain too.
	from, onto cell
	// player is where the player ends up, after a move in direction dir.
	player cell
	dir    lurd.Direction
	kind   shoveKind
}

// mustBeFree returns the cell that must be free for a classic shove.
func (s shove) mustBeFree() cell {
	if s.kind == drags {
		return s.player
	}
	return s.onto
}

// side returns the side of the crate on which a shove leaves the player.
func (s shove) side() lurd.Direction { return (s.dir ^ lurd.Direction(2*oneIf(s.kind != drags))) & 3 }

type shoveKind uint8

const (
	pushes shoveKind = iota
	// drags has the crate follow the player: a pull, or a push undone.
	drags
	// breaks is a walk off fragile floor. It moves no crate, and from and onto are both the first cell entered.
	breaks
	// sinks is a push into a hole or a pit. The colour of the crate is added to it.
	sinks
)

// successor is a shove and the layout that it leaves.
type successor[W width] struct {
	crates set[W]
	shove
}

// successors finds every shove open to some waves that takes a crate to a live cell. The result is valid until the
// next call.
func (r *room[W]) successors(way way, waves ...wave[W]) []successor[W] {
	r.found = r.found[:0]
	switch {
	case way == backward && !r.slippery.empty():
		r.findSlidesUndone(waves)
	case r.shortShoves():
		r.findShortShoves(waves, way == backward)
		if r.special {
			r.applyTiles(way)
		}
	case way == forward:
		r.findLongPushes(waves)
	default:
		r.findLongPushesUndone(waves)
	}
	if r.rules.Pull {
		r.findShortShoves(waves, way == forward) // a classic push undoes a pull
	}
	return r.found
}

// shortShoves reports whether the rules have a push move one crate by one cell.
func (r *room[W]) shortShoves() bool { return r.rules.Chain <= 1 && !r.rules.Slide }

// shovesAreSparse reports whether most waves only walk, as they do among a few crates. A wave of whole regions, or
// among many crates, nearly always has a shove.
func (r *room[W]) shovesAreSparse(metric level.Metric) bool {
	const fewCrates = 12
	return metric == level.Moves && r.crates.and(r.floor).count() <= fewCrates && r.shortShoves() && !r.rules.Pull
}

// breaks is like successors, for the shoves that move no crate.
func (r *room[W]) breaks(waves ...wave[W]) []successor[W] {
	r.found = r.found[:0]
	r.findBreaks(waves)
	return r.found
}

// shovers returns the cells from which some shove that findShortShoves finds may be open in a layout.
func (r *room[W]) shovers(way way, crates set[W]) set[W] {
	crateRight, crateBelow := crates.lower(1), crates.lower(r.row)
	crateLeft, crateAbove := crates.raise(1), crates.raise(r.row)
	if way == backward {
		left := crateRight.and(r.pullable[lurd.Left]).minus(crateLeft)
		right := crateLeft.and(r.pullable[lurd.Right]).minus(crateRight)
		up := crateBelow.and(r.pullable[lurd.Up]).minus(crateAbove)
		down := crateAbove.and(r.pullable[lurd.Down]).minus(crateBelow)
		return left.or(up).or(right.or(down))
	}
	left := crates.and(r.pushable[lurd.Left]).minus(crateLeft)
	up := crates.and(r.pushable[lurd.Up]).minus(crateAbove)
	right := crates.and(r.pushable[lurd.Right]).minus(crateRight)
	down := crates.and(r.pushable[lurd.Down]).minus(crateBelow)
	return left.raise(1).or(up.raise(r.row)).or(right.lower(1).or(down.lower(r.row)))
}

// bunch is the shoves of one wave in one direction, as the middle ones of the three cells that each spans.
type bunch[W width] struct {
	middles set[W]
	wave    uint32
	dir     lurd.Direction
}

// findShortShoves finds the classic pushes, or the drags that undo them.
func (r *room[W]) findShortShoves(waves []wave[W], dragging bool) {
	bunches, n := slices.Grow(r.bunches[:0], 4*len(waves)+1)[:4*len(waves)+1], 0
	keep := func(middles set[W], wave int, d lurd.Direction) {
		bunches[n] = bunch[W]{middles, uint32(wave), d}
		n += oneIf(!middles.empty())
	}
	for i := range waves {
		crates, players := waves[i].crates, waves[i].players
		// A crate shifted left lies on the cell that has it to the right.
		crateRight, crateBelow := crates.lower(1), crates.lower(r.row)
		crateLeft, crateAbove := crates.raise(1), crates.raise(r.row)
		if dragging {
			keep(players.and(crateRight).and(r.pullable[lurd.Left]).minus(crateLeft), i, lurd.Left)
			keep(players.and(crateBelow).and(r.pullable[lurd.Up]).minus(crateAbove), i, lurd.Up)
			keep(players.and(crateLeft).and(r.pullable[lurd.Right]).minus(crateRight), i, lurd.Right)
			keep(players.and(crateAbove).and(r.pullable[lurd.Down]).minus(crateBelow), i, lurd.Down)
			continue
		}
		keep(crates.and(players.lower(1)).and(r.pushable[lurd.Left]).minus(crateLeft), i, lurd.Left)
		keep(crates.and(players.lower(r.row)).and(r.pushable[lurd.Up]).minus(crateAbove), i, lurd.Up)
		keep(crates.and(players.raise(1)).and(r.pushable[lurd.Right]).minus(crateRight), i, lurd.Right)
		keep(crates.and(players.raise(r.row)).and(r.pushable[lurd.Down]).minus(crateBelow), i, lurd.Down)
	}
	r.bunches = bunches
	for n > 0 {
		n = r.takeOneOfEach(bunches[:n], waves, dragging)
	}
}

// takeOneOfEach makes one shove of each bunch, and returns how many bunches it has kept, at the front, for more.
func (r *room[W]) takeOneOfEach(bunches []bunch[W], waves []wave[W], dragging bool) (kept int) {
	before := len(r.found)
	r.found = slices.Grow(r.found, len(bunches))[:before+len(bunches)]
	found := r.found[before:]
	for i := range bunches {
		b, s := bunches[i], &found[i]
		middle, others := b.middles.pop()
		from, onto, player := middle, r.next(middle, b.dir), middle
		if dragging {
			from, onto, player = r.next(middle, b.dir.Opposite()), middle, onto
		}
		s.crates = waves[b.wave].crates.toggle(from).toggle(onto)
		s.from, s.onto, s.player, s.dir, s.kind = from, onto, player, b.dir, shoveKind(oneIf(dragging))*drags
		bunches[kept] = bunch[W]{others, b.wave, b.dir}
		kept += oneIf(!others.empty())
	}
	return kept
}

// oneIf lets the hot loops keep an item by writing it anyway and counting it or not. Such a choice is a coin toss to
// the processor, and this compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// move returns the move of the game that a shove makes, or undoes.
func (p packing) move(s shove, way way) lurd.Move {
	d := p.direction(s.dir)
	if way == backward {
		d = d.Opposite()
	}
	switch {
	case s.kind == breaks:
		return d.Walk()
	case (s.kind == drags) == (way == forward):
		return d.Pull()
	}
	return d.Push()
}

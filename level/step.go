package level

import (
	"cratemill/internal/lurd"
	"cratemill/internal/tile"
)

// Step is a legal move and the position that it leads to. [Rules.Motion] says what moved on the way.
type Step struct {
	Move lurd.Move
	To   Position
}

// Steps appends the legal steps from a position: left, up, right, down, and each walk before its pull. None of them
// leaves the player's area ([Board.Inside]).
func (r Rules) Steps(steps []Step, b *Board, from Position) []Step {
	for _, d := range lurd.Directions() {
		steps = r.stepsToward(steps, b, from, d)
	}
	return steps
}

func (r Rules) stepsToward(steps []Step, b *Board, from Position, d Direction) []Step {
	ahead := from.Player.Next(d)
	switch {
	case !b.Inside(ahead) || !b.Classic() && !b.admitsPlayer(from.layout, from.layout, ahead, d):
	case from.HasCrate(ahead):
		if landing, ok := r.landing(b, from, d); ok {
			// Crates in a chain are alike, so shifting the row is moving the first to the far end.
			steps = append(steps, Step{d.Push(), b.stepIn(from, b.land(from, ahead, landing), d)})
		}
	default:
		to := b.stepIn(from, from.layout, d)
		steps = append(steps, Step{d.Walk(), to})
		if behind := from.Player.Next(d.Opposite()); r.Pull && from.HasCrate(behind) {
			steps = append(steps, Step{d.Pull(), to.MoveCrate(behind, from.Player)})
		}
	}
	return steps
}

// Walks is like [Rules.Steps] for the steps that move no crate, on a grid that need not be a level.
func (g *Grid) Walks(steps []Step, from Position) []Step {
	for _, d := range lurd.Directions() {
		if ahead := from.Player.Next(d); !from.HasCrate(ahead) && g.admitsPlayer(from.layout, from.layout, ahead, d) {
			steps = append(steps, Step{d.Walk(), g.stepIn(from, from.layout, d)})
		}
	}
	return steps
}

// landing returns where the front crate stops when the player pushes in direction d. It may yet fall there.
func (r Rules) landing(b *Board, p Position, d Direction) (Cell, bool) {
	cell, row := p.Player.Next(d), 0
	for ; p.HasCrate(cell); cell = cell.Next(d) {
		row++
	}
	if row > max(r.Chain, 1) || !b.admitsCrate(p.layout, cell, d) {
		return Cell{}, false
	}
	slides := func(ground tile.Ground) bool {
		return r.Slide || ground == tile.GroundIce || ground == tile.GroundCrateIce
	}
	for slides(b.floor[b.index(cell)].ground) && b.admitsCrate(p.layout, cell.Next(d), d) && !p.HasCrate(cell.Next(d)) {
		cell = cell.Next(d)
	}
	return cell, true
}

// land returns the layout that a crate leaves by going from one cell to another, and falling if it must.
func (g *Grid) land(p Position, from, onto Cell) layout {
	switch g.spotAt(p.layout, onto).ground {
	case tile.GroundPit:
		return p.layout.without(from)
	case tile.GroundHole:
		return p.layout.without(from).withGround(onto, tile.GroundFloor)
	}
	return p.MoveCrate(from, onto).layout
}

// stepIn ends a move, once any crate has left the layout as it is now: the player steps and slides, and the floor
// behind may break.
func (g *Grid) stepIn(from Position, now layout, d Direction) Position {
	at := from.Player.Next(d)
	if g.Classic() {
		return Position{at, now}
	}
	for g.spotAt(now, at).ground == tile.GroundIce && g.admitsPlayer(from.layout, now, at.Next(d), d) {
		if _, blocked := now.crate(at.Next(d)); blocked {
			break
		}
		at = at.Next(d)
	}
	if g.spotAt(now, from.Player).ground == tile.GroundFragile {
		now = now.withGround(from.Player, tile.GroundHole)
	}
	return Position{at, now}
}

// admitsPlayer reports whether the floor of c lets the player in, moving in direction d. Doors go by the layout
// before the move, and holes by the layout now.
func (g *Grid) admitsPlayer(before, now layout, c Cell, d Direction) bool {
	at := g.spotAt(now, c)
	return !at.ground.Swallows() && g.admits(before, at, d)
}

// admitsCrate reports whether the floor of c lets a crate in, if only to swallow it.
func (g *Grid) admitsCrate(before layout, c Cell, d Direction) bool {
	at := g.spotAt(before, c)
	return at.ground != tile.GroundGate && g.admits(before, at, d)
}

func (g *Grid) admits(before layout, at spot, d Direction) bool {
	switch at.ground {
	case tile.GroundWall:
		return false
	case tile.GroundArrow, tile.GroundGate:
		return at.dir == d
	case tile.GroundDoor:
		return g.holdsOpen(before, at.label)
	}
	return true
}

// Open reports whether the doors of a name are open, with the crates as they stand on the grid.
func (g *Grid) Open(door string) bool {
	number := g.doors.number(door)
	return number != 0 && g.holdsOpen(g.layout, number)
}

func (g *Grid) holdsOpen(l layout, door uint8) bool {
	for _, plate := range g.plates[door] {
		if _, held := l.crate(plate); !held {
			return false
		}
	}
	return len(g.plates[door]) > 0
}

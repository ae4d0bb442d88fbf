package room

import (
	"slices"

	"cratemill/internal/tile"
)

// withStore builds a store room into a room that has no goals, and lays a row of them in it, in line with its door.
// Chance alone hardly ever gives such a room.
//
//	######
//	#   ##      The upper row of floor may be missing,
//	#...xxx     and x is the door and the way up to it.
//	######
func (b *Builder) withStore(bare Draft) (d Draft, ok bool) {
	const tries, runUp = 60, 2
	goals := b.Crates - Spares(b.Tiles)
	for range tries {
		along := b.Random.IntN(4)
		out, aside := bare.steps()[along], bare.steps()[(along+1+2*b.Random.IntN(2))%4]
		rows, length := 1+b.Random.IntN(2), goals
		if rows > 1 {
			length++ // for the door
		}
		d, ok = bare.clone(), true
		back := b.Random.IntN(len(d.tiles))
		put := func(x, y int, t tile.Tile) {
			cell := back + x*out + y*aside
			ok = ok && (t == tile.Wall || cell >= 0 && cell < len(d.tiles) && !d.onBorder(cell))
			if ok {
				d.tiles[cell] = t
			}
		}
		for x := range length + runUp {
			for y := 0; y < rows && (y == 0 || x < goals); y++ {
				put(x, y, tile.Floor)
			}
		}
		for x := -1; x < length && ok; x++ {
			for y := -1; y <= rows; y++ {
				switch {
				case y == 0 && x >= 0 && x < goals:
					put(x, y, tile.Goal)
				case x < 0 || y < 0 || y == rows || y > 0 && x >= goals:
					put(x, y, tile.Wall)
				}
			}
		}
		if ok && d.Area() >= bare.Area()-1 && d.connected(d.Area()) {
			return d, true
		}
	}
	return d, false
}

// hasStore reports whether one door cuts all the goals off from most of the floor.
func (d *Draft) hasStore() bool {
	area, goals := d.Area(), d.find(d.isGoal)
	for door := range d.tiles {
		if _, isNeck := d.neck(door); !isNeck {
			continue
		}
		inner := append(make([]int, 0, usualCells), goals...)
		inner = slices.DeleteFunc(inner, func(goal int) bool { return goal == door })
		if len(inner) == 0 {
			continue
		}
		store := d.flood(make([]int, 0, usualCells), inner[0], door)
		outside := func(goal int) bool { return !slices.Contains(store, goal) }
		if 2*len(store) < area && !slices.ContainsFunc(inner, outside) {
			return true
		}
	}
	return false
}

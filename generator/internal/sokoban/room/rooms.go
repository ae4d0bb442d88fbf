package room

import (
	"slices"

	"cratemill/internal/tile"
)

// carveRooms lays out small rooms one after another, each through a door in the wall of an earlier one, or offset
// against it. Now and then it digs a corridor that leads round from one part to another.
//
//	##########
//	#   #    #
//	#        #
//	## ###   #
//	#    #####
func (b *Builder) carveRooms(d Draft) {
	const tries = 400
	for try := 0; try < tries && d.Area() < b.Floor-2; try++ {
		wider := d.clone()
		added := b.addRoom
		if d.Area() > b.Floor/3 && b.Random.IntN(8) == 0 {
			added = b.addCorridor
		}
		if added(wider) && wider.Area() <= b.Floor+3 {
			copy(d.tiles, wider.tiles)
		}
	}
}

// addRoom tries one place for a room.
func (b *Builder) addRoom(d Draft) bool {
	sizes := [...][2]int{{2, 2}, {2, 3}, {2, 3}, {2, 3}, {2, 4}, {2, 4}, {3, 3}, {3, 3}, {3, 3}, {3, 4}, {3, 4}, {2, 5}}
	size, turned := sizes[b.Random.IntN(len(sizes))], b.Random.IntN(2)
	width, height := min(size[turned], d.width-2), min(size[1-turned], d.height()-2)
	corner := (1+b.Random.IntN(d.height()-height-1))*d.width + 1 + b.Random.IntN(d.width-width-1)
	var cells, doors []int
	touching, first := 0, !slices.Contains(d.tiles, tile.Floor)
	for i := range width * height {
		cell := corner + i/width*d.width + i%width
		if d.isFloor(cell) {
			return false
		}
		cells = append(cells, cell)
		touching += d.exits(cell)
	}
	for _, cell := range cells {
		for _, step := range d.steps() {
			door := cell + step
			if !slices.Contains(cells, door) && !d.onBorder(door) && !d.isFloor(door) && d.isFloor(door+step) {
				doors = append(doors, door)
			}
		}
	}
	if touching > 2 || touching > 0 && b.Random.IntN(3) > 0 || touching+len(doors) == 0 && !first {
		return false
	}
	// A second way in makes a loop, by which the player can get behind a crate.
	b.Random.Shuffle(len(doors), func(i, j int) { doors[i], doors[j] = doors[j], doors[i] })
	wanted := oneIf(touching == 0) + b.Random.IntN(2)
	for _, cell := range cells {
		b.Symmetry.set(d, cell, tile.Floor)
	}
	for _, door := range doors {
		if wanted > 0 && d.exits(door) == 2 {
			b.Symmetry.set(d, door, tile.Floor)
			wanted--
		}
	}
	return d.connected(d.Area())
}

// addCorridor digs away from the floor and along it, with few turns, until it breaks through somewhere else.
func (b *Builder) addCorridor(d Draft) bool {
	const shortest, longest = 4, 11
	way, turn := b.Random.IntN(4), 1+2*b.Random.IntN(2)
	cell := d.pick(b.Random, isPlain)
	for length, straight := 1, 0; length <= longest; length++ {
		if straight >= 2 && (d.onBorder(cell+d.steps()[way]) || b.Random.IntN(3) == 0) {
			way, straight = (way+turn)%4, 0
		}
		cell, straight = cell+d.steps()[way], straight+1
		if d.onBorder(cell) || d.isFloor(cell) {
			return false
		}
		b.Symmetry.set(d, cell, tile.Floor)
		if d.exits(cell) > 1 {
			return length >= shortest
		}
	}
	return false
}

// partitions counts the wall cells that have floor on two opposite sides, and the floor cells between two walls.
func (d *Draft) partitions() (thinWalls, necks int) {
	for cell := d.width + 1; cell < len(d.tiles)-d.width-1; cell++ {
		if d.isFloor(cell) {
			_, isNeck := d.neck(cell)
			necks += oneIf(isNeck)
		} else if d.isBetweenFloor(cell) {
			thinWalls++
		}
	}
	return thinWalls, necks
}

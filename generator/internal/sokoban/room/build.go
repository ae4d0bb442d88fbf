package room

import (
	"math/rand/v2"

	"cratemill/internal/tile"
	"cratemill/level"
)

// SmallestSide is the least width and height of a new room, walls included.
const SmallestSide = 5

// Builder makes drafts in one plan, and changes them within it.
type Builder struct {
	Plan
	// Width and Height are the outer size of a new room, at most, and Floor is about how many cells it gets.
	Width, Height, Floor int
	Crates               int
	Rules                level.Rules
	// Given, if set, takes the place of a new room. Drift is how often its walls are changed first, unless they are to
	// stay.
	Given  *Given
	Drift  int
	Random *rand.Rand

	// Scratch space for making boards.
	squares []tile.Square
	rows    [][]tile.Square
}

func (b *Builder) keepsWalls() bool { return b.Given != nil && b.Given.drawn != nil }

// TightestFloor is the least that leaves a cell for each crate, each goal and the player.
func TightestFloor(crates int) int { return 2*crates + 1 }

// New returns a room with its goals. Where the space doesn't allow the plan, it comes as near as it can, and if
// need be gives up the figure.
func (b *Builder) New() Draft {
	if b.Given != nil && !b.keepsWalls() {
		return b.varied()
	}
	const rooms = 6
	var best Draft
	fewest := -1
	for try := 0; fewest != 0 && try < rooms; try++ {
		d, ok := b.withGoals(b.newWalls())
		if !ok || !b.Given.floorKeptIn(d) {
			continue
		}
		if faults := b.faults(d); fewest < 0 || faults < fewest {
			best, fewest = d, faults
		}
	}
	if fewest < 0 {
		b.Family, b.Goals, b.SymmetricGoals = Yard, Anyhow, false
		best, _ = b.withGoals(b.newWalls())
	}
	return b.withTiles(best)
}

func (b *Builder) newWalls() Draft {
	if b.Given != nil {
		return b.decided()
	}
	d := b.drawBox()
	if b.Family == Rooms {
		b.carveRooms(d)
	}
	// Where small rooms don't fill the floor, as in a narrow box, overlapping ones do.
	if b.Family != Rooms || d.Area() < max(b.Floor*3/4, TightestFloor(b.Crates)+SpecialCells(b.Tiles)) {
		b.carve(d)
	}
	if b.Family == Store {
		return d // it is tidied once it has its store
	}
	return b.tidied(d)
}

// decided returns the given room, with walls on its undecided cells until it has about the floor asked for.
func (b *Builder) decided() Draft {
	d, undecided := b.Given.clone(), b.Given.Undecided()
	if undecided == 0 {
		return d
	}
	for try := 0; try < 8*undecided && d.Area() > b.Floor; try++ {
		walled := d.clone()
		if b.fill(walled) && walled.HoldsPieces() && walled.connected(walled.Area()) &&
			walled.deadEnds() <= d.deadEnds()+try%2 && walled.Area() >= TightestFloor(b.Crates) {
			d = walled
		}
	}
	return b.tidied(d)
}

// withGoals lays the figure on a room, with any goals that are drawn in it.
func (b *Builder) withGoals(bare Draft) (d Draft, ok bool) {
	if b.Family == Store {
		d, ok = b.withStore(bare)
		if ok {
			d = b.tidied(d)
		}
		return d, ok
	}
	count := b.Crates - Spares(b.Tiles) - len(bare.spares)
	if b.SymmetricGoals {
		return bare, b.symmetricGoals(bare, count)
	}
	goals := b.Goals.place(bare, count, b.Random)
	for _, goal := range goals {
		if isPlain(bare.tiles[goal]) {
			bare.tiles[goal] = tile.Goal
		}
	}
	return bare, goals != nil
}

// drawBox picks the space to carve in. Boxes of many shapes give rooms of many shapes, and most are wider than tall,
// as screens are.
func (b *Builder) drawBox() Draft {
	const least = SmallestSide - 2
	across, down := b.Width-2, b.Height-2
	// An axis through a row of cells gives other shapes than one between two rows.
	narrower, lower := across-b.Random.IntN(2), down-b.Random.IntN(2)
	if b.Symmetry != nil && min(narrower, lower) >= least && narrower*lower*5/6 >= b.Floor {
		across, down = narrower, lower
	}
	space := b.Floor * (150 + b.Random.IntN(70)) / 100
	if b.Symmetry.needsSquare() {
		side := min(across, down)
		for side > least && (side-1)*(side-1) >= space {
			side--
		}
		return solid(side+2, side+2)
	}
	// A box is from as wide as it is tall to over twice as wide, or as tall.
	flatness := 100 + b.Random.IntN(130)
	if b.Random.IntN(5) < 2 {
		flatness = 100 * 100 / flatness
	}
	for {
		narrower, lower := across > least && (across-1)*down >= space, down > least && across*(down-1) >= space
		switch {
		case narrower && (100*across > flatness*down || !lower):
			across--
		case lower:
			down--
		default:
			return solid(across+2, down+2)
		}
	}
}

// carve opens small overlapping rectangles, which gives chambers joined by necks.
func (b *Builder) carve(d Draft) {
	across, down := d.width-2, d.height()-2
	d.tiles[d.height()/2*d.width+d.width/2] = tile.Floor
	var cells []int
	for area := d.Area(); area < min(b.Floor, across*down) || !d.connected(area); {
		width, height := 1+b.Random.IntN(3), 2+b.Random.IntN(2)
		if b.Random.IntN(2) == 0 {
			width, height = height, width
		}
		corner := (1+b.Random.IntN(down-height+1))*d.width + 1 + b.Random.IntN(across-width+1)
		cells = cells[:0]
		touching := 0
		for y := range height {
			for x := range width {
				cells = append(cells, corner+y*d.width+x)
				if d.isFloor(corner + y*d.width + x) {
					touching++
				}
			}
		}
		// Small overlaps leave walls standing between the chambers. A large one is let through now and then, or a
		// nearly full room would never be finished.
		if touching == 1 || touching == 2 || touching > 2 && b.Random.IntN(16) == 0 {
			for _, cell := range cells {
				b.Symmetry.set(d, cell, tile.Floor)
			}
			area = d.Area()
		}
	}
}

// tidied changes the walls of a new room until they have no fault, or it runs out of tries.
func (b *Builder) tidied(d Draft) Draft {
	const tries, leeway = 100, 3
	least := max(b.Floor-1, TightestFloor(b.Crates)+SpecialCells(b.Tiles))
	changed, area, faults := d.clone(), d.Area(), b.faults(d)
	for try := 0; try < tries && faults > 0; try++ {
		copy(changed.tiles, d.tiles)
		if !b.changeWalls(changed) {
			continue
		}
		if now := changed.Area(); now >= min(least, area) && now <= max(least+leeway, area) {
			if nowFaults := b.faults(changed); nowFaults <= faults && changed.connected(now) {
				d, changed, area, faults = changed, d, now, nowFaults
			}
		}
	}
	return d
}

// varied returns the given room with as many goals as are asked for, and with Drift changes to its walls. A good
// level is already at the top of its hill, so a climb would leave it as it is.
func (b *Builder) varied() Draft {
	d := b.Given.clone()
	for d.Crates() > b.Crates && d.Goals() > 1 {
		d.tiles[d.pick(b.Random, d.isGoal)] = tile.Floor
	}
	const tries = 20
	least := d.Area() - 1
	for range b.Drift {
		for range tries {
			if changed, ok := b.Change(d, least); ok && changed.Walls() != d.Walls() {
				d = changed
				break
			}
		}
	}
	return d
}

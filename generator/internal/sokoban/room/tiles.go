package room

import (
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Kind is a kind of special tile that rooms can be built with.
type Kind struct {
	Name   string
	ground tile.Ground
	// A new room has from fewest to most such cells.
	fewest, most int
	// Swallows means that the room gets a crate to spare for it.
	Swallows bool
	// slow means that deep levels with it are slow to find, but for those in a fairly open yard.
	slow bool
}

// kinds is in the order in which a game best brings them in.
var kinds = []Kind{
	{Name: "ice", ground: tile.GroundIce, fewest: 7, most: 9},
	{Name: "hole", ground: tile.GroundHole, fewest: 1, most: 1, Swallows: true},
	{Name: "pit", ground: tile.GroundPit, fewest: 1, most: 1, Swallows: true, slow: true},
	{Name: "fragile", ground: tile.GroundFragile, fewest: 2, most: 2, slow: true},
	{Name: "arrow", ground: tile.GroundArrow, fewest: 2, most: 4},
	{Name: "gate", ground: tile.GroundGate, fewest: 1, most: 3},
	{Name: "door", ground: tile.GroundDoor, fewest: 1, most: 1},
	{Name: "color", ground: tile.GroundGoal},
}

var goalColors = []string{"red", "blue"}

const doorName = "a"

// KindNames lists the kinds.
func KindNames() (names []string) {
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return names
}

// ParseKinds returns the kinds with the given names, in that order and each once.
func ParseKinds(names []string) (parsed []Kind, err error) {
	for _, name := range names {
		at := slices.Index(KindNames(), name)
		if at < 0 {
			return nil, fmt.Errorf("a kind of tile is one of %s, not %q", strings.Join(KindNames(), ", "), name)
		}
		if !slices.Contains(parsed, kinds[at]) {
			parsed = append(parsed, kinds[at])
		}
	}
	return parsed, nil
}

// KindsOf returns the kinds that a board has.
func KindsOf(b *level.Board) []Kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k Kind) bool { return !k.on(b) })
}

func (k Kind) isColor() bool { return k.ground == tile.GroundGoal }

func (k Kind) on(b *level.Board) bool {
	if k.isColor() {
		return len(b.Colors()) > 0
	}
	return b.Has(k.ground) || k.ground == tile.GroundIce && b.Has(tile.GroundCrateIce)
}

// Spares counts the crates that some kinds need beyond those for the goals.
func Spares(kinds []Kind) (spares int) {
	for _, kind := range kinds {
		if kind.Swallows {
			spares++
		}
	}
	return spares
}

// Slow reports whether any of some kinds makes deep levels slow to find.
func Slow(kinds []Kind) bool { return slices.ContainsFunc(kinds, func(k Kind) bool { return k.slow }) }

// FewestCrates is the least with which some kinds can all matter.
func FewestCrates(kinds []Kind) int {
	if slices.ContainsFunc(kinds, Kind.isColor) {
		return 2 + Spares(kinds)
	}
	return 1 + Spares(kinds)
}

// SpecialCells is the least floor that some kinds take up.
func SpecialCells(kinds []Kind) (cells int) {
	for _, kind := range kinds {
		if !kind.isColor() {
			cells++
		}
		if kind.ground == tile.GroundDoor {
			cells++ // its plate
		}
	}
	return cells
}

// withTiles lays the special tiles of the plan on a room that has its goals. The more kinds, the fewer of each.
func (b *Builder) withTiles(d Draft) Draft {
	d.spares = slices.Concat(d.spares, make([]string, Spares(b.Tiles)))
	free := len(d.find(isPlain)) - b.Crates - 1 - SpecialCells(b.Tiles)
	for _, kind := range b.Tiles {
		if kind.isColor() {
			b.colorGoals(&d)
			continue
		}
		if kind.ground == tile.GroundDoor {
			d.tiles[d.pick(b.Random, isPlain)] = d.tileFor(tile.Square{Ground: tile.GroundPlate, Label: doorName})
		}
		count := kind.fewest + b.Random.IntN(kind.most-kind.fewest+1)
		more := max(min(count*2/(1+len(b.Tiles))-1, free/2), 0)
		for range 1 + more {
			d.tiles[b.placeFor(d, kind.ground)] = d.tileFor(b.drawFloor(kind.ground))
		}
		free -= more
	}
	return d
}

// colorGoals leaves at least one goal plain, which serves as one more colour.
func (b *Builder) colorGoals(d *Draft) {
	goals := d.find(d.isGoal)
	b.Random.Shuffle(len(goals), func(i, j int) { goals[i], goals[j] = goals[j], goals[i] })
	for i, goal := range goals[:min(len(goals)-1, len(goalColors))] {
		d.tiles[goal] = d.tileFor(tile.Square{Ground: tile.GroundGoal, Label: goalColors[i]})
	}
}

func (b *Builder) drawFloor(ground tile.Ground) tile.Square {
	floor := tile.Square{Ground: ground}
	switch ground {
	case tile.GroundArrow, tile.GroundGate:
		floor.Dir = lurd.Directions()[b.Random.IntN(4)]
	case tile.GroundDoor:
		floor.Label = doorName
	}
	return floor
}

// placeFor draws a cell of plain floor that suits a tile. Ice lies in sheets, a plate where a crate can be pushed on
// and off, and the rest where the way is narrow.
func (b *Builder) placeFor(d Draft, ground tile.Ground) (cell int) {
	for range 8 + 40*oneIf(ground == tile.GroundDoor) {
		cell = d.pick(b.Random, isPlain)
		_, suits := d.neck(cell)
		switch ground {
		case tile.GroundIce:
			steps := d.steps()
			suits = slices.ContainsFunc(steps[:], func(step int) bool { return d.square(cell+step).Ground == ground })
		case tile.GroundPit:
			suits = d.exits(cell) >= 3
		case tile.GroundPlate:
			suits = true
		}
		if suits {
			break
		}
	}
	return cell
}

// ChangeTiles returns the draft with a special tile moved or turned, or the colours of two goals swapped.
func (b *Builder) ChangeTiles(d Draft) (changed Draft, ok bool) {
	before := d
	d = d.clone()
	cells := d.find(func(t tile.Tile) bool { return t >= firstSpecial })
	if len(cells) == 0 {
		return d, false
	}
	from := cells[b.Random.IntN(len(cells))]
	floor, to := d.square(from), from+d.steps()[b.Random.IntN(4)]
	switch way := b.Random.IntN(3); {
	case floor.Ground == tile.GroundGoal:
		to = d.pick(b.Random, d.isGoal)
	case way == 0 && (floor.Ground == tile.GroundArrow || floor.Ground == tile.GroundGate):
		was := d.tiles[from]
		d.tiles[from] = d.tileFor(b.drawFloor(floor.Ground))
		return d, d.tiles[from] != was
	case way < 2 || !isPlain(d.tiles[to]) || floor.Ground == tile.GroundIce:
		to = b.placeFor(d, floor.Ground)
	}
	d.tiles[from], d.tiles[to] = d.tiles[to], d.tiles[from]
	return d, d.tiles[from] != d.tiles[to] && b.Given.floorKeptIn(d) && b.fitsAsWell(before, d)
}

// Package badge tells the colours of a level apart, and its doors too, in the same way in every picture and game.
package badge

import (
	"maps"
	"slices"
	"strings"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
)

// Count is how many badges there are, and so many colours or names of doors can a level have.
const Count = 8

// Badge is an ink and a mark, from 0 up to [Count].
type Badge int

var (
	colors = [Count]string{"red", "blue", "green", "yellow", "purple", "orange", "teal", "pink"}
	inks   = [Count]uint32{0xe5484d, 0x3e7bfa, 0x2fa866, 0xd9b00d, 0x9a5cd6, 0xf07f24, 0x1fb6c9, 0xee6fb0}
)

// Color is the standard name of a colour that wears the badge.
func (b Badge) Color() string { return colors[b] }

// Letter is the standard name of a door that wears the badge. Doors count from the other end, or the first plate would
// seem to want a crate of the first colour.
func (b Badge) Letter() string { return string(rune('h' - b)) }

// Ink is the badge's colour, as 0xRRGGBB.
func (b Badge) Ink() uint32 { return inks[b] }

// Of returns the badge that a standard name stands for, or -1 for any other name.
func Of(name string) Badge {
	for b := range Badge(Count) {
		if strings.EqualFold(name, b.Color()) || strings.EqualFold(name, b.Letter()) {
			return b
		}
	}
	return -1
}

// assign lets standard names keep their own badges, and gives the others the free ones in sorted order, from
// the first or from the last. Only when there are more names than a level can have do some share one.
func assign(names map[string]bool, fromLast bool) map[string]Badge {
	delete(names, "")
	sorted, assigned, taken := slices.Sorted(maps.Keys(names)), map[string]Badge{}, [Count]bool{}
	for _, name := range sorted {
		if b := Of(name); b >= 0 && !taken[b] {
			assigned[name], taken[b] = b, true
		}
	}
	for _, name := range sorted {
		if _, done := assigned[name]; !done {
			b := Badge(max(slices.Index(taken[:], false), 0))
			for later := b; fromLast && later < Count; later++ {
				if !taken[later] {
					b = later
				}
			}
			assigned[name], taken[b] = b, true
		}
	}
	return assigned
}

// Renamer returns a function that gives any of the squares its standard names.
func Renamer(squares []tile.Square) func(tile.Square) tile.Square {
	colorNames, doorNames := map[string]bool{}, map[string]bool{}
	for _, s := range squares {
		colorNames[s.Color] = true
		if s.Ground == tile.GroundGoal {
			colorNames[s.Label] = true
		} else {
			doorNames[s.Label] = true
		}
	}
	colors, doors := assign(colorNames, false), assign(doorNames, true)
	return func(s tile.Square) tile.Square {
		if s.Color != "" {
			s.Color = colors[s.Color].Color()
		}
		if s.Label != "" && s.Ground == tile.GroundGoal {
			s.Label = colors[s.Label].Color()
		} else if s.Label != "" {
			s.Label = doors[s.Label].Letter()
		}
		return s
	}
}

// Squares returns the rows of a grid with its colours and doors under standard names. It is still the same level.
func Squares(g *level.Grid) [][]tile.Square {
	rows := g.Squares()
	if g.Classic() {
		return rows
	}
	all := slices.Concat(rows...)
	for _, color := range g.Colors() { // a colour keeps its badge once its crates have fallen
		all = append(all, tile.Square{Crate: true, Color: color})
	}
	rename := Renamer(all)
	for _, row := range rows {
		for x := range row {
			row[x] = rename(row[x])
		}
	}
	return rows
}

// Tiles returns every floor, bare, and then every piece, on plain floor, that [Squares] can give.
func Tiles() (tiles []tile.Square) {
	for ground := tile.GroundFloor; ground <= tile.GroundFragile; ground++ {
		tiles = append(tiles, tile.Square{Ground: ground})
	}
	for _, ground := range [...]tile.Ground{tile.GroundArrow, tile.GroundGate} {
		for _, d := range lurd.Directions() {
			tiles = append(tiles, tile.Square{Ground: ground, Dir: d})
		}
	}
	add := func(square func(Badge) tile.Square) {
		for b := range Badge(Count) {
			tiles = append(tiles, square(b))
		}
	}
	add(func(b Badge) tile.Square {
		return tile.Square{Ground: tile.GroundPlate, Label: (Count - 1 - b).Letter()}
	})
	add(func(b Badge) tile.Square {
		return tile.Square{Ground: tile.GroundDoor, Label: (Count - 1 - b).Letter()}
	})
	add(func(b Badge) tile.Square { return tile.Square{Ground: tile.GroundGoal, Label: b.Color()} })
	add(func(b Badge) tile.Square { return tile.Square{Crate: true, Color: b.Color()} })
	return append(tiles, tile.Square{Crate: true}, tile.Square{Player: true})
}

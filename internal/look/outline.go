package look

import "cratemill/internal/tile"

// Outline counts the features of a room's walls.
type Outline struct {
	// Floor counts the cells, and Squares the places where 2 by 2 of them lie open.
	Floor, Squares int
	// Corners counts the turns that the walls take, 4 for a plain box and 4 more for each pillar.
	Corners, Islands int
}

// OutlineOf measures a room whose floor is in one piece. The tiles come row by row, with wall all around.
func OutlineOf(tiles []tile.Tile, width int) Outline {
	// Each 2 by 2 window is counted by which of its cells are floor: two bits for each column.
	var windows [16]int
	window := 0
	for i, below := range tiles[width:] {
		window = window << 2 & 15
		if tiles[i] != tile.Wall {
			window |= 1
		}
		if below != tile.Wall {
			window |= 2
		}
		windows[window]++
	}
	outer, inner := windows[1]+windows[2]+windows[4]+windows[8], windows[7]+windows[11]+windows[13]+windows[14]
	outer += 2 * (windows[6] + windows[9]) // two cells that meet only at a corner
	o := Outline{Squares: windows[15], Corners: outer + inner}
	// The outer wall makes one whole turn, and each island one the other way.
	o.Islands = 1 - (outer-inner)/4
	for window := 1; window < len(windows); window += 2 {
		o.Floor += windows[window]
	}
	return o
}

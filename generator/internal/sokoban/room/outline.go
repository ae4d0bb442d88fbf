package room

import (
	"slices"

	"cratemill/internal/tile"
	"cratemill/level"
)

// outlined crops a draft to its floor, and takes away the walls outside it, but for one layer all around. It also
// returns the cell that is now the top left.
func (d Draft) outlined() (Draft, level.Cell) {
	low, high := level.Cell{X: d.width, Y: d.height()}, level.Cell{}
	for cell := range d.tiles {
		if x, y := cell%d.width, cell/d.width; d.isFloor(cell) {
			low = level.Cell{X: min(low.X, x-1), Y: min(low.Y, y-1)}
			high = level.Cell{X: max(high.X, x+1), Y: max(high.Y, y+1)}
		}
	}
	cropped := d.resized(high.X-low.X+1, high.Y-low.Y+1)
	for y := range cropped.height() {
		copy(cropped.tiles[y*cropped.width:(y+1)*cropped.width], d.tiles[(low.Y+y)*d.width+low.X:])
	}
	outlined := cropped.clone()
	var erase func(cell int)
	erase = func(cell int) {
		if outlined.tiles[cell] != tile.Wall || cropped.nearFloor(cell) {
			return
		}
		outlined.tiles[cell] = tile.Floor
		for _, next := range cropped.around(cell) {
			erase(next)
		}
	}
	for cell := range cropped.tiles {
		if cropped.onBorder(cell) {
			erase(cell)
		}
	}
	return outlined, low
}

// around returns the cells that touch one, corners included.
func (d Draft) around(cell int) []int {
	cells := make([]int, 0, 9)
	for y := max(cell/d.width-1, 0); y <= min(cell/d.width+1, d.height()-1); y++ {
		for x := max(cell%d.width-1, 0); x <= min(cell%d.width+1, d.width-1); x++ {
			cells = append(cells, y*d.width+x)
		}
	}
	return cells
}

func (d Draft) nearFloor(cell int) bool { return slices.ContainsFunc(d.around(cell), d.isFloor) }

// within returns a draft with only the walls that its designer drew.
func (d Draft) within(walls *level.Grid) Draft {
	d = d.clone()
	for cell := range d.tiles {
		if !d.isFloor(cell) && walls.Tile(d.cell(cell)) != tile.Wall {
			d.tiles[cell] = tile.Floor
		}
	}
	return d
}

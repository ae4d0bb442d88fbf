package format

import (
	"cmp"
	"strings"

	"cratemill/level"
)

// grid is a board as its file stores it. Every reader yields grids, and only this file turns symbols into tiles.
type grid struct {
	// layers are lowest first. Floor in an upper one means nothing there.
	layers []layer
	// legend is the file's own, which the layout's outranks.
	legend Legend
	// edgeIsWall is set where the format itself says so.
	edgeIsWall bool
}

type layer []symbolRow

// symbolRow has its symbols as cells, or else as text with one to a character. An empty cell holds nothing.
type symbolRow struct {
	line  int
	text  string
	cells []string
}

func (r symbolRow) symbols() []string {
	if r.cells != nil {
		return r.cells
	}
	return strings.Split(r.text, "")
}

// addGrid adds the level that a grid stands for. A grid that is no level makes an invalid one.
func (b *builder) addGrid(l Level, g grid) error {
	if l.Err != nil {
		return b.add(l, nil)
	}
	var tiles [][]tile
	var rowLines []int
	for _, layer := range g.layers {
		for y, row := range layer {
			if y == len(tiles) {
				tiles, rowLines = append(tiles, nil), append(rowLines, row.line)
			}
			for x, symbol := range row.symbols() {
				t, ok := b.layout.Legend.tiles[symbol]
				if !ok {
					t, ok = g.legend.tile(symbol)
				}
				if !ok {
					l.Err = errorAt(row.line, "row %d, column %d: %.20q is not a tile (--legend names a game's own)", y+1, x+1, symbol)
					return b.add(l, nil)
				}
				if x == len(tiles[y]) {
					tiles[y] = append(tiles[y], tile{})
				}
				tiles[y][x] = tile{cmp.Or(t.floor, tiles[y][x].floor), cmp.Or(t.piece, tiles[y][x].piece)}
				if tiles[y][x].floor == "wall" && tiles[y][x].piece != "" {
					l.Err = errorAt(row.line, "row %d, column %d: the %s is in a wall", y+1, x+1, tiles[y][x].piece)
					return b.add(l, nil)
				}
			}
		}
	}
	width := 0
	for _, row := range tiles {
		xsb := make([]level.Tile, len(row))
		for x, t := range row {
			xsb[x] = t.xsb()
		}
		l.Rows, width = append(l.Rows, string(xsb)), max(width, len(row))
	}
	if _, err := level.Parse(l.Rows); err != nil && (g.edgeIsWall || b.layout.EdgeIsWall) {
		wall := strings.Repeat("#", width+2)
		framed := []string{wall}
		for _, row := range l.Rows {
			framed = append(framed, "#"+row+strings.Repeat(" ", width-len(row))+"#")
		}
		l.Rows, rowLines = append(framed, wall), append([]int{l.Line}, rowLines...)
	}
	return b.add(l, rowLines)
}

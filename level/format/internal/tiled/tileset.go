package tiled

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/spell"
	"cratemill/level/internal/badge"
)

const (
	tileSide       = 32
	tilesetColumns = 8
	// maxTileID keeps the tileset's picture small.
	maxTileID = 4096
)

type tileset struct {
	legend grid.Legend
	// tiles has the tile of each id, from 1.
	tiles      []tile.Square
	isStandard bool
}

// newTileset takes its ids from a legend that is all numbers.
func newTileset(legend grid.Legend) tileset {
	set := tileset{legend: legend}
	for _, symbol := range legend.Symbols() {
		id, err := strconv.Atoi(symbol)
		if err != nil || id < 0 || id > maxTileID || strconv.Itoa(id) != symbol {
			return standardTileset()
		}
		if id > 0 {
			set.tiles = append(set.tiles, make([]tile.Square, max(id-len(set.tiles), 0))...)
			set.tiles[id-1], _ = legend.Own(symbol)
		}
	}
	if len(set.tiles) == 0 {
		return standardTileset()
	}
	return set
}

// standardTileset begins with the classic tiles, under the numbers that games most often give them.
func standardTileset() tileset {
	set := tileset{isStandard: true}
	for _, t := range "#.$@*+" {
		set.tiles = append(set.tiles, tile.Tile(t).Square())
	}
	for _, t := range badge.Tiles() {
		if !slices.Contains(set.tiles, t) {
			set.tiles = append(set.tiles, t)
		}
	}
	for i, t := range set.tiles {
		set.legend.Set(strconv.Itoa(i+1), t)
	}
	return set
}

func (set tileset) source(pictureName string) string {
	out := new(strings.Builder)
	rows := (len(set.tiles) + tilesetColumns - 1) / tilesetColumns
	fmt.Fprintf(out, `%s<tileset version="1.8" name="tiles" tilewidth="%d" tileheight="%[2]d" `, xml.Header, tileSide)
	fmt.Fprintf(out, `tilecount="%d" columns="%d">`+"\n", rows*tilesetColumns, tilesetColumns)
	fmt.Fprintf(out, ` <image source="%s" width="%d" height="%d"/>`+"\n",
		pictureName, tilesetColumns*tileSide, rows*tileSide)
	for i, tile := range set.tiles {
		if set.legend.Has(strconv.Itoa(i + 1)) {
			fmt.Fprintf(out, ` <tile id="%d" type="%s"/>`+"\n", i, notes.XML(tile.String()))
		}
	}
	return out.String() + "</tileset>\n"
}

// namedLayer is the ids of a layer, row by row.
type namedLayer struct {
	name string
	rows [][]string
}

// layers returns one layer for a game's own ids, and otherwise one of floors and one of pieces.
func (set tileset) layers(b *level.Board) ([]namedLayer, error) {
	if !set.isStandard {
		for _, square := range slices.Concat(b.Squares()...) {
			if _, named := set.legend.SymbolOf(square); !named { // XSB's symbols are no ids
				return nil, spell.NoSymbol(square)
			}
		}
		s, err := spell.Board(&b.Grid, draft.Layout{Legend: set.legend, Cells: true})
		return []namedLayer{{"level", s.Rows}}, err
	}
	floors, pieces := namedLayer{name: "floor"}, namedLayer{name: "pieces"}
	for y, squares := range badge.Squares(&b.Grid) {
		floorRow := slices.Repeat([]string{"0"}, len(squares))
		pieceRow := slices.Clone(floorRow)
		for x, s := range squares {
			if s != (tile.Square{}) || b.Inside(level.Cell{X: x, Y: y}) {
				floorRow[x], _ = set.legend.SymbolOf(s.Bare())
			}
			if s != s.Bare() {
				pieceRow[x], _ = set.legend.SymbolOf(spell.Piece(s))
			}
		}
		floors.rows, pieces.rows = append(floors.rows, floorRow), append(pieces.rows, pieceRow)
	}
	return []namedLayer{floors, pieces}, nil
}

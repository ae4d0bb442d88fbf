package format

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"cratemill/level"
	"cratemill/level/internal/art"
	"cratemill/level/internal/badge"
)

const (
	tileSide       = 32
	tilesetColumns = 8
	// maxTileID keeps the tileset's picture small.
	maxTileID = 4096
)

// TiledFiles returns a pack as the files of one folder, by name: a map for each level, and a tileset with its picture.
//
// If the layout's legend is in numbers, those are the ids of the tiles, in one layer. Otherwise the maps have a layer
// of floors and one of pieces, the tileset is always the same, and colours and doors get standard names.
func (layout Layout) TiledFiles(pack *Pack) (files map[string][]byte, warnings []string, err error) {
	maps := *pack
	maps.Format = Tiled
	if warnings, err = checkWritable(&maps); err != nil {
		return nil, nil, err
	}
	set := newTileset(layout.Legend)
	if set.isStandard && !layout.Legend.isXSB() {
		warnings = append(warnings, fmt.Sprintf("the legend is not used, since Tiled's symbols are numbers from 0 to %d", maxTileID))
	}
	var drawn bytes.Buffer
	if err := png.Encode(&drawn, art.Tileset(set.tiles, tilesetColumns, tileSide)); err != nil {
		return nil, nil, err
	}
	// The picture's name changes with its content, so one that is there already may be kept: it is this one, or the
	// owner's own art in its place.
	pictureName := "tiles-" + checksum([]byte(set.legendText())) + ".png"
	files = map[string][]byte{pictureName: drawn.Bytes(), "tiles.tsx": []byte(set.source(pictureName))}
	for i, l := range pack.Levels {
		inherit(&l, pack)
		source, err := set.mapSource(l, pack.Rules)
		if err != nil {
			return nil, nil, refuse(pack, i, err)
		}
		files[fmt.Sprintf("level-%0*d.tmx", max(3, len(strconv.Itoa(len(pack.Levels)))), i+1)] = []byte(source)
	}
	return files, warnings, nil
}

type tileset struct {
	legend Legend
	// tiles has the tile of each id, from 1.
	tiles      []level.Square
	isStandard bool
}

func newTileset(legend Legend) tileset {
	set := tileset{legend: legend}
	for _, symbol := range legend.order {
		id, err := strconv.Atoi(symbol)
		if err != nil || id < 0 || id > maxTileID || strconv.Itoa(id) != symbol {
			return standardTileset()
		}
		if set.tiles = append(set.tiles, make([]level.Square, max(id-len(set.tiles), 0))...); id > 0 {
			set.tiles[id-1] = legend.squares[symbol]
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
	for _, tile := range "#.$@*+" {
		set.tiles = append(set.tiles, level.Tile(tile).Square())
	}
	for _, tile := range badge.Tiles() {
		if !slices.Contains(set.tiles, tile) {
			set.tiles = append(set.tiles, tile)
		}
	}
	for i, tile := range set.tiles {
		set.legend.set(strconv.Itoa(i+1), tile)
	}
	return set
}

func (set tileset) legendText() string {
	text, _ := set.legend.MarshalText() // which can't fail
	return string(text)
}

func (set tileset) source(pictureName string) string {
	var out strings.Builder
	rows := (len(set.tiles) + tilesetColumns - 1) / tilesetColumns
	fmt.Fprintf(&out, `%s<tileset version="1.8" name="tiles" tilewidth="%d" tileheight="%[2]d" tilecount="%d" columns="%d">`+"\n",
		xml.Header, tileSide, rows*tilesetColumns, tilesetColumns)
	fmt.Fprintf(&out, ` <image source="%s" width="%d" height="%d"/>`+"\n", pictureName, tilesetColumns*tileSide, rows*tileSide)
	for i, tile := range set.tiles {
		if _, named := set.legend.squares[strconv.Itoa(i+1)]; named {
			fmt.Fprintf(&out, ` <tile id="%d" type="%s"/>`+"\n", i, xmlText(tile.String()))
		}
	}
	return sealed(out.String()+"</tileset>\n", "<!-- ", " -->")
}

// namedLayer is the ids of a layer, row by row.
type namedLayer struct {
	name string
	rows [][]string
}

func (set tileset) layers(b *level.Board) ([]namedLayer, error) {
	if !set.isStandard {
		s, err := Layout{Legend: set.legend, Cells: true}.spell(&b.Grid)
		for _, square := range slices.Concat(b.Squares()...) {
			if _, named := set.legend.symbolOf(square); !named { // XSB's symbols are no ids
				return nil, noSymbolFor(square)
			}
		}
		return []namedLayer{{"level", s.rows}}, err
	}
	floors, pieces := namedLayer{name: "floor"}, namedLayer{name: "pieces"}
	for y, squares := range badge.Squares(&b.Grid) {
		floorRow, pieceRow := slices.Repeat([]string{"0"}, len(squares)), slices.Repeat([]string{"0"}, len(squares))
		for x, s := range squares {
			if s != (level.Square{}) || b.Inside(level.Cell{X: x, Y: y}) {
				floorRow[x], _ = set.legend.symbolOf(s.Bare())
			}
			if s != s.Bare() {
				pieceRow[x], _ = set.legend.symbolOf(pieceOf(s))
			}
		}
		floors.rows, pieces.rows = append(floors.rows, floorRow), append(pieces.rows, pieceRow)
	}
	return []namedLayer{floors, pieces}, nil
}

func (set tileset) mapSource(l Level, rules level.Rules) (string, error) {
	layers, err := set.layers(l.Board())
	if err != nil {
		return "", err
	}
	var out strings.Builder
	size := fmt.Sprintf(`width="%d" height="%d"`, l.Board().Width(), l.Board().Height())
	fmt.Fprintf(&out, `%s<map version="1.8" orientation="orthogonal" renderorder="right-down" %s tilewidth="%d" tileheight="%[3]d" `+
		`infinite="0" nextlayerid="%d" nextobjectid="1">`+"\n", xml.Header, size, tileSide, len(layers)+1)
	out.WriteString(" <properties>\n" + set.properties(l, rules) + " </properties>\n" + ` <tileset firstgid="1" source="tiles.tsx"/>` + "\n")
	for i, layer := range layers {
		rows := make([]string, len(layer.rows))
		for y, ids := range layer.rows {
			rows[y] = strings.Join(ids, ",")
		}
		fmt.Fprintf(&out, " <layer id=\"%d\" name=%q %s>\n  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n", i+1, layer.name, size, strings.Join(rows, ",\n"))
	}
	return sealed(out.String()+"</map>\n", "<!-- ", " -->"), nil
}

// properties are a level's notes. The legend is among them, so that a map can be read without its tileset's file.
func (set tileset) properties(l Level, rules level.Rules) string {
	notes := levelNotes(l, level.Rules{}, set.legendText())
	if !rules.Equal(level.Rules{}) {
		notes.add("Rules", rules.String())
	}
	var names []string
	values := map[string][]string{}
	for _, note := range notes {
		name, value, _ := strings.Cut(note, ": ")
		if name = strings.ToLower(name); values[name] == nil {
			names = append(names, name)
		}
		values[name] = append(values[name], xmlText(value))
	}
	var out strings.Builder
	for _, name := range names {
		kind := cmp.Or(map[string]string{"par": "int", "world": "int"}[name], "string")
		fmt.Fprintf(&out, `  <property name="%s" type="%s" value="%s"/>`+"\n", name, kind, strings.Join(values[name], "&#10;"))
	}
	return out.String()
}

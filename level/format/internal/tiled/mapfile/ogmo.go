package mapfile

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/level/format/internal/notes"
)

// ogmoLayer has tiles, a grid or entities. The first two are stored flat or by rows.
type ogmoLayer struct {
	Name                          string
	GridCellWidth, GridCellHeight int
	GridCellsX                    int
	Data, Grid                    []jsontext.Value
	Data2D, Grid2D                [][]jsontext.Value
	DataCoords                    []jsontext.Value
	DataCoords2D                  [][]jsontext.Value
	Entities                      []object
}

// DecodeOgmo decodes a level of the Ogmo editor. A tile has no global id there, and is named as in "walls:3".
func DecodeOgmo(text []byte) (*Map, error) {
	if isTooLarge(text) {
		return nil, errTooLarge
	}
	var stored struct {
		Width, Height int
		Values        properties
		Layers        []ogmoLayer
	}
	if err := unmarshal(text, &stored); err != nil {
		return nil, fmt.Errorf("not a valid Ogmo level: %w", err)
	}
	// Entities often snap to a finer grid than the tiles.
	width, height := 1, 1
	for _, l := range stored.Layers {
		width, height = max(width, l.GridCellWidth), max(height, l.GridCellHeight)
	}
	f := flattener{stored: &storedMap{TileWidth: width, TileHeight: height}, templates: map[string]*template{}}
	f.Area = image.Rect(0, 0, max(stored.Width, 0)/width, max(stored.Height, 0)/height)
	f.Properties = notes.Notes(stored.Values)
	for _, l := range slices.Backward(stored.Layers) {
		things, err := f.ogmoThings(l)
		if err != nil {
			return nil, fmt.Errorf("the layer %.40q: %w", l.Name, err)
		}
		f.Layers = append(f.Layers, Layer{Name: l.Name, Line: 1, Things: things})
	}
	return &f.Map, nil
}

func (f *flattener) ogmoThings(l ogmoLayer) ([]Thing, error) {
	things, err := f.objects(l.Entities, offset{})
	if err != nil {
		return nil, err
	}
	rows := slices.Concat(l.Data2D, l.Grid2D, l.DataCoords2D)
	cells := slices.Concat(append(rows, l.Data, l.Grid, l.DataCoords)...)
	width, height := f.stored.TileWidth, f.stored.TileHeight
	if len(cells) > 0 && (l.GridCellsX < 1 || l.GridCellWidth != width || l.GridCellHeight != height) {
		return nil, fmt.Errorf("its cells are not the level's, which are %d by %d", width, height)
	}
	isPunctuation := func(char rune) bool { return char <= ' ' || strings.ContainsRune(`"[],`, char) }
	for i, cell := range cells {
		symbol := strings.Join(strings.FieldsFunc(string(cell), isPunctuation), "+")
		if symbol != "-1" && string(cell) != `"0"` {
			things = append(things, Thing{At: image.Pt(i%l.GridCellsX, i/l.GridCellsX), Name: l.Name + ":" + symbol})
		}
	}
	return things, f.spend(len(cells), 1)
}

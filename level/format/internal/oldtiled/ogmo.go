package tiled

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
)

// ogmoLayer has tiles, a grid or entities. The first two are stored flat or by rows.
type ogmoLayer struct {
	Name                          string
	GridCellWidth, GridCellHeight int
	GridCellsX                    int
	Data, Grid                    []json.RawMessage
	Data2D, Grid2D                [][]json.RawMessage
	DataCoords                    []json.RawMessage
	DataCoords2D                  [][]json.RawMessage
	Entities                      []object
}

// DecodeOgmo decodes a level of the Ogmo editor. A tile has no global id there, and is named as in "walls:3".
func DecodeOgmo(text []byte) (*Map, error) {
	if len(text) > MaxSize || bytes.Count(text, []byte(",")) > maxParts {
		return nil, ErrTooLarge
	}
	var stored struct {
		Width, Height int
		Values        properties
		Layers        []ogmoLayer
	}
	if err := json.Unmarshal(text, &stored); err != nil {
		return nil, fmt.Errorf("not a valid Ogmo level: %w", err)
	}
	// Entities often snap to a finer grid than the tiles.
	f := flattener{stored: &storedMap{TileWidth: 1, TileHeight: 1}, Map: Map{Properties: stored.Values}}
	for _, l := range stored.Layers {
		f.stored.TileWidth, f.stored.TileHeight = max(f.stored.TileWidth, l.GridCellWidth), max(f.stored.TileHeight, l.GridCellHeight)
	}
	f.Area = image.Rect(0, 0, max(stored.Width, 0)/f.stored.TileWidth, max(stored.Height, 0)/f.stored.TileHeight)
	for _, l := range slices.Backward(stored.Layers) {
		things, err := f.ogmoThings(l)
		if err != nil {
			return nil, fmt.Errorf("the layer %.40q: %w", l.Name, err)
		}
		f.Layers = append(f.Layers, Layer{Name: l.Name, Line: 1, Things: things})
	}
	return &f.Map, nil
}

func (f *flattener) ogmoThings(l ogmoLayer) (things []Thing, err error) {
	if things, err = f.objects(l.Entities, offset{}); err != nil {
		return nil, err
	}
	cells := slices.Concat(slices.Concat(l.Data2D, l.Grid2D, l.DataCoords2D, [][]json.RawMessage{l.Data, l.Grid, l.DataCoords})...)
	if len(cells) > 0 && (l.GridCellsX < 1 || l.GridCellWidth != f.stored.TileWidth || l.GridCellHeight != f.stored.TileHeight) {
		return nil, fmt.Errorf("its cells are not the level's, which are %d by %d", f.stored.TileWidth, f.stored.TileHeight)
	}
	for i, cell := range cells {
		symbol := strings.Join(strings.FieldsFunc(string(cell), func(char rune) bool { return char <= ' ' || strings.ContainsRune(`"[],`, char) }), "+")
		if symbol != "-1" && string(cell) != `"0"` {
			things = append(things, Thing{At: image.Pt(i%l.GridCellsX, i/l.GridCellsX), Name: l.Name + ":" + symbol})
		}
	}
	return things, f.spend(len(cells), 1)
}

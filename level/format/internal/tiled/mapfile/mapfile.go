// Package mapfile decodes the maps of the Tiled editor, TMX and TMJ, and Ogmo's, into layers of placed tiles. It knows
// nothing of Sokoban.
package mapfile

import (
	"errors"
	"fmt"
	"image"
	"io"

	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
)

const (
	// MaxSize is the most bytes that a map's file may have.
	MaxSize = 8 << 20
	// maxCells is the most cells that the layers of one map may have between them.
	maxCells = 1 << 18
	// maxParts is the most elements of XML, or members of JSON. Each takes far more memory than it does in the file.
	maxParts = 2 * maxCells
	// maxOffset is how far from the origin a cell may lie.
	maxOffset = 1 << 24
)

var errTooLarge = draft.BeyondLimit("a map may have %d MiB, %d cells in all its layers, and %d elements",
	MaxSize>>20, maxCells, maxParts)

// Opener opens a file that a map names, by its path from the map's folder. It may be nil.
type Opener func(path string) (io.ReadCloser, error)

// Map is a map on a square grid.
type Map struct {
	// Area is empty if the map is infinite.
	Area image.Rectangle
	// Layers are lowest first, taken out of their groups. Hidden ones count too, since games hide their collisions.
	Layers []Layer
	// Properties are the map's own. Inner are those of its layers and objects, under keys such as "room.par".
	Properties, Inner notes.Notes
	// Missing are the templates and tilesets that decide where some object lies, and that could not be read.
	Missing []string
	// LinkedSize counts the bytes of the other files that were read.
	LinkedSize int
}

// Layer is a layer of tiles or of objects.
type Layer struct {
	Name, Class string
	Line        int // from 1
	// Things leave out the empty cells.
	Things []Thing
}

// Thing is a tile or an object in one cell.
type Thing struct {
	At image.Point
	// ID is the tile's global id. It is 0 for an object that is only a shape, or whose tileset the map doesn't list.
	ID uint32
	// Class is an object's own class, and TileClass that of its tile.
	Class, TileClass string
	// Name is an object's name, or else its template's, if it has no class.
	Name string
	// IsOutline is set for a polygon or a line, whose cells are not known. At is where it begins.
	IsOutline bool
	flips     uint32
	// quarters is how often an object is turned clockwise, after its flips.
	quarters int
}

// The top bits of a global id say how its tile is flipped. The fourth is for hexagons, and is only cleared.
const (
	flipsAcross   = 1 << 31
	flipsDown     = 1 << 30
	flipsDiagonal = 1 << 29
	idBits        = 1<<28 - 1
)

// Turn returns where a direction in the tile's picture points on the map.
func (t Thing) Turn(way image.Point) image.Point {
	if t.flips&flipsDiagonal != 0 {
		way.X, way.Y = way.Y, way.X
	}
	if t.flips&flipsAcross != 0 {
		way.X = -way.X
	}
	if t.flips&flipsDown != 0 {
		way.Y = -way.Y
	}
	for range t.quarters {
		way.X, way.Y = -way.Y, way.X
	}
	return way
}

// flattener turns a map as it is stored into a [Map].
type flattener struct {
	Map
	stored *storedMap
	open   Opener
	// tilesets and templates are those in files of their own, by path.
	tilesets  map[string]*tileset
	templates map[string]*template
	cells     int
}

func flatten(stored *storedMap, open Opener) (*Map, error) {
	if o := stored.Orientation; o != "" && o != "orthogonal" && o != "isometric" {
		return nil, fmt.Errorf("the map is %.20s, and Sokoban needs a square grid", o)
	}
	f := flattener{stored: stored, open: open, tilesets: map[string]*tileset{}, templates: map[string]*template{}}
	f.Properties = notes.Notes(stored.Properties)
	if !stored.Infinite {
		if err := f.spend(stored.Width, stored.Height); err != nil {
			return nil, err
		}
		f.Area, f.cells = image.Rect(0, 0, stored.Width, stored.Height), 0
	}
	f.resolve(stored.Tilesets, ".")
	err := f.addLayers(stored.Layers, offset{})
	return &f.Map, err
}

func (f *flattener) spend(width, height int) error {
	if width < 0 || height < 0 {
		return fmt.Errorf("a size can't be %d by %d", width, height)
	}
	if max(width, height) > maxCells || int64(width)*int64(height) > int64(maxCells-f.cells) {
		return errTooLarge
	}
	f.cells += width * height
	return nil
}

func (f *flattener) addLayers(layers []storedLayer, groupShift offset) error {
	for _, stored := range layers {
		layer := Layer{Name: stored.Name, Class: stored.Class, Line: max(stored.line, 1)}
		shift := offset{groupShift.x + stored.OffsetX, groupShift.y + stored.OffsetY}
		f.Inner = append(f.Inner, stored.Properties.under(stored.Name)...)
		var err error
		switch stored.Type {
		case "group":
			if err := f.addLayers(stored.Layers, shift); err != nil {
				return err
			}
			continue
		case "objectgroup":
			layer.Things, err = f.objects(stored.Objects, shift)
		case "tilelayer":
			layer.Things, err = f.tiles(stored, shift)
		default:
			continue
		}
		if errors.Is(err, draft.ErrLimit) {
			return err
		}
		if err != nil {
			return record.ErrorAt(layer.Line, "the layer %.40q: %v", layer.Name, err)
		}
		f.Layers = append(f.Layers, layer)
	}
	return nil
}

func (f *flattener) tiles(layer storedLayer, shift offset) (things []Thing, err error) {
	chunks := layer.Chunks
	if len(chunks) == 0 && !f.stored.Infinite {
		whole := chunk{Width: layer.Width, Height: layer.Height, Data: layer.Data}
		if whole.Width == 0 && whole.Height == 0 {
			whole.Width, whole.Height = f.stored.Width, f.stored.Height
		}
		chunks = []chunk{whole}
	}
	for _, c := range chunks {
		if err := f.spend(c.Width, c.Height); err != nil {
			return nil, err
		}
		gids, err := c.Data.decode(layer.Encoding, layer.Compression, c.Width*c.Height)
		if err != nil {
			return nil, err
		}
		x, y := f.inCells(shift)
		corner, err := cellAt(float64(c.X)+x+0.5, float64(c.Y)+y+0.5)
		if err != nil {
			return nil, err
		}
		for i, gid := range gids {
			if gid&idBits != 0 {
				thing, _ := f.stored.Tilesets.thing(gid)
				thing.At = corner.Add(image.Pt(i%c.Width, i/c.Width))
				things = append(things, thing)
			}
		}
	}
	return things, nil
}

package tiled

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"cratemill/internal/grid"
	"cratemill/internal/lurd"
	"cratemill/internal/record"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tiled/mapfile"
)

// reader turns the things on a map into a grid of symbols.
type reader struct {
	*mapfile.Map
	// given is the layout's legend, and own is what the map says of itself.
	given, own grid.Legend
}

// area is the whole map if a level can be that large, and else the part that has something on it.
func (r *reader) area() (drawn image.Rectangle) {
	for _, l := range r.Layers {
		for _, thing := range l.Things {
			drawn = drawn.Union(image.Rectangle{Min: thing.At, Max: thing.At.Add(image.Pt(1, 1))})
		}
	}
	if whole := drawn.Union(r.Area); max(whole.Dx(), whole.Dy()) <= level.MaxSide {
		return whole
	}
	return drawn
}

// grid stacks what lies in each cell. Where the lowest layer has no tile, its symbol is 0, as in the file.
func (r *reader) grid() (grid.Grid, error) {
	g, area := grid.Grid{Names: map[string]string{}}, r.area()
	if max(area.Dx(), area.Dy()) > level.MaxSide {
		return g, record.ErrorAt(1, "the map is %d by %d, and the limit is %d each way",
			area.Dx(), area.Dy(), level.MaxSide)
	}
	addLayer := func(line int, empty string) {
		rows := make(grid.Layer, area.Dy())
		for y := range rows {
			rows[y] = grid.Row{Line: line, Cells: slices.Repeat([]string{empty}, area.Dx())}
		}
		g.Layers = append(g.Layers, rows)
	}
	addLayer(r.Layers[0].Line, "0")
	if !r.own.Has("0") {
		r.own.Set("0", tile.Square{})
	}
	heights := map[image.Point]int{}
	for i, l := range r.Layers {
		for _, thing := range l.Things {
			at := thing.At.Sub(area.Min)
			height := max(heights[at], min(i, 1))
			symbol, square, known := r.symbol(thing, l)
			switch {
			case height == draft.MaxNesting:
				return g, record.ErrorAt(l.Line, "row %d, column %d: more than %d things lie in the cell",
					at.Y+1, at.X+1, draft.MaxNesting)
			case thing.IsOutline && square != (tile.Square{}):
				return g, record.ErrorAt(l.Line, "row %d, column %d: this %v is a polygon or a line, and only tiles, "+
					"points and rectangles are read", at.Y+1, at.X+1, square)
			case height == len(g.Layers):
				addLayer(l.Line, "")
			}
			if !known && len(r.Layers) > 1 {
				g.Names[symbol] = l.Name
			}
			heights[at] = height + 1
			g.Layers[height][at.Y].Cells[at.X] = symbol
		}
	}
	g.Legend = r.own
	return g, nil
}

// classPrefix keeps a class that is the name of a tile apart from the symbols of a legend.
const classPrefix = "class "

// symbol returns the first of a thing's names that a legend knows, or else the first that is a tile's, such as "crate".
func (r *reader) symbol(thing mapfile.Thing, l mapfile.Layer) (symbol string, square tile.Square, known bool) {
	id := ""
	if thing.ID != 0 {
		id = strconv.Itoa(int(thing.ID))
	}
	for _, legend := range [...]grid.Legend{r.given, r.own} {
		for _, name := range [...]string{id, thing.Class, thing.TileClass, thing.Name, l.Class, l.Name} {
			if square, ok := legend.Own(name); ok {
				return r.turned(name, square, thing), square, true
			}
		}
	}
	class := cmp.Or(thing.Class, thing.TileClass)
	for i, name := range [...]string{thing.Class, thing.TileClass, thing.Name, l.Class} {
		if name == "" {
			continue
		}
		square, err := grid.SquareNamed(name)
		// A tile of the class "lava" is no floor, whatever its layer is called.
		hidesClass := i >= 2 && class != "" && square == (tile.Square{})
		if err == nil && !hidesClass {
			r.own.Set(classPrefix+name, square)
			return r.turned(classPrefix+name, square, thing), square, true
		}
	}
	return cmp.Or(class, id, thing.Name, l.Class, l.Name, "object"), tile.Square{}, false
}

// turned returns a symbol of its own for an arrow or a gate that is flipped to point another way.
func (r *reader) turned(symbol string, square tile.Square, thing mapfile.Thing) string {
	if square.Ground != tile.GroundArrow && square.Ground != tile.GroundGate {
		return symbol
	}
	way := thing.Turn(image.Point(level.Cell{}.Next(square.Dir)))
	for _, d := range lurd.Directions() {
		if d != square.Dir && image.Point(level.Cell{}.Next(d)) == way {
			square.Dir = d
			r.own.Set("turned "+square.String(), square)
			return "turned " + square.String()
		}
	}
	return symbol
}

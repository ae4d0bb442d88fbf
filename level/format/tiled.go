package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cratemill/level"
	"cratemill/level/format/internal/oldtiled"
	"cratemill/level/format/internal/roles"
)

var (
	tmxStart  = pattern(`(?s)^\s*(<\?xml.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*<map[\s>]`)
	tmjLayer  = pattern(`"type"\s*:\s*"(tilelayer|objectgroup)"`)
	ogmoLayer = pattern(`"gridCellsX"\s*:`)
)

func isOgmo(text []byte) bool { return ogmoLayer().Match(text) }

// isTiled tells a map of Tiled or Ogmo from a game's own JSON by what its layers have.
func isTiled(text []byte) bool {
	if tmxStart().Match(sniffed(text)) {
		return true
	}
	if !isJSON(text) || !bytes.Contains(text, []byte(`"layers"`)) || !tmjLayer().Match(text) && !isOgmo(text) {
		return false
	}
	if len(text) > tiled.MaxSize {
		return true // so that the error names the limit
	}
	d := newDocument(text)
	top, err := d.valueAt(0)
	_, hasLayers := d.children(top).get("layers")
	return err == nil && hasLayers
}

// readTiled reads the one level of a map. Its properties are the level's notes.
func readTiled(b *builder, text []byte) error {
	m, err := decodeTiled(text)
	if err != nil {
		return explainTiled(err)
	}
	return addMap(b, m, 1)
}

func addMap(b *builder, m *tiled.Map, line int) error {
	b.Format = Tiled
	for i := range m.Layers {
		m.Layers[i].Line = max(m.Layers[i].Line, line)
	}
	if b.layout.Open != nil {
		if err := b.spend(m.AddTilesets(b.layout.Open)); err != nil {
			return err
		}
	}
	l := b.levelFromNotes(b.layout.tiledNotes(m.Properties), line)
	r := tiledReader{Map: m, given: b.layout.Legend}
	if err := r.own.UnmarshalText([]byte(m.Properties["legend"])); err != nil {
		return fmt.Errorf("the map's property legend: %w", err)
	}
	if b.layout.BoardKey != "" {
		if err := r.pickLayers(strings.Split(b.layout.BoardKey, ",")); err != nil {
			return err
		}
	}
	if len(m.Layers) == 0 {
		return errors.New("found no level: the map has no layer of tiles or of objects")
	}
	g, fault := r.grid()
	if fault != nil {
		l.Err = fault
	}
	if r.byLayerName = true; b.sketches != nil && fault == nil && len(r.Layers) > 1 && slices.ContainsFunc(r.Layers, namesItsTile) {
		named, _ := r.grid() // which has no other faults than g
		b.sketches.byLayerName = append(b.sketches.byLayerName, named)
	}
	return b.addGrid(l, g)
}

func decodeTiled(text []byte) (m *tiled.Map, err error) {
	switch {
	case isJSON(text) && isOgmo(text):
		m, err = tiled.DecodeOgmo(newDocument(asUTF8(text)).text)
	case isJSON(text):
		m, err = tiled.DecodeJSON(newDocument(asUTF8(text)).text)
	default:
		m, err = tiled.DecodeXML(unixLines(xmlAsUTF8(text)))
	}
	return m, err
}

func explainTiled(err error) error {
	if fault, ok := errors.AsType[*tiled.Error](err); ok {
		return &Error{Line: fault.Line, Cause: fault.Cause}
	}
	if errors.Is(err, tiled.ErrTooLarge) {
		return beyondLimit("%v", err)
	}
	return err
}

// tiledNotes turns properties into lines like "par: 12", taking the title and the par from the keys that JSON would.
func (layout Layout) tiledNotes(properties map[string]string) (texts []string) {
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		key, text := name, properties[name]
		switch isKey := func(key string) bool { return strings.EqualFold(key, name) }; {
		case slices.ContainsFunc(keysOr(layout.ParKey, usualParKeys), isKey):
			key, text = "par", strings.TrimSuffix(text, ".0") // as Tiled writes a float
		case slices.ContainsFunc(keysOr(layout.TitleKey, usualTitleKeys), isKey):
			key = "title"
		case isKey("legend"), isKey("par") && properties[layout.ParKey] != "", isKey("title") && properties[layout.TitleKey] != "":
			continue
		}
		for value := range strings.Lines(text) {
			texts = append(texts, key+": "+value)
		}
	}
	return texts
}

// tiledReader turns the things on a map into a grid of symbols.
type tiledReader struct {
	*tiled.Map
	// given is the layout's legend, and own is what the map says of itself.
	given, own Legend
	// byLayerName takes all that is in a layer such as "Walls" for one symbol.
	byLayerName bool
}

func namesItsTile(l tiled.Layer) bool {
	tile := roles.NamedTile(l.Name)
	return tile != 0 && tile != level.Floor && !strings.Contains(l.Name, ",")
}

func (r *tiledReader) pickLayers(names []string) error {
	var picked []tiled.Layer
	for _, name := range names {
		before := len(picked)
		for _, l := range r.Layers {
			if l.Name == name {
				picked = append(picked, l)
			}
		}
		if len(picked) == before && !r.own.isXSB() {
			return nil // the map is one of ours, and the key is for the game's other files
		} else if len(picked) == before {
			return fmt.Errorf("--board-key names %q, and the map has no such layer", name)
		}
	}
	r.Layers = picked
	return nil
}

// area is the whole map if a level can be that large, and else the part that has something on it.
func (r *tiledReader) area() (drawn image.Rectangle) {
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
func (r *tiledReader) grid() (g grid, fault *Error) {
	area := r.area()
	if max(area.Dx(), area.Dy()) > level.MaxSide {
		return g, errorAt(1, "the map is %d by %d, and the limit is %d each way", area.Dx(), area.Dy(), level.MaxSide)
	}
	newLayer := func(line int, empty string) {
		rows := make(layer, area.Dy())
		for y := range rows {
			rows[y] = symbolRow{line: line, cells: slices.Repeat([]string{empty}, area.Dx())}
		}
		g.layers = append(g.layers, rows)
	}
	newLayer(r.Layers[0].Line, "0")
	if _, named := r.own.squares["0"]; !named {
		r.own.set("0", level.Square{})
	}
	heights := map[image.Point]int{}
	for i, l := range r.Layers {
		for _, thing := range l.Things {
			at := thing.At.Sub(area.Min)
			height := max(heights[at], min(i, 1))
			if height == maxNesting {
				return g, errorAt(l.Line, "row %d, column %d: more than %d things lie in the cell", at.Y+1, at.X+1, maxNesting)
			}
			if heights[at] = height + 1; height == len(g.layers) {
				newLayer(l.Line, "")
			}
			g.layers[height][at.Y].cells[at.X] = r.symbol(thing, l)
		}
	}
	g.legend = r.own
	return g, nil
}

// classPrefix keeps a class that names its own tile apart from the symbols of a legend.
const classPrefix = "class "

// symbol returns the first of a thing's names that has a meaning: its id, its class, or its layer's name. A class may
// be the name of a tile itself, such as "crate".
func (r *tiledReader) symbol(thing tiled.Thing, l tiled.Layer) string {
	id := ""
	if thing.ID != 0 {
		id = strconv.Itoa(int(thing.ID))
	}
	for _, legend := range [...]Legend{r.given, r.own} {
		for _, name := range [...]string{id, thing.Name, r.Classes[thing.ID], l.Name} {
			if square, ok := legend.squares[name]; ok {
				return r.turned(name, square, thing)
			}
		}
	}
	for _, name := range [...]string{thing.Name, r.Classes[thing.ID]} {
		if square, err := squareNamed(name); err == nil {
			r.own.set(classPrefix+name, square)
			return r.turned(classPrefix+name, square, thing)
		}
	}
	if r.byLayerName && namesItsTile(l) {
		return l.Name
	}
	return cmp.Or(r.Classes[thing.ID], id, thing.Name, l.Name, "object")
}

// turned returns a symbol of its own for an arrow or a gate that is flipped to point another way.
func (r *tiledReader) turned(symbol string, square level.Square, thing tiled.Thing) string {
	if square.Ground != level.GroundArrow && square.Ground != level.GroundGate {
		return symbol
	}
	way := thing.Turn(image.Point(level.Cell{}.Next(square.Dir)))
	for _, d := range level.Directions() {
		if d != square.Dir && image.Point(level.Cell{}.Next(d)) == way {
			square.Dir = d
			r.own.set("turned "+square.String(), square)
			return "turned " + square.String()
		}
	}
	return symbol
}

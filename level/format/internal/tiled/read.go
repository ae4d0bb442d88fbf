// Package tiled reads a level from a map of the Tiled editor or of Ogmo, and writes levels as Tiled's maps.
package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/textfile"
	"cratemill/level/format/internal/tiled/mapfile"
)

var (
	tmxStart  = lazy.Regexp(`(?s)^\s*(<\?xml.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*<map[\s>]`)
	tmjLayer  = lazy.Regexp(`"type"\s*:\s*"(tilelayer|objectgroup)"`)
	ogmoLayer = lazy.Regexp(`"gridCellsX"\s*:`)
)

func isXML(text []byte) bool {
	const headSize = 4096
	return tmxStart().Match(text[:min(len(text), headSize)])
}

// Is reports whether a text is a map. It tells one from a game's own JSON by what its layers have.
func Is(text []byte) bool {
	if isXML(text) {
		return true
	}
	isObject := bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
	if !isObject || !bytes.Contains(text, []byte(`"layers"`)) || !tmjLayer().Match(text) && !ogmoLayer().Match(text) {
		return false
	}
	whole := jsontext.Value(textfile.Unpadded(text))
	if len(text) <= mapfile.MaxSize && !whole.IsValid(jsontext.AllowInvalidUTF8(true)) {
		return false // the reader of JSON says what is wrong
	}
	for key := range jsonedit.Members(text) {
		if key == "layers" {
			return true
		}
	}
	return false
}

// Read adds the one level of a map, which begins at a line of the file. The map's properties are the level's notes.
func Read(b *draft.Builder, text []byte, line int) error {
	m, err := decode(text, b.Layout.Open)
	if err != nil {
		return err
	}
	if err := b.Spend(m.LinkedSize); err != nil {
		return err
	}
	for i := range m.Layers {
		m.Layers[i].Line = max(m.Layers[i].Line, line)
	}
	for _, path := range m.Missing {
		b.Doubt(record.Unread, line, nil, "%.80q can't be read, so it is not known where its objects lie", path)
	}
	l := describe(b, m, line)
	r := reader{Map: m, given: b.Layout.Legend}
	r.own, err = m.Properties.Legend()
	if err != nil {
		return fmt.Errorf("the map's property legend: %w", err)
	}
	if b.Layout.BoardKey != "" {
		if err := r.pickLayers(b.Layout.BoardKeys()); err != nil {
			return err
		}
	}
	if len(m.Layers) == 0 {
		return errors.New("found no level: the map has no layer of tiles or of objects")
	}
	g, err := r.grid()
	l.Err = err
	return b.AddGrid(l, g)
}

func decode(text []byte, open mapfile.Opener) (*mapfile.Map, error) {
	switch {
	case isXML(text):
		return mapfile.DecodeXML(text, open)
	case ogmoLayer().Match(text):
		return mapfile.DecodeOgmo(textfile.Unpadded(text))
	}
	return mapfile.DecodeJSON(textfile.Unpadded(text), open)
}

// describe takes of the properties of layers and objects only those that say how many moves the level takes.
func describe(b *draft.Builder, m *mapfile.Map, line int) record.Level {
	about := slices.Clone(m.Properties)
	for _, n := range m.Inner {
		name := n.Key[strings.LastIndex(n.Key, ".")+1:]
		if b.Layout.IsParKey(n.Key) || b.Layout.IsLimitKey(n.Key) {
			about = append(about, n)
		} else if draft.MayBePar(name) || b.Layout.IsParKey(name) || b.Layout.IsLimitKey(name) {
			about = append(about, notes.Note{Key: name, Value: n.Value, Line: n.Line})
		}
	}
	for i := range about {
		about[i].Line = max(about[i].Line, line)
	}
	l := about.Level(b, line)
	l.Own, l.Solution = m.Properties.Own(b.Layout), m.Properties.Solution()
	return l
}

// pickLayers goes by name or by class.
func (r *reader) pickLayers(names []string) error {
	var picked []mapfile.Layer
	for _, name := range names {
		before := len(picked)
		for _, l := range r.Layers {
			if l.Name == name || l.Class == name {
				picked = append(picked, l)
			}
		}
		switch {
		case len(picked) > before:
		case !r.own.Empty():
			return nil // the map is one of ours, and the key is for the game's other files
		default:
			fault := record.ErrorAt(1, "the map has no layer %.40q", name)
			fault.Fixes = draft.Fix("BoardKey", "")
			return fault
		}
	}
	r.Layers = picked
	return nil
}

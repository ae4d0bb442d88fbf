package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"io"
)

func (m *Map) addClasses(set tileset) {
	for _, tile := range set.Tiles {
		if class := tile.class(); class != "" {
			m.Classes[set.FirstID+tile.ID] = class
		}
	}
}

// AddTilesets adds the classes of the tilesets that are stored apart. The tiles of one that can't be read keep their
// ids, which a legend can name.
func (m *Map) AddTilesets(open func(path string) (io.ReadCloser, error)) {
	const mostOpened = 16
	for _, set := range m.tilesets[:min(len(m.tilesets), mostOpened)] {
		if set.Source = cmp.Or(set.Source, set.Filename); set.Source == "" {
			continue
		}
		if file, err := open(set.Source); err == nil {
			set.Tiles = tilesIn(file)
			_ = file.Close() // it was only read
			m.addClasses(set)
		}
	}
}

func tilesIn(file io.Reader) tileList {
	text, err := io.ReadAll(io.LimitReader(file, MaxSize))
	if text = bytes.TrimPrefix(text, []byte("\ufeff")); err != nil || bytes.Count(text, []byte("<"))+bytes.Count(text, []byte(",")) > maxParts {
		return nil
	}
	var set tileset
	if json.Unmarshal(text, &set) != nil && xml.Unmarshal(text, &set) != nil {
		return nil
	}
	return set.Tiles
}

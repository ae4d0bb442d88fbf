package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"io"
	"path/filepath"
	"strings"
)

func (m *Map) addClasses(set tileset) {
	for _, tile := range set.Tiles {
		if class := tile.class(); class != "" {
			m.Classes[set.FirstID+tile.ID] = class
		}
	}
}

// AddTilesets adds the classes of the tilesets that are stored apart, and returns how many bytes it read. The tiles of
// one that it can't read keep their ids, which a legend can name.
func (m *Map) AddTilesets(open func(path string) (io.ReadCloser, error)) (size int) {
	const mostOpened = 16
	for _, set := range m.tilesets[:min(len(m.tilesets), mostOpened)] {
		if set.Source = cmp.Or(set.Source, set.Filename); !mayOpen(set.Source) {
			continue
		}
		if file, err := open(set.Source); err == nil {
			text, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
			_ = file.Close() // it was only read
			if size += len(text); err == nil && len(text) <= MaxSize {
				set.Tiles = tilesIn(text)
				m.addClasses(set)
			}
		}
	}
	return size
}

// mayOpen keeps a map from naming any file on the machine. Above the map's folder, a file must be called a tileset.
func mayOpen(path string) bool {
	extension := filepath.Ext(path)
	return filepath.IsLocal(path) || strings.HasPrefix(path, "../") && (extension == ".tsx" || extension == ".tsj")
}

func tilesIn(text []byte) tileList {
	if text = bytes.TrimPrefix(text, []byte("\ufeff")); bytes.Count(text, []byte("<"))+bytes.Count(text, []byte(",")) > maxParts {
		return nil
	}
	var set tileset
	if json.Unmarshal(text, &set) != nil && xml.Unmarshal(text, &set) != nil {
		return nil
	}
	return set.Tiles
}

package mapfile

import (
	"bytes"
	"cmp"
	"io"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"cratemill/level/format/internal/textfile"
)

// This file reads the tilesets and the templates that a map names.

// resolve fills in each tileset of a list. The paths of those that are stored apart start from a folder.
func (f *flattener) resolve(sets tilesets, folder string) {
	slices.SortStableFunc(sets, func(a, b tileset) int { return cmp.Compare(a.FirstID, b.FirstID) })
	for i := range sets {
		set := &sets[i]
		source := cmp.Or(set.Source, set.Filename)
		if source == "" {
			set.listClasses()
			continue
		}
		source = join(folder, source)
		if f.tilesets[source] == nil {
			linked := new(tileset)
			linked.isMissing = !f.decodeLinked(source, linked)
			linked.listClasses()
			f.tilesets[source] = linked
		}
		firstID := set.FirstID
		*set = *f.tilesets[source]
		set.FirstID, set.Source = firstID, source
	}
}

func (set *tileset) listClasses() {
	set.classes = map[uint32]string{}
	for _, tile := range set.Tiles {
		set.classes[tile.ID] = cmp.Or(tile.Type, tile.Class, tile.Properties.class())
	}
}

// thing returns the tile with a global id, and its tileset, which is empty if there is none.
func (sets tilesets) thing(gid uint32) (Thing, *tileset) {
	thing, set := Thing{ID: gid & idBits, flips: gid &^ idBits}, &noTileset
	above := sort.Search(len(sets), func(i int) bool { return sets[i].FirstID > thing.ID })
	if above > 0 && thing.ID > 0 {
		set = &sets[above-1]
		thing.TileClass = set.classes[thing.ID-set.FirstID]
	}
	return thing, set
}

var noTileset tileset

// applyTemplate gives an object all that its template has and it lacks, and returns its tile. A template numbers its
// tiles for itself, so the id is turned into the map's.
func (f *flattener) applyTemplate(o *object) (Thing, *tileset) {
	if o.Template == "" {
		return f.stored.Tilesets.thing(o.GID)
	}
	source := join(".", o.Template)
	t := f.template(source)
	base := t.Object
	fileName := strings.TrimSuffix(path.Base(source), path.Ext(source))
	o.Name, o.Type = cmp.Or(o.Name, base.Name, fileName), cmp.Or(o.class(), base.class())
	o.Width, o.Height = cmp.Or(o.Width, base.Width), cmp.Or(o.Height, base.Height)
	o.Rotation, o.Text = cmp.Or(o.Rotation, base.Rotation), cmp.Or(o.Text, base.Text)
	o.Polygon, o.Polyline = cmp.Or(o.Polygon, base.Polygon), cmp.Or(o.Polyline, base.Polyline)
	if o.GID != 0 || base.GID == 0 {
		return f.stored.Tilesets.thing(o.GID)
	}
	o.GID = base.GID
	thing, set := t.tilesets.thing(base.GID)
	at := slices.IndexFunc(f.stored.Tilesets, func(ours tileset) bool { return ours.Source == set.Source })
	if at >= 0 && set.Source != "" {
		thing.ID += f.stored.Tilesets[at].FirstID - set.FirstID
	} else {
		thing.ID = 0
	}
	return thing, set
}

func (f *flattener) template(source string) *template {
	if f.templates[source] == nil {
		t := new(template)
		if !f.decodeLinked(source, t) {
			f.miss(source)
		}
		t.tilesets = tilesets{t.Tileset}
		f.resolve(t.tilesets, path.Dir(source))
		f.templates[source] = t
	}
	return f.templates[source]
}

func (f *flattener) miss(source string) {
	if len(f.Missing) < mostLinked && !slices.Contains(f.Missing, source) {
		f.Missing = append(f.Missing, source)
	}
}

// join leaves an absolute path as it is, to be refused.
func join(folder, source string) string {
	source = strings.ReplaceAll(source, `\`, "/")
	if path.IsAbs(source) {
		return source
	}
	return path.Join(folder, source)
}

// mostLinked is the most files that are read for one map.
const mostLinked = 256

// decodeLinked reports whether it could read a file, in XML or in JSON.
func (f *flattener) decodeLinked(source string, into any) bool {
	if f.open == nil || !mayOpen(source) || len(f.tilesets)+len(f.templates) >= mostLinked || f.LinkedSize > 2*MaxSize {
		return false
	}
	opened, err := f.open(source)
	if err != nil {
		return false
	}
	defer opened.Close()
	text, err := readText(opened)
	f.LinkedSize += len(text)
	if err != nil || isTooLarge(text) {
		return false
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return unmarshal(textfile.Unpadded(text), into) == nil
	}
	return textfile.XMLDecoder(text).Decode(into) == nil
}

func readText(r io.Reader) ([]byte, error) {
	file, err := textfile.Open(r)
	if err != nil {
		return nil, err
	}
	return file.Text("", MaxSize)
}

// mayOpen keeps a map from naming any file on the machine. Above the map's folder, a file must be called a tileset or
// a template.
func mayOpen(source string) bool {
	isLinkable := slices.Contains([]string{".tsx", ".tsj", ".tx", ".tj"}, path.Ext(source))
	return filepath.IsLocal(source) || strings.HasPrefix(source, "../") && isLinkable
}

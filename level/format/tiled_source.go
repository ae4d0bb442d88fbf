package format

import (
	"bytes"
	"encoding/json"
	"slices"

	"cratemill/internal/record"
	"cratemill/level/format/internal/literal"
	"cratemill/level/format/internal/oldtiled"
)

// readMapsInSource reads the maps that Tiled exports as Lua or JavaScript, which have the keys of its JSON. It reports
// whether there are any.
func readMapsInSource(b *builder, text []byte, file *literal.File) (found bool, err error) {
	if !bytes.Contains(text, []byte("tilelayer")) {
		return false, nil
	}
	d := newDocument(text)
	d.text = text
	for _, v := range mapsIn(b, d, &file.Top) {
		b.Format = Tiled
		stored, _ := json.Marshal(asJSON(v)) // it has only what JSON can
		m, err := tiled.DecodeJSON(stored)
		if err == nil {
			err = addMap(b, m, d.lineAt(int(v.Start)))
		}
		if found = true; err != nil {
			return true, explainTiled(err)
		}
		v.Children = nil
	}
	if rest := (builder{layout: b.layout, room: b.room, mostLines: b.mostLines}); found {
		if r, _ := readLiterals(&rest, text, *file); r != nil && len(rest.Levels) > 0 {
			b.doubt(record.Unread, rest.Levels[0].Line, "this looks like a board, and is not read, since the file has Tiled's maps")
		}
		r := newJSONReader(b, text)
		r.doubtOtherPars(r.valueOf(&file.Top))
	}
	return found, nil
}

// mapsIn doubts whatever else stands in a list of maps.
func mapsIn(b *builder, d *document, v *literal.Value) (found []*literal.Value) {
	has := func(key string) bool {
		return slices.ContainsFunc(v.Children, func(field literal.Value) bool { return field.Key == key })
	}
	if v.Kind == literal.Object && has("layers") && has("tilewidth") {
		return []*literal.Value{v}
	}
	var other *literal.Value
	for i := range v.Children {
		below := mapsIn(b, d, &v.Children[i])
		if found = append(found, below...); below == nil && other == nil && v.Children[i].Kind != literal.String {
			other = &v.Children[i]
		}
	}
	if v.Kind == literal.List && v.Bracket != '(' && found != nil && other != nil {
		b.doubt(record.Unread, d.lineAt(int(other.Start)), "this stands among Tiled's maps, and is not read as one")
	}
	return found
}

// asJSON leaves code and unknown names as text, which is refused wherever the map needs a number.
func asJSON(v *literal.Value) any {
	switch {
	case v.Kind == literal.Object:
		fields := map[string]any{}
		for i := range v.Children {
			fields[v.Children[i].Key] = asJSON(&v.Children[i])
		}
		return fields
	case v.Kind == literal.List:
		elements := make([]any, len(v.Children))
		for i := range elements {
			elements[i] = asJSON(&v.Children[i])
		}
		return elements
	case v.Kind != literal.String && json.Valid([]byte(v.Text)):
		return json.RawMessage(v.Text)
	}
	return v.Text
}

package format

import (
	"cmp"
	"strings"

	"cratemill/level"
)

// cellsIn reads one cell or a list of them. Given a width, a cell may be its index in a flat board.
func (r *jsonReader) cellsIn(v value, width int) (cells []level.Cell, ok bool) {
	byIndex := width > 0
	if cell, ok := r.cellIn(v); ok && (!byIndex || r.kind(v) != '[') {
		return []level.Cell{cell}, true
	}
	elements := r.children(v)
	if r.kind(v) != '[' {
		elements = members{v}
	}
	for _, element := range elements {
		cell, ok := r.cellIn(element)
		if index, isIndex := wholeNumber(r.scalar(element)); isIndex && byIndex {
			cell, ok = level.Cell{X: (index - r.origin()) % width, Y: (index - r.origin()) / width}, true
		}
		if !ok {
			return nil, false
		}
		cells = append(cells, cell)
	}
	return cells, true
}

// listsByIndex reports whether the player is one number and the crates are a list of them. Otherwise a number under a
// usual key is more likely a count.
func (r *jsonReader) listsByIndex(fields members) bool {
	var player, crates bool
	for _, v := range fields {
		if kind := r.kind(v); kind == '0' || kind == '[' && r.kind(r.first(v)) == '0' {
			square, _, _ := r.listedSquare(v.key)
			player, crates = player || square.Player && kind == '0', crates || square.Crate && kind == '['
		}
	}
	return player && crates
}

// cellIn reads {"x": 1, "y": 2}, {"row": 2, "col": 1}, [1, 2] or "1,2".
func (r *jsonReader) cellIn(v value) (level.Cell, bool) {
	parts := r.children(v)
	switch r.kind(v) {
	case '"':
		x, y, _ := strings.Cut(r.scalar(v), ",")
		return r.cellAt(strings.TrimSpace(x), strings.TrimSpace(y), r.layout.RowFirst)
	case '[':
		if len(parts) == 2 {
			return r.cellAt(r.scalar(parts[0]), r.scalar(parts[1]), r.layout.RowFirst)
		}
	case '{':
		if inner, ok := parts.get("position", "pos", "coords", "coord", "coordinates", "location", "cell", "id"); ok && (r.kind(inner) == '[' || r.kind(inner) == '{') {
			return r.cellIn(inner)
		}
		return r.cellAmong(parts, "pos", "position", "")
	}
	return level.Cell{}, false
}

// cellAmong reads a cell from two fields such as x and y, or playerRow and playerCol.
func (r *jsonReader) cellAmong(fields members, prefixes ...string) (level.Cell, bool) {
	parts := map[string]string{}
	for _, v := range fields {
		if r.kind(v) != '0' && r.kind(v) != '"' {
			continue
		}
		for _, prefix := range prefixes {
			if part, ok := strings.CutPrefix(plainKey(v.key), prefix); ok {
				parts[part] = r.scalar(v)
			}
		}
	}
	if parts["x"] != "" {
		return r.cellAt(parts["x"], parts["y"], r.layout.RowFirst)
	}
	return r.cellAt(cmp.Or(parts["col"], parts["column"], parts["c"]), cmp.Or(parts["row"], parts["r"]), false)
}

func (r *jsonReader) cellAt(first, second string, swapped bool) (level.Cell, bool) {
	x, okX := wholeNumber(first)
	y, okY := wholeNumber(second)
	if swapped {
		x, y = y, x
	}
	return level.Cell{X: x - r.origin(), Y: y - r.origin()}, okX && okY
}

func (r *jsonReader) origin() int {
	if r.layout.FromOne {
		return 1
	}
	return 0
}

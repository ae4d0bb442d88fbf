package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cratemill/level"
)

// listKeys has the keys under which games list cells by their coordinates, without what stands around them. Those of
// the special tiles would change the play, were they read.
var (
	listKeys = map[string]level.Tile{
		"wall": level.Wall, "obstacle": level.Wall,
		"goal": level.Goal, "target": level.Goal, "storage": level.Goal, "destination": level.Goal, "dock": level.Goal, "spot": level.Goal,
		"crate": level.Crate, "box": level.Crate, "boxe": level.Crate, "cargo": level.Crate, "block": level.Crate,
		"player": level.Player, "start": level.Player, "hero": level.Player, "pusher": level.Player, "man": level.Player,
		"worker": level.Player, "keeper": level.Player, "spawn": level.Player,
	}
	specialListKeys = strings.Fields("hole pit ice door plate switch switche button key portal teleport teleporter arrow gate conveyor spike water")
)

// listName returns "box" for initialBoxPositions.
func listName(key string) string {
	name := plainKey(key)
	for _, prefix := range [...]string{"this.", "self.", "initial", "init", "starting", "start"} {
		if rest := strings.TrimPrefix(name, prefix); rest != "" && !strings.HasPrefix(rest, "pos") && !strings.HasPrefix(rest, "loc") {
			name = rest
		}
	}
	for _, suffix := range [...]string{"list", "coords", "pos", "s", "position", "location", "start", "s"} {
		name = cmp.Or(strings.TrimSuffix(name, suffix), name)
	}
	return name
}

func isSpecialList(key string) bool { return slices.Contains(specialListKeys, listName(key)) }

var namesRow = regexp.MustCompile(`\br(ow)?\W*[:=]`)

var keySpacers = strings.NewReplacer("_", "", "-", "")

func plainKey(key string) string { return strings.ToLower(keySpacers.Replace(key)) }

// listedSquare returns the tile that a key lists. The usual keys are for the tiles that ListKeys doesn't name.
func (r *jsonReader) listedSquare(key string) (square level.Square, usual, ok bool) {
	if square, ok := r.layout.ListKeys.squares[key]; ok {
		return square, false, true
	}
	tile, usual := listKeys[listName(key)]
	_, named := r.layout.ListKeys.symbolOf(tile.Square())
	return tile.Square(), true, usual && !named
}

// listsAmong returns the tiles that a level gives by their coordinates, floors first. The unread values are lists of
// what seem to be special tiles.
func (r *jsonReader) listsAmong(fields members) (lists []cellList, unread members, fault *Error) {
	for _, v := range r.withInnerFields(fields) {
		if r.kind(v) != '[' && r.kind(v) != '{' && r.kind(v) != 'w' && r.layout.ListKeys.isXSB() {
			continue
		}
		square, usual, listed := r.listedSquare(v.key)
		if !listed && !isSpecialList(v.key) {
			things, unknown := r.listsOfThings(v)
			lists, unread = append(lists, things...), append(unread, unknown...)
			continue
		}
		switch cells, ok := r.cellsIn(r.resolved(v), usual || !listed, r.widthAmong(fields)); {
		case ok && listed:
			lists = append(lists, cellList{line: r.lineAt(v.start), square: square, cells: cells, usual: usual, named: namesRow.Match(r.raw(v))})
		case ok && len(cells) > 0:
			unread = append(unread, v)
		case listed && (!usual || r.hasSomeCell(v)):
			fault = errorAt(r.lineAt(v.start), `%q must have coordinates, such as {"x": 1, "y": 2} or [1, 2]`, v.key)
		}
	}
	if start, ok := r.cellAmong(fields, "player", "start"); ok {
		lists = append(lists, cellList{line: r.lineAt(fields[0].start), square: level.Player.Square(), cells: []level.Cell{start}, usual: true, named: len(fields.under([]string{"playerRow", "startRow"})) > 0})
	}
	rank := func(list cellList) int { return strings.IndexByte("#. *$+@", byte(list.square.Tile())) }
	slices.SortStableFunc(lists, func(a, b cellList) int { return cmp.Compare(rank(a), rank(b)) })
	return lists, unread, fault
}

func (r *jsonReader) hasSomeCell(list value) bool {
	return r.kind(list) == '[' && slices.ContainsFunc(r.children(list), func(v value) bool {
		_, ok := r.cellIn(v)
		return ok
	})
}

// withInnerFields adds the fields of an object such as "entities": {"player": …, "boxes": …}.
func (r *jsonReader) withInnerFields(fields members) members {
	all := slices.Clip(fields)
	for _, v := range fields {
		if r.kind(v) == '{' && slices.Contains([]string{"entities", "objects", "pieces", "items", "actors", "state", "initial", "start", "data"}, v.key) {
			all = append(all, r.children(v)...)
		}
	}
	return all
}

// listsOfThings reads a list such as [{"type": "box", "x": 1, "y": 2}, …].
func (r *jsonReader) listsOfThings(list value) (lists []cellList, unknown members) {
	if r.kind(list) != '[' || r.kind(r.first(list)) != '{' {
		return nil, nil
	}
	for _, thing := range r.children(list) {
		kind, _ := r.children(thing).get("type", "kind")
		cell, placed := r.cellIn(thing)
		if !placed || r.kind(kind) == 0 {
			continue
		}
		kind.key = r.symbol(kind)
		square, known := r.layout.Legend.square(kind.key)
		usual := !known
		if !known {
			square, usual, known = r.listedSquare(kind.key[strings.LastIndexByte(kind.key, '.')+1:])
		}
		at := slices.IndexFunc(lists, func(l cellList) bool { return l.square == square })
		switch {
		case !known:
			unknown = append(unknown, kind)
		case at < 0:
			lists = append(lists, cellList{line: r.lineAt(thing.start), square: square, cells: []level.Cell{cell}, usual: usual})
		default:
			lists[at].cells = append(lists[at].cells, cell)
		}
	}
	if len(lists) == 0 {
		unknown = slices.DeleteFunc(unknown, func(v value) bool { return !isSpecialList(v.key) })
	}
	return lists, unknown
}

// cellsIn reads one cell or a list of them. A cell may be its index in a flat board, though under a usual key a
// number is more likely a count.
func (r *jsonReader) cellsIn(v value, usual bool, width int) (cells []level.Cell, ok bool) {
	byIndex := !usual && width > 0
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
		if inner, ok := parts.get("position", "pos"); ok {
			return r.cellIn(inner)
		}
		return r.cellAmong(parts, "")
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

// listsPieces reports whether a level has crates and a player among its lists.
func (r *jsonReader) listsPieces(fields members) (some, both bool) {
	if len(fields) == 0 || fields[0].key == "" && r.Format != JS {
		return false, false
	}
	lists, _, _ := r.listsAmong(fields)
	crates := slices.ContainsFunc(lists, func(l cellList) bool { return l.square.Crate && len(l.cells) > 0 })
	player := slices.ContainsFunc(lists, func(l cellList) bool { return l.square.Player && len(l.cells) > 0 })
	return crates || player, crates && player && len(lists) > 2
}

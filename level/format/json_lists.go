package format

import (
	"cmp"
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
		"crate": level.Crate, "box": level.Crate, "boxe": level.Crate, "cargo": level.Crate,
		"targetboxe": level.CrateOnGoal, "boxesontarget": level.CrateOnGoal, "boxesongoal": level.CrateOnGoal, "cratesongoal": level.CrateOnGoal,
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

// isIdleList reports whether a list of cells is one that leaves the play as it is.
func isIdleList(key string) bool {
	return slices.ContainsFunc([]string{"solution", "hint", "path", "move", "floor", "ground", "deco", "size", "offset", "camera"},
		func(word string) bool { return strings.Contains(strings.ToLower(key), word) })
}

var namesRow = pattern(`\br(ow)?\W*[:=]`)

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
	var others members
	width := r.widthAmong(fields)
	byIndex := width > 0 && r.listsByIndex(fields)
	for _, v := range r.withInnerFields(fields) {
		if r.kind(v) != '[' && r.kind(v) != '{' && r.kind(v) != 'w' && r.layout.ListKeys.isXSB() && !byIndex {
			continue
		}
		square, usual, listed := r.listedSquare(v.key)
		if !listed && !isSpecialList(v.key) {
			things, unknown := r.listsOfThings(v)
			if _, isCells := r.cellIn(r.first(v)); len(things) == 0 && r.kind(v) == '[' && isCells && !isIdleList(v.key) {
				others = append(others, v)
			}
			lists, unread = append(lists, things...), append(unread, unknown...)
			continue
		}
		indexWidth := 0
		if byIndex || listed && !usual && (!square.Player || len(r.children(v)) != 2) {
			indexWidth = width
		}
		switch cells, ok := r.cellsIn(r.resolved(v), indexWidth); {
		case ok && listed:
			usual = usual && square.Tile() != level.CrateOnGoal // other crates don't stand in for these
			lists = append(lists, cellList{line: r.lineAt(v.start), square: square, cells: cells, usual: usual, named: namesRow().Match(r.raw(v))})
		case ok && len(cells) > 0:
			unread = append(unread, v)
		case listed && (!usual || r.hasSomeCell(v)):
			fault = errorAt(r.lineAt(v.start), `%q must have coordinates, such as {"x": 1, "y": 2} or [1, 2]`, v.key)
		}
	}
	if start, ok := r.cellAmong(fields, "player", "start"); ok {
		lists = append(lists, cellList{line: r.lineAt(fields[0].start), square: level.Player.Square(), cells: []level.Cell{start}, usual: true, named: len(fields.under([]string{"playerRow", "startRow"})) > 0})
	}
	if len(lists) > 0 {
		unread = append(unread, others...)
	}
	rank := func(list cellList) int { return strings.IndexByte("#. $*+@", byte(list.square.Tile())) }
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
		if r.holdsLists(v) {
			all = append(all, r.children(v)...)
		}
	}
	return all
}

func (r *jsonReader) holdsLists(v value) bool {
	return r.kind(v) == '{' && slices.Contains(partKeys, v.key)
}

// partKeys are those of the objects into which a game divides one level.
var partKeys = strings.Fields("entities objects pieces items actors elements positions state initial start data tiles layers field layout map board grid size")

// isListOfThings reports whether a list starts with an object that has its own coordinates, as no row does.
func (r *jsonReader) isListOfThings(list value) bool {
	if r.kind(list) != '[' {
		return false
	}
	first := r.first(list)
	if r.kind(first) != '{' {
		return false
	}
	_, placed := r.cellIn(first)
	return placed
}

func isPlainFloor(kind string) bool {
	return slices.Contains([]string{"tile", "ground", "empty"}, strings.ToLower(kind))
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
		if named, err := squareNamed(kind.key); !known && err == nil && named.Classic() {
			square, known = named, true
		}
		at := slices.IndexFunc(lists, func(l cellList) bool { return l.square == square })
		switch {
		case !known && isPlainFloor(kind.key):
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

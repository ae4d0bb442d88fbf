package gamefile

import (
	"cmp"
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// listKeys has the keys under which games list cells by their coordinates, as listName shortens them.
var listKeys = map[string]tile.Tile{
	"wall": tile.Wall, "obstacle": tile.Wall,
	"goal": tile.Goal, "target": tile.Goal, "storage": tile.Goal, "destination": tile.Goal, "dock": tile.Goal,
	"spot": tile.Goal, "crate": tile.Crate, "box": tile.Crate, "boxe": tile.Crate, "cargo": tile.Crate,
	"targetboxe": tile.CrateOnGoal, "boxesontarget": tile.CrateOnGoal, "boxesongoal": tile.CrateOnGoal,
	"cratesongoal": tile.CrateOnGoal, "player": tile.Player, "start": tile.Player, "hero": tile.Player,
	"pusher": tile.Player, "man": tile.Player, "worker": tile.Player, "keeper": tile.Player, "spawn": tile.Player,
}

// listName returns "box" for initialBoxPositions.
func listName(key string) string {
	name := draft.PlainKey(key)
	for _, prefix := range [...]string{"this.", "self.", "initial", "init", "starting", "start"} {
		rest := strings.TrimPrefix(name, prefix)
		if rest != "" && !strings.HasPrefix(rest, "pos") && !strings.HasPrefix(rest, "loc") {
			name = rest
		}
	}
	for _, suffix := range [...]string{"list", "coords", "pos", "s", "position", "location", "start", "s"} {
		name = cmp.Or(strings.TrimSuffix(name, suffix), name)
	}
	return name
}

// listedSquare returns the tile that a key lists, and whether the layout says so. The usual keys are for the tiles that
// it doesn't name.
func listedSquare(layout *draft.Layout, key string) (square tile.Square, named, ok bool) {
	if square, ok := layout.ListKeys.Own(key); ok {
		return square, true, true
	}
	t, usual := listKeys[listName(key)]
	_, hasOther := layout.ListKeys.SymbolOf(t.Square())
	return t.Square(), false, usual && !hasOther
}

// IsListKey reports whether a key is one under which a level lists tiles, be they read or special.
func IsListKey(layout *draft.Layout, key string) bool {
	_, _, listed := listedSquare(layout, key)
	return listed || grid.NamesSpecial(key)
}

// readLists reads the tiles that a level gives by their coordinates.
func (r *Reader) readLists(e *entry) {
	byIndex := e.width > 0 && r.listsByIndex(e.fields)
	for _, f := range e.fields {
		if e.boards.has(f.Value) {
			continue
		}
		if name, cell, order, ok := cellBeside(f, e.fields); ok {
			if square, _, listed := listedSquare(&r.b.Layout, name); listed {
				r.addList(e, f, grid.List{Square: square, Cells: []level.Cell{cell}, Order: order})
			}
			continue
		}
		if f.IsScalar() && !byIndex && r.b.Layout.ListKeys.Empty() && !strings.Contains(f.Text, ",") {
			continue
		}
		square, named, listed := listedSquare(&r.b.Layout, f.key)
		if !listed {
			r.readThings(e, f)
			continue
		}
		indexWidth := 0
		if byIndex || named && (!square.Player || len(f.Children) != 2) {
			indexWidth = e.width
		}
		if !r.readMask(e, f, square) && !r.readCells(e, f, square, indexWidth) && named {
			e.fault = record.ErrorAt(r.line(f.Value),
				`%q must have coordinates, such as {"x": 1, "y": 2} or [1, 2]`, f.key)
		}
	}
}

func (r *Reader) addList(e *entry, f field, list grid.List) {
	e.read = append(e.read, f)
	if len(list.Cells) > 0 {
		list.Line = r.line(f.Value)
		e.lists = append(e.lists, list)
	}
}

// readMask reads a grid of 0 and 1 under a tile's key, unless the user's legend has 0 for that tile.
func (r *Reader) readMask(e *entry, f field, square tile.Square) bool {
	rows, fault := r.rowsOf(f.Value, e.notation)
	cells, size, ok := maskIn(rows)
	if zero, named := r.b.Layout.Legend.Own("0"); !ok || fault != nil || named && zero == square {
		return false
	}
	e.size = size
	r.addList(e, f, grid.List{Square: square, Cells: cells, Order: grid.Drawn})
	return true
}

func (r *Reader) readCells(e *entry, f field, square tile.Square, indexWidth int) bool {
	cells, order, ok := cellsIn(f.Value, indexWidth)
	if !ok {
		return false
	}
	if order == grid.Indexes {
		first := 0
		if r.b.Layout.FromOne {
			first = 1
		}
		for i, c := range cells {
			cells[i] = level.Cell{X: (c.X - first) % indexWidth, Y: (c.X - first) / indexWidth}
		}
		order = grid.Drawn
	}
	r.addList(e, f, grid.List{Square: square, Cells: cells, Order: order})
	if !square.Player && square.Ground != tile.GroundWall && differInKind(f.Children) {
		e.mixed = append(e.mixed, f)
	}
	return true
}

// differInKind reports whether some crates or goals say that they are not all alike.
func differInKind(things []tree.Value) bool {
	kinds := map[string]bool{}
	for i := range things {
		if things[i].Kind == tree.Object {
			about := fieldsOf(&things[i])
			kinds[about.text("color", "colour")+" "+about.text("type", "kind")] = true
		}
	}
	return len(kinds) > 1
}

// listsByIndex reports whether the player is one number and the crates are a list of them. Otherwise a number under a
// usual key is more likely a count.
func (r *Reader) listsByIndex(among fields) bool {
	var player, crates bool
	for _, f := range among {
		isNumbers := f.Kind == tree.List && len(f.Children) > 0 && f.Children[0].Kind == tree.Number
		if f.Kind == tree.Number || isNumbers {
			square, _, _ := listedSquare(&r.b.Layout, f.key)
			player, crates = player || square.Player && !isNumbers, crates || square.Crate && isNumbers
		}
	}
	return player && crates
}

// readThings reads a list such as [{"type": "box", "x": 1, "y": 2}, …].
func (r *Reader) readThings(e *entry, f field) {
	if f.Kind != tree.List || len(f.Children) == 0 || f.Children[0].Kind != tree.Object {
		return
	}
	var lists []grid.List
	var unlisted fields
	var crates []tree.Value
	for i := range f.Children {
		thing := &f.Children[i]
		kind, hasKind := fieldsOf(thing).get("type", "kind")
		cell, order, placed := cellIn(thing)
		if !hasKind || !placed {
			return
		}
		kind.key = r.symbol(kind.Value)
		square, known := r.thingSquare(kind.key)
		at := slices.IndexFunc(lists, func(l grid.List) bool { return l.Square == square })
		switch {
		case !known && !isIdle(kind.key) && !isFloorKey(kind.key):
			unlisted = append(unlisted, kind)
		case !known:
		case at < 0:
			lists = append(lists, grid.List{Square: square, Cells: []level.Cell{cell}, Order: order})
		default:
			lists[at].Cells = append(lists[at].Cells, cell)
		}
		if square.Crate && square.Color == "" && fieldsOf(thing).text("color", "colour") != "" {
			crates = append(crates, *thing)
		}
	}
	if len(lists) == 0 {
		return
	}
	for _, list := range lists {
		r.addList(e, f, list)
	}
	e.unlisted = append(e.unlisted, unlisted...)
	if differInKind(crates) {
		e.mixed = append(e.mixed, f)
	}
}

// thingSquare returns the tile that a thing's type names.
func (r *Reader) thingSquare(kind string) (tile.Square, bool) {
	if square, ok := r.b.Layout.ListKeys.Own(kind); ok {
		return square, true
	}
	if square, ok := r.b.Layout.Legend.Square(kind); ok {
		return square, true
	}
	if square, _, ok := listedSquare(&r.b.Layout, kind[strings.LastIndexByte(kind, '.')+1:]); ok {
		return square, true
	}
	if square, err := grid.SquareNamed(kind); err == nil && square.Classic() {
		return square, true
	}
	return tile.Square{}, false
}

// listsAllPieces reports whether lists alone may be a level: they have crates, a player and something more.
func listsAllPieces(lists []grid.List) bool {
	crates := slices.ContainsFunc(lists, func(l grid.List) bool { return l.Square.Crate })
	player := slices.ContainsFunc(lists, func(l grid.List) bool { return l.Square.Player })
	return crates && player && len(lists) > 2
}

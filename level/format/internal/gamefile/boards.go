package gamefile

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// This file picks a level's board, or its layers, from among its fields.

// namedBoards returns the layers that the layout's BoardKey names.
func (r *Reader) namedBoards(v *tree.Value, e *entry) (boards fields) {
	if r.b.Layout.BoardKey == "" {
		return nil
	}
	var missing []string
	for _, key := range r.b.Layout.BoardKeys() {
		found := slices.DeleteFunc(e.fields.at(key), func(f field) bool { return !r.mayBeLayer(f, e) })
		switch len(found) {
		case 0:
			missing = append(missing, key)
		case 1:
			found[0].path = key // so that a legend's "things*:1" fits every level
			boards = append(boards, found[0])
		default:
			if len(r.b.Layout.BoardKeys()) == 1 && found[0].key != found[1].key {
				return nil // each is a level
			}
			e.fault = record.ErrorAt(r.line(found[1].Value), "a level has both %q and %q", found[0].key, found[1].key)
			return found[:1]
		}
	}
	switch {
	case missing == nil || boards == nil:
	case v.Kind == tree.Code:
		return nil
	default:
		e.fault = r.noBoard(v, missing)
	}
	return boards
}

func (r *Reader) mayBeLayer(f field, e *entry) bool {
	rows, _ := r.rowsOf(layersOf(f)[0].Value, e.notation)
	return len(rows) > 1 || r.likenessOf(f.Value, e.notation) >= shaped
}

// findBoards takes the one grid among a level's fields for its board, and of several the one under a usual key.
func (r *Reader) findBoards(v *tree.Value, at position, e *entry) {
	var grids, usual, boards fields
	for _, f := range e.fields {
		if !isBulky(f.Value) || e.read.has(f.Value) || r.isWords(f) || f.key == "" {
			continue
		}
		isUsual := draft.IsAmong(f.key, draft.Layout{}.BoardKeys())
		board := f
		if isUsual {
			board = layersOf(f)[0]
		}
		like := r.likenessOf(board.Value, e.notation)
		if like == unlike || !isUsual && isIdle(f.key) {
			continue
		}
		if like >= table {
			grids = append(grids, f)
		}
		switch {
		case like < r.leastLikeness(isUsual, e) || r.isPack(f.Value):
		case isUsual && v.Kind != tree.Code:
			usual = append(usual, f)
		default:
			boards = append(boards, f)
		}
	}
	switch {
	case len(usual) == 1:
		e.boards = usual
	case len(usual) > 1 && usual[0].key == usual[1].key:
		e.boards, e.fault = usual[:1], record.ErrorAt(r.line(usual[1].Value), "the key %q appears twice", usual[1].key)
	case r.areLayers(grids, e):
		e.boards, e.fault = grids, record.ErrorAt(r.line(v), "the level seems to have its board in layers")
		e.fault.Fixes = draft.Fix("BoardKey", layerKeys(grids))
	case len(usual) > 1:
		e.boards, e.fault = usual[:1], record.ErrorAt(r.line(v), "a level has both %q and %q",
			usual[0].key, usual[1].key)
		e.fault.Fixes = slices.Concat(draft.Fix("BoardKey", usual[0].path), draft.Fix("BoardKey", usual[1].path))
	case len(boards) == 1 && (v.Kind != tree.Object || at.inSeries || len(e.lists) > 0 || !isNumbered(boards[0].key)):
		e.boards, e.hasOwnKey = boards, len(e.lists) == 0
	}
}

// leastLikeness is what it takes to be a level's board. Source code has far more other data than JSON has.
func (r *Reader) leastLikeness(isUsualKey bool, e *entry) likeness {
	switch {
	case isUsualKey && !r.isSource():
		return shaped
	case slices.ContainsFunc(e.lists, func(l grid.List) bool { return l.Square.Crate }),
		!r.isSource() && e.fields.count(widthKeys...) > 0:
		return table
	case isUsualKey || !r.isSource():
		return room
	}
	return whole
}

// areLayers reports whether some grids are of one size, and only together could be a level.
func (r *Reader) areLayers(grids fields, e *entry) bool {
	if len(grids) < 2 || len(grids) > draft.MaxNesting {
		return false
	}
	var lowest grid.Layer
	rooms, stems := 0, map[string]bool{}
	for _, f := range grids {
		rows, _ := r.rowsOf(layersOf(f)[0].Value, e.notation)
		if lowest == nil {
			lowest = rows
		}
		if len(rows) != len(lowest) || rows[0].Width() != lowest[0].Width() {
			return false
		}
		if hasRoom(rows) {
			rooms++
		}
		stems[stem(f.path)] = true
	}
	return rooms == 1 && (len(stems) > 1 || stems["layer"])
}

// hasRoom reports whether a symbol that is no mere background encloses anything.
func hasRoom(rows grid.Layer) bool {
	cells := rows.Cells()
	counts, total := grid.Tally(cells)
	for wall, count := range counts {
		isBackground := 4*count > 3*total && len(cells) > 3 || wall == "0" || strings.TrimSpace(wall) == ""
		if count >= grid.LeastWalls && !isBackground && len(grid.Enclosed([][][]string{cells}, wall)) > 0 {
			return true
		}
	}
	return false
}

// layerKeys returns a BoardKey for some layers. It has room* for room10, since other levels will have other numbers.
func layerKeys(layers fields) string {
	keys := layers.paths()
	for i, key := range keys {
		isAlike := func(f field) bool { return f.path != key && strings.HasPrefix(f.path, stem(key)) }
		if isNumbered(key) && !slices.ContainsFunc(layers, isAlike) {
			keys[i] = stem(key) + "*"
		}
	}
	return strings.Join(keys, ",")
}

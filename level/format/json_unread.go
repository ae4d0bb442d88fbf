package format

import (
	"bytes"
	"slices"

	"cratemill/internal/record"
)

// doubtOtherBoards doubts the first of a level's or a world's fields, besides those that are read, that has a whole
// level in it. Under --board-key the user has chosen among the level's own boards.
func (r *jsonReader) doubtOtherBoards(fields, read members) {
	if r.searches() || slices.ContainsFunc(r.Doubts, func(d record.Doubt) bool { return d.Kind == record.Unread }) {
		return
	}
	for _, v := range fields {
		isRead := slices.ContainsFunc(read, func(board value) bool { return v.start <= board.start && board.end <= v.end })
		if !isRead && !r.isBeside(v) && (r.layout.BoardKey == "" || !r.looksLikeBoard(v)) && r.holdsLevel(v, deepestList) {
			r.doubt(record.Unread, r.lineAt(v.start), "%.40q seems to hold a board too, which is not read (--board-key and --levels-key name other keys)", v.key)
			return
		}
	}
}

func (r *jsonReader) holdsLevel(v value, depth int) bool {
	if v.end-v.start < leastCells {
		return false
	}
	return r.resemblesBoard(v, nil, true) || r.kind(v) == '{' && !r.holdsLists(v) && r.listsALevel(v) || depth > 0 && slices.ContainsFunc(r.children(v), func(child value) bool { return r.holdsLevel(child, depth-1) })
}

// doubtOtherPars doubts a par that belongs to no level, if some level has none.
func (r *jsonReader) doubtOtherPars(top value) {
	lacksPar := func(l Level) bool { return l.Par == nil && l.Best == 0 && l.Err == nil }
	mayHaveOne := slices.ContainsFunc([]string{"par", "Par", "PAR", "ptimal", r.parKeys()[0]}, func(word string) bool { return bytes.Contains(r.text, []byte(word)) })
	if r.sketches != nil || r.layout.LevelsKey != "" && r.Format == JS || !mayHaveOne || !slices.ContainsFunc(r.Levels, lacksPar) {
		return
	}
	read := map[int]bool{}
	for _, place := range r.places {
		if par, ok := r.parAmong(r.children(place)); ok && r.kind(place) == '{' {
			read[par.start] = true
		}
	}
	if stray, found := r.findPar(top, read, 2*deepestList); found {
		r.hasStrayPar = true
		r.doubt(record.Unread, r.lineAt(stray.start), "%.40q seems to be a par, and is not read, since it doesn't stand beside a board "+
			"(--par-key and --board-key take a path, such as meta.par)", stray.key)
	}
}

func (r *jsonReader) findPar(in value, read map[int]bool, depth int) (value, bool) {
	isPar := func(v value) bool {
		number, _ := wholeNumber(r.scalar(v))
		return number > 0 && !read[v.start]
	}
	for _, v := range r.children(in) {
		if len(members{v}.under(r.parKeys())) > 0 && isPar(v) || r.layout.ParKey == "" && sameKey(v.key, "pars") && isPar(r.first(v)) {
			return v, true
		}
		if depth > 0 {
			if stray, found := r.findPar(v, read, depth-1); found {
				return stray, true
			}
		}
	}
	return value{}, false
}

// hasComputedRows reports whether a list in source code has the player's row of a board, among rows that the game
// works out.
func (r *jsonReader) hasComputedRows(list value) bool {
	if r.Format != JS || r.kind(list) != '[' || list.node.Bracket == '(' {
		return false
	}
	rows := r.children(list)
	isComputed := func(v value) bool {
		return r.kind(v) == 'c' || r.kind(v) == 'w' || v.node.Bracket == '(' && len(v.node.Children) < 3
	}
	return slices.ContainsFunc(rows, isComputed) && slices.ContainsFunc(rows, func(v value) bool {
		row := symbolRow{text: r.scalar(v)}
		if r.kind(v) == '[' {
			row.cells = r.symbols(r.children(v))
		}
		c := layer{row}.census(r.layout.Legend)
		return c.players == 1 && c.walledRows == 1 && c.unknown == 0
	})
}

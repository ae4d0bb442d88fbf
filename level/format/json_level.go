package format

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

var (
	usualBoardKeys = []string{"rows", "map", "board", "lines", "grid"}
	usualParKeys   = []string{"par", "parMoves", "optimalMoves"}
	usualTitleKeys = []string{"title", "name"}
)

func keysOr(named string, usual []string) []string {
	if named != "" {
		return []string{named}
	}
	return usual
}

func (r *jsonReader) boardKeys() []string { return keysOr(r.layout.BoardKey, usualBoardKeys) }

func (r *jsonReader) parKeys() []string { return keysOr(r.layout.ParKey, usualParKeys) }

// under returns the members that have one of the keys.
func (ms members) under(keys []string) (found members) {
	for _, v := range ms {
		if slices.Contains(keys, v.key) {
			found = append(found, v)
		}
	}
	return found
}

// boardsAmong returns the fields that may be a level's board. "rows": 7 is none, and "map": "cave.png" is one only
// if there is nothing better.
func (r *jsonReader) boardsAmong(fields members) members {
	boards := slices.DeleteFunc(fields.under(r.boardKeys()), func(v value) bool { return r.kind(v) != '[' && r.kind(v) != '"' })
	if len(boards) > 1 && slices.ContainsFunc(boards, r.looksLikeBoard) {
		return slices.DeleteFunc(boards, func(v value) bool { return !r.looksLikeBoard(v) })
	}
	return boards
}

// addLevel adds the level at v: an object with the given fields, or a bare board. It fails only on what would
// trouble every level alike, and so has a flag to settle it.
func (r *jsonReader) addLevel(v value, fields members) error {
	if r.overfull {
		return ErrLimit // which read explains
	}
	l := Level{Line: r.lineAt(v.start), Title: v.key}
	boards := members{v}
	if r.kind(v) == '{' {
		boards = r.boardsAmong(fields)
		if err := cmp.Or(r.onlyOne(boards, "--board-key"), r.onlyOne(fields.under(r.parKeys()), "--par-key")); err != nil {
			return err
		}
		r.describe(&l, v, fields)
	}
	if len(boards) == 0 || r.kind(boards[0]) != '[' && r.kind(boards[0]) != '"' {
		l.Err = errorAt(l.Line, "the level has no board under %s", quotedList(r.boardKeys()))
		return r.add(l, nil)
	}
	r.boards++
	rowLines, err := r.readBoard(&l, boards[0], fields)
	return cmp.Or(err, r.add(l, rowLines))
}

func (r *jsonReader) onlyOne(found members, flag string) error {
	switch {
	case len(found) < 2:
		return nil
	case found[0].key == found[1].key:
		return errorAt(r.lineAt(found[1].start), "the key %q appears twice in one level", found[1].key)
	}
	return errorAt(r.lineAt(found[1].start), "a level has both %q and %q: say which is meant with %s", found[0].key, found[1].key, flag)
}

func (r *jsonReader) describe(l *Level, v value, fields members) {
	l.ID, l.Author = r.textUnder(fields, "id"), r.textUnder(fields, "author")
	l.Title = cmp.Or(strings.TrimSpace(r.textUnder(fields, keysOr(r.layout.TitleKey, usualTitleKeys)...)), l.Title)
	// A game may spell its solutions in a way of its own, which is no claim that can be checked.
	if solution := r.textUnder(fields, "solution"); r.Format != JSON || madeOf(solution, "lurdLURD") {
		l.Solution = solution
	}
	if r.Format != JSON {
		l.Status, l.Object = r.textUnder(fields, "status"), r.raw(v)
	}
	par, ok := fields.get(r.parKeys()...)
	if !ok || r.kind(par) == 'n' || string(r.raw(par)) == `""` {
		return
	}
	if number, err := strconv.ParseFloat(r.scalar(par), 64); err == nil && number == math.Trunc(number) && math.Abs(number) <= math.MaxInt32 {
		l.Par = new(int(number))
	} else {
		l.Err = errorAt(r.lineAt(par.start), "%q must be a whole number, not %.40s", par.key, asUTF8(r.raw(par)))
	}
}

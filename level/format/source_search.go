package format

import (
	"slices"
	"strings"

	"cratemill/internal/record"
)

// searches reports whether levels are looked for everywhere, as in source code, or only where JSON should have them.
func (r *jsonReader) searches() bool { return r.Format == JS || r.sketches != nil }

// search returns the levels in and below a value. Under --levels-key, it wants none until it has passed that key.
func (r *jsonReader) search(v value, wanted bool) (found members) {
	key := r.layout.LevelsKey
	wanted = wanted || v.key == key || v.key == key[strings.LastIndexByte(key, '.')+1:]
	if wanted && (r.looksLikeBoard(v) || r.isPack(v)) {
		return members{v}
	}
	children := r.children(v)
	if r.sketches != nil && r.kind(v) == '{' {
		r.noteLists(children)
	}
	var own members
	isLevel := wanted && r.kind(v) == '{' && r.isLevel(children)
	if isLevel {
		found, own = members{v}, r.boardsAmong(children)
	}
	var barren members
	for _, child := range children {
		if len(own.under([]string{child.key})) > 0 || isLevel && (r.isBeside(child) || r.isPartOf(child, own)) {
			continue
		}
		below := r.search(child, wanted)
		if found = append(found, below...); len(below) == 0 {
			barren = append(barren, child)
		}
	}
	switch {
	case !wanted || isLevel:
	case r.kind(v) == 'c' && r.isLevelInVariables(children, found):
		return members{v}
	case r.kind(v) == '[' && len(found) == 1 && found[0].key == "" && slices.Contains(children, found[0]) && r.firstString(children) != "":
		found[0].key = r.firstString(children) // as in Level("Porch", […])
	case r.kind(v) != 'c':
		found = r.withFaultyFellows(v, children, found, barren)
	}
	return found
}

// isPartOf reports whether an object in a level has that level's board or its lists, and so is no level of its own.
func (r *jsonReader) isPartOf(v value, boards members) bool {
	holdsBoard := slices.ContainsFunc(boards, func(board value) bool { return v.start <= board.start && board.end <= v.end })
	return r.kind(v) == '{' && holdsBoard || r.holdsLists(v) && len(r.boardsAmong(r.children(v))) == 0 && r.listsALevel(v)
}

// isBeside reports whether a field of a level is known not to be its board: a list of cells, or words about it.
func (r *jsonReader) isBeside(v value) bool {
	_, _, listed := r.listedSquare(v.key)
	return listed || r.isWords(v)
}

func (r *jsonReader) isWords(v value) bool {
	return r.kind(v) == '"' && (v.key == r.layout.TitleKey && v.key != "" || slices.Contains([]string{"id", "title", "name", "author", "copyright", "comment"}, v.key))
}

// boardsOnce is boardsUnderAnyKey, which is asked about each object several times.
func (r *jsonReader) boardsOnce(fields, usual members) members {
	if len(fields) == 0 || fields[0].key == "" {
		return r.boardsUnderAnyKey(fields, usual)
	}
	place := span{fields[0].keyStart, fields[len(fields)-1].end}
	if _, known := r.boardsFound[place]; !known {
		r.boardsFound[place] = r.boardsUnderAnyKey(fields, usual)
	}
	return r.boardsFound[place]
}

// boardsUnderAnyKey returns those of the usual boards that look like one. If there is none, and the fields seem to be
// about one level, it looks under their other keys.
func (r *jsonReader) boardsUnderAnyKey(fields, usual members) members {
	listed, _ := r.listsPieces(fields)
	_, titled := fields.get(slices.Concat(r.parKeys(), keysOr(r.layout.TitleKey, usualTitleKeys), widthKeys, []string{"id"})...)
	isOther := func(v value) bool { return r.isBeside(v) || !r.resemblesBoard(v, fields, !listed) }
	boards := slices.DeleteFunc(usual, isOther)
	if len(boards) > 0 && r.sketches == nil {
		return boards
	}
	var others members
	for _, v := range fields {
		if v = r.resolved(v); v.key != "" && !r.isWords(v) && r.resemblesBoard(v, fields, !listed) {
			others = append(others, v)
		}
	}
	if len(others) == 0 && listed && r.sketches != nil {
		others = r.boardsInParts(fields)
	}
	if r.sketches != nil && r.areLayers(others, fields) {
		return others
	}
	others = slices.DeleteFunc(others, r.isBeside)
	if len(boards) == 0 && len(others) == 1 && (listed || titled || !isNumbered(others[0].key) && r.sketches != nil) {
		return others
	}
	return boards
}

// boardsInParts returns the boards one object further down, each with its path for a key.
func (r *jsonReader) boardsInParts(fields members) (boards members) {
	for _, part := range fields {
		if !r.holdsLists(part) {
			continue
		}
		for _, v := range r.children(part) {
			if v = r.resolved(v); !r.isBeside(v) && r.resemblesBoard(v, fields, false) {
				v.key = part.key + "." + v.key
				boards = append(boards, v)
			}
		}
	}
	return boards
}

func isNumbered(key string) bool { return strings.TrimRight(key, digits) != key }

// isLevelInVariables reports whether some code has one level, with its layers or its pieces in variables of their own.
func (r *jsonReader) isLevelInVariables(variables, found members) bool {
	boards := r.boardsAmong(variables)
	if slices.ContainsFunc(found, func(v value) bool { return !slices.Contains(boards, v) }) {
		return false
	}
	listed, whole := r.listsPieces(variables)
	return whole && len(boards) <= 1 || listed && len(boards) == 1 || len(boards) > 1 && (len(boards) == len(r.boardKeys()) && r.layout.BoardKey != "" || r.sketches != nil && r.areParts(boards, variables))
}

func (r *jsonReader) firstString(values members) string {
	at := slices.IndexFunc(values, func(v value) bool {
		return r.kind(v) == '"' && v.key == "" && hasWord(r.scalar(v)) && !r.looksLikeBoard(v)
	})
	if at < 0 || strings.Contains(r.scalar(values[at]), "\n") {
		return ""
	}
	return r.scalar(values[at])
}

// withFaultyFellows adds the members of a list of levels that have a level's shape and weren't taken for one, so that
// each is reported. It doubts those that the game works out.
func (r *jsonReader) withFaultyFellows(list value, children, found, barren members) members {
	if r.sketches != nil || list.node.Bracket == '(' && len(found) < 2 {
		return found
	}
	starts := map[int]bool{}
	for _, child := range children {
		starts[child.start] = true
	}
	at := slices.IndexFunc(found, func(v value) bool { return starts[v.start] })
	if at < 0 {
		return found
	}
	model := found[at]
	if list.node.Unclosed {
		r.doubt(record.Unread, r.lineAt(list.start), "this list of levels never closes, so the file may be cut short")
	}
	for _, v := range barren {
		inSeries := r.kind(list) == '[' || isNumbered(v.key) && strings.TrimRight(v.key, digits) == strings.TrimRight(model.key, digits)
		switch {
		case !inSeries:
		case r.kind(v) == '{' && r.kind(model) == '{' && len(r.children(v)) > 0, r.mayBeBoard(model) && r.hasRows(v):
			found = append(found, v)
		case list.node.Bracket == '<':
			r.doubt(record.Unread, r.lineAt(v.start), "this has the same name as the levels beside it, and holds no board that could be read")
		case (r.kind(v) == 'c' && r.text[v.start] != '.' || v.node.Bracket == '(') && list.node.Bracket != '(' && (len(found) > 1 || r.kind(model) == '{'):
			r.doubt(record.Unread, r.lineAt(v.start), "this stands among the levels, and is not read, since it is worked out by the game")
		}
	}
	slices.SortStableFunc(found, func(a, b value) int { return a.start - b.start })
	return found
}

func (r *jsonReader) hasRows(v value) bool {
	if !r.mayBeBoard(v) || r.kind(v) == '[' && !r.isOneBoard(r.children(v)) {
		return false
	}
	rows, _ := r.rowsOf(v, r.width)
	if len(rows) == 1 {
		c := rows.census(r.layout.Legend)
		return c.players == 1 && c.crates > 0 && c.unknown == 0
	}
	return len(rows) > 1 && rows[0].width() > 2 && !hasWord(rows[0].text)
}

// isPack reports whether a value is a string with a whole text in it: several boards, or notes around one.
func (r *jsonReader) isPack(v value) bool {
	if r.Format != JS || r.kind(v) != '"' || strings.Count(r.scalar(v), "\n") < 3 {
		return false
	}
	trial := *r.builder
	trial.Pack = Pack{}
	if r.sketches != nil {
		trial.sketches = &sketches{}
	}
	if readText(&trial, r.scalar(v), 1) != nil {
		return false
	}
	if r.sketches != nil {
		return len(trial.Levels) > 1
	}
	valid := slices.IndexFunc(trial.Levels, func(l Level) bool { return l.Board() != nil })
	if valid < 0 {
		return len(trial.Doubts) > 0 && !r.looksLikeBoard(v)
	}
	l := trial.Levels[valid]
	return len(trial.Levels) > 1 || len(trial.Doubts) > 0 || l.Title != "" || l.Par != nil
}

package format

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"cratemill/internal/record"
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

// boardKeys are layers if the layout names them, and otherwise the keys of which a level has one.
func (r *jsonReader) boardKeys() []string {
	if r.layout.BoardKey == "" {
		return usualBoardKeys
	}
	return strings.Split(r.layout.BoardKey, ",")
}

func (r *jsonReader) parKeys() []string { return keysOr(r.layout.ParKey, usualParKeys) }

func (r *jsonReader) mayBeBoard(v value) bool { return r.kind(v) == '[' || r.kind(v) == '"' }

// underPath returns the fields under a key, which may be a path such as meta.par.
func (r *jsonReader) underPath(fields members, key string) members {
	found := fields.under([]string{key})
	if first, rest, dotted := strings.Cut(key, "."); dotted && found == nil {
		outer, _ := fields.get(first)
		found = r.follow(outer, rest)
		for i := range found {
			found[i].key = key
		}
	}
	return found
}

func (r *jsonReader) parAmong(fields members) (value, bool) {
	for _, key := range r.parKeys() {
		if found := r.underPath(fields, key); len(found) > 0 {
			return found[len(found)-1], true
		}
	}
	return value{}, false
}

// boardsAmong returns the fields that may be a level's board. "rows": 7 is none, and "map": "cave.png" is one only
// if there is nothing better.
func (r *jsonReader) boardsAmong(fields members) (boards members) {
	for _, key := range r.boardKeys() {
		for _, v := range r.underPath(fields, key) {
			if v = r.resolved(v); r.mayBeBoard(v) && !r.isListOfThings(v) {
				boards = append(boards, v)
			}
		}
	}
	switch {
	case r.layout.BoardKey != "":
	case r.searches():
		return r.boardsOnce(fields, boards)
	case len(boards) > 1 && slices.ContainsFunc(boards, r.looksLikeBoard):
		return slices.DeleteFunc(boards, func(v value) bool { return !r.looksLikeBoard(v) })
	}
	return boards
}

// isLevel reports whether some fields are those of a level: they have a board, or all of one as coordinates.
func (r *jsonReader) isLevel(fields members) bool {
	if len(r.boardsAmong(fields)) > 0 {
		return true
	}
	_, whole := r.listsPieces(fields)
	return whole
}

// isAllLists reports whether coordinates give the whole of a level. They don't if it has a grid under some other key.
func (r *jsonReader) isAllLists(fields members) bool {
	_, whole := r.listsPieces(fields)
	return whole && !slices.ContainsFunc(r.withInnerFields(fields), func(v value) bool {
		v = r.resolved(v)
		return !r.isBeside(v) && (r.resemblesBoard(v, fields, false) || r.rowsIfAny(v, fields).isTiling())
	})
}

// addLevel adds the level at v: an object with the given fields, or a bare board. It fails only on what would
// trouble every level alike, and so has a flag to settle it.
func (r *jsonReader) addLevel(v value, fields members) error {
	if r.overfull {
		return ErrLimit // which read explains
	}
	l := Level{Line: r.lineAt(v.start), Title: v.key}
	boards, g := members{v}, grid{legend: r.legend, misnamed: r.misnamed}
	if !r.mayBeBoard(v) {
		boards = r.boardsAmong(fields)
		if err := cmp.Or(r.checkKeys(boards, fields), r.describe(&l, v, fields)); err != nil {
			return err
		}
		r.readBeside(&l, &g, fields)
		r.doubtOtherBoards(fields, boards)
		if r.sketches != nil {
			r.noteKeys(boards, fields)
		}
	}
	if len(boards) == 0 && !r.isAllLists(fields) || r.layout.BoardKey != "" && len(boards) > 0 && len(boards) < len(r.boardKeys()) {
		missing := slices.DeleteFunc(slices.Clone(r.boardKeys()), func(key string) bool { return len(boards.under([]string{key})) > 0 })
		l.Err = errorAt(l.Line, "the level has no board under %s", quotedList(missing))
		return r.addGrid(l, g)
	}
	r.boards++
	r.readLayers(&l, &g, boards, r.widthAmong(fields))
	if l.Err == nil && r.needsLegend(g) {
		l.Err = errorAt(g.layers[0][0].line, "the board is a grid of numbers or names: say what they stand for with --legend, as in "+
			"--legend floor=0,wall=1,goal=2,crate=3,player=4,crate-on-goal=5,player-on-goal=6, or let 'cratemill init' work it out")
		r.unexplained++
	}
	return r.addGrid(l, g)
}

func (r *jsonReader) needsLegend(g grid) bool {
	if r.sketches != nil || !r.layout.Legend.isXSB() || !g.legend.isXSB() || len(g.layers) == 0 || len(g.layers[0]) == 0 {
		return false
	}
	top := g.layers[0][0].cells
	return len(top) > 0 && (len(top[0]) > 1 || isDigitString(top[0]))
}

func isDigitString(text string) bool { return text != "" && madeOf(text, digits) }

// readLayers takes a board's value for a list of layers if it is one of boards.
func (r *jsonReader) readLayers(l *Level, g *grid, boards members, width int) {
	if len(boards) == 1 && r.isLayered(boards[0]) {
		boards = r.children(boards[0])
	}
	for _, board := range boards[:min(len(boards), maxNesting)] {
		rows, fault := r.rowsOf(board, width)
		if g.layers = append(g.layers, rows); fault != nil && l.Err == nil {
			l.Err = fault
		}
		if len(boards) > 1 && board.key != "" {
			g.layerKeys = append(g.layerKeys, r.layerKey(board))
		}
		if r.Format == JS {
			r.drawn = append(r.drawn, span{board.start, board.end})
		}
	}
	if len(boards) > maxNesting {
		l.Err = errorAt(l.Line, "the board has more than %d layers", maxNesting)
	}
}

// layerKey returns the pattern by which a board was found, or else its own key.
func (r *jsonReader) layerKey(board value) string {
	for _, key := range r.boardKeys() {
		if strings.Contains(key, "*") && fitsKey(board.key, key) {
			return key
		}
	}
	return board.key
}

func (r *jsonReader) isLayered(board value) bool {
	lowest := r.first(board)
	return r.kind(board) == '[' && r.kind(lowest) == '[' && r.kind(r.unwrapped(r.first(lowest))) == '['
}

// readBeside reads what a level has beside its board: a legend, and tiles by their coordinates.
func (r *jsonReader) readBeside(l *Level, g *grid, fields members) {
	own, fault := r.legendAmong(fields)
	g.legend = own.over(g.legend)
	{
		lists, unread, listFault := r.listsAmong(fields)
		if g.lists, fault = lists, cmp.Or(fault, listFault); len(unread) > 0 {
			r.doubt(record.Unread, r.lineAt(unread[0].start), "%.40q seems to be a tile that is given by coordinates, and is not read (--list-keys says which it is)", unread[0].key)
		}
		all := r.withInnerFields(fields)
		g.size.X, _ = wholeNumber(r.textUnder(all, widthKeys...))
		g.size.Y, _ = wholeNumber(r.textUnder(all, "height", "rows", "h", "Height"))
	}
	if fault != nil {
		l.Err = fault
	}
}

// legendAmong holds our own files to every entry. A game may have a key of that name for its own ends, so of its
// legend only a name that we know counts, and a symbol that is left without one is reported where a board has it.
func (r *jsonReader) legendAmong(fields members) (legend Legend, fault *Error) {
	v, ok := fields.get("legend")
	if !ok || r.kind(v) == 'n' {
		return legend, nil
	}
	for _, err := range legend.defineFrom(r.document, r.resolved(v)) {
		if err != nil && errors.Is(err, errTwoMeanings) {
			return legend, errorAt(r.lineAt(v.start), "%v", err)
		}
	}
	for _, entry := range r.children(v) {
		if _, err := squareNamed(r.scalar(entry)); err != nil {
			r.misnamed[entry.key] = r.scalar(entry)
		}
	}
	return legend, fault
}

func (r *jsonReader) checkKeys(boards, fields members) error {
	for i := 1; i < len(boards); i++ {
		if r.layout.BoardKey == "" && r.sketches == nil || r.layerKey(boards[i-1]) == r.layerKey(boards[i]) {
			return r.onlyOne(boards[i-1:], "--board-key")
		}
	}
	return r.onlyOne(fields.under(r.parKeys()), "--par-key")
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

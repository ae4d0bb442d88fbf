package gamefile

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// entry is one level as the tree has it.
type entry struct {
	// fields are nil for a bare board.
	fields fields
	// boards are the level's layers, lowest first.
	boards fields
	lists  []grid.List
	// read has the fields that are accounted for.
	read fields
	// unlisted has the things in the lists that are no known tile, and mixed the lists of crates that differ in kind.
	unlisted, mixed fields
	// width is that of a flat board, and size that of a grid which was read as a list.
	width  int
	size   level.Cell
	legend ownLegend
	// hasOwnKey is set if only a board under an unusual key makes an object a level.
	hasOwnKey bool
	// isPack is set for a string that has a whole text of levels, and isMap for a map of the Tiled editor.
	isPack, isMap bool
	fault         *record.Error
}

// levelAt returns the level that a value is, or nil: a bare board, an object, or a tuple such as ("Porch", rows).
func (r *Reader) levelAt(v *tree.Value, at position) *entry {
	least := whole
	switch {
	case at.expected:
		least = shaped
	case !r.isSource():
		least = room
	}
	switch {
	case v.Kind == tree.Object && isMap(v):
		return &entry{isMap: true}
	case v.Kind == tree.Object:
		return r.levelAmong(v, at)
	case r.isPack(v):
		return &entry{isPack: true}
	case r.likenessOf(v, r.width, r.b.Layout.Legend.Over(r.legend.Legend)) >= least:
		return r.bareLevel(v)
	case v.Kind == tree.List && r.isTuple(v, at):
		return r.levelAmong(v, at)
	}
	return nil
}

// isMap reports whether an object is a map as Tiled exports it for Lua or JavaScript, with the keys of its JSON.
func isMap(object *tree.Value) bool {
	has := func(key string) bool {
		return slices.ContainsFunc(object.Children, func(v tree.Value) bool { return v.Key == key })
	}
	return has("tilewidth") && has("layers")
}

func (r *Reader) bareLevel(v *tree.Value) *entry {
	return &entry{boards: fields{{Value: v}}, width: r.width, legend: r.legend}
}

// faultyLevel returns what can be read of a value that stands among the levels, and wasn't found to be one.
func (r *Reader) faultyLevel(v *tree.Value) *entry {
	if rows, _ := r.rowsOf(v, r.width); rows != nil {
		return r.bareLevel(v)
	}
	e := r.newEntry(v)
	for _, f := range e.fields.at(r.b.Layout.BoardKeys()...) {
		if rows, _ := r.rowsOf(f.Value, e.width); rows != nil && e.boards == nil {
			e.boards = fields{f}
		}
	}
	r.readLists(e)
	if e.boards == nil && !listsAllPieces(e.lists) {
		e.fault = r.noBoard(v, r.b.Layout.BoardKeys())
	}
	return e
}

func (r *Reader) noBoard(v *tree.Value, keys []string) *record.Error {
	fault := record.ErrorAt(r.line(v), "the level has no board under %q", strings.Join(keys, ", "))
	if r.b.Layout.BoardKey == "" {
		fault.Cause = "the level has no board"
	}
	fault.Fixes = draft.Fix("BoardKey", "")
	return fault
}

// isTuple reports whether a list has one board, and beside it only such things as a title, a number or cells.
func (r *Reader) isTuple(list *tree.Value, at position) bool {
	const mostMembers = 12
	if len(list.Children) < 2 || len(list.Children) > mostMembers || list.Bracket == '<' {
		return false
	}
	boards := 0
	for i := range list.Children {
		member := &list.Children[i]
		if at.parent != nil && at.parent.Kind == tree.List {
			member = r.resolved(member) // elsewhere it is more likely a call that draws the board
		}
		_, _, isCells := cellsIn(member, 0)
		switch {
		case isCells:
		case r.likenessOf(member, r.width, r.b.Layout.Legend) >= shaped:
			boards++
		case !member.IsScalar() && list.Bracket != '(':
			return false
		}
	}
	return boards == 1
}

func (r *Reader) newEntry(v *tree.Value) *entry {
	e := &entry{fields: r.levelFields(v), width: r.width, legend: r.legend}
	if v.Kind != tree.Code {
		e.width = r.widthAmong(e.fields)
		e.legend, e.fault = r.legendAmong(e.fields)
	}
	return e
}

// levelAmong returns the level whose fields a value has, or nil. Those are a board, or all of one as lists.
func (r *Reader) levelAmong(v *tree.Value, at position) *entry {
	e := r.newEntry(v)
	e.boards = r.namedBoards(v, e)
	r.readLists(e)
	if e.boards == nil {
		r.findBoards(v, at, e)
	}
	if e.boards == nil && !listsAllPieces(e.lists) {
		return nil
	}
	e.read = append(e.read, e.boards...)
	return e
}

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
	rows, _ := r.rowsOf(layersOf(f)[0].Value, e.width)
	return len(rows) > 1 || r.likenessOf(f.Value, e.width, r.b.Layout.Legend) >= shaped
}

// findBoards takes the one grid among a level's fields for its board, and of several the one under a usual key.
func (r *Reader) findBoards(v *tree.Value, at position, e *entry) {
	legend := r.b.Layout.Legend.Over(e.legend.Legend)
	var grids, usual, boards fields
	for _, f := range e.fields {
		if !isBulky(f.Value) || e.read.has(f.Value) || r.isWords(f) || isIdle(f.key) || f.key == "" {
			continue
		}
		isUsual := draft.IsAmong(f.key, draft.Layout{}.BoardKeys())
		board := f
		if isUsual {
			board = layersOf(f)[0]
		}
		like := r.likenessOf(board.Value, e.width, legend)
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
		e.boards, e.fault = usual[:1], record.ErrorAt(r.line(v), "a level has both %q and %q", usual[0].key, usual[1].key)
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
	case slices.ContainsFunc(e.lists, func(l grid.List) bool { return l.Square.Crate }):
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
		rows, _ := r.rowsOf(layersOf(f)[0].Value, e.width)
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

// levelInVariables returns the one level of some code that has its layers or its pieces in variables of their own, or
// nil. found is how many levels were found in that code.
func (r *Reader) levelInVariables(code *tree.Value, found int) *entry {
	if len(code.Children) < 2 {
		return nil
	}
	e := r.levelAmong(code, position{})
	if e == nil {
		return nil
	}
	for _, board := range e.boards {
		if r.found[board.Value] != nil {
			found--
		}
	}
	if len(e.boards) == 1 {
		rows, _ := r.rowsOf(e.boards[0].Value, e.width)
		if rows.Census(r.b.Layout.Legend).Players > 0 { // so a variable has where the player is during play
			e.lists = slices.DeleteFunc(e.lists, func(l grid.List) bool { return l.Square.Player })
		}
	}
	if found > 0 || len(e.boards) < 2 && len(e.lists) == 0 {
		return nil
	}
	return e
}

// isWords reports whether a field is words about a level.
func (r *Reader) isWords(f field) bool {
	return f.Kind == tree.String && (r.b.Layout.IsTitleKey(f.key) || draft.IsAmong(f.key, wordKeys))
}

var wordKeys = strings.Fields("id title name author copyright comment description")

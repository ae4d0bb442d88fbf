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
	notation
	// size is that of a grid which was read as a list.
	size level.Cell
	// hasOwnKey is set if only a board under an unusual key makes an object a level.
	hasOwnKey bool
	// isPack is set for a string that has a whole text of levels, and isMap for a map of the Tiled editor.
	isPack, isMap bool
	fault         *record.Error
}

// mostFields is more than any level has. An object with more is a collection of some kind.
const mostFields = 500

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
	case v.Kind == tree.Object && len(v.Children) > mostFields:
		return nil
	case v.Kind == tree.Object:
		return r.levelAmong(v, at)
	case r.isPack(v):
		return &entry{isPack: true}
	case r.likenessOf(v, r.notation) >= least:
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
	return &entry{boards: fields{{Value: v}}, notation: r.notation}
}

// faultyLevel returns what can be read of a value that stands among the levels, and wasn't found to be one.
func (r *Reader) faultyLevel(v *tree.Value) *entry {
	if rows, _ := r.rowsOf(v, r.notation); rows != nil {
		return r.bareLevel(v)
	}
	e := r.newEntry(v)
	for _, f := range e.fields.at(r.b.Layout.BoardKeys()...) {
		if rows, _ := r.rowsOf(f.Value, e.notation); rows != nil && e.boards == nil {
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
		case r.likenessOf(member, r.notation) >= shaped:
			boards++
		case !member.IsScalar() && list.Bracket != '(':
			return false
		}
	}
	return boards == 1
}

func (r *Reader) newEntry(v *tree.Value) *entry {
	e := &entry{fields: r.levelFields(v), notation: r.notation}
	if v.Kind != tree.Code {
		e.notation, e.fault = r.notationAmong(e.fields)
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

// levelInVariables returns the one level of some code that has its layers or its pieces in variables of their own, or
// nil. found is how many levels were found in that code.
func (r *Reader) levelInVariables(code *tree.Value, found int) *entry {
	if len(code.Children) < 2 || len(code.Children) > mostFields {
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
		rows, _ := r.rowsOf(e.boards[0].Value, e.notation)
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

package gamefile

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// slot is what the positions of a series of levels have in common: the keys that lead to them from the outermost
// literal, without their numbers.
type slot struct {
	root *tree.Value
	path string
}

// position is where a value stands in the tree.
type position struct {
	slot
	parent *tree.Value
	// inSeries is set for a member of a list, and under a key that is one of many: "level2", or any in "levels".
	inSeries bool
	// expected is set where a file of data says that it has levels: at its top, and in its "levels".
	expected bool
	// awaited has the keys of the layout's LevelsKey that are still to come. No level stands before them.
	awaited []string
}

func (r *Reader) topPosition() position {
	top := position{slot: slot{root: &r.file.Top}, expected: !r.isSource()}
	if key := r.b.Layout.LevelsKey; key != "" {
		top.awaited = strings.Split(key, ".")
	}
	return top
}

// below returns the position of one of a value's children.
func (r *Reader) below(v *tree.Value, at position, child *tree.Value) position {
	next := position{slot: at.slot, parent: v, awaited: at.awaited}
	switch {
	case v.Kind == tree.List || v.Kind == tree.Object && r.namesLevels(v.Key):
		next.path, next.inSeries, next.expected = at.path+".", true, at.expected
	case v.Kind == tree.Object:
		next.path, next.inSeries = at.path+"."+stem(child.Key), isNumbered(child.Key)
	case isNumbered(child.Key):
		next.slot, next.inSeries = slot{v, stem(child.Key)}, true
	default:
		next.slot = slot{root: child}
	}
	switch {
	case len(at.awaited) == 0:
	case draft.Fits(child.Key, strings.Join(at.awaited, ".")):
		next.awaited = nil
	case draft.Fits(child.Key, at.awaited[0]):
		next.awaited = at.awaited[1:]
	}
	next.expected = next.expected || !r.isSource() && r.namesLevels(child.Key)
	return next
}

func (r *Reader) namesLevels(key string) bool {
	named := r.b.Layout.LevelsKey
	return draft.Fits(key, "levels") || draft.Fits(key, named[strings.LastIndexByte(named, '.')+1:])
}

// find notes the levels at and below a value, and returns how many there are.
func (r *Reader) find(v *tree.Value, at position) (count int) {
	var e *entry
	if len(at.awaited) == 0 {
		e = r.levelAt(v, at)
	}
	findIn := func(isWanted func(child *tree.Value) bool) {
		for i := range v.Children {
			if child := &v.Children[i]; isBulky(child) && isWanted(child) {
				count += r.find(child, r.below(v, at, child))
			}
		}
	}
	findIn(func(child *tree.Value) bool { return e == nil || r.mayHoldOthers(e, child) })
	switch {
	case e != nil && e.hasOwnKey && count > 0: // so it is no level, but has one under each of its keys
		findIn(func(child *tree.Value) bool { return !r.mayHoldOthers(e, child) })
	case e != nil:
		r.note(v, at, e)
		count++
	}
	if v.Kind == tree.Code && len(at.awaited) == 0 {
		if e := r.levelInVariables(v, count); e != nil {
			r.note(v, at, e)
			count = 1
		}
	}
	if count > 0 {
		r.holders[v] = true
	}
	return count
}

// isBulky reports whether a value is large enough to be or to hold a board.
func isBulky(v *tree.Value) bool {
	return len(v.Children) > 0 || v.Kind == tree.String && len(v.Text) >= 3
}

func (r *Reader) note(v *tree.Value, at position, e *entry) {
	r.found[v], r.slots[at.slot] = e, true
	if v.Kind == tree.Object && len(e.boards) > 0 && at.parent != nil && at.parent.Kind == tree.Object {
		r.slots[slot{at.parent, "*." + e.boards[0].key}] = true
	}
	for _, f := range e.read {
		if r.isSource() && (f.Start < v.Start || f.End > v.End || v.Kind == tree.Code) {
			r.referred[f.Value] = true
		}
	}
}

// mayHoldOthers reports whether other levels are looked for in one of a level's values. A board there is no level of
// its own, but something about this one.
func (r *Reader) mayHoldOthers(e *entry, v *tree.Value) bool {
	if e.fields == nil || len(v.Children) == 0 || e.read.anyIn(v) || isIdle(v.Key) ||
		(field{v, v.Key, v.Key}).isPart() {
		return false
	}
	rows, _ := r.rowsOf(v, e.notation)
	return rows == nil
}

// collect adds the levels that were found and those that stand among them, in the file's order.
func (r *Reader) collect(v *tree.Value, at position) error {
	e := r.found[v]
	switch {
	case r.referred[v] || len(at.awaited) > 0 && len(v.Children) == 0:
		return nil
	case e != nil:
		if err := r.add(v, at, e); err != nil {
			return err
		}
	case r.holders[v] || len(at.awaited) > 0:
	case r.slots[at.slot] && r.isMeantAsLevel(v, at), r.isLikeItsNeighbours(v, at):
		return r.add(v, at, r.faultyLevel(v))
	case r.noteStray(v, at):
		return nil
	}
	if v.Unclosed && r.holders[v] && v.Kind == tree.List && v.Bracket != '(' {
		r.b.Doubt(record.Unread, r.line(v), nil, "this list of levels never closes, so the file may be cut short")
	}
	for i := range v.Children {
		child := &v.Children[i]
		if e != nil && v.Kind != tree.Code && !r.holders[child] {
			continue // the level has accounted for it
		}
		if err := r.collect(child, r.below(v, at, child)); err != nil {
			return err
		}
	}
	return nil
}

// isMeantAsLevel reports whether a value that stands where levels do should be reported as an invalid one.
func (r *Reader) isMeantAsLevel(v *tree.Value, at position) bool {
	switch {
	case at.parent == nil || at.parent.Bracket == '(' && v.Kind != tree.List:
		return false
	case at.inSeries && r.file.Syntax == tree.JSON:
		return true
	case v.Kind == tree.Object:
		return len(v.Children) > 0
	}
	return r.likenessOf(v, r.notation) >= shaped
}

// isLikeItsNeighbours reports whether an object has the key under which those beside it have their boards.
func (r *Reader) isLikeItsNeighbours(v *tree.Value, at position) bool {
	hasBoardKey := func(child tree.Value) bool { return r.slots[slot{at.parent, "*." + child.Key}] }
	return v.Kind == tree.Object && r.holders[at.parent] && slices.ContainsFunc(v.Children, hasBoardKey)
}

// noteStray looks at a value outside the levels, and reports whether that settles all that is in it.
func (r *Reader) noteStray(v *tree.Value, at position) bool {
	isCode := v.Kind == tree.Code || v.Kind == tree.Name && !isData(v)
	// The levels that a name or a spread stands for are read where they are declared.
	isWorkedOut := isCode && r.declared[strings.TrimLeft(r.file.Raw(v), ".*")] == nil || v.Bracket == '('
	switch {
	case r.slots[at.slot] && at.parent != nil && at.parent.Bracket == '<':
		r.b.Doubt(record.Unread, r.line(v), nil, "this has the same name as the levels beside it, and holds no board")
	case r.slots[at.slot] && at.inSeries && isWorkedOut && at.parent.Bracket != '(' && at.parent.Kind != tree.Code:
		r.b.Doubt(record.Unread, r.line(v), nil,
			"this stands among the levels, and is not read, since it is no literal")
	case draft.Fits(v.Key, "rules") && at.parent == &r.file.Top && r.parRules != nil:
		// describePack has read these.
	case !r.isSource() && r.doubtsSwitch(v):
	case r.mayBeClaim(v):
		r.strays = append(r.strays, field{v, v.Key, v.Key})
	case !r.isSource() && isUnknownLevel(v):
		const cause = "this may be a level whose lists of cells have keys of its own, and is not read"
		r.b.DoubtOnce(record.Unread, r.line(v), draft.Fix("ListKeys", ""), cause)
	case r.isStrayList(v):
		r.b.Doubt(record.Unread, r.line(v), nil, "%.40q lists cells, and is not read, since it stands in no level",
			v.Key)
	case isBulky(v) && r.likenessOf(v, r.notation) >= shaped:
		rows, _ := r.rowsOf(v, r.notation)
		if len(rows) > 1 {
			r.b.PassOver(grid.Grid{Layers: []grid.Layer{rows}})
		}
	default:
		return false
	}
	return true
}

package gamefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/tree"
)

// audit goes through what one level has and is not read. It doubts each list of cells, each grid, and each number that
// may be a par.
type audit struct {
	*Reader
	entry  *entry
	level  *record.Level
	grid   grid.Grid
	inList bool
}

func (r *Reader) account(l *record.Level, v *tree.Value, e *entry, g grid.Grid) {
	for _, thing := range e.unlisted {
		r.doubtCells(thing, thing.key)
	}
	for _, f := range e.mixed {
		cause := fmt.Sprintf("the things in %.40q differ in colour or kind, which is not read", f.path)
		r.b.DoubtOnce(record.OtherRules, r.line(f.Value), nil, cause)
	}
	if v.Kind == tree.Code || l.Err != nil && e.boards == nil {
		return // the variables around a level are strays, and a level with no board fails as it is
	}
	r.doubtRenamed(l.Line, e, g)
	if l.Par == nil {
		r.rulesAmong(e.fields)
	}
	a := audit{Reader: r, entry: e, level: l, grid: g, inList: v.Kind == tree.List}
	for _, f := range e.fields {
		if !f.isPart() || f.path != f.key { // a part's own fields follow it
			a.check(f, e.fields)
		}
	}
}

// doubtRenamed doubts a board's symbol that would be read as in XSB, though the file's legend calls it something else.
func (r *Reader) doubtRenamed(line int, e *entry, g grid.Grid) {
	if len(e.legend.names) == 0 || len(g.Layers) == 0 {
		return
	}
	counts, _ := grid.Tally(g.Layers[0].Cells())
	for symbol := range strings.SplitSeq(grid.OptionalSymbols, "") {
		if name := e.legend.names[symbol]; name != "" && counts[symbol] > 0 && !r.b.Layout.Legend.Has(symbol) {
			cause := fmt.Sprintf("the legend calls %q %.40q, which is no known tile", symbol, name)
			r.b.DoubtOnce(record.Unread, line, draft.Fix("Legend", "TILE="+symbol), cause)
		}
	}
}

// wordedNumber matches "9 moves" and "9/3".
var wordedNumber = lazy.Regexp(`^\d+( \pL+|( ?[,/] ?\d+)+)$`)

func (a audit) check(f field, among fields) {
	if a.entry.read.has(f.Value) || a.holders[f.Value] || draft.IsAmong(f.key, []string{"legend", "rules"}) {
		return
	}
	if a.doubtsSwitch(f.Value) {
		return
	}
	if f.Kind == tree.String && len(f.Text) < grid.LeastCells && !strings.ContainsAny(f.Text, "0123456789|") {
		return // a word or two, as most are
	}
	name, _, _, isColumn := cellBeside(f, among)
	numbers, areNumbers := numbersIn(f.Value)
	switch {
	case isColumn:
		if len(name) == 1 { // as in "px"
			name = f.path
		}
		if name != "" && !isIdle(name) {
			a.doubtCells(f, name)
		}
	case a.isUnreadGrid(f):
		keys := strings.Join(append(a.entry.boards.paths(), f.path), ",")
		cause := fmt.Sprintf("%.40q is a grid, and is not read", f.path)
		a.b.DoubtOnce(record.Unread, a.line(f.Value), draft.Fix("BoardKey", keys), cause)
	case a.isUnreadList(f, areNumbers):
		a.doubtCells(f, listKeyOf(f))
	case areNumbers && f.Kind != tree.Object:
		if len(numbers) > 0 && a.mayClaim(f, slices.Max(numbers)) {
			a.doubtNumber(f)
		}
	case areNumbers && len(numbers) > 0 && draft.MayBePar(f.key):
		a.doubtNumber(f)
	case f.Kind != tree.Object && f.Kind != tree.List:
		isWorkedOut := a.isWorkedOut(f.Value) && !isData(f.Value) && f.Text != "Infinity"
		if isWorkedOut && draft.NamesMoves(f.key, true) || draft.MayBePar(f.key) && wordedNumber().MatchString(f.Text) {
			a.doubtNumber(f)
		}
	case !isIdle(f.key) && !isFloorKey(f.key):
		inner := fieldsBelow(f.Value, f.path)
		for _, child := range inner {
			a.check(child, inner)
		}
	}
}

func (a audit) isUnreadGrid(f field) bool {
	if !isBulky(f.Value) || isIdle(f.key) || a.isWords(f) {
		return false
	}
	n, size := a.entry.notation, a.boardSize()
	if n.width == 0 && len(f.Children) >= grid.LeastCells {
		n.width = size.X
	}
	rows, _ := a.rowsOf(f.Value, n)
	if len(rows) < 2 {
		return false
	}
	counts, _ := grid.Tally(rows.Cells())
	isOverlay := len(rows) == size.Y && rows[0].Width() == size.X || rows.Census(grid.Legend{}).Unknown == 0
	return isOverlay && len(counts) > 1 || a.likenessOf(f.Value, n) >= table
}

// boardSize returns zero for a level that is only lists.
func (a audit) boardSize() level.Cell {
	if len(a.grid.Layers) == 0 || len(a.grid.Layers[0]) == 0 {
		return level.Cell{}
	}
	return level.Cell{X: a.grid.Layers[0][0].Width(), Y: len(a.grid.Layers[0])}
}

// isUnreadList reports whether a field has cells, or has anything under the key of a tile.
func (a audit) isUnreadList(f field, areNumbers bool) bool {
	cells, _, areCells := cellsIn(f.Value, 0)
	switch {
	case isFloorKey(f.key):
		// Where no wall is drawn or listed, the floor says where the walls are.
		hasWalls := slices.ContainsFunc(a.grid.Lists, func(l grid.List) bool {
			return l.Square.Ground == tile.GroundWall
		})
		return len(cells) > 0 && len(a.grid.Layers) == 0 && !hasWalls
	case isIdle(f.key):
		return false
	case f.Kind == tree.List && len(f.Children) > 0 && IsListKey(&a.b.Layout, f.key):
		return true
	case f.Kind == tree.String && notes.IsCells(f.Text),
		f.Kind == tree.List && len(f.Children) > 0 && notes.IsCells(f.Children[0].Text),
		f.Kind == tree.Object && len(f.Children) > 0 && notes.IsCells(f.Children[0].Key):
		return draft.MayNameTiles(f.key)
	case f.Kind == tree.String && strings.ContainsAny(f.Text, ",;") && strings.ContainsAny(f.Text, "123456789"):
		return IsListKey(&a.b.Layout, f.key) && !grid.HasWord(f.Text)
	case f.Kind == tree.List && slices.ContainsFunc(f.Children, mayBePlaced):
		return !draft.MayBePar(f.key) && (areCells || !draft.IsHarmless(f.key))
	case areNumbers && f.Kind == tree.List && (draft.MayBePar(f.key) || draft.IsHarmless(f.key)):
		return false // two thresholds, say, or a size
	}
	return areCells && len(cells) > 0
}

// mayBePlaced reports whether a member of a list starts with two numbers, as [3, 1, "stone"] does, or has an x and a y.
func mayBePlaced(v tree.Value) bool {
	if v.Kind == tree.Object {
		return len(fieldsOf(&v).under("x", "y")) == 2
	}
	return len(v.Children) >= 2 && v.Children[0].Kind == tree.Number && v.Children[1].Kind == tree.Number
}

func (a audit) mayClaim(f field, number int) bool {
	if size := a.boardSize(); a.inList && (number == size.X || number == size.Y) && a.givesSize() {
		return false // a tuple may give the size of its board
	}
	if f.Kind == tree.List && draft.MayBePar(f.key) {
		return number > 1
	}
	position, hasPar := len(a.b.Levels)+1, a.level.Par != nil || a.level.Best > 0
	hasPar = hasPar && f.Kind != tree.List // a list may have limits, or the indexes of cells
	// In "rating": {"gold": 9}, the inner key counts though the outer one is harmless.
	return draft.MayClaim(f.path, number, position, hasPar) || draft.MayClaim(f.key, number, position, true)
}

// givesSize reports whether the level has both the width and the height of its board among its numbers.
func (a audit) givesSize() bool {
	var numbers []int
	for _, f := range a.entry.fields {
		more, _ := numbersIn(f.Value)
		numbers = append(numbers, more...)
	}
	return slices.Contains(numbers, a.boardSize().X) && slices.Contains(numbers, a.boardSize().Y)
}

func (a audit) doubtNumber(f field) {
	a.hasUnreadPar = a.hasUnreadPar || draft.Layout{}.IsParKey(f.key) && a.b.Layout.ParKey == ""
	a.b.DoubtNumber(a.line(f.Value), f.path)
}

// listKeyOf returns the type of the first thing in a list, if that has one, and otherwise the list's key.
func listKeyOf(f field) string {
	if f.Kind == tree.List && f.Children[0].Kind == tree.Object {
		return cmp.Or(fieldsOf(&f.Children[0]).text("type", "kind"), f.key)
	}
	return f.key
}

// doubtsSwitch doubts a value that turns on a rule, as "gravity": true does, and reports whether it is one.
func (r *Reader) doubtsSwitch(v *tree.Value) bool {
	isSwitch := v.Kind == tree.Name && strings.EqualFold(v.Text, "true") && draft.NamesRule(v.Key)
	if isSwitch {
		cause := fmt.Sprintf("%.40q seems to be a rule, and is not read", v.Key)
		r.b.DoubtOnce(record.OtherRules, r.line(v), nil, cause)
	}
	return isSwitch
}

func (r *Reader) doubtCells(f field, key string) {
	cause := fmt.Sprintf("%.40q seems to be tiles that are given by their coordinates, and is not read", key)
	r.b.DoubtOnce(record.Unread, r.line(f.Value), draft.Fix("ListKeys", "TILE="+key), cause)
}

// isUnknownLevel reports whether an object outside the levels is several lists of cells, with enough for a wall.
func isUnknownLevel(v *tree.Value) bool {
	const leastLists = 3
	if v.Kind != tree.Object {
		return false
	}
	lists, longest := 0, 0
	for i := range v.Children {
		if cells, _, _ := cellsIn(&v.Children[i], 0); len(cells) > 0 {
			lists, longest = lists+1, max(longest, len(cells))
		}
	}
	return lists >= leastLists && longest >= grid.LeastWalls
}

// isStrayList reports whether a value outside the levels lists cells under the key of a tile, or those of each level.
func (r *Reader) isStrayList(v *tree.Value) bool {
	if v.Kind != tree.List || len(v.Children) == 0 || v.Key == "" || len(r.found) == 0 {
		return false
	}
	hasCells := func(member tree.Value) bool {
		cells, _, _ := cellsIn(&member, 0)
		return len(cells) > 0 && slices.Min([]int{cells[0].X, cells[0].Y}) > 0
	}
	hasList := func(member tree.Value) bool {
		_, _, isOneCell := cellIn(&member)
		return !isOneCell && hasCells(member)
	}
	square, _, _ := listedSquare(&r.b.Layout, v.Key)
	if IsListKey(&r.b.Layout, v.Key) {
		return !square.Player && slices.ContainsFunc(v.Children, hasCells)
	}
	isForEach := len(v.Children) == len(r.found) && len(r.found) > 1
	return isForEach && draft.MayNameTiles(v.Key) && !isIdle(v.Key) && slices.ContainsFunc(v.Children, hasList)
}

var (
	// idleWords name cells and grids that leave the play as it is.
	idleWords = strings.Fields(`solution solutions solved hint hints path replay walkthrough deco decor decoration
		decorations size dimensions dims max min offset camera origin anchor scale padding margin palette color colors
		colour colours preview thumbnail minimap sprite sprites light lights shadow shadows label labels tutorial
		direction dir facing empty`)
	// fillerWords say nothing of what a list holds.
	fillerWords = strings.Fields("tile tiles cell cells pos position positions list grid map board level layer data")
)

// isIdle reports whether a key names something that leaves the play as it is.
func isIdle(key string) bool {
	words := tellingWords(key)
	isOther := func(word string) bool { return !slices.Contains(idleWords, word) }
	return len(words) > 0 && !slices.ContainsFunc(words, isOther) || key == "tile"
}

func isFloorKey(key string) bool {
	words := tellingWords(key)
	return len(words) == 1 && slices.Contains([]string{"floor", "floors", "ground"}, words[0])
}

func tellingWords(key string) []string {
	return slices.DeleteFunc(grid.Words(key), func(word string) bool { return slices.Contains(fillerWords, word) })
}

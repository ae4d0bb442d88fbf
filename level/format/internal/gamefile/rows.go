package gamefile

import (
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/plain"
	"cratemill/level/format/internal/tree"
)

// A board is one string, a list of row strings, a list of lists of cells, or all its cells in one list or string with
// a width. A cell is a number, a string or a name.

// rowsOf returns the rows of a value, or nil if it hasn't the shape of one board. With a fault it returns what it can.
func (r *Reader) rowsOf(v *tree.Value, n notation) (grid.Layer, *record.Error) {
	switch {
	case v.Kind == tree.String:
		return r.cutFlat(r.rowsOfString(v, n.symbols).SplitCells(r.b.Layout.Legend, r.b.Layout.EdgeIsWall), n.width)
	case v.Kind != tree.List || len(v.Children) == 0:
		return nil, nil
	case r.isFlat(v, n.width):
		return r.rowsOfFlat(v, n.width)
	case !r.isListOfRows(v, n):
		return nil, nil
	}
	rows := make(grid.Layer, 0, min(len(v.Children), level.MaxSide+1)) // one too many is enough to refuse it
	var fault *record.Error
	for y := range cap(rows) {
		line, row := r.line(&v.Children[y]), r.resolved(&v.Children[y])
		switch {
		case row.Kind == tree.String:
			rows = append(rows, grid.Row{Line: line, Text: r.visible(row.Text)})
		case row.Kind == tree.List && !isCall(row):
			rows = append(rows, grid.Row{Line: line, Cells: r.cellsOf(row)})
		case fault == nil:
			fault = record.ErrorAt(line, "row %d is neither a string nor an array of cells", y+1)
		}
	}
	return rows.SplitCells(r.b.Layout.Legend, r.b.Layout.EdgeIsWall), fault
}

// isCall tells the arguments of a function, as in Array(5), from a tuple of cells.
func isCall(v *tree.Value) bool { return v.Bracket == '(' && len(v.Children) < 3 }

// isListOfRows tells the rows of one board from a list of boards.
func (r *Reader) isListOfRows(list *tree.Value, n notation) bool {
	hasRow := false
	for i := range min(len(list.Children), level.MaxSide) {
		row := r.resolved(&list.Children[i])
		switch {
		case row.Kind == tree.Object:
			return false
		case row.Kind == tree.String && strings.ContainsFunc(row.Text, endsRow) &&
			len(r.rowsOfString(row, n.symbols)) > 1:
			return false
		case row.Kind == tree.List && !r.hasOnlyCells(row):
			return false
		case (row.Kind == tree.String || row.Kind == tree.List) && !hasRow:
			if r.isWholeBoard(row, n.width) {
				return false
			}
			hasRow = true
		}
	}
	return hasRow
}

func endsRow(char rune) bool { return char == '\r' || char == '\n' || char == '|' || char == ';' }

// isWholeBoard tells a flat board from the top row of a board, which has few kinds of cell.
func (r *Reader) isWholeBoard(v *tree.Value, width int) bool {
	flat := grid.Layer{{Text: v.Text}}
	if v.Kind == tree.List {
		flat[0].Cells = r.cellsOf(v)
	}
	size := flat[0].Width()
	if width > 0 && size > width && size%width == 0 {
		return true
	}
	if size < grid.LeastCells || size > level.MaxSide*level.MaxSide {
		return false
	}
	const leastKinds = 4
	counts, _ := grid.Tally([][]string{flat[0].Symbols()})
	return len(counts) >= leastKinds && (flat.LikelyWidth() > 0 || r.cellsToALine(v) > 0)
}

func (r *Reader) hasOnlyCells(list *tree.Value) bool {
	const narrowestRow = 3
	for i := range list.Children {
		cell := unwrapped(&list.Children[i])
		switch cell.Kind {
		case tree.List, tree.Object:
			if !r.isCompositeCell(cell) {
				return false
			}
		case tree.String:
			_, isTile := r.b.Layout.Legend.Square(cell.Text)
			if !isTile && (grid.Row{Text: cell.Text}).Width() >= narrowestRow && !grid.IsTileWord(cell.Text) {
				return false
			}
		}
	}
	return true
}

// isCompositeCell reports whether a value is one cell: two names, such as {Ground, true}, or a symbol of the legend.
func (r *Reader) isCompositeCell(v *tree.Value) bool {
	const longest = 60
	if v.Kind == tree.List && len(v.Children) == 2 && v.Children[0].Kind == tree.Name &&
		v.Children[1].Kind == tree.Name {
		return true
	}
	return !r.b.Layout.Legend.Empty() && v.End-v.Start <= longest && r.b.Layout.Legend.Has(r.symbol(v))
}

func (r *Reader) cellsOf(list *tree.Value) []string {
	symbols := make([]string, len(list.Children))
	for x := range symbols {
		symbols[x] = r.symbol(unwrapped(&list.Children[x]))
	}
	return symbols
}

// symbol returns what a cell holds. 1.0 is 1, and null is nothing.
func (r *Reader) symbol(v *tree.Value) string {
	if v.Kind == tree.Number && strings.ContainsAny(v.Text, ".xeE") {
		if number, ok := v.Whole(); ok {
			return strconv.Itoa(number)
		}
	}
	if v.IsScalar() || v.Kind == tree.Null || v.Kind == tree.Name {
		return v.Text
	}
	// A cell such as {Ground, true} is named "Ground+true", since a legend's symbol has no comma.
	isSign := func(char rune) bool { return char <= ' ' || strings.ContainsRune(`,"'[]{}()`, char) }
	return strings.Join(strings.FieldsFunc(r.file.Raw(v), isSign), "+")
}

// unwrapped returns the symbol of a cell that is written as a list of one, like ["W"], or as {"type": "wall"}.
func unwrapped(cell *tree.Value) *tree.Value {
	const longestList, longestObject = 10, 120
	isSymbol := func(v *tree.Value) bool { return v.IsScalar() || v.Kind == tree.Name }
	size := cell.End - cell.Start
	if cell.Kind == tree.List && len(cell.Children) == 1 {
		if only := &cell.Children[0]; only.Kind == tree.Name || only.IsScalar() && size <= longestList {
			return only
		}
	}
	if cell.Kind == tree.Object && size <= longestObject {
		kind, ok := fieldsOf(cell).get("type", "kind", "tile")
		if _, _, placed := cellIn(cell); ok && isSymbol(kind.Value) && !placed {
			return kind.Value
		}
	}
	return cell
}

// visible expands a row's tabs and drops what can't be seen in it, but keeps the spaces at its end.
func (r *Reader) visible(row string) string {
	if grid.IsPlain(row) || r.b.Layout.Legend.Has("\t") {
		return row
	}
	return strings.TrimSuffix(grid.AsSeen(row+"#"), "#")
}

var (
	// shortRuns matches a board in run-length code that can't grow much, since a string is looked at several times.
	shortRuns  = lazy.Regexp(`^(\d{0,2}[#.$*@+ _-]|\|)+\|(\d{0,2}[#.$*@+ _-]|\|)+$`)
	lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// rowsOfString cuts one string at its line breaks, or else at each | or ; that is no symbol of the legend.
func (r *Reader) rowsOfString(v *tree.Value, legend grid.Legend) (rows grid.Layer) {
	const longestRuns = 2000
	text, line := v.Text, r.line(v)
	if strings.Contains(text, "\r") {
		text = lineBreaks.Replace(text)
	}
	// A string that runs over lines of the file may be indented with those around it.
	spread := strings.Contains(text, "\n") && strings.ContainsAny(r.file.Raw(v), "\r\n")
	separator := rowSeparator(text, legend)
	mayHaveRuns := separator == "|" &&
		legend.Empty() && len(text) <= longestRuns && strings.ContainsAny(text, "123456789")
	if mayHaveRuns && shortRuns().MatchString(text) {
		if expanded, err := plain.ExpandRuns(text); err == nil {
			text = expanded
		}
	}
	if spread && text[0] == '\n' {
		line++
	}
	text = strings.TrimSuffix(strings.Trim(text, "\n"), separator)
	if last := strings.LastIndexByte(text, '\n'); spread && last >= 0 && strings.Trim(text[last+1:], " \t") == "" {
		text = text[:last]
	}
	for _, row := range strings.SplitN(text, separator, level.MaxSide+1) {
		rows = append(rows, grid.Row{Line: line, Text: r.visible(row)})
		if spread {
			line++
		}
	}
	if spread && !r.b.Layout.EdgeIsWall {
		rows.Dedent()
	}
	return rows
}

func rowSeparator(text string, legend grid.Legend) string {
	switch {
	case legend.Has("|") || strings.Contains(strings.Trim(text, "\n"), "\n"):
		return "\n"
	case !strings.Contains(text, "|") && grid.HasRowsBetween(text, ";", legend):
		return ";"
	}
	return "|"
}

// layersOf returns the layers of a board that is a list of them, and otherwise the board alone.
func layersOf(board field) fields {
	isNested := func(v *tree.Value) bool { return v.Kind == tree.List && len(v.Children) > 0 }
	if isNested(board.Value) && isNested(&board.Children[0]) && isNested(unwrapped(&board.Children[0].Children[0])) {
		hasRows := func(v tree.Value) bool { return len(v.Children) >= 3 }
		if slices.ContainsFunc(board.Children[0].Children, hasRows) {
			return fieldsOf(board.Value)
		}
	}
	return fields{board}
}

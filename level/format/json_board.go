package format

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// A board in JSON or in source code is one string, an array of row strings, an array of arrays of cells, or all its
// cells in one array or string with a width. A cell is a number, a string or a name.

// widthAmong returns the width of a level's flat board, or 0.
func (r *jsonReader) widthAmong(fields members) int {
	width, _ := wholeNumber(r.textUnder(fields, widthKeys...))
	if width == 0 {
		width, _ = wholeNumber(r.textUnder(r.withInnerFields(fields)[len(fields):], widthKeys...))
	}
	return cmp.Or(max(width, 0), r.width)
}

var widthKeys = []string{"width", "cols", "columns", "w", "Width"}

func (r *jsonReader) rowsOf(board value, width int) (layer, *Error) {
	if r.kind(board) == '"' {
		rows := r.rowsOfString(board).splitCells(r.layout.Legend, r.layout.EdgeIsWall)
		if width == 0 && r.sketches != nil && len(rows) == 1 && rows[0].width() >= leastCells && !phrase().MatchString(rows[0].text) {
			width = r.sketches.widthOf(rows, false)
		}
		return rows.cutTo(width), nil
	}
	children := r.children(board)
	if r.isFlat(children, width) {
		return r.rowsOfFlat(children, width)
	}
	var rows layer
	for y, child := range children[:min(len(children), level.MaxSide+1)] { // one too many is enough to refuse it
		row := symbolRow{line: r.lineAt(child.start)}
		if child = r.resolved(child); r.Format == JS && child.node.Bracket == '(' && len(child.node.Children) < 3 {
			child = value{} // a call
		}
		switch r.kind(child) {
		case '"':
			row.text = r.visible(r.scalar(child))
		case '[':
			row.cells = r.symbols(r.children(child))
		default:
			return rows, errorAt(row.line, "row %d is neither a string nor an array of cells", y+1)
		}
		rows = append(rows, row)
	}
	return rows.splitCells(r.layout.Legend, r.layout.EdgeIsWall), nil
}

func (r *jsonReader) symbols(cells members) []string {
	symbols := make([]string, len(cells))
	for x, cell := range cells {
		symbols[x] = r.symbol(r.unwrapped(cell))
	}
	return symbols
}

// unwrapped returns the symbol of a cell that is written as a list of one, like ["W"], or as {"type": "wall"}.
func (r *jsonReader) unwrapped(cell value) value {
	const longest = len(`[ "wall" ]`)
	if r.kind(cell) == '[' && cell.end-cell.start <= longest {
		if inner := r.children(cell); len(inner) == 1 && r.kind(inner[0]) != '[' {
			return inner[0]
		}
	}
	const longestObject = 120
	if r.kind(cell) == '{' && cell.end-cell.start <= longestObject {
		if kind, ok := r.children(cell).get("type", "kind", "tile"); ok && r.kind(kind) != '[' && r.kind(kind) != '{' {
			if _, placed := r.cellIn(cell); !placed {
				return kind
			}
		}
	}
	return cell
}

// visible expands a row's tabs and drops what can't be seen in it.
func (r *jsonReader) visible(row string) string {
	if _, tabIsTile := r.layout.Legend.squares["\t"]; tabIsTile || !strings.ContainsFunc(row, isUnusual) {
		return row
	}
	return strings.TrimSuffix(asSeen(row+"#"), "#")
}

func (r *jsonReader) isFlat(elements members, width int) bool {
	if len(elements) == 0 || r.kind(elements[0]) == '[' {
		return false
	}
	return r.kind(elements[0]) == '0' || r.kind(elements[0]) == 'w' && !slices.ContainsFunc(elements, r.isMoreThanACell) ||
		(1 < width && width < len(elements) || len(elements) >= leastCells) && !slices.ContainsFunc(elements, r.isMoreThanACell)
}

func (r *jsonReader) rowsOfFlat(cells members, width int) (layer, *Error) {
	flat := layer{{line: r.lineAt(cells[0].start), cells: r.symbols(cells)}}
	if width == 0 && r.Format == JS {
		width = r.cellsToALine(cells)
	}
	if width == 0 && r.sketches != nil {
		width = r.sketches.widthOf(flat, true)
	}
	rows := flat.cutTo(width)
	if len(cells) > level.MaxSide*level.MaxSide || len(rows) > 1 || width == len(cells) {
		for y := range rows {
			rows[y].line = r.lineAt(cells[y*width].start)
		}
		return rows, nil
	}
	advice := "--width gives one"
	if likely := flat.likelyWidth(); likely > 0 {
		rows, advice = flat.cutTo(likely), fmt.Sprintf("--width %d would do", likely)
	}
	return rows, errorAt(flat[0].line, `the board is one list of %d cells, and needs a "width" that divides it (%s)`, len(cells), advice)
}

// cellsToALine returns the width of a flat list that is written out as a rectangle, or 0.
func (r *jsonReader) cellsToALine(cells members) int {
	lineOf := func(i int) int { return r.lineAt(cells[i].start) }
	width, top := 1, lineOf(0)
	for width < len(cells) && lineOf(width) == top {
		width++
	}
	if width < 3 || len(cells)%width != 0 || len(cells) < 3*width {
		return 0
	}
	for first := width; first < len(cells); first += width {
		if above, line := lineOf(first-1), lineOf(first); above == line || line != lineOf(first+width-1) {
			return 0
		}
	}
	return width
}

// shortRuns matches a board in run-length code that can't grow much, since a string is looked at many times.
var shortRuns = pattern(`^(\d{0,2}[#.$*@+ _-]|\|)+\|(\d{0,2}[#.$*@+ _-]|\|)+$`)

const longestRuns = 2000

// rowsOfString cuts one string at its line breaks, or else at each | or ;.
func (r *jsonReader) rowsOfString(board value) (rows layer) {
	text, line := string(unixLines([]byte(r.scalar(board)))), r.lineAt(board.start)
	// In source code a string may run over lines, and be indented with the code.
	spread := r.Format == JS && strings.Contains(text, "\n") && strings.Contains(string(r.raw(board)), string(r.newline))
	separator := "\n"
	if _, isTile := r.layout.Legend.squares["|"]; !isTile && !strings.Contains(strings.Trim(text, "\n"), "\n") {
		if separator = "|"; !strings.Contains(text, "|") && hasRowsBetween(text, ";", r.layout.Legend) {
			separator = ";"
		}
	}
	if separator == "|" && r.sketches == nil && r.layout.Legend.isXSB() && len(text) <= longestRuns && strings.ContainsAny(text, digits) && shortRuns().MatchString(text) {
		if expanded, err := expandRuns(text); err == nil {
			text = expanded
		}
	}
	if strings.HasPrefix(text, "\n") && spread {
		line++
	}
	text = strings.TrimSuffix(strings.Trim(text, "\n"), separator)
	if last := strings.LastIndexByte(text, '\n'); spread && last >= 0 && madeOf(text[last+1:], " \t") {
		text = text[:last]
	}
	for _, row := range strings.SplitN(text, separator, level.MaxSide+1) {
		if rows = append(rows, symbolRow{line: line, text: r.visible(row)}); spread {
			line++
		}
	}
	if spread && !r.layout.EdgeIsWall {
		rows.dedent()
	}
	return rows
}

func (rows layer) dedent() {
	indent := longestBoard
	for _, row := range rows {
		if text := strings.TrimLeft(row.text, " "); text != "" {
			indent = min(indent, len(row.text)-len(text))
		}
	}
	for y, row := range rows {
		rows[y].text = row.text[min(indent, len(row.text)):]
	}
}

// phrase matches a word between spaces, as in a banner such as "++++ YOU WIN ++++".
var phrase = pattern(`^\PL+ \pL{3,}( \pL+)*!? \PL+$`)

var tileWord = pattern(`^[a-z][a-zA-Z_-]+$`)

// isMoreThanACell tells a row from a cell, which may be a word such as "wall".
func (r *jsonReader) isMoreThanACell(v value) bool {
	if v = r.unwrapped(v); r.kind(v) != '"' {
		return r.kind(v) == '[' || r.kind(v) == '{' || r.kind(v) == 'c'
	}
	text := r.scalar(v)
	_, isTile := r.layout.Legend.square(text)
	const narrowestRow = 3
	return !isTile && utf8.RuneCountInString(strings.TrimSuffix(text, emojiMark)) >= narrowestRow && (!hasWord(text) || !tileWord().MatchString(text))
}

// isOneBoard tells the rows of one board from a list of boards, by the first of them.
func (r *jsonReader) isOneBoard(elements members) bool {
	if len(elements) == 0 {
		return false
	}
	isFlatBoard := func(cells int) bool { return r.width > 0 && cells > r.width && cells%r.width == 0 }
	switch first := elements[0]; r.kind(first) {
	case '"':
		rows := r.rowsOfString(first)
		isBeforeABoard := len(elements) > 1 && strings.Count(r.scalar(elements[1]), "\n") > 1 // and so a level of one row
		return len(rows) == 1 && !isFlatBoard(rows[0].width()) && !isBeforeABoard
	case '[':
		cells := r.children(first)
		return len(cells) > 0 && !slices.ContainsFunc(cells, r.isMoreThanACell) && !isFlatBoard(len(cells)) && !r.isWholeBoard(cells)
	case '0', 'w':
		return len(elements) >= leastCells
	}
	return false
}

// leastCells is the size of the smallest level with walls.
const leastCells = 15

// isWholeBoard tells a flat board with no known width from the top row of a board, which has few kinds of cell.
func (r *jsonReader) isWholeBoard(cells members) bool {
	if len(cells) < leastCells {
		return false
	}
	flat := layer{{cells: r.symbols(cells)}}
	counts, _ := tally([][]string{flat[0].cells})
	return len(counts) >= 4 && len(counts) <= mostKinds && (flat.likelyWidth() > 0 || r.Format == JS && r.cellsToALine(cells) > 0)
}

// looksLikeBoard tells a board, however faulty, from other data. Source code has far more of that than JSON has, so
// there it takes pieces as well as walls.
func (r *jsonReader) looksLikeBoard(v value) bool { return r.resemblesBoard(v, nil, r.Format == JS) }

// rowsIfAny returns nil for a value that has no board's shape.
func (r *jsonReader) rowsIfAny(v value, fields members) layer {
	if r.kind(v) != '"' && (r.kind(v) != '[' || !r.isOneBoard(r.children(v))) {
		return nil
	}
	rows, _ := r.rowsOf(v, r.widthAmong(fields))
	return rows
}

func (r *jsonReader) resemblesBoard(v value, fields members, needsPieces bool) bool {
	if r.sketches == nil && r.hasComputedRows(v) {
		return true
	}
	rows := r.rowsIfAny(v, fields)
	if rows == nil {
		return false
	}
	if r.sketches != nil {
		return rows.isTiling()
	}
	own, _ := r.legendAmong(fields) // its faults are the level's
	c := rows.census(r.layout.Legend.over(own.over(r.legend)))
	switch {
	case c.walledRows >= 2 && (!needsPieces || c.players+c.crates > 0 && 4*c.unknown <= c.cells):
		return true
	case c.players == 1 && c.crates > 0 && c.goals > 0 && c.unknown == 0:
		return len(rows) > 1 || r.layout.EdgeIsWall
	}
	return c.unknown > 0 && (rows.isWalledIn() || !needsPieces && rows.isSmallNumbers() && r.layout.Legend.isXSB())
}

// isSmallNumbers tells a grid of codes from a table such as a palette.
func (rows layer) isSmallNumbers() bool {
	return len(rows) > 1 && !slices.ContainsFunc(rows, func(row symbolRow) bool {
		return len(row.cells) <= 2 || slices.ContainsFunc(row.cells, func(cell string) bool {
			_, err := strconv.Atoi(cell)
			return err != nil || len(cell) > 2
		})
	})
}

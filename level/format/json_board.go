package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// A board in JSON is one string, an array of row strings, an array of arrays of cells, or all its cells in one array
// or string beside a "width". A cell is a number or a string.

// jsonRow is a row as the file spells it: either as text, or as cells.
type jsonRow struct {
	start int
	text  string
	cells members
}

// readBoard sets the rows of a level, or its error, and returns the line that each row is on.
func (r *jsonReader) readBoard(l *Level, board value, fields members) (rowLines []int, err error) {
	rows, fault := r.rowsOf(board, fields)
	if len(rows) > level.MaxSide {
		rows, fault = nil, errorAt(l.Line, "the board has more than %d rows", level.MaxSide)
	}
	for y, row := range rows {
		line := r.lineAt(row.start)
		if r.layout.Legend.isXSB() && len(row.cells) > 0 && r.kind(row.cells[0]) == '0' {
			return nil, errorAt(line, "the board is a grid of numbers: say what they stand for with --legend, "+
				"as in --legend floor=0,wall=1,goal=2,crate=3,player=4,crate-on-goal=5,player-on-goal=6")
		}
		tiles, column, symbol := r.tilesOf(row)
		if column > 0 && fault == nil {
			fault = errorAt(line, "row %d, column %d: %.20q is not a tile%s", y+1, column, symbol, r.legendHint())
		}
		l.Rows, rowLines = append(l.Rows, tiles), append(rowLines, line)
	}
	if fault != nil {
		l.Rows, l.Err = nil, fault
	}
	return rowLines, nil
}

func (r *jsonReader) legendHint() string {
	if r.Format == Collection {
		return " (tiles are # @ + $ * . and space)"
	}
	return " (--legend names a game's own)"
}

func (r *jsonReader) rowsOf(board value, fields members) (rows []jsonRow, fault *Error) {
	width, _ := strconv.Atoi(r.textUnder(fields, "width", "cols", "columns"))
	if r.kind(board) == '"' {
		for _, text := range cutToWidth(r.splitRows(r.scalar(board)), width) {
			rows = append(rows, jsonRow{start: board.start, text: text})
		}
		return rows, nil
	}
	children := r.children(board)
	if len(children) > 0 && (r.kind(children[0]) == '0' || 1 < width && width < len(children) && !slices.ContainsFunc(children, r.isLongerThanACell)) {
		if width < 1 || len(children)%width != 0 {
			return nil, errorAt(r.lineAt(board.start), `the board is one list of %d cells, and needs a "width" that divides it`, len(children))
		}
		for cells := range slices.Chunk(children, width) {
			rows = append(rows, jsonRow{start: cells[0].start, cells: cells})
		}
		return rows, nil
	}
	for y, row := range children {
		switch r.kind(row) {
		case '"':
			rows = append(rows, jsonRow{start: row.start, text: r.scalar(row)})
		case '[':
			rows = append(rows, jsonRow{start: row.start, cells: r.children(row)})
		default:
			return nil, errorAt(r.lineAt(row.start), "row %d is neither a string nor an array of cells", y+1)
		}
	}
	return rows, nil
}

func (r *jsonReader) isLongerThanACell(v value) bool { return utf8.RuneCountInString(r.scalar(v)) != 1 }

// cutToWidth makes rows of a lone one, if the width divides it.
func cutToWidth(rows []string, width int) []string {
	cells := []rune(rows[0])
	if len(rows) > 1 || width < 1 || len(cells)%width != 0 || len(cells) == 0 || len(cells)/width > level.MaxSide {
		return rows
	}
	rows = nil
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, string(row))
	}
	return rows
}

// splitRows cuts one string at its line breaks, or else at each |. One row too many is enough to refuse it.
func (r *jsonReader) splitRows(board string) []string {
	board = strings.Trim(string(unixLines([]byte(board))), "\n")
	if _, isTile := r.layout.Legend.square("|"); !isTile && !strings.Contains(board, "\n") {
		return strings.SplitN(strings.TrimSuffix(board, "|"), "|", level.MaxSide+1)
	}
	return strings.SplitN(board, "\n", level.MaxSide+1)
}

// tilesOf respells a row as XSB. If a symbol is no tile, it returns that and its column, from 1.
func (r *jsonReader) tilesOf(row jsonRow) (xsb string, column int, symbol string) {
	if r.layout.Legend.isXSB() && row.cells == nil {
		if !madeOf(row.text, xsbTiles) {
			row.text = asSeen(row.text)
		}
		if madeOf(row.text, xsbTiles) {
			return standardRow(row.text), 0, ""
		}
	}
	symbols := strings.SplitSeq(row.text, "")
	if row.cells != nil {
		cells := make([]string, len(row.cells))
		for x, cell := range row.cells {
			cells[x] = cmp.Or(r.scalar(cell), string(r.raw(cell)))
		}
		symbols = slices.Values(cells)
	}
	var tiles []level.Tile
	for symbol := range symbols {
		tile, ok := r.layout.Legend.square(symbol)
		if tiles = append(tiles, tile.Tile()); !ok {
			return "", len(tiles), symbol
		}
	}
	return string(tiles), 0, ""
}

// isOneBoard tells the rows of one board from a list of boards, by the first of them.
func (r *jsonReader) isOneBoard(elements members) bool {
	if len(elements) == 0 {
		return false
	}
	if r.kind(elements[0]) == '"' {
		return len(r.splitRows(r.scalar(elements[0]))) == 1
	}
	cells := r.children(elements[0])
	return r.kind(elements[0]) == '[' && len(cells) > 0 && !slices.ContainsFunc(cells, func(cell value) bool {
		_, isTile := r.layout.Legend.square(r.scalar(cell))
		return r.kind(cell) != '0' && !isTile && r.isLongerThanACell(cell)
	})
}

// looksLikeBoard tells a board, however faulty, from other data: it has rows with walls in them.
func (r *jsonReader) looksLikeBoard(v value) bool {
	if r.kind(v) != '"' && (r.kind(v) != '[' || !r.isOneBoard(r.children(v))) {
		return false
	}
	rows, _ := r.rowsOf(v, nil)
	return len(slices.DeleteFunc(rows, func(row jsonRow) bool { return !r.seemsWalled(row) })) > 1
}

// seemsWalled also holds for small numbers with no legend, so that --legend can be asked for. Larger ones are some
// other table, such as a palette.
func (r *jsonReader) seemsWalled(row jsonRow) bool {
	wall, _ := r.layout.Legend.symbolOf(level.Wall.Square())
	wall = cmp.Or(wall, "#")
	if len(row.cells) <= 2 {
		return strings.Count(row.text, wall) > 1
	}
	isWall := func(cell value) bool { return r.scalar(cell) == wall }
	isNoCode := func(cell value) bool { return r.kind(cell) != '0' || len(r.raw(cell)) > 2 }
	return slices.ContainsFunc(row.cells, isWall) || r.layout.Legend.isXSB() && !slices.ContainsFunc(row.cells, isNoCode)
}

package grid

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cratemill/internal/lazy"
	"cratemill/internal/tile"
	"cratemill/level"
)

// SeparatorOf returns the comma or semicolon that splits a row into cells, if one does.
func SeparatorOf(row string, legend Legend) string {
	for _, separator := range [...]string{",", ";"} {
		if !legend.Has(separator) && strings.Count(row, separator) >= 2 {
			return separator
		}
	}
	return ""
}

// HasRowsBetween reports whether a sign parts a line into the rows of a board, and not into cells or from a comment.
func HasRowsBetween(line, sign string, legend Legend) bool {
	const leastSide = 3
	if legend.Has(sign) || strings.Count(line, sign) < leastSide-1 || len(line) > LongestBoard {
		return false
	}
	rows := strings.Split(strings.TrimSuffix(strings.TrimRight(line, " "), sign), sign)
	isCell := func(row string) bool { return len(row) < leastSide || legend.IsLongSymbol(strings.TrimSpace(row)) }
	if len(rows) < leastSide || slices.ContainsFunc(rows, isCell) || strings.Contains(line, ",") {
		return false
	}
	mayBeCell := IsTileWord(rows[0]) || isDigits(rows[0]) && len(rows[0]) == leastSide // such as wall, or 100
	return !mayBeCell || legend.KnowsEach(rows[0])
}

// CutAt splits a row into cells. It drops the brackets around the row, the quotes around each cell, and the empty
// cells at the end.
func CutAt(row, separator string) []string {
	bare := strings.Trim(row, separator+" ")
	if len(bare) > 2 && slices.Contains([]string{"()", "[]", "{}"}, bare[:1]+bare[len(bare)-1:]) {
		row = bare[1 : len(bare)-1]
	}
	cells := strings.SplitN(strings.TrimRight(row, separator+" "), separator, level.MaxSide*level.MaxSide+1)
	for x, cell := range cells {
		cell = strings.TrimSpace(cell)
		if len(cell) > 1 && cell[0] == '"' {
			cell = strings.TrimSpace(strings.Trim(cell, `"`))
		}
		if whole, ok := strings.CutSuffix(cell, ".0"); ok && isDigits(whole) {
			cell = whole
		}
		cells[x] = cell
	}
	return cells
}

// SplitCells splits rows of text into cells, if commas or spaces stand between those.
func (rows Layer) SplitCells(legend Legend, edgeIsWall bool) Layer {
	unsplittable := func(row Row) bool { return row.Cells != nil || len(row.Text) > LongestBoard }
	if len(rows) == 0 || len(rows) > level.MaxSide || slices.ContainsFunc(rows, unsplittable) {
		return rows
	}
	split := rows.splitter(legend, edgeIsWall)
	if split == nil {
		return rows
	}
	cut := make(Layer, len(rows))
	for y, row := range rows {
		cut[y] = Row{Line: row.Line, Cells: split(row.Text)}
	}
	return cut
}

// splitter returns nil if each character is a cell.
func (rows Layer) splitter(legend Legend, edgeIsWall bool) func(string) []string {
	top := rows[0].Text
	separator := SeparatorOf(top, legend)
	if separator != "" && rows.all(func(row string) bool { return strings.Contains(row, separator) }) {
		return func(row string) []string { return CutAt(row, separator) }
	}
	if !strings.Contains(strings.TrimSpace(top), " ") || strings.Contains(top, "##") {
		return nil
	}
	// A space may be floor, unless floor has another symbol.
	_, floorShows := legend.SymbolOf(tile.Square{})
	floorShows = floorShows || !rows.all(func(row string) bool { return !strings.ContainsAny(row, "-_") })
	words := len(strings.Fields(top))
	hasOneSymbolAWord := func(row string) bool {
		return !slices.ContainsFunc(strings.Fields(row), legend.isSeveralSymbols)
	}
	isAsLongAsTop := func(row string) bool { return len(strings.Fields(row)) == words && !strings.Contains(row, "#") }
	switch {
	case !floorShows && edgeIsWall:
		return nil
	case !floorShows && words >= 3 && rows.all(isSpacedOut):
		return everyOther
	case floorShows && rows.all(hasOneSymbolAWord), len(rows) > 2 && words >= 4 && rows.all(isAsLongAsTop):
		if rows.all(isSpacedOut) && !rows.all(func(row string) bool { return !strings.HasPrefix(row, "  ") }) {
			return everyOther // which keeps the indent
		}
		return strings.Fields
	}
	return nil
}

func (rows Layer) all(holds func(row string) bool) bool {
	return !slices.ContainsFunc(rows, func(row Row) bool { return !holds(row.Text) })
}

func (l Legend) isSeveralSymbols(word string) bool {
	return utf8.RuneCountInString(word) > 1 && !l.IsLongSymbol(word)
}

// isSpacedOut reports whether every second character is a space.
func isSpacedOut(row string) bool {
	for x, symbol := range Characters(row) {
		if x%2 == 1 && symbol != " " {
			return false
		}
	}
	return true
}

func everyOther(row string) (cells []string) {
	for pair := range slices.Chunk(Characters(row), 2) {
		cells = append(cells, pair[0])
	}
	return cells
}

// IsPlain reports whether a line is all printable ASCII, and so looks as it is stored.
func IsPlain(line string) bool {
	for i := range len(line) {
		if line[i] < ' ' || line[i] > '~' {
			return false
		}
	}
	return true
}

// AsSeen returns a line as an editor shows it: tabs and every kind of space are plain spaces, and what is invisible
// or trails is gone.
func AsSeen(line string) string {
	const tabWidth = 4
	if IsPlain(line) {
		return strings.TrimRight(line, " ")
	}
	var seen strings.Builder
	column := 0
	for rest := strings.TrimRight(line, " \t"); rest != ""; {
		char, size := utf8.DecodeRuneInString(rest)
		switch {
		case char == '\t' && column <= tabWidth*level.MaxSide: // further out it is beyond any board
			seen.WriteString("    "[column%tabWidth:])
			column += tabWidth - column%tabWidth
		case char == '\t' || unicode.Is(unicode.Zs, char):
			seen.WriteByte(' ')
			column++
		case !strings.ContainsRune("\x00\x1a\f\v\u00ad\u200b\u200e\u200f\u2060\ufeff", char):
			seen.WriteString(rest[:size])
			column++
		}
		rest = rest[size:]
	}
	return strings.TrimRight(seen.String(), " ")
}

// HasWord reports whether three different letters stand together, which tells "# Easy #" from "#@$xx.#".
func HasWord(text string) bool {
	var a, b rune
	for _, c := range text {
		if unicode.IsLetter(a) && unicode.IsLetter(b) && unicode.IsLetter(c) && a != b && b != c && a != c {
			return true
		}
		a, b = b, c
	}
	return false
}

var lowerCaseName = lazy.Regexp(`^[a-z][a-zA-Z_-]+$`)

// IsTileWord reports whether a text could be a word for one tile, such as "wall".
func IsTileWord(text string) bool { return HasWord(text) && lowerCaseName().MatchString(text) }

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, "0123456789") == "" }

package format

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// characters splits text into symbols. The mark that asks for an emoji in colour is part of none.
func characters(text string) []string {
	return strings.Split(strings.ReplaceAll(text, emojiMark, ""), "")
}

const emojiMark = "\ufe0f"

// separatorOf returns the comma or semicolon that splits a row into cells, if one does.
func separatorOf(row string, legend Legend) string {
	for _, separator := range [...]string{",", ";"} {
		if _, isTile := legend.squares[separator]; !isTile && strings.Count(row, separator) >= 2 {
			return separator
		}
	}
	return ""
}

// hasRowsBetween reports whether a sign parts a line into the rows of a board, and not into cells or from a comment.
func hasRowsBetween(line, sign string, legend Legend) bool {
	const leastSide = 3
	if _, isTile := legend.squares[sign]; isTile || strings.Count(line, sign) < leastSide-1 || len(line) > longestBoard {
		return false
	}
	rows := strings.Split(strings.TrimSuffix(strings.TrimRight(line, " "), sign), sign)
	isCell := func(row string) bool { return len(row) < leastSide || legend.isLongSymbol(strings.TrimSpace(row)) }
	isName := hasWord(rows[0]) && tileWord().MatchString(rows[0]) || isDigitString(rows[0]) && len(rows[0]) == leastSide // wall, or 100
	return len(rows) >= leastSide && !slices.ContainsFunc(rows, isCell) && (!isName || legend.knowsEach(rows[0])) && !strings.Contains(line, ",")
}

// cutAt drops the brackets around the row, the quotes around each cell, and the empty cells at the end.
func cutAt(row, separator string) []string {
	if bare := strings.Trim(row, separator+" "); len(bare) > 2 && slices.Contains([]string{"()", "[]", "{}"}, bare[:1]+bare[len(bare)-1:]) {
		row = bare[1 : len(bare)-1]
	}
	cells := strings.SplitN(strings.TrimRight(row, separator+" "), separator, level.MaxSide*level.MaxSide+1)
	for x, cell := range cells {
		if cells[x] = strings.TrimSpace(cell); len(cells[x]) > 1 && cells[x][0] == '"' {
			cells[x] = strings.TrimSpace(strings.Trim(cells[x], `"`))
		}
		if whole, ok := strings.CutSuffix(cells[x], ".0"); ok && isDigitString(whole) {
			cells[x] = whole
		}
	}
	return cells
}

// splitCells splits rows of text into cells, if commas or spaces stand between those.
func (rows layer) splitCells(legend Legend, edgeIsWall bool) layer {
	if len(rows) == 0 || len(rows) > level.MaxSide || slices.ContainsFunc(rows, func(row symbolRow) bool { return row.cells != nil || len(row.text) > longestBoard }) {
		return rows
	}
	split := rows.splitter(legend, edgeIsWall)
	if split == nil {
		return rows
	}
	cut := make(layer, len(rows))
	for y, row := range rows {
		cut[y] = symbolRow{line: row.line, cells: split(row.text)}
	}
	return cut
}

// splitter returns nil if each character is a cell.
func (rows layer) splitter(legend Legend, edgeIsWall bool) func(string) []string {
	top := rows[0].text
	if separator := separatorOf(top, legend); separator != "" && rows.all(func(row string) bool { return strings.Contains(row, separator) }) {
		return func(row string) []string { return cutAt(row, separator) }
	}
	if !strings.Contains(strings.TrimSpace(top), " ") || strings.Contains(top, "##") {
		return nil
	}
	_, floorShows := legend.symbolOf(level.Square{})
	floorShows = floorShows || !rows.all(func(row string) bool { return !strings.ContainsAny(row, "-_") })
	words := len(strings.Fields(top))
	switch {
	case !floorShows && edgeIsWall:
		return nil
	case !floorShows && words >= 3 && rows.all(isSpacedOut):
		return everyOther
	case floorShows && rows.all(func(row string) bool { return !slices.ContainsFunc(strings.Fields(row), legend.isSeveralSymbols) }),
		len(rows) > 2 && words >= 4 && rows.all(func(row string) bool { return len(strings.Fields(row)) == words && !strings.Contains(row, "#") }):
		if rows.all(isSpacedOut) && !rows.all(func(row string) bool { return !strings.HasPrefix(row, "  ") }) {
			return everyOther
		}
		return strings.Fields
	}
	return nil
}

func (rows layer) all(holds func(row string) bool) bool {
	return !slices.ContainsFunc(rows, func(row symbolRow) bool { return !holds(row.text) })
}

func (l Legend) isSeveralSymbols(word string) bool {
	return utf8.RuneCountInString(word) > 1 && !l.isLongSymbol(word)
}

// isSpacedOut reports whether every second character is a space.
func isSpacedOut(row string) bool {
	for x, symbol := range characters(row) {
		if x%2 == 1 && symbol != " " {
			return false
		}
	}
	return true
}

func everyOther(row string) (cells []string) {
	for pair := range slices.Chunk(characters(row), 2) {
		cells = append(cells, pair[0])
	}
	return cells
}

// cutTo makes rows of a lone one, if the width divides it.
func (rows layer) cutTo(width int) layer {
	if len(rows) != 1 || width < 1 || rows[0].width() == 0 || rows[0].width()%width != 0 || rows[0].width()/width > level.MaxSide || width > level.MaxSide {
		return rows
	}
	var cut layer
	for cells := range slices.Chunk(rows[0].symbols(), width) {
		cut = append(cut, symbolRow{line: rows[0].line, cells: cells})
	}
	return cut
}

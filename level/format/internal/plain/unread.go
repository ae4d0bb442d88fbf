package plain

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
)

// doubtUnread doubts whatever looks like a board and is none of those that were cut out.
func doubtUnread(b *draft.Builder, all lines, gaps []lines) {
	if at := slices.IndexFunc(all, line.hidesPlayer); at >= 0 {
		b.Doubt(record.Unread, all[at].number, nil,
			"this looks like a row of a board, but has other text on it, and is not read as one")
		return
	}
	hasValid := b.HasValid() // without one, the text may yet be read as labelled cells
	for _, gap := range gaps {
		if at := slices.IndexFunc(gap, line.placesTile); at >= 0 && hasValid {
			const cause = "this seems to give a tile by its coordinates, and is not read"
			b.DoubtOnce(record.Unread, gap[at].number, nil, cause)
		}
		for _, rows := range drawingsIn(gap, b.Layout.Legend) {
			c := rows.Census(b.Layout.Legend)
			mostlyKnown := c.WalledRows >= 3 && c.Players > 0 && c.Crates > 0 && 2*c.Unknown < c.Cells
			if mostlyKnown || rows.IsWalledIn() {
				b.DoubtGrid(grid.Grid{Layers: []grid.Layer{rows}})
			}
		}
	}
}

var walledPlayer = lazy.Regexp(`#[ .$*_-]*[@+][ .$*_-]*#`)

// hidesPlayer reports whether a line of text, which nobody marked as a comment, has the player's row of a board in it.
func (l line) hidesPlayer() bool {
	return l.kind == prose && !l.commented && strings.ContainsAny(l.text, "@+") && walledPlayer().MatchString(l.text)
}

var tileAndCell = lazy.Regexp(`(?i)^(wall|box|crate|goal|target|player)(e?s)?[ ,:=(]+\d+[ ,]+\d[\d ,()]*$`)

// placesTile reports whether a line is like "wall 4 1".
func (l line) placesTile() bool {
	return l.kind == prose && !l.commented && tileAndCell().MatchString(l.text)
}

// offerDrawings is for a text with no valid level, whose symbols may be others than we took them for. It replaces the
// builder's grids, from the given one on, by those that are found without knowing any symbol. A drawing with no wall
// around it counts only in a text that has little else.
func offerDrawings(b *draft.Builder, all lines, from int) {
	const mostLines = 20_000
	all = all[:min(len(all), mostLines)]
	var walled, open []grid.Layer
	drawn := 0
	for _, rows := range append(drawingsIn(all, grid.Legend{}), flatBoardsIn(all)...) {
		switch {
		case len(rows) == 1 || rows.IsWalledIn():
			walled = append(walled, rows)
		case rows.IsTiling() || len(rows) > 2:
			open = append(open, rows)
		default:
			continue
		}
		drawn += len(rows)
	}
	if 2*drawn >= len(all) {
		walled = append(walled, open...)
	}
	if len(walled) > 0 {
		b.Grids = b.Grids[:from]
	}
	for _, rows := range walled {
		b.PassOver(grid.Grid{Layers: []grid.Layer{rows}})
	}
}

// flatBoardsIn returns the lines that may each be a whole board, with nothing between its rows.
func flatBoardsIn(all lines) (boards []grid.Layer) {
	for _, l := range all {
		l.written = labelledDigits().ReplaceAllString(l.written, "$1")
		standsAlone := !l.touchesAbove && !l.touchesBelow
		if len(l.written) < 2*grid.LeastCells || !l.isDrawn() {
			continue
		}
		flat := lines{l}.asWritten().SplitCells(grid.Legend{}, false)
		if standsAlone || flat[0].Width() > level.MaxSide || len(boards) < len(all) && flat.LikelyWidth() > 0 {
			boards = append(boards, flat)
		}
	}
	return boards
}

// drawingsIn returns the lines that have rows within them, and the blocks of lines that are neither words nor moves.
func drawingsIn(text lines, legend grid.Legend) (drawings []grid.Layer) {
	for _, l := range text {
		if rows := l.rowsWithin(); rows != nil {
			drawings = append(drawings, rows)
		}
	}
	for block := range text.blocks(line.isDrawn) {
		for _, part := range cutAtHeadings(block.asWritten()) {
			drawings = append(drawings, part.SplitCells(legend, false))
		}
	}
	return drawings
}

// rowsWithin returns the rows of a line that has a | or a ; between them, or nil.
func (l line) rowsWithin() grid.Layer {
	for _, sign := range [...]string{"|", ";"} {
		if l.kind != field && !l.commented && grid.HasRowsBetween(l.written, sign, grid.Legend{}) {
			return cutAt(sign, lines{l}.asWritten())
		}
	}
	return nil
}

var lowerCaseWord = lazy.Regexp(`\p{Ll}{3}`)

// IsDrawn reports whether a line of text may be a row in some symbols.
func IsDrawn(text string) bool { return line{written: text}.isDrawn() }

// isDrawn reports whether a line may be a row in some symbols.
func (l line) isDrawn() bool {
	if l.kind == field || l.kind == moves || l.commented ||
		len(l.written) > grid.LongestBoard || l.rowsWithin() != nil {
		return false
	}
	text := strings.Trim(l.written, " ,")
	words := wordsOf(text)
	isNumberOrSize := len(words) <= 2 && fewNumbers().MatchString(text) && len(text) != 3
	switch {
	case isNumberOrSize || len(l.written) < 3:
		return false
	case !grid.HasWord(text):
		return true
	}
	// With a word in it, it must at least go from wall to wall.
	startsWithLetter := isAlphanumeric(rune(text[0]))
	if len(words) >= 3 && words[0] == words[len(words)-1] && startsWithLetter {
		return true
	}
	return text[0] == text[len(text)-1] && (startsWithLetter && !isNumbered(text) || !lowerCaseWord().MatchString(text))
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(char rune) bool { return char == ' ' || char == ',' })
}

// cutAtHeadings cuts a block at each heading, and leaves that out.
func cutAtHeadings(rows grid.Layer) (parts []grid.Layer) {
	start := 0
	for y := 0; y <= len(rows); y++ {
		if y < len(rows) && !isHeading(rows, y) {
			continue
		}
		if y-start >= 2 {
			parts = append(parts, rows[start:y])
		}
		start = y + 1
	}
	return parts
}

// width is the number of cells in a line, which are either characters or words.
type width struct {
	cells   int
	inWords bool
}

func widthOf(text string) width {
	words := wordsOf(text)
	isNoCell := func(word string) bool {
		return len(word) > 2 || len(word) != len(words[0]) && strings.Contains(word+words[0], "#")
	}
	if len(words) >= 3 && !slices.ContainsFunc(words, isNoCell) {
		return width{len(words), true}
	}
	return width{len(grid.Characters(text)), false}
}

// isHeading reports whether the line at y is as wide as neither neighbour, and is also written otherwise than they are.
// A line that goes from wall to wall is a row, whatever lies between.
func isHeading(rows grid.Layer, y int) bool {
	text, own := strings.TrimSpace(rows[y].Text), widthOf(rows[y].Text)
	beside, amongWords := "", true
	for _, at := range [...]int{y - 1, y + 1} {
		if at < 0 || at == len(rows) {
			continue
		}
		other := widthOf(rows[at].Text)
		if other == own {
			return false
		}
		beside, amongWords = beside+rows[at].Text, amongWords && other.inWords
	}
	symbols := grid.Characters(strings.ReplaceAll(text, " ", ""))
	count := len(symbols)
	isShared := func(symbol string) bool { return strings.Contains(beside, symbol) }
	switch {
	case own.inWords && fewNumbers().MatchString(text):
		return true
	case count == 0 || symbols[0] == symbols[count-1] && isShared(symbols[0]):
		return false
	}
	return amongWords && !own.inWords || 2*len(slices.DeleteFunc(symbols, isShared)) > count
}

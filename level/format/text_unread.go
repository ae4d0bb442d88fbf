package format

import (
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
)

// reportUnread doubts whatever looks like a board and is none of those that were cut out.
func (cut cutText) reportUnread(b *builder) {
	if cut.hiddenBoard > 0 {
		b.doubt(record.Unread, cut.hiddenBoard, "a board between Comment: and Comment-End: is not read as a level")
	}
	if at := slices.IndexFunc(cut.all, line.hidesPlayer); at >= 0 {
		b.doubt(record.Unread, cut.all[at].number, "this looks like a row of a board, but has other text on it, and is not read as one")
		return
	}
	for _, gap := range cut.gaps {
		drawings := drawingsIn(gap, b.layout.Legend)
		for _, l := range gap {
			if rows := l.rowsWithin(); rows != nil {
				drawings = append(drawings, rows)
			}
		}
		for _, drawing := range drawings {
			if c := drawing.census(b.layout.Legend); c.walledRows >= 3 && c.players > 0 && c.crates > 0 && 2*c.unknown < c.cells || drawing.isWalledIn() {
				b.doubt(record.Unread, drawing[0].line, "this looks like a board in other symbols, and is not read as one (%s)", legendAdvice)
				return
			}
		}
	}
}

const legendAdvice = "--legend names a game's symbols, and 'cratemill init' works them out"

var walledPlayer = pattern(`#[ .$*_-]*[@+][ .$*_-]*#`)

// hidesPlayer reports whether a line of text, which nobody marked as a comment, has the heart of a board in it.
func (l line) hidesPlayer() bool {
	return l.kind == prose && !l.commented && strings.ContainsAny(l.text, "@+") && walledPlayer().MatchString(l.text)
}

// sketchText hands over whatever may be a board, in any symbols. One with no wall around it counts only in a file
// that has little else.
func (b *builder) sketchText(all lines) error {
	const mostOpenKinds = 8
	var walled, open []layer
	drawn := 0
	for _, drawing := range append(b.flatBoardsIn(all), drawingsIn(all, Legend{})...) {
		counts, _ := tally(drawing.cells())
		switch {
		case drawing.isWalledIn() && (drawing[0].line != drawing[1].line || len(counts) <= mostOpenKinds):
			walled = append(walled, drawing)
		case drawing.isTiling() && len(counts) <= mostOpenKinds, len(counts) <= mostKinds && drawing[0].line != drawing[1].line && rimsOf([]layer{drawing}) != nil:
			open = append(open, drawing)
		default:
			continue
		}
		drawn += len(drawing)
	}
	if 2*drawn >= len(all) {
		walled = append(walled, open...)
	}
	for _, drawing := range walled {
		if err := b.addGrid(Level{Line: drawing[0].line}, grid{layers: []layer{drawing}}); err != nil {
			return err
		}
	}
	return nil
}

// flatBoardsIn returns the lines that are each a whole board.
func (b *builder) flatBoardsIn(all lines) (boards []layer) {
	for _, l := range all {
		if rows := l.rowsWithin(); rows != nil {
			boards = append(boards, rows)
		} else if len(l.spelt) >= 2*leastCells && l.isDrawn() && len(boards) < sampleSize {
			flat := layer{{line: l.number, text: l.spelt}}.splitCells(Legend{}, false)
			if width := b.sketches.widthOf(flat, len(all) == 1 || !l.touchesAbove && !l.touchesBelow || flat[0].width() > level.MaxSide); width > 0 {
				boards = append(boards, flat.cutTo(width))
			}
		}
	}
	return boards
}

// rowsWithin returns the rows of a line that has a | or a ; between them, or nil.
func (l line) rowsWithin() (rows layer) {
	for _, sign := range [...]string{"|", ";"} {
		if l.kind != field && !l.commented && hasRowsBetween(l.spelt, sign, Legend{}) {
			for row := range strings.SplitSeq(strings.TrimSuffix(l.spelt, sign), sign) {
				rows = append(rows, symbolRow{line: l.number, text: row})
			}
			return rows
		}
	}
	return nil
}

// drawingsIn returns the blocks of lines that are neither words nor moves, without the headers and rules around them.
func drawingsIn(text lines, legend Legend) (drawings []layer) {
	for start, end := 0, 0; start < len(text); start = max(end, start+1) {
		var block layer
		for end = start; end < len(text) && text[end].isDrawn() && (end == start || text[end].touchesAbove); end++ {
			block = append(block, symbolRow{line: text[end].number, text: text[end].spelt})
		}
		for _, part := range block.parted() {
			drawings = append(drawings, part.splitCells(legend, false))
		}
	}
	return drawings
}

var lowerCaseWord = pattern(`\p{Ll}{3}`)

func (l line) isDrawn() bool {
	if l.kind == field || l.kind == moves || l.commented || len(l.spelt) > longestBoard || l.rowsWithin() != nil {
		return false
	}
	text := strings.Trim(l.spelt, " ,")
	first, last := text[:min(1, len(text))], text[max(len(text)-1, 0):]
	words := strings.FieldsFunc(text, func(char rune) bool { return char == ' ' || char == ',' })
	switch {
	case len(words) <= 2 && fewNumbers().MatchString(text) && len(text) != 3 || len(text) < 3 && len(l.spelt) < 3:
		return false
	case !hasWord(text):
		return true
	case len(words) >= 3 && words[0] == words[len(words)-1] && isAlphanumeric(rune(first[0])):
		return true // a row of words, from wall to wall
	}
	return first == last && (isAlphanumeric(rune(first[0])) && !numbered().MatchString(text) || !lowerCaseWord().MatchString(text))
}

// parted cuts a block at each line that doesn't belong: one with another count of cells than all its neighbours have,
// or with symbols that mostly stand in no other line.
func (rows layer) parted() (parts []layer) {
	if len(rows) < 2 {
		return nil
	}
	linesWith, widths := map[rune]int{}, map[int]int{}
	for _, row := range rows {
		seen := map[rune]bool{}
		for _, char := range row.text {
			seen[char] = true
		}
		for char := range seen {
			if len(seen) > 1 {
				linesWith[char]++
			}
		}
		widths[cellCount(row.text)]++
	}
	start := 0
	for y := 0; y <= len(rows); y++ {
		if y < len(rows) && !isStranger(rows[y].text, linesWith, widths, len(rows)) {
			continue
		}
		if y-start >= 2 {
			parts = append(parts, rows[start:y])
		}
		start = y + 1
	}
	return parts
}

func cellCount(row string) int {
	words := strings.FieldsFunc(row, func(char rune) bool { return char == ' ' || char == ',' })
	isNoCell := func(word string) bool {
		return len(word) > 2 || len(word) != len(words[0]) && (strings.Contains(word, "#") || strings.Contains(words[0], "#"))
	}
	if len(words) >= 3 && !slices.ContainsFunc(words, isNoCell) {
		return -len(words)
	}
	return len(characters(row))
}

func isStranger(row string, linesWith map[rune]int, widths map[int]int, height int) bool {
	count := cellCount(row)
	if widths[count] > height/2 {
		return false
	}
	if count < 0 && fewNumbers().MatchString(row) && widths[count] < height/3 {
		return true // the size of a board
	}
	for width, rows := range widths {
		if width < 0 && rows > height/2 {
			return true // among rows of separate cells
		}
	}
	itself, text := 1, strings.TrimSpace(row)
	if text == "" || strings.Trim(text, text[:1]) == "" && text == row {
		itself = 0
	}
	strange := 0
	for _, char := range text {
		if linesWith[char] <= itself {
			strange++
		}
	}
	return text != "" && 2*strange > len(characters(text)) && (text[0] != text[len(text)-1] || itself == 0 || linesWith[rune(text[0])] <= 1)
}

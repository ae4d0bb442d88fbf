package plain

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/internal/tile"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
)

// sokLetters are the other tiles that SOK has.
var sokLetters = func() (l grid.Legend) {
	for i, symbol := range strings.Split("pPbBW", "") {
		l.Set(symbol, tile.Tile("@+$*#"[i]).Square())
	}
	return l
}()

// notation is how a text spells its rows. It respells each in XSB, so that boards are cut out of any text in the same
// way.
type notation struct {
	layout draft.Layout
	// legend has the layout's symbols and those of every Legend: field.
	legend grid.Legend
	// hasOwn is set if some symbol is not SOK's.
	hasOwn bool
	// inCells is set if the text is a spreadsheet with a tile in each cell.
	inCells bool
	// tabsPartCells is set if that has tabs in place of commas.
	tabsPartCells bool
}

// rowOfCells matches a line with three short cells side by side, such as the top wall of a board in a spreadsheet.
var rowOfCells = lazy.Regexp(`(?m)^[,;\t]*([^\s,;]{1,8}([,;\t])){2}[^\s,;]{1,8}([,;\t]|$)`)

func newNotation(layout draft.Layout, text string) *notation {
	var own grid.Legend
	if strings.Contains(text, "egend:") || strings.Contains(text, "EGEND:") {
		for raw := range strings.Lines(text) {
			if key, value, ok := notes.Cut(strings.TrimLeft(raw, "; ")); ok && key == "legend" {
				_ = own.UnmarshalText([]byte(value)) // a fault is reported with the level that has it
			}
		}
	}
	own = layout.Legend.Over(own)
	n := &notation{layout: layout, legend: own.Over(sokLetters), hasOwn: !own.Empty()}

	const headSize = 4096
	head := text[:min(len(text), headSize)]
	if !strings.Contains(head, "##") {
		match := rowOfCells().FindStringSubmatch(head)
		n.inCells = match != nil
		n.tabsPartCells = n.inCells && match[2] == "\t" && !own.Has(",")
	}
	return n
}

// allowsRuns reports whether the digits and brackets of a row are run-length code, and not tiles.
func allowsRuns(legend grid.Legend, row string) bool {
	return !slices.ContainsFunc(legend.Symbols(), func(symbol string) bool {
		return strings.ContainsAny(symbol, digits) || strings.ContainsAny(symbol, "()") && strings.Contains(row, symbol)
	})
}

// inXSB respells a line, with - for visible floor. What is no tile stays as it is.
func (n *notation) inXSB(text string) (xsb string, allTiles bool) {
	hasCells := strings.Contains(text, "#,") || strings.Contains(text, "#;#") ||
		n.inCells && strings.Contains(text, "#;")
	if len(text) > grid.LongestBoard || !n.hasOwn && !hasCells {
		return withWallsForW(text), false
	}
	var out strings.Builder
	allTiles = true
	for _, symbol := range n.cellsOf(text) {
		switch square, known := n.legend.Square(symbol); {
		case !known:
			allTiles = false
			out.WriteString(symbol)
		case square.Tile() == tile.Floor && symbol != " ":
			out.WriteByte('-')
		default:
			out.WriteByte(byte(square.Tile()))
		}
	}
	return out.String(), allTiles
}

// withWallsForW takes a lone W for a letter, unless it is in run-length code.
func withWallsForW(text string) string {
	count := strings.Count(text, "W")
	if count > 1 || count == 1 && strings.ContainsAny(text, digits) && madeOf(text, "W"+digits+floorTiles) {
		return strings.ReplaceAll(text, "W", "#")
	}
	return text
}

// cellsOf splits one line as well as can be told without the rest of its board.
func (n *notation) cellsOf(text string) []string {
	if separator := grid.SeparatorOf(text, n.legend); separator != "" {
		return grid.CutAt(text, separator)
	}
	words := strings.Fields(text)
	if len(words) > 1 && slices.ContainsFunc(words, n.legend.IsLongSymbol) && !n.legend.KnowsEach(text) {
		return words
	}
	return grid.Characters(text)
}

// emptyRun matches a row of floor in run-length code.
var emptyRun = lazy.Regexp(`^(\d+[-_])+$`)

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// rowOf returns the line for a row, if that is what the text is.
func (n *notation) rowOf(text string) (line, bool) {
	if n.hasOwn {
		if _, _, isField := notes.Cut(text); isField {
			return line{}, false
		}
	}
	xsb, allTiles := n.inXSB(text)
	beforeComment, comment, hasComment := strings.Cut(text, ";")
	hasComment = hasComment && !allTiles
	if hasComment {
		text = strings.TrimRight(beforeComment, " ")
		if text == "" {
			return line{}, false
		}
		xsb, allTiles = n.inXSB(text)
	}
	l := line{written: text, text: xsb, kind: row}
	if hasComment {
		l.rowComment = strings.TrimSpace(comment)
	}
	switch {
	case !allTiles && startsWithDigit(text) && emptyRun().MatchString(text) && allowsRuns(n.legend, text):
		l.text, l.kind = "-", openRow
		return l, true
	case !allTiles:
		l.kind = rowKind(strings.TrimRight(xsb, " "))
		return l, l.isRow() && (allowsRuns(n.legend, text) || !strings.ContainsAny(xsb, runLengthSigns))
	case n.isFlatBoard(l):
		l.text += "|"
		return l, true
	case strings.Contains(xsb, "#"):
		return l, true
	}
	l.kind = openRow
	hasWord := grid.HasWord(text)
	couldBeWords := strings.ContainsFunc(text, isAlphanumeric) && (isMoves(text) || len(xsb) < 3 || hasWord)
	return l, n.layout.EdgeIsWall && !hasWord || !couldBeWords || madeOf(xsb, floorTiles)
}

// isFlatBoard reports whether a line is a whole board, to be cut at the layout's width.
func (n *notation) isFlatBoard(l line) bool {
	width := n.layout.Width
	fits := 0 < width && width < len(l.text) && len(l.text)%width == 0
	return fits && !strings.Contains(l.written, " ") && strings.ContainsAny(l.text, "@+")
}

// numberedByHash matches titles such as "#12" and "#12 (3)".
var numberedByHash = lazy.Regexp(`^[\d ]*#+ ?\d[\d .()-]*$`)

// rowKind returns prose for a line of XSB that is no row.
func rowKind(text string) lineKind {
	if text == "" {
		return openRow
	}
	hasWall, last := strings.Contains(text, "#"), text[len(text)-1]
	switch {
	case hasWall && madeOf(text, rowSigns) && (last == '#' || !numberedByHash().MatchString(text)):
		return row
	case madeOf(text, xsbTiles) || last == '|' && madeOf(text, xsbTiles+"|"+runLengthSigns):
		return openRow
	case strings.Count(text, "#|") >= 2 && !grid.HasWord(text) && !strings.Contains(text, ":"):
		return damagedRow
	}
	return prose
}

// isBoardInSemicolons reports whether a line is all tiles, with a ; where others have a |.
func (n *notation) isBoardInSemicolons(text string) bool {
	return !n.legend.Has("|") && grid.HasRowsBetween(text, ";", n.legend) &&
		n.legend.KnowsEach(strings.ReplaceAll(text, ";", ""))
}

// fewNumbers matches a level's number or its size. Numbers with an empty cell between them are a row.
var fewNumbers = lazy.Regexp(`^\d{1,3}(?:(?: *[,;x] *| +)\d{1,3}){0,3},?$`)

// hideSizes finds the numbers above a board, such as its size, which may be made of the game's own symbols.
func (n *notation) hideSizes(all lines) {
	if !n.hasOwn {
		return
	}
	for i := range all {
		l := &all[i]
		if l.kind == field || !fewNumbers().MatchString(l.written) {
			continue
		}
		numbers := strings.FieldsFunc(l.written, func(char rune) bool { return !strings.ContainsRune(digits, char) })
		tooShortForRow := len(numbers) <= 2 && !slices.ContainsFunc(numbers, func(s string) bool { return len(s) > 2 })
		if tooShortForRow || !n.fitsBoard(all, i) {
			l.kind, l.text, l.commented = prose, l.written, true
			if len(numbers) > 1 {
				l.kind = aside
			}
		}
	}
}

// fitsBoard reports whether the line at i is all wall and floor, or else as wide as a line that it touches.
func (n *notation) fitsBoard(all lines, i int) bool {
	l := all[i]
	xsb, _ := n.inXSB(l.written)
	isAsWide := func(other line) bool {
		otherXSB, _ := n.inXSB(other.written)
		return len(otherXSB) == len(xsb) && strings.Count(other.written, ",") == strings.Count(l.written, ",")
	}
	switch {
	case madeOf(xsb, "#"+floorTiles):
		return true
	case !n.layout.EdgeIsWall && !strings.Contains(xsb, "#"):
		return false
	}
	return l.touchesBelow && isAsWide(all[i+1]) || l.touchesAbove && isAsWide(all[i-1])
}

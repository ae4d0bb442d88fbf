// Package plain reads and writes XSB, SOK, Boxoban and whatever else has boards among lines of text.
//
// No standard covers them all, so reading goes in steps, with a file for each: tell each line's kind (lines.go), find
// the lines of moves (moves.go), cut the text into boards and the gaps between them (boards.go), decide which board
// each part of a gap is about (gaps.go), and look for boards among what is left (unread.go).
package plain

import (
	"cmp"
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
)

// Read adds the levels of a text whose lines end in "\n". Its first line has the given number in the file.
func Read(b *draft.Builder, text string, firstLine int) error {
	n := newNotation(b.Layout, text)
	all, err := n.classifyLines(text, firstLine, b.MostLines)
	if err != nil {
		return err
	}
	if hiddenBoard := joinComments(all); hiddenBoard > 0 {
		b.Doubt(record.Unread, hiddenBoard, nil, "a board between Comment: and Comment-End: is not read as a level")
	}
	n.hideSizes(all)
	hideBanners(all)
	markMoves(all)
	boards, gaps := n.cutBoards(all)
	markBareMoves(gaps)

	gridsBefore := len(b.Grids)
	if len(boards) > 0 {
		err = addLevels(b, boards, gaps)
	}
	doubtUnread(b, all, gaps)
	if !b.HasValid() {
		offerDrawings(b, all, gridsBefore)
	}
	return err
}

// gaps[i] comes before boards[i], and one more ends the text.
func addLevels(b *draft.Builder, boards, gaps []lines) error {
	header, remarks := shareGaps(gaps)
	ofPack := header.fields()
	b.Title, b.Author = packTitle(header), cmp.Or(ofPack.Get("author"), ofPack.Get("copyright"))
	b.Copyright, b.Comment = ofPack.Terms()
	ofPack.DoubtClaims(b)
	packRules := ofPack.Rules()
	packLegend, packFault := ofPack.Legend()

	b.Expect(len(boards))
	for i, board := range boards {
		about := remarks[i]
		before, after := about.before.notes(), about.after.notes()
		ofLevel := slices.Concat(after, before, board.counts())
		if len(boards) == 1 {
			ofLevel = append(ofLevel, header.counts()...)
		}
		l := ofLevel.Level(b, board[0].number)
		l.Title = cmp.Or(l.Title, about.heading)
		if len(before) > 0 {
			l.Copyright, l.Comment = append(before, after...).Terms() // in the order of the file
		}
		if l.Par != nil && l.ParRules == nil {
			l.ParRules = packRules
		}
		legend, fault := ofLevel.Legend()
		l.Err = cmp.Or(fault, packFault)
		if err := addLevel(b, l, board, gaps[i], about.after, legend.Over(packLegend)); err != nil {
			return err
		}
	}
	return nil
}

func packTitle(header lines) string {
	fields := header.fields()
	title := cmp.Or(fields.Get("collection"), fields.Get("set"), fields.Get("title"))
	if title == "" && len(header) > 0 && header[0].kind == prose && isShort(header[0].text) {
		return header[0].text
	}
	return title
}

var opensYAMLBlock = lazy.Regexp(`[:-] +\|[+-]?$`)

func addLevel(b *draft.Builder, l record.Level, board, above, below lines, own grid.Legend) error {
	written := board.asWritten()
	if b.Layout.EdgeIsWall && len(above) > 0 && opensYAMLBlock().MatchString(above[len(above)-1].written) {
		written.Dedent() // or the indent would be floor
	}
	isDamaged := func(y int) bool { return board[y].kind == damagedRow }
	rows, err := splitRows(b, &l, written, b.Layout.Legend.Over(own), isDamaged)
	if err != nil {
		return err
	}
	if err := readSolution(b, &l, below); err != nil {
		return err
	}
	if err := b.AddGrid(l, Grid(own, rows)); err != nil {
		return err
	}
	added := &b.Levels[len(b.Levels)-1]
	isFramed := added.Board() != nil && added.Board().Height() > len(rows)
	if isFramed && hasEmptyEdge(board, above, below) {
		b.Doubt(record.Unread, l.Line, nil,
			"the empty cells around this board may be floor or lie beyond its edge: give the floor there a symbol")
	}
	if l.Solution == "" && len(below) > 0 && below[0].kind == moves {
		return readBareSolution(b, added, below)
	}
	return nil
}

// emptyCell matches an empty cell that has a full one to its right.
var emptyCell = lazy.Regexp(`(^|[,;]) *[,;] *[^,; ]`)

// hasEmptyEdge reports whether a board in a spreadsheet leaves its floor empty, and has an empty column to its right or
// an empty row above or below.
func hasEmptyEdge(board, above, below lines) bool {
	isEmptyRow := func(l line) bool { return madeOf(l.written, ",; ") && strings.ContainsAny(l.written, ",;") }
	endsInTile := func(l line) bool { return strings.TrimRight(l.written, ",;") == l.written }
	hasEmptyCell := func(l line) bool { return emptyCell().MatchString(l.written) || isEmptyRow(l) }
	switch {
	case !slices.ContainsFunc(board, hasEmptyCell):
		return false
	case len(above) > 0 && board[0].touchesAbove && isEmptyRow(above[len(above)-1]):
		return true
	case len(below) > 0 && below[0].touchesAbove && isEmptyRow(below[0]):
		return true
	}
	return !slices.ContainsFunc(board, endsInTile)
}

// Grid returns the grid of some layers of text. SOK's letters count, unless the legend has another use for them.
func Grid(own grid.Legend, layers ...grid.Layer) grid.Grid {
	return grid.Grid{Layers: layers, Legend: own.Over(sokLetters)}
}

// Rows reads lines that are known to be a board. Faulty run-length code makes the level invalid.
func Rows(b *draft.Builder, l *record.Level, written grid.Layer, own grid.Legend) (grid.Layer, error) {
	return splitRows(b, l, written, b.Layout.Legend.Over(own), func(int) bool { return false })
}

// splitRows undoes the run-length code and the | between rows, where the legend has no other use for their signs.
// A digit in a damaged row is more likely the damage than a count.
func splitRows(
	b *draft.Builder, l *record.Level, written grid.Layer, legend grid.Legend, isDamaged func(y int) bool,
) (rows grid.Layer, err error) {
	rows = written[:min(len(written), level.MaxSide+1)] // one too many is enough to refuse it
	hasBar := func(row grid.Row) bool { return strings.Contains(row.Text, "|") }
	for y, row := range rows {
		hasRuns := strings.ContainsAny(row.Text, runLengthSigns) && allowsRuns(legend, row.Text)
		if hasRuns && (!isDamaged(y) || hasBar(row)) {
			rows[y].Text, err = expand(b, l, row.Line, row.Text)
			if err != nil {
				return nil, err
			}
		}
	}
	if slices.ContainsFunc(rows, hasBar) && !legend.Has("|") {
		rows = cutAt("|", rows)
	}
	return rows.SplitCells(legend, b.Layout.EdgeIsWall).CutTo(b.Layout.Width), nil
}

// cutAt cuts lines into rows at a sign, and stops once there are too many for a board.
func cutAt(sign string, written grid.Layer) (rows grid.Layer) {
	for _, row := range written {
		for text := range strings.SplitSeq(strings.TrimSuffix(row.Text, sign), sign) {
			if len(rows) > level.MaxSide {
				return rows
			}
			rows = append(rows, grid.Row{Line: row.Line, Text: text})
		}
	}
	return rows
}

// expand undoes run-length code. Bad code makes the level invalid, and too much of it ends the file.
func expand(b *draft.Builder, l *record.Level, line int, code string) (string, error) {
	text, err := ExpandRuns(code)
	if err != nil {
		l.Err = cmp.Or[error](l.Err, record.ErrorAt(line, "%v", err))
		return "", b.Spend(len(text))
	}
	return text, b.Spend(len(text))
}

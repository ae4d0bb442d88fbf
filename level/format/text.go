package format

import (
	"cmp"
	"slices"
	"strings"
)

// readText reads XSB, SOK, Boxoban and whatever else has boards among lines of text. No standard covers them all,
// so it goes in steps: tell each line's kind, cut the file into boards and the gaps between them, and decide which
// board each part of a gap is about.
func readText(b *builder, text string) error {
	b.Format = XSB
	all := classifyLines(text)
	if line := hideComments(all); line > 0 {
		b.doubt(Unread, line, "a board between Comment: and Comment-End: is not read as a level")
	}
	hideBanners(all)
	markMoves(all)
	boards, gaps := cutBoards(all)
	if len(boards) == 0 {
		return nil
	}
	if at := slices.IndexFunc(all, line.hidesPlayer); at >= 0 {
		b.doubt(Unread, all[at].number, "this looks like a row of a board, but has other text on it, and is not read as one")
	}
	header, notes := shareNotes(gaps)
	b.Title, b.Author = packTitle(header), cmp.Or(header.field("author"), header.field("copyright"))
	for i, board := range boards {
		l := notes[i].describe()
		l.Line = board[0].number
		rowLines, err := readRows(b, &l, board)
		if err == nil {
			err = readSolution(b, &l, notes[i].after)
		}
		if err == nil {
			err = b.add(l, rowLines)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func packTitle(header lines) string {
	title := cmp.Or(header.field("collection"), header.field("set"), header.field("title"))
	if title == "" && len(header) > 0 && header[0].kind == prose && isShort(header[0].text) {
		return header[0].text
	}
	return title
}

// readRows sets the rows of a level, and returns the line that each is on.
func readRows(b *builder, l *Level, board lines) (rowLines []int, err error) {
	for _, line := range board {
		text := line.text
		if strings.ContainsAny(text, runLengthSigns) && (line.kind != damagedRow || strings.Contains(text, "|")) {
			if text, err = expand(b, l, line.number, text); err != nil {
				return nil, err
			}
		}
		// A row costs far more than the one character that ends it.
		if err := b.spend(32 * strings.Count(text, "|")); err != nil {
			return nil, err
		}
		for row := range strings.SplitSeq(strings.TrimSuffix(text, "|"), "|") {
			l.Rows, rowLines = append(l.Rows, standardRow(row)), append(rowLines, line.number)
		}
	}
	return rowLines, nil
}

// standardRow respells SOK's other tiles, letters and visible floor, as XSB.
func standardRow(row string) string {
	if strings.ContainsAny(row, "pPbB-_") {
		return otherTiles.Replace(row)
	}
	return row
}

var otherTiles = strings.NewReplacer("p", "@", "P", "+", "b", "$", "B", "*", "-", " ", "_", " ")

// readSolution takes the first moves that are called a solution. Others may be a game in progress, and claim nothing.
func readSolution(b *builder, l *Level, notes lines) (err error) {
	for i, label := range notes {
		if label.kind != field || label.key != "solution" {
			continue
		}
		var code strings.Builder
		if isMoves(label.text) {
			code.WriteString(label.text)
		}
		for j := i + 1; j < len(notes) && notes[j].kind == moves && (code.Len() == 0 || notes[j].touchesAbove); j++ {
			code.WriteString(notes[j].text)
		}
		// Square brackets mark play in reverse, and * the place that a replay had reached.
		if code.Len() > 0 && !strings.Contains(code.String(), "[") {
			l.Solution, err = expand(b, l, label.number, spacers.Replace(code.String()))
			return err
		}
	}
	return nil
}

var spacers = strings.NewReplacer(" ", "", "*", "")

// expand undoes run-length code. Bad code makes the level invalid, and too much of it ends the file.
func expand(b *builder, l *Level, line int, code string) (string, error) {
	text, err := expandRuns(code)
	cost := len(text)
	if err != nil {
		text = ""
		if l.Err == nil {
			l.Err = errorAt(line, "%v", err)
		}
	}
	return text, b.spend(cost)
}

package format

import (
	"cmp"
	"slices"
	"strings"

	"cratemill/level"
)

// cutText is a text that has been cut into boards and the gaps around them.
type cutText struct {
	all lines
	// gaps[i] comes before boards[i], and one more ends the text.
	boards, gaps []lines
	// hiddenBoard is the line of the first board in a comment block, or 0.
	hiddenBoard int
}

// readText reads XSB, SOK, Boxoban and whatever else has boards among lines of text. No standard covers them all,
// so it goes in steps: tell each line's kind, cut the file into boards and the gaps between them, and decide which
// board each part of a gap is about.
func readText(b *builder, text string, firstLine int) error {
	cut, err := b.cut(text, firstLine)
	if err != nil {
		return err
	}
	if b.sketches != nil {
		return b.sketchText(cut.all)
	}
	if len(cut.boards) > 0 {
		err = cut.addLevels(b)
	}
	cut.reportUnread(b)
	return err
}

func (b *builder) cut(text string, firstLine int) (cut cutText, err error) {
	n := newNotation(b.layout, text)
	n.mayBeFlat = n.mayBeFlat || b.sketches != nil
	if cut.all, err = n.classifyLines(text, firstLine, b.mostLines); err != nil {
		return cut, err
	}
	cut.hiddenBoard = hideComments(cut.all)
	n.hideHeaders(cut.all)
	hideBanners(cut.all)
	markMoves(cut.all)
	cut.boards, cut.gaps = n.cutBoards(cut.all)
	markBareMoves(cut.gaps)
	return cut, nil
}

func (cut cutText) addLevels(b *builder) error {
	header, shared := shareNotes(cut.gaps)
	b.Title, b.Author = packTitle(header), cmp.Or(header.field("author"), header.field("copyright"))
	b.Copyright, b.Comment = header.terms()
	header.doubtPars(b, 0)
	packRules := rulesNamed(header.field("rules"))
	packLegend, packFault := header.legend()
	for i, board := range cut.boards {
		n := shared[i]
		l := n.describe()
		if l.Line = board[0].number; l.Par != nil && l.ParRules == nil {
			l.ParRules = packRules
		}
		if gap := cut.gaps[i]; b.layout.EdgeIsWall && len(gap) > 0 && opensYAMLBlock().MatchString(gap[len(gap)-1].spelt) {
			board = board.dedented() // or the indent would be floor
		}
		about := slices.Concat(n.after, n.before)
		about.doubtPars(b, 1)
		legend, fault := about.legend()
		if fault = cmp.Or(fault, packFault); fault != nil {
			l.Err = fault
		}
		if err := addTextLevel(b, l, board, n, legend.over(packLegend)); err != nil {
			return err
		}
	}
	return nil
}

var opensYAMLBlock = pattern(`[:-] +\|[+-]?$`)

func (ls lines) dedented() lines {
	rows := make(layer, len(ls))
	for y, l := range ls {
		rows[y].text = l.spelt
	}
	rows.dedent()
	ls = slices.Clone(ls)
	for y := range ls {
		ls[y].spelt = rows[y].text
	}
	return ls
}

func addTextLevel(b *builder, l Level, board lines, n notes, own Legend) error {
	rows, err := readRows(b, &l, board, b.layout.Legend.over(own))
	if err == nil {
		err = readSolution(b, &l, n.after)
	}
	if err == nil {
		err = b.addGrid(l, grid{layers: []layer{rows}, legend: own.over(sokLetters)})
	}
	if err == nil && l.Solution == "" && len(n.after) > 0 && n.after[0].kind == moves {
		err = readBareSolution(b, &b.Levels[len(b.Levels)-1], n.after)
	}
	return err
}

func packTitle(header lines) string {
	title := cmp.Or(header.field("collection"), header.field("set"), header.field("title"))
	if title == "" && len(header) > 0 && header[0].kind == prose && isShort(header[0].text) {
		return header[0].text
	}
	return title
}

// readRows undoes the run-length code and the | between rows, where the legend has no other use for their signs.
func readRows(b *builder, l *Level, board lines, legend Legend) (rows layer, err error) {
	_, barIsTile := legend.squares["|"]
	rows = make(layer, 0, min(len(board), level.MaxSide+1))
	for _, line := range board {
		text := line.spelt
		if strings.ContainsAny(text, runLengthSigns) && legend.allowsRuns(text) && (line.kind != damagedRow || strings.Contains(text, "|")) {
			if text, err = expand(b, l, line.number, text); err != nil {
				return nil, err
			}
		}
		if barIsTile {
			rows = append(rows, symbolRow{line: line.number, text: text})
			continue
		}
		for row := range strings.SplitSeq(strings.TrimSuffix(text, "|"), "|") {
			if len(rows) <= level.MaxSide { // one too many is enough to refuse it
				rows = append(rows, symbolRow{line: line.number, text: row})
			}
		}
	}
	return rows.splitCells(legend, b.layout.EdgeIsWall).cutTo(b.layout.Width), nil
}

// readSolution takes the first moves that are called a solution. Others may be a game in progress, and claim nothing.
func readSolution(b *builder, l *Level, notes lines) (err error) {
	for i, label := range notes {
		if label.kind != field || label.key != "solution" {
			continue
		}
		first := ""
		if isMoves(label.text) {
			first = label.text
		}
		// Square brackets mark play in reverse.
		if code := movesFrom(first, notes[i+1:]); code != "" && !strings.Contains(code, "[") {
			l.Solution, err = expand(b, l, label.number, code)
			return err
		}
	}
	return nil
}

// readBareSolution takes moves with no label for the solution if they win.
func readBareSolution(b *builder, l *Level, notes lines) error {
	solution, err := expandRuns(movesFrom("", notes))
	if err == nil && l.Board() != nil {
		if play, err := b.rules().Replay(l.Board(), solution); err == nil && l.Board().Won(play.End()) {
			l.Solution = solution
		}
	}
	return b.spend(len(solution))
}

// movesFrom joins the lines of moves that lead the notes. A * marks the place that a replay had reached.
func movesFrom(first string, notes lines) string {
	var code strings.Builder
	code.WriteString(first)
	for i := 0; i < len(notes) && notes[i].kind == moves && (code.Len() == 0 || notes[i].touchesAbove); i++ {
		code.WriteString(notes[i].text)
	}
	return spacers.Replace(code.String())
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

package plain

import (
	"slices"
	"strings"

	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
)

const moveSigns = "lurdLURD *[]" + runLengthSigns

var (
	solutionLabel = lazy.Regexp(`(?i)^\s*(best |optimal )?solution\b[^:]*(?::(.*))?`)
	savedLabel    = lazy.Regexp(`(?i)^\s*(saved? ?game|snapshot)`)
	// likeAWord matches the few titles that are made of moves, such as "Dull".
	likeAWord = lazy.Regexp(`^([A-Z][lr]?u[ldr]+|[LRD]U[LDR]{2}|.*\d)$`)
)

func isMoves(text string) bool {
	return madeOf(text, moveSigns) && strings.ContainsAny(text, "lurdLURD")
}

// markMoves finds the lines of moves, and the labels above them.
func markMoves(all lines) {
	for i := range all {
		l := &all[i]
		if l.kind != prose {
			continue
		}
		label := solutionLabel().FindStringSubmatch(l.text)
		switch {
		case label != nil && isMoves(label[2]):
			l.kind, l.key, l.text = field, "solution", label[2]
		case i > 0 && madeOf(l.text, moveSigns):
			markIfMoves(l, &all[i-1])
		}
	}
}

// markIfMoves goes by the line above. Moves without a label must be longer than a title such as "Dull".
func markIfMoves(l, above *line) {
	const longerThanAWord = 10
	aboveHasMoves := above.kind == moves || above.key == "solution" && isMoves(above.text)
	switch {
	case l.touchesAbove && aboveHasMoves:
		l.kind = moves
	case !isMoves(l.text):
	case above.key == "solution" && !isMoves(above.text):
		l.kind = moves
	case above.kind == prose && solutionLabel().MatchString(above.text):
		above.kind, above.key, above.text = field, "solution", ""
		l.kind = moves
	case above.kind == prose && savedLabel().MatchString(above.text):
		above.kind, l.kind = aside, moves
	case len(l.text) >= longerThanAWord:
		l.kind = moves
	}
}

// markBareMoves finds short moves that come first under a board, unless the pack has titles like them.
func markBareMoves(gaps []lines) {
	header := gaps[0]
	hasSuchTitles := len(header) > 0 && isMoves(header[len(header)-1].text)
	for i, gap := range gaps[1:] {
		if len(gap) > 0 && !hasSuchTitles {
			first := &gap[0]
			headsNextBoard := first.touchesBelow && len(gap) == 1
			isText := first.kind == prose && !first.commented
			if isText && !headsNextBoard && isMoves(first.text) && !likeAWord().MatchString(first.text) {
				first.kind = moves
			}
		}
		gap.hideSolutionNotes(i+2 == len(gaps))
	}
}

// hideSolutionNotes sets aside the credits right under a solution, which are about that and not about the level.
func (gap lines) hideSolutionNotes(endsFile bool) {
	credits := []string{"title", "author", "comment", "copyright", "license"}
	for start, label := range gap {
		if label.key != "solution" || isMoves(label.text) || label.touchesAbove && start == 0 {
			continue
		}
		end := start + 1
		for end < len(gap) && (gap[end].kind == moves || gap[end].touchesAbove) && gap[end].key != "solution" {
			end++
		}
		touchesNextBoard := end == len(gap) && gap[end-1].touchesBelow && !endsFile
		if end == start+1 || gap[start+1].kind != moves || touchesNextBoard {
			continue
		}
		for i := start; i < end; i++ {
			if slices.Contains(credits, gap[i].key) {
				gap[i].kind = aside
			}
		}
	}
}

// readSolution takes the first moves that are called a solution. Others may be a game in progress, and claim nothing.
func readSolution(b *draft.Builder, l *record.Level, below lines) (err error) {
	for i, label := range below {
		if label.kind != field || label.key != "solution" {
			continue
		}
		first := ""
		if isMoves(label.text) {
			first = label.text
		}
		code := movesFrom(first, below[i+1:])
		playsInReverse := strings.Contains(code, "[")
		if code != "" && !playsInReverse {
			l.Solution, err = expand(b, l, label.number, code)
			return err
		}
	}
	return nil
}

// readBareSolution takes moves with no label for the solution if they win.
func readBareSolution(b *draft.Builder, l *record.Level, below lines) error {
	solution, err := ExpandRuns(movesFrom("", below))
	if board := l.Board(); err == nil && board != nil {
		play, err := b.ValidityRules().Replay(board, solution)
		if err == nil && board.Won(play.End()) {
			l.Solution = solution
		}
	}
	return b.Spend(len(solution))
}

// notMoves drops spaces, and the * that marks the place that a replay had reached.
var notMoves = strings.NewReplacer(" ", "", "*", "")

// movesFrom joins the lines of moves with which some lines begin.
func movesFrom(first string, rest lines) string {
	var code strings.Builder
	code.WriteString(first)
	for _, l := range rest {
		if l.kind != moves || code.Len() > 0 && !l.touchesAbove {
			break
		}
		code.WriteString(l.text)
	}
	return notMoves.Replace(code.String())
}

package format

import (
	"slices"
	"strings"
)

var (
	solutionLabel = pattern(`(?i)^\s*(best |optimal )?solution\b[^:]*(?::(.*))?`)
	savedLabel    = pattern(`(?i)^\s*(saved? ?game|snapshot)`)
)

// markMoves finds the lines of moves, and the labels above them. Moves without a label must be too long for a word,
// or "Dull" could not be a title.
func markMoves(all lines) {
	const longerThanAWord = 10
	for i := range all {
		l := &all[i]
		if l.kind != prose {
			continue
		}
		if label := solutionLabel().FindStringSubmatch(l.text); label != nil && isMoves(label[2]) {
			l.kind, l.key, l.text = field, "solution", label[2]
		}
		if l.kind != prose || i == 0 || !madeOf(l.text, moveSigns) {
			continue
		}
		switch above := &all[i-1]; {
		case l.touchesAbove && (above.kind == moves || above.key == "solution" && isMoves(above.text)):
		case !isMoves(l.text):
			continue
		case above.key == "solution" && !isMoves(above.text):
		case above.kind == prose && solutionLabel().MatchString(above.text):
			above.kind, above.key, above.text = field, "solution", ""
		case above.kind == prose && savedLabel().MatchString(above.text):
			above.kind = aside
		case len(l.text) < longerThanAWord:
			continue
		}
		l.kind = moves
	}
}

const moveSigns = "lurdLURD *[]" + runLengthSigns

func isMoves(text string) bool {
	return madeOf(text, moveSigns) && strings.ContainsAny(text, "lurdLURD")
}

// likeAWord matches the few titles that are made of moves, such as "Dull".
var likeAWord = pattern(`^([A-Z][lr]?u[ldr]+|[LRD]U[LDR]{2}|.*\d)$`)

// markBareMoves finds short moves that come first under a board, unless the pack has such titles. It also sets aside
// the notes right under a solution, which are about that and not about the level.
func markBareMoves(gaps []lines) {
	header := gaps[0]
	suchTitles := len(header) > 0 && isMoves(header[len(header)-1].text)
	for i, gap := range gaps[1:] {
		if len(gap) > 0 && gap[0].kind == prose && !gap[0].commented && isMoves(gap[0].text) && !likeAWord().MatchString(gap[0].text) &&
			!suchTitles && (!gap[0].touchesBelow || len(gap) > 1) {
			gap[0].kind = moves
		}
		gap.hideSolutionNotes(i+2 == len(gaps))
	}
}

func (gap lines) hideSolutionNotes(endsFile bool) {
	for start, label := range gap {
		if label.key != "solution" || isMoves(label.text) || label.touchesAbove && start == 0 {
			continue
		}
		end := start + 1
		for end < len(gap) && (gap[end].kind == moves || gap[end].touchesAbove) && gap[end].key != "solution" {
			end++
		}
		if end == start+1 || gap[start+1].kind != moves || end == len(gap) && gap[end-1].touchesBelow && !endsFile {
			continue
		}
		for i := start; i < end; i++ {
			if slices.Contains([]string{"title", "author", "comment", "copyright", "license"}, gap[i].key) {
				gap[i].kind = aside
			}
		}
	}
}

package plain

import (
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
)

type lineKind uint8

const (
	prose      lineKind = iota // may be a title
	field                      // "Author: Ann"
	moves                      // part of a solution or a saved game
	aside                      // none of these: a dividing line, or the inside of a comment block
	row                        // tiles, with a wall among them
	openRow                    // tiles with no wall, which are a row only beside others or with a player
	damagedRow                 // a row with something in it that is no tile
)

// line is a line that isn't blank.
type line struct {
	// written is the line as the file has it.
	written string
	// text is a field's value, a row in XSB, or else the line without the ; of a comment.
	text, key string
	// rowComment is what follows a ; on the line of a row.
	rowComment string
	number     int
	kind       lineKind
	commented  bool
	// touchesAbove and touchesBelow are false where a blank line, or an end of the file, is next to this one.
	touchesAbove, touchesBelow bool
}

func (l line) isRow() bool { return l.kind >= row }

type lines []line

func (ls lines) find(key string) int {
	return slices.IndexFunc(ls, func(l line) bool { return l.kind == field && l.key == key })
}

func (ls lines) findLast(key string) int {
	for i, l := range slices.Backward(ls) {
		if l.kind == field && l.key == key {
			return i
		}
	}
	return -1
}

func (ls lines) hasAny(chars string) bool {
	return slices.ContainsFunc(ls, func(l line) bool { return strings.ContainsAny(l.text, chars) })
}

func (ls lines) asWritten() grid.Layer {
	rows := make(grid.Layer, len(ls))
	for y, l := range ls {
		rows[y] = grid.Row{Line: l.number, Text: l.written}
	}
	return rows
}

func (ls lines) fields() (found notes.Notes) {
	for _, l := range ls {
		if l.kind == field {
			found = append(found, notes.Note{Key: l.key, Value: l.text, Line: l.number})
		}
	}
	return found
}

func (ls lines) notes() notes.Notes { return append(ls.fields(), ls.counts()...) }

// counts returns the counts of moves that stand outside any field.
func (ls lines) counts() (found notes.Notes) {
	for _, l := range ls {
		if l.kind == prose {
			found = append(found, notes.CountsIn(l.text, l.number)...)
		}
		if l.rowComment != "" {
			found = append(found, notes.CountsIn(l.rowComment, l.number)...)
		}
	}
	return found
}

const (
	digits         = "0123456789"
	floorTiles     = " -_"
	pieceTiles     = "@+$*"
	xsbTiles       = "#." + pieceTiles + floorTiles
	runLengthSigns = digits + "()"
	rowSigns       = xsbTiles + "pPbB|" + runLengthSigns

	// maxIdleLines is the most lines between two crates.
	maxIdleLines = 100_000
)

func madeOf(text, chars string) bool { return strings.TrimLeft(text, chars) == "" }

// classifyLines gives up on a text that is all lines and no levels, before those take much memory.
func (n *notation) classifyLines(text string, firstLine, mostLines int) (lines, error) {
	count := min(strings.Count(text, "\n")+1, mostLines)
	all := make(lines, 0, min(count, 2*maxIdleLines))
	number, lastCrate := firstLine-1, 0
	for raw := range strings.SplitSeq(text, "\n") {
		number++
		l, blank := n.classify(raw)
		if blank {
			continue
		}
		l.number = number
		if last := len(all) - 1; last >= 0 && all[last].number == number-1 {
			l.touchesAbove, all[last].touchesBelow = true, true
		}
		if l.kind != prose && len(l.text) > 2 && strings.ContainsAny(l.text, "$*bB") {
			lastCrate = len(all)
		}
		switch {
		case len(all)-lastCrate > maxIdleLines:
			return nil, draft.BeyondLimit("it has more than %d lines in a row without a crate", maxIdleLines)
		case len(all) == mostLines:
			return nil, draft.BeyondLimit("it has more than %d lines, which is out of proportion to its size",
				mostLines)
		case len(all) == cap(all):
			all = slices.Grow(all, min(count-len(all), 8*len(all))) // in few steps, since each leaves a copy behind
		}
		all = append(all, l)
	}
	return all, nil
}

func (n *notation) classify(raw string) (l line, blank bool) {
	text := n.tidy(raw)
	l, isRow := n.rowOf(text)
	if isRow && (strings.Trim(l.text, " ") != "" || n.layout.EdgeIsWall && l.text != "") {
		return l, false
	}
	trimmed := strings.Trim(text, " ")
	if strings.Trim(trimmed, ";, ") == "" || isMarkup(trimmed) {
		return line{}, true
	}
	text = strings.TrimRight(text, " ")
	l = line{written: text, text: text, commented: trimmed[0] == ';'}
	if l.commented {
		l.text = strings.TrimLeft(trimmed, "; ")
	}
	if n.inCells {
		l.text = withoutEmptyCells(l.text)
	}
	if key, value, ok := n.cutField(l.text); ok {
		l.kind, l.key, l.text = field, key, value
	}
	return l, false
}

// cutField reads a note with a known key, or a count of moves under any key.
func (n *notation) cutField(text string) (key, value string, ok bool) {
	if key, value, ok := notes.Cut(text); ok {
		return key, value, true
	}
	key, value, ok = notes.CutCount(strings.TrimSpace(text))
	if strings.EqualFold(key, "par") {
		key = "par"
	}
	return key, value, ok && n.namesCount(key)
}

func (n *notation) namesCount(key string) bool {
	return draft.MayBePar(key) || n.layout.IsParKey(key) || n.layout.IsLimitKey(key)
}

var (
	// forumTag matches what forums put around a block of code, which may share a line with a row.
	forumTag = lazy.Regexp(`(?i)\[/?(code|pre|tt)(=\w*)?\]`)
	// labelledDigits matches a flat board after its name, as in "M01:1111…".
	labelledDigits = lazy.Regexp(`^\pL[\w ]{0,15}[:=] *(\d{15,}) *$`)
)

// tidy returns a line as a person sees it, with | between the rows of a board and commas between cells.
func (n *notation) tidy(raw string) string {
	if len(raw) > grid.LongestBoard {
		return grid.AsSeen(raw)
	}
	if strings.Contains(raw, "]") {
		raw = forumTag().ReplaceAllString(raw, "")
	}
	if n.layout.Width > 0 {
		raw = labelledDigits().ReplaceAllString(raw, "$1")
	}
	if strings.Contains(raw, ";") && n.isBoardInSemicolons(raw) {
		raw = strings.ReplaceAll(raw, ";", "|")
	}
	if n.tabsPartCells {
		raw = strings.ReplaceAll(raw, "\t", ",")
	}
	text := grid.AsSeen(raw)
	if n.layout.EdgeIsWall && len(raw) <= level.MaxSide {
		text += raw[len(strings.TrimRight(raw, " ")):] // floor as far as the edge
	}
	return text
}

// isMarkup reports whether a line is for a program: SOK's own comment, a Markdown fence, or a spreadsheet's hint.
func isMarkup(text string) bool {
	isFence := strings.HasPrefix(text, "```") && !strings.Contains(text, "#")
	isHint := strings.HasPrefix(text, "sep=") && strings.Trim(text, ",; ") == "sep="
	return strings.HasPrefix(text, "::") || isFence || isHint
}

// withoutEmptyCells undoes what a spreadsheet does to a line of text: it fills the row out, and may quote it.
func withoutEmptyCells(text string) string {
	text = strings.TrimRight(text, ",; ")
	if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = strings.NewReplacer(`","`, ",", `";"`, ";", `""`, `"`).Replace(text[1 : len(text)-1])
	}
	return strings.TrimRight(strings.TrimRight(text, `,;"`), " ")
}

// joinComments makes one field of the lines from "Comment:" to "Comment-End:". With no end, a comment is just its one
// line. It returns the line of the first board in such a comment, or 0.
func joinComments(all lines) (hiddenBoard int) {
	start := -1
	for end, l := range all {
		if l.key == "comment" {
			start = end
		}
		if l.key != "comment-end" || start < 0 {
			continue
		}
		inside, text := all[start+1:end], []string{all[start].text}
		for i, l := range inside {
			if l.kind == row && hiddenBoard == 0 && inside[i:min(i+level.MaxSide, len(inside))].hasAny("@+") {
				hiddenBoard = l.number
			}
			if !l.touchesAbove {
				text = append(text, "")
			}
			text = append(text, strings.TrimPrefix(l.written, "; "))
			inside[i].kind, inside[i].key, inside[i].commented = aside, "", true
		}
		all[start].text = strings.Trim(strings.Join(text, "\n"), "\n")
		start = -1
	}
	return hiddenBoard
}

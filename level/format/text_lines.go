package format

import (
	"slices"
	"strings"
	"unicode"

	"cratemill/level"
)

type lineKind uint8

const (
	prose      lineKind = iota // may be a title
	field                      // "Author: Ann"
	moves                      // part of a solution or a saved game
	aside                      // none of these: a rule, or the inside of a comment block
	row                        // tiles, with a wall among them
	openRow                    // tiles with no wall, which are a row only beside others or with a player
	damagedRow                 // a row with something in it that is no tile
)

// line is a line that isn't blank.
type line struct {
	// spelt is the line as the file has it. text is without the ; of a comment: for a field it is the value, and for a
	// row the shape.
	spelt, text, key string
	number           int
	kind             lineKind
	commented        bool
	// touchesAbove and touchesBelow are false where a blank line, or an end of the file, is next to this one.
	touchesAbove, touchesBelow bool
}

type lines []line

// field returns the value of the first field with the given key.
func (ls lines) field(key string) string {
	if at := ls.find(key); at >= 0 {
		return ls[at].text
	}
	return ""
}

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

const (
	floorTiles     = " -_"
	pieceTiles     = "@+$*"
	xsbTiles       = "#." + pieceTiles + floorTiles
	runLengthSigns = digits + "()"
	rowSigns       = xsbTiles + "pPbB|" + runLengthSigns
)

// classifyLines gives up on a text that is all lines and no levels, before those take much memory.
func (n notation) classifyLines(text string, firstLine, mostLines int) (lines, error) {
	count := min(strings.Count(text, "\n")+1, mostLines)
	all := make(lines, 0, min(count, 2*maxIdleLines))
	number, lastLevel := firstLine-1, 0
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
			lastLevel = len(all)
		}
		switch {
		case len(all)-lastLevel > maxIdleLines:
			return nil, beyondLimit("it has more than %d lines in a row without a crate", maxIdleLines)
		case len(all) == mostLines:
			return nil, beyondLimit("it unpacks to more than %d lines, which is out of proportion to its size", mostLines)
		case len(all) == cap(all):
			all = slices.Grow(all, min(count-len(all), 8*len(all))) // in few steps, since each leaves a copy behind
		}
		all = append(all, l)
	}
	return all, nil
}

func (n notation) classify(raw string) (l line, blank bool) {
	if strings.Contains(raw, "]") && len(raw) <= longestBoard {
		raw = forumTag().ReplaceAllString(raw, "")
	}
	if n.mayBeFlat && len(raw) <= longestBoard {
		raw = labelledDigits().ReplaceAllString(raw, "$1")
	}
	if strings.Contains(raw, ";") && n.isBoardInSemicolons(raw) {
		raw = strings.ReplaceAll(raw, ";", "|")
	}
	text := asSeen(raw)
	if n.edgeIsWall && len(raw) <= level.MaxSide {
		text += raw[len(strings.TrimRight(raw, " ")):] // floor as far as the edge
	}
	trimmed := strings.Trim(text, " ")
	if l, ok := n.rowOf(text); ok && (strings.Trim(l.text, " ") != "" || n.edgeIsWall && l.text != "") {
		return l, false
	}
	if strings.HasPrefix(trimmed, "::") || strings.Trim(trimmed, ";, ") == "" || isFence(trimmed) {
		return l, true
	}
	text = strings.TrimRight(text, " ")
	l = line{spelt: text, text: text, commented: trimmed[0] == ';'}
	if l.commented {
		l.text = strings.TrimLeft(trimmed, "; ")
	}
	if key, value, ok := cutField(l.text); ok {
		l.kind, l.key, l.text = field, key, value
	}
	return l, false
}

// isFence reports whether a line opens or closes a block of code in Markdown.
func isFence(text string) bool { return strings.HasPrefix(text, "```") && !strings.Contains(text, "#") }

// forumTag matches what forums put around a block of code, which may share a line with a row.
var forumTag = pattern(`(?i)\[/?(code|pre|tt)(=\w*)?\]`)

// labelledDigits matches a flat board after its name, as in "M01:1111…".
var labelledDigits = pattern(`^\pL[\w ]{0,15}[:=] *(\d{15,}) *$`)

// numberedByHash matches titles such as "#12" and "#12 (3)".
var numberedByHash = pattern(`^[\d ]*#+ ?\d[\d .()-]*$`)

func rowKind(text string) (lineKind, bool) {
	if text == "" {
		return openRow, true
	}
	hasWall, last := strings.Contains(text, "#"), text[len(text)-1]
	switch {
	case hasWall && madeOf(text, rowSigns) && (last == '#' || !numberedByHash().MatchString(text)):
		return row, true
	case madeOf(text, xsbTiles) || last == '|' && madeOf(text, xsbTiles+"|"+runLengthSigns):
		return openRow, true
	case strings.Count(text, "#|") >= 2 && !hasWord(text) && !strings.Contains(text, ":"):
		return damagedRow, true
	}
	return prose, false
}

func madeOf(text, chars string) bool { return strings.TrimLeft(text, chars) == "" }

// hasWord reports whether three different letters stand together, which tells "# Easy #" from "#@$xx.#".
func hasWord(text string) bool {
	var a, b rune
	for _, c := range text {
		if unicode.IsLetter(a) && unicode.IsLetter(b) && unicode.IsLetter(c) && a != b && b != c && a != c {
			return true
		}
		a, b = b, c
	}
	return false
}

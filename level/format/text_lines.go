package format

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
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
	// text is without the ; of a comment, and for a field it is the value.
	text, key string
	number    int
	kind      lineKind
	commented bool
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
	runLengthSigns = "0123456789()"
	rowSigns       = xsbTiles + "pPbB|" + runLengthSigns
)

func classifyLines(text string) lines {
	all := make(lines, 0, strings.Count(text, "\n")/2)
	number := 0
	for raw := range strings.SplitSeq(text, "\n") {
		number++
		l, blank := classify(asSeen(raw))
		if blank {
			continue
		}
		l.number = number
		if last := len(all) - 1; last >= 0 && all[last].number == number-1 {
			l.touchesAbove, all[last].touchesBelow = true, true
		}
		all = append(all, l)
	}
	return all
}

// hideComments sets aside the lines from "Comment:" to "Comment-End:". With no end, a comment is just its one line.
// It returns the line of the first board that it hid, or 0.
func hideComments(all lines) (hiddenBoard int) {
	start := -1
	for end, l := range all {
		switch {
		case l.key == "comment":
			start = end
		case l.key == "comment-end" && start >= 0:
			for i := start; i < end; i++ {
				if all[i].kind == row && hiddenBoard == 0 {
					hiddenBoard = all[i].number
				}
				all[i].kind, all[i].key = aside, ""
			}
			start = -1
		}
	}
	return hiddenBoard
}

func classify(text string) (l line, blank bool) {
	trimmed := strings.TrimLeft(text, " ")
	if strings.HasPrefix(trimmed, "::") || strings.Trim(trimmed, "; ") == "" || isFence(trimmed) {
		return l, true
	}
	if tiles, _, _ := strings.Cut(text, ";"); trimmed[0] != ';' {
		if kind, ok := rowKind(strings.TrimRight(tiles, " ")); ok {
			return line{text: strings.TrimRight(tiles, " "), kind: kind}, false
		}
	}
	l = line{text: text, commented: trimmed[0] == ';'}
	if l.commented {
		l.text = strings.TrimLeft(trimmed, "; ")
	}
	if key, value, ok := cutField(l.text); ok {
		l.kind, l.key, l.text = field, key, value
	}
	return l, false
}

// isFence reports whether a line opens or closes a block of code, in Markdown or on a forum.
func isFence(text string) bool {
	return strings.HasPrefix(text, "```") && !strings.Contains(text, "#") || strings.EqualFold(text, "[code]") || strings.EqualFold(text, "[/code]")
}

// numberedByHash matches titles such as "#12" and "#12 (3)".
var numberedByHash = regexp.MustCompile(`^[\d ]*#+ ?\d[\d .()-]*$`)

func rowKind(text string) (lineKind, bool) {
	hasWall, last := strings.Contains(text, "#"), text[len(text)-1]
	switch {
	case hasWall && madeOf(text, rowSigns) && (last == '#' || !numberedByHash.MatchString(text)):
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

// fieldKeys are the keys that real packs use. With any other, as in "Part 2: The cellar", the line may be a title.
var fieldKeys = func() map[string]string {
	keys := map[string]string{
		"name": "title", "authors": "author", "by": "author", "comments": "comment",
		"comment_end": "comment-end", "commentend": "comment-end", "comment end": "comment-end",
	}
	for key := range strings.SplitSeq("title,author,id,par,solution,comment,comment-end,collection,set,copyright,"+
		"license,licence,source,description,note,notes,email,e-mail,url,web site,website,homepage,date,date created,"+
		"date of last change,difficulty,moves,pushes,solver,optimizer,game,rules,view,boxorder,goalorder", ",") {
		keys[key] = key
	}
	return keys
}()

func cutField(text string) (key, value string, ok bool) {
	name, value, found := strings.Cut(text, ":")
	key, known := fieldKeys[strings.ToLower(strings.TrimSpace(name))]
	return key, strings.TrimSpace(value), known && (found || key == "comment-end")
}

var (
	solutionLabel = regexp.MustCompile(`(?i)^\s*(best |optimal )?solution\b[^:]*(?::(.*))?`)
	savedLabel    = regexp.MustCompile(`(?i)^\s*(saved? ?game|snapshot)`)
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
		if label := solutionLabel.FindStringSubmatch(l.text); label != nil && isMoves(label[2]) {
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
		case above.kind == prose && solutionLabel.MatchString(above.text):
			above.kind, above.key, above.text = field, "solution", ""
		case above.kind == prose && savedLabel.MatchString(above.text):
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

package format

import (
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// sokLetters are the other tiles that SOK has.
var sokLetters = func() (l Legend) {
	for i, symbol := range strings.Split("pPbBW", "") {
		l.set(symbol, level.Tile("@+$*#"[i]).Square())
	}
	return l
}()

// notation is how a text spells its rows. It gives each row a shape, which is the row in XSB, so that boards are cut
// out of any text in the same way.
type notation struct {
	// legend has the layout's symbols and those of every Legend: field.
	legend     Legend
	hasOwn     bool // some symbol is not SOK's
	edgeIsWall bool
	width      int
	// mayBeFlat is set if a line may be a whole board.
	mayBeFlat bool
}

func newNotation(layout Layout, text string) notation {
	var own Legend
	if strings.Contains(text, "egend:") || strings.Contains(text, "EGEND:") {
		for raw := range strings.FieldsFuncSeq(text, func(char rune) bool { return char == '\n' }) {
			if key, value, _ := cutField(strings.TrimLeft(raw, "; ")); key == "legend" {
				own.addLeniently(value)
			}
		}
	}
	own = layout.Legend.over(own)
	return notation{legend: own.over(sokLetters), hasOwn: !own.isXSB(), edgeIsWall: layout.EdgeIsWall, width: layout.Width, mayBeFlat: layout.Width > 0}
}

// addLeniently adds what it can of a legend as text, and leaves the faults to the level that has it.
func (l *Legend) addLeniently(text string) {
	for entry := legendEntry().FindStringSubmatch(text); entry != nil; entry = legendEntry().FindStringSubmatch(text) {
		_ = l.define(entry[2], entry[1])
		text = text[len(entry[0]):]
	}
}

// allowsRuns reports whether the digits and brackets of a row are run-length code, and not tiles.
func (l Legend) allowsRuns(row string) bool {
	return !slices.ContainsFunc(l.order, func(symbol string) bool {
		return strings.ContainsAny(symbol, digits) || strings.ContainsAny(symbol, "()") && strings.Contains(row, symbol)
	})
}

// shape respells a line as XSB, with - for visible floor. What is no tile stays as it is.
func (n notation) shape(text string) (shape string, allTiles bool) {
	if len(text) > longestBoard || !n.hasOwn && !strings.Contains(text, "#,") && !strings.Contains(text, "#;#") {
		if strings.Count(text, "W") > 1 || strings.Contains(text, "W") && strings.ContainsAny(text, digits) && madeOf(text, "W"+digits+floorTiles) {
			text = strings.ReplaceAll(text, "W", "#")
		}
		return text, false
	}
	var out strings.Builder
	allTiles = true
	for _, symbol := range n.cellsOf(text) {
		switch square, known := n.legend.square(symbol); {
		case !known:
			allTiles = false
			out.WriteString(symbol)
		case square.Tile() == level.Floor && symbol != " ":
			out.WriteByte('-')
		default:
			out.WriteByte(byte(square.Tile()))
		}
	}
	return out.String(), allTiles
}

// longestBoard is the most bytes that a whole board on one line can take.
const longestBoard = 8 * level.MaxSide * level.MaxSide

// cellsOf splits one line as well as can be told without the rest of its board.
func (n notation) cellsOf(text string) []string {
	if separator := separatorOf(text, n.legend); separator != "" {
		return cutAt(text, separator)
	}
	if words := strings.Fields(text); len(words) > 1 && slices.ContainsFunc(words, n.legend.isLongSymbol) && !n.legend.knowsEach(text) {
		return words
	}
	return characters(text)
}

func (l Legend) knowsEach(text string) bool { return layer{{text: text}}.census(l).unknown == 0 }

func (l Legend) isLongSymbol(symbol string) bool {
	_, known := l.square(symbol)
	return known && utf8.RuneCountInString(symbol) > 1
}

// rowOf returns the line for a row, if that is what the text is.
func (n notation) rowOf(text string) (line, bool) {
	if _, _, isField := cutField(text); n.hasOwn && isField {
		return line{}, false
	}
	shape, allTiles := n.shape(text)
	if !allTiles && strings.Contains(text, ";") {
		if text = strings.TrimRight(text[:strings.IndexByte(text, ';')], " "); text == "" {
			return line{}, false
		}
		shape, allTiles = n.shape(text)
	}
	walled := strings.Contains(shape, "#")
	switch {
	case !allTiles && emptyRun().MatchString(text) && n.legend.allowsRuns(text):
		return line{text: "-", spelt: text, kind: openRow}, true
	case !allTiles:
		kind, ok := rowKind(strings.TrimRight(shape, " "))
		return line{text: shape, spelt: text, kind: kind}, ok && (n.legend.allowsRuns(text) || !strings.ContainsAny(shape, runLengthSigns))
	case 0 < n.width && n.width < len(shape) && len(shape)%n.width == 0 && !strings.Contains(text, " ") && strings.ContainsAny(shape, "@+"):
		return line{text: shape + "|", spelt: text, kind: row}, true // a whole board
	case walled:
		return line{text: shape, spelt: text, kind: row}, true
	}
	couldBeWords := strings.ContainsFunc(text, isAlphanumeric) && (isMoves(text) || len(shape) < 3 || hasWord(text))
	return line{text: shape, spelt: text, kind: openRow}, n.edgeIsWall && !hasWord(text) || !couldBeWords || madeOf(shape, floorTiles)
}

// isBoardInSemicolons reports whether a line is all tiles, with a ; where others have a |.
func (n notation) isBoardInSemicolons(text string) bool {
	_, barIsTile := n.legend.squares["|"]
	return !barIsTile && hasRowsBetween(text, ";", n.legend) && n.legend.knowsEach(strings.ReplaceAll(text, ";", ""))
}

// emptyRun matches a row of floor in run-length code.
var emptyRun = pattern(`^(\d+[-_])+$`)

var fewNumbers = pattern(`^\d{1,3}(?:[ ,;x]+\d{1,3}){0,3},?$`)

// hideHeaders finds the numbers above a board in a game's own symbols, such as its size, which may be made of its symbols.
func (n notation) hideHeaders(all lines) {
	if !n.hasOwn {
		return
	}
	for i := range all {
		l := &all[i]
		if l.kind == field || !fewNumbers().MatchString(l.spelt) {
			continue
		}
		shape, _ := n.shape(l.spelt)
		matches := func(other int) bool {
			otherShape, _ := n.shape(all[other].spelt)
			return (n.edgeIsWall || strings.Contains(shape, "#")) && len(otherShape) == len(shape) && strings.Count(all[other].spelt, ",") == strings.Count(l.spelt, ",")
		}
		numbers := strings.FieldsFunc(l.spelt, func(char rune) bool { return !strings.ContainsRune(digits, char) })
		tooShort := len(numbers) <= 2 && len(slices.MaxFunc(numbers, func(a, b string) int { return len(a) - len(b) })) <= 2
		if tooShort || !madeOf(shape, "#"+floorTiles) && (!l.touchesBelow || !matches(i+1)) && (!l.touchesAbove || !matches(i-1)) {
			l.kind, l.text, l.commented = prose, l.spelt, true
			if len(numbers) > 1 {
				l.kind = aside
			}
		}
	}
}

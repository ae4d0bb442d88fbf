package tree

import (
	"slices"
	"strings"
	"unicode"

	"cratemill/internal/lazy"
)

const (
	label = `(\pL[\pL_-]*)`
	gap   = `[ \t,;:="()\[\]]`
	pairs = `((?:\d{1,4}` + gap + `+\d{1,4}` + gap + `+)*\d{1,4}` + gap + `+\d{1,4})`
)

var (
	// labelledLine matches a label and its cells, in either order.
	labelledLine = lazy.Regexp(`^` + gap + `*(?:` + label + gap + `+` + pairs + `(` + gap + `.*)?|` +
		pairs + gap + `+` + label + `)` + gap + `*$`)
	// noRow matches a few numbers, such as the size of a board, a comment, and a line of empty cells.
	noRow = lazy.Regexp(`^\d{1,3}(?:[ ,;x]+\d{1,3}){0,3},?$|^;|^[ ,]*$`)
	// notedLine matches a comment's sign, a key, a colon and a value. The first and the third may be missing.
	notedLine = lazy.Regexp(`^\s*(;|#|//)?\s*([A-Za-z_]+)(?: *([:=]) *|[ \t,]+)(\S.*?)\s*$`)
)

// ParseLabelled reads a text with lines such as "box 2 1" or "2,1,box" as a list of levels, or returns false. Each
// is an object with a list for each label, the notes such as "par: 3", and as its rows the lines for which isDrawn.
// Blocks of such lines are one level until one repeats its rows, or a key that it has once, as it does the player.
// A line that starts with a label which isKey, and goes on with numbers, is never passed over, however it is written.
func ParseLabelled(source string, isDrawn, isKey func(text string) bool) (file *File, ok bool) {
	const mostBytes = 1 << 20
	if len(source) > mostBytes {
		return file, false
	}
	var levels, level, block []Value
	keys := map[string]int{}
	endLevel := func() {
		hasCells := slices.ContainsFunc(level, func(v Value) bool { return v.Kind == List })
		if hasCells || len(level) > 0 && keys["rows"] >= leastRows {
			levels = append(levels, objectOf(level))
		}
		level = nil
	}
	endBlock := func() {
		isRepeated := func(v Value) bool { return keys[v.Key] == 1 || keys[v.Key] > 0 && v.Key == "rows" }
		if slices.ContainsFunc(block, isRepeated) {
			endLevel()
			clear(keys)
		}
		for _, v := range block {
			keys[v.Key]++
		}
		level, block = append(level, block...), nil
	}
	var end int32
	labelled, others := 0, 0
	for line := range strings.Lines(source) {
		start := end
		end, line = end+int32(len(line)), strings.TrimRight(line, "\r\n")
		if cells := cellsOnLine(line, start, end); cells != nil {
			block, labelled = append(block, cells...), labelled+1
		} else if key, text, isNote := noteOnLine(line, isKey); isNote {
			block = append(block, scalar(text).at(key, start, end))
		} else if isDrawn(line) && !noRow().MatchString(line) {
			block = append(block, Value{Kind: String, Text: line}.at("rows", start, end))
		} else {
			others += min(len(strings.TrimSpace(line)), 1)
			endBlock()
		}
	}
	endBlock()
	endLevel()
	file = &File{Syntax: Labelled, Text: source, Top: listOf(levels).at("", 0, end)}
	return file, labelled >= 2 && labelled >= others
}

// noteOnLine takes a comment for a note only if it has a colon, as in "; par: 3", and no cell.
func noteOnLine(line string, isKey func(string) bool) (key, text string, ok bool) {
	match := notedLine().FindStringSubmatch(line)
	if match == nil {
		return "", "", false
	}
	isComment, hasColon, key, text := match[1] != "", match[3] != "", match[2], match[4]
	if isComment {
		return key, text, hasColon && isKey(key) && scalar(text).Kind == Number
	}
	return key, text, hasColon || isKey(key) && strings.ContainsAny(text, "0123456789")
}

func cellsOnLine(line string, start, end int32) (cells []Value) {
	match := labelledLine().FindStringSubmatch(line)
	if match == nil || strings.HasPrefix(strings.TrimSpace(line), ";") {
		return nil
	}
	if len(match[1]) == 1 && strings.ContainsFunc(match[3], unicode.IsLetter) {
		return nil // a row, such as "W 1 2 W"
	}
	numbers := strings.FieldsFunc(match[2]+match[4], func(char rune) bool { return char < '0' || char > '9' })
	// What follows the cells is part of the label, so that a box which is more than a box is not taken for one.
	label := strings.TrimSpace(match[1] + match[5] + " " + strings.Trim(match[3], " \t,;:=\"()[]"))
	for pair := range slices.Chunk(numbers, 2) {
		cell := listOf([]Value{scalar(pair[0]).at("", start, end), scalar(pair[1]).at("", start, end)})
		cells = append(cells, cell.at(label, start, end))
	}
	return cells
}

func objectOf(values []Value) Value {
	var fields []Value
	for _, v := range grouped(values) {
		if size := v.Children; strings.EqualFold(v.Key, "size") && len(size) == 2 {
			fields = append(fields, size[0].at("width", v.Start, v.End), size[1].at("height", v.Start, v.End))
		} else if len(v.Children) > 0 && v.Children[0].Kind == Number {
			fields = append(fields, listOf([]Value{v}).at(v.Key, v.Start, v.End))
		} else {
			fields = append(fields, v)
		}
	}
	return Value{Kind: Object, Bracket: '{', Children: fields}.at("", values[0].Start, values[len(values)-1].End)
}

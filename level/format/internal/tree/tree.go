// Package tree gives JSON, source code, XML and labelled text one shape: a tree of lists, objects and scalars, each of
// which knows its place in the text. It knows nothing of levels.
package tree

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/level/format/internal/draft"
)

// Kind is the kind of a value. Those that JSON has too go by their first character there.
type Kind byte

// The kinds of value.
const (
	List   Kind = '['
	Object Kind = '{'
	String Kind = '"'
	Number Kind = '0'
	Null   Kind = 'n'
	Name   Kind = 'w' // such as true, or Tile.WALL
	Code   Kind = 'c' // anything else; its children are the variables and the literals in it

	sign Kind = 's' // a token that is none of these
)

// Value is a literal, or a stretch of code.
type Value struct {
	// Key is what the value stands under in an object, or the name that it is assigned to.
	Key string
	// Text is that of a string, a number or a name.
	Text     string
	Children []Value
	// Start and End are offsets in the text. KeyStart is where its key begins.
	Start, End, KeyStart int32
	Kind                 Kind
	// Bracket is what opens a list, an object or a block. It is < for a list of things that have one name.
	Bracket byte
	// Unclosed is set if the closing bracket is missing.
	Unclosed bool
	// bulky is set if a value in source code is or holds something as large as a small board.
	bulky bool
}

// Syntax is the way that a file is written.
type Syntax int

// The syntaxes.
const (
	JSON Syntax = iota
	Source
	XML
	Labelled
)

// File is a text and its values.
type File struct {
	Syntax Syntax
	Text   string
	Top    Value
	// Comments are the offsets at which each block comment starts and ends.
	Comments [][2]int
	// breaks has the offset of each line's end, once Line has been called.
	breaks []int32
}

// The limits keep the stack small, and memory below a gigabyte.
const (
	maxDepth  = 200
	maxValues = 10_000_000
	// mostCells is the size of the largest board, and tinyValue the most bytes that one cell of it takes.
	mostCells = 128 * 128
	tinyValue = 12
)

var (
	errTooDeep = draft.BeyondLimit("its brackets nest more than %d deep", maxDepth)
	errTooMany = draft.BeyondLimit("it has more than %d values", maxValues)
)

// isSurplus reports whether a member can be left out of a list that starts at some offset. So many tiny values are no
// list of levels, and more than enough to refuse as a board.
func isSurplus(member Value, members []Value, start int32) bool {
	isTiny := member.End-member.Start < tinyValue
	return isTiny && len(members) > mostCells && members[mostCells].End-start < tinyValue*mostCells
}

// Line returns the line of an offset, from 1.
func (f *File) Line(offset int32) int {
	if f.breaks == nil {
		f.breaks = make([]int32, 0, strings.Count(f.Text, "\n"))
		for i := range len(f.Text) {
			if f.Text[i] == '\n' || f.Text[i] == '\r' && !strings.HasPrefix(f.Text[i:], "\r\n") {
				f.breaks = append(f.breaks, int32(i))
			}
		}
	}
	before, _ := slices.BinarySearch(f.breaks, offset)
	return before + 1
}

// Raw returns a value as the file spells it.
func (f *File) Raw(v *Value) string { return f.Text[v.Start:v.End] }

// IsScalar reports whether the value is a string or a number.
func (v *Value) IsScalar() bool { return v.Kind == String || v.Kind == Number }

// Whole returns the whole number in a number or a string, such as 2, 2.0, 0x2 or "2".
func (v *Value) Whole() (int, bool) {
	if !v.IsScalar() {
		return 0, false
	}
	return WholeNumber(v.Text)
}

// WholeNumber reads 2, 2.0 and 0x2, up to the size of an int32.
func WholeNumber(text string) (int, bool) {
	const longest = 24
	if text == "" || len(text) > longest || text[0] > '9' {
		return 0, false
	}
	if hex, ok := strings.CutPrefix(text, "0x"); ok {
		number, err := strconv.ParseInt(hex, 16, 32)
		return int(number), err == nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return 0, false
	}
	return int(number), true
}

// AppendJSON appends the value as JSON. Code and unknown names become strings.
func (v *Value) AppendJSON(out []byte) []byte {
	switch {
	case v.Kind == Null:
		return append(out, "null"...)
	case v.Kind == List || v.Kind == Object:
		out = append(out, byte(v.Kind))
		for i := range v.Children {
			if i > 0 {
				out = append(out, ',')
			}
			if v.Kind == Object {
				out = append(out, jsonedit.Quote(v.Children[i].Key)+":"...)
			}
			out = v.Children[i].AppendJSON(out)
		}
		return append(out, closerOf[string(v.Kind)])
	case v.Kind != String && jsontext.Value(v.Text).IsValid():
		return append(out, v.Text...)
	}
	return append(out, jsonedit.Quote(v.Text)...)
}

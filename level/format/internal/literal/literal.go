// Package literal finds the lists, objects and strings in source code, without knowing its language and without
// running it. It is made for JavaScript, TypeScript, Python, Lua, GDScript and the C family, and passes over
// whatever it doesn't understand.
package literal

import (
	"errors"
	"fmt"
	"slices"
)

// Kind is the kind of a value. Those that JSON has too go by their first character there.
type Kind byte

// The kinds of value.
const (
	List   Kind = '['
	Object Kind = '{'
	String Kind = '"'
	Number Kind = '0'
	Name   Kind = 'w' // may be dotted, as in Tile.WALL
	Code   Kind = 'c' // anything else; its children are the literals in it

	sign Kind = 's' // a token that is none of these
)

// Value is a literal, or a stretch of code.
type Value struct {
	// Key is what the value stands under in an object, or the name that it is assigned to.
	Key string
	// Text is that of a string, a number or a name.
	Text     string
	Children []Value
	// Start and End are offsets in the source. KeyStart is where its key begins.
	Start, End, KeyStart int32
	Kind                 Kind
	// Bracket is what opens a list, an object or a block. It is < for a list of things that have one name.
	Bracket byte
	// Unclosed is set if the closing bracket is missing.
	Unclosed bool
	// bulky is set if the value is or holds something as large as a small board.
	bulky bool
}

// File is what was found in some source code.
type File struct {
	// Top is the whole source, as Code.
	Top Value
	// Remarks are the offsets at which each block comment starts and ends.
	Remarks [][2]int
}

// The limits keep the stack small, and memory in proportion to the source.
const (
	maxDepth      = 200
	freeValues    = 1_000_000
	bytesPerValue = 16
	mostCells     = 128 * 128
	tinyValue     = 12 // bytes
	// maxTerms is the most tokens of one expression that are looked at together.
	maxTerms = 1000
)

// ErrLimit is wrapped by every error of Parse.
var ErrLimit = errors.New("the source is too much to read")

// Parse reads source code of less than 2 GiB. Nothing in it is an error, short of the limits.
func Parse(source string) (File, error) {
	p := parser{lexer: newLexer(source), room: freeValues + len(source)/bytesPerValue}
	p.advance()
	top := p.group(0, 0)
	top.Kind = Code
	return File{Top: top, Remarks: p.remarks}, p.err
}

type parser struct {
	*lexer
	token Value
	// closers are those that the open brackets wait for.
	closers []byte
	room    int
	err     error
}

func (p *parser) advance() { p.token = p.next() }

func (v Value) is(text string) bool { return v.Kind == sign && v.Text == text }

var closerOf = map[string]byte{"[": ']', "{": '}', "(": ')'}

// group reads up to the bracket that closes it. One that closes an outer group ends this one too, and any other is
// passed over, so that a misread bracket does little harm.
func (p *parser) group(bracket byte, start int32) Value {
	g := groupBuilder{Value: Value{Kind: List, Bracket: bracket, Start: start, End: int32(len(p.source)), Unclosed: bracket != 0}}
	var terms []Value
	endElement := func() {
		if p.room -= g.add(terms); p.room < 0 {
			p.err = fmt.Errorf("%w: it has more than %d values", ErrLimit, freeValues+len(p.source)/bytesPerValue)
		}
		terms = terms[:0]
	}
	for p.err == nil && p.token.Kind != 0 {
		token := p.token
		if token.Kind == sign && slices.Contains(p.closers, token.Text[0]) {
			if g.End = token.Start; token.Text[0] == p.closers[len(p.closers)-1] {
				g.End, g.Unclosed = token.End, false
				p.advance()
			}
			break
		}
		if len(terms) == maxTerms || p.startsStatement(terms) {
			g.Kind = Code
			endElement()
		}
		p.advance()
		switch {
		case token.is(","):
			endElement()
		case token.is(";"):
			if !p.lua {
				g.Kind = Code
			}
			endElement()
		case token.Kind == sign && closerOf[token.Text] != 0:
			terms = append(terms, p.inner(token))
		default:
			terms = append(terms, token)
		}
	}
	endElement()
	return g.finish()
}

func (p *parser) inner(open Value) Value {
	if len(p.closers) == maxDepth {
		p.err = fmt.Errorf("%w: its brackets nest more than %d deep", ErrLimit, maxDepth)
		return open
	}
	p.closers = append(p.closers, closerOf[open.Text])
	defer func() { p.closers = p.closers[:len(p.closers)-1] }()
	return p.group(open.Text[0], open.Start)
}

// startsStatement reports whether the next token is a name that starts a line, after something complete.
func (p *parser) startsStatement(terms []Value) bool {
	if len(terms) == 0 || p.token.Kind != Name || !p.onNewLine {
		return false
	}
	last := terms[len(terms)-1]
	return last.Kind != sign || last.is(">") || last.is(":") && len(terms) > 2
}

package tree

import "slices"

// maxTerms is the most tokens of one expression that are looked at together.
const maxTerms = 1000

// ParseSource finds the lists, objects and strings in source code of less than 2 GiB, without knowing its language and
// without running it. It is made for JavaScript, TypeScript, Python, Lua, GDScript and the C family, and passes over
// whatever it doesn't understand. Its only errors are the limits. The top of the tree is Code.
func ParseSource(source string) (*File, error) {
	p := parser{lexer: newLexer(source)}
	p.advance()
	top := p.group(0, 0)
	top.Kind = Code
	return &File{Syntax: Source, Text: source, Top: top, Comments: p.comments}, p.err
}

type parser struct {
	*lexer
	token Value
	// closers are those that the open brackets wait for.
	closers []byte
	count   int
	err     error
}

func (p *parser) advance() { p.token = p.next() }

func (v Value) is(text string) bool { return v.Kind == sign && v.Text == text }

var closerOf = map[string]byte{"[": ']', "{": '}', "(": ')'}

// group reads up to the bracket that closes it. One that closes an outer group ends this one too, and any other is
// passed over, so that a misread bracket does little harm.
func (p *parser) group(bracket byte, start int32) Value {
	g := groupBuilder{Value{Kind: List, Bracket: bracket, Start: start, End: int32(len(p.source))}}
	g.Unclosed = bracket != 0
	var terms []Value
	endElement := func() {
		p.count += g.add(terms)
		if p.count > maxValues {
			p.err = errTooMany
		}
		terms = terms[:0]
	}
	for p.err == nil && p.token.Kind != 0 {
		token := p.token
		if token.Kind == sign && slices.Contains(p.closers, token.Text[0]) {
			g.End = token.Start
			if token.Text[0] == p.closers[len(p.closers)-1] {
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
		p.err = errTooDeep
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

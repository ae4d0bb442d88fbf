package tree

import (
	"slices"
	"strings"

	"cratemill/internal/lazy"
)

// lexer cuts source into names, numbers, strings and signs, and skips its comments.
type lexer struct {
	source string
	at     int
	// python also stands for GDScript. In those // divides, and in Lua [[ opens a string.
	python, lua bool
	// onNewLine says whether the last token starts its line.
	onNewLine bool
	// afterValue says whether the last token ends a value, so that a slash after it divides.
	afterValue bool
	// plainUntil is the end of a line on which a quote or a slash has failed to close. No other is tried there.
	plainUntil int
	// lineEnd is the last answer of restOfLine.
	lineEnd  int
	comments [][2]int
}

var (
	pythonSigns = lazy.Regexp(`(?m)^[ \t]*((def|func) \w+\(.*:|(class|for|while|if) [^(].*:|` +
		`import \w+|from [\w.]+ import .*|extends \w+)[ \t\r]*$`)
	luaSigns = lazy.Regexp(`(?m)^[ \t]*(local \w|--( \w|\[\[)|end[ \t\r]*$)|^return ?\{|[{=]\s*\[(=+\[|\[\s*##)`)
)

// dialectSample is how much of each end of the source is looked at to tell its language.
const dialectSample = 32 << 10

func newLexer(source string) *lexer {
	sample := source
	if len(source) > 2*dialectSample {
		sample = source[:dialectSample] + source[len(source)-dialectSample:]
	}
	python := pythonSigns().MatchString(sample) && !strings.Contains(sample, "\n//")
	return &lexer{source: source, python: python, lua: !python && luaSigns().MatchString(sample)}
}

var longSigns = []string{"==", "!=", "<=", ">=", "=>", ":=", ".."}

// next returns the next token, and at the end one with no Kind.
func (l *lexer) next() Value {
	l.skip()
	if l.at == len(l.source) {
		return Value{}
	}
	start, rest := l.at, l.source[l.at:]
	if text, size := l.quoted(rest); size > 0 {
		l.at, l.afterValue = min(start+size, len(l.source)), true
		if size > len(rest) {
			return Value{Kind: Code, Start: int32(start), End: int32(l.at)} // it never closes
		}
		return stringValue(text, start, l.at)
	}
	kind, size := sign, 1
	switch {
	case isDigit(rest[0]):
		kind, size = Number, wordLength(rest)
	case isWordByte(rest[0]):
		kind, size = Name, wordLength(rest)
	case len(rest) > 1 && slices.Contains(longSigns, rest[:2]):
		size = 2
	case rest[0] == '/' && !l.afterValue && !l.python && !l.lua:
		size = max(l.closedAfter(1, '/'), 1) // a regular expression
	}
	l.at += size
	l.afterValue = kind != sign && rest[:size] != "return" || strings.ContainsAny(rest[:1], ")]<")
	return Value{Kind: kind, Text: rest[:size], Start: int32(start), End: int32(l.at)}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWordByte(b byte) bool {
	return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'z' || b == '_' || b == '$' || b >= 0x80
}

// wordLength takes in the dots of 1.5 and Tile.WALL, and the colons of Tile::Wall.
func wordLength(text string) int {
	for size := 0; ; {
		for size < len(text) && isWordByte(text[size]) {
			size++
		}
		joint := 1
		if strings.HasPrefix(text[size:], "::") {
			joint = 2
		} else if !strings.HasPrefix(text[size:], ".") {
			return size
		}
		if size+joint == len(text) || !isWordByte(text[size+joint]) {
			return size
		}
		size += joint
	}
}

func (l *lexer) restOfLine() string {
	if l.lineEnd <= l.at {
		l.lineEnd = len(l.source)
		if length := strings.IndexAny(l.source[l.at:], "\r\n"); length >= 0 {
			l.lineEnd = l.at + length
		}
	}
	return l.source[l.at:l.lineEnd]
}

// skip passes over spaces and comments.
func (l *lexer) skip() {
	for l.onNewLine = false; l.at < len(l.source); {
		switch rest := l.source[l.at:]; {
		case rest[0] <= ' ' || rest[0] == '\\':
			l.onNewLine = l.onNewLine || rest[0] == '\n' || rest[0] == '\r'
			l.at++
		case strings.HasPrefix(rest, "\u00a0"):
			l.at += len("\u00a0")
		case strings.HasPrefix(rest, "```"): // a fence in Markdown, which opens no string
			l.at += 3
		case strings.HasPrefix(rest, "/*") && !l.python:
			l.skipComment(2, "*/")
		case strings.HasPrefix(rest, "--[[") && l.lua:
			l.skipComment(4, "]]")
		case l.startsLineComment(rest):
			l.at += len(l.restOfLine())
		default:
			return
		}
	}
}

func (l *lexer) skipComment(opener int, closer string) {
	start := l.at
	_, after, closed := strings.Cut(l.source[start+opener:], closer)
	l.at = len(l.source) - len(after)
	if closed {
		l.comments = append(l.comments, [2]int{start, l.at})
	}
}

func (l *lexer) startsLineComment(rest string) bool {
	switch {
	case strings.HasPrefix(rest, "//"):
		return !l.python
	case strings.HasPrefix(rest, "--"):
		return l.lua || strings.HasPrefix(rest, "-- ") && (!l.afterValue || l.onNewLine)
	case rest[0] != '#' || l.lua:
		return false
	case l.python || len(rest) == 1 || !isWordByte(rest[1]):
		return true
	}
	// Elsewhere #name is a private field, a colour or a macro, and is a comment only inside a list.
	line := l.restOfLine()
	return !strings.HasPrefix(line, "#define") && !strings.ContainsAny(line[:min(len(line), maxTerms)], "=;{}")
}

package tree

import (
	"strconv"
	"strings"

	"cratemill/internal/lazy"
)

// opener matches the start of a string. Its groups are a prefix and the quote; or what makes a raw string's end
// unique in C++, in Rust and in Lua.
var opener = lazy.Regexp(`^(?:R"(\w{0,16})\(|r(#{1,8})"|\[(={0,8})\[|([rRbBuUfFL@]{0,2})("""|'''|["'\x60]))`)

// plainQuote is the commonest match by far.
var plainQuote = []string{`"`, "", "", "", "", `"`}

// quoted returns the text of the string that rest starts with, and its length in the source, or 0 for none.
func (l *lexer) quoted(rest string) (text string, size int) {
	head := rest[:min(len(rest), 20)]
	if rest[0] == '[' && !l.lua || !strings.ContainsAny(head[:min(len(head), 3)], "\"'`[#") {
		return "", 0
	}
	match := plainQuote
	if rest[0] != '"' || strings.HasPrefix(rest, `""`) {
		match = opener().FindStringSubmatch(head)
	}
	if match == nil {
		return "", 0
	}
	open, quote, raw := match[0], match[5], match[5] == "" || strings.ContainsAny(match[4], "rR@")
	body := rest[len(open):]
	switch {
	case open[0] == '[' && strings.ContainsAny(body[:min(len(body), 2)], `[,"'`):
		return "", 0 // a list of lists after all
	case open == "`" && l.at > 0 && isWordByte(l.source[l.at-1]) && body != "" && isWordByte(body[0]):
		return "", 0 // an apostrophe
	case open[0] == '[':
		quote = "]" + match[3] + "]"
	case match[2] != "":
		quote = `"` + match[2]
	case quote == "":
		quote = ")" + match[1] + `"`
	}
	spansLines := len(quote) > 1 || quote == "`" || quote == `"` && (raw || l.runsOn(len(open), body))
	var end int
	if spansLines {
		end = closingQuote(body, quote, match[5] != "" && match[4] != "@")
	} else {
		end = l.closedAfter(len(open), quote[0]) - len(open) - 1
	}
	if end < 0 {
		return "", 0
	}
	text = strings.ReplaceAll(strings.ReplaceAll(body[:end], "\r\n", "\n"), "\r", "\n")
	if !raw {
		text = unescaped(withSingleBreaks(text))
	}
	return text, len(open) + end + len(quote)
}

var openFirstLine = lazy.Regexp(`^([ #XW_-]*|[^"\r\n]*\\)[\r\n]`)

// runsOn reports whether a plain string goes on below, as in Rust and GDScript: its first line has no quote, and is
// empty, or a row of walls, or ends with a backslash.
func (l *lexer) runsOn(opener int, body string) bool {
	return l.closedAfter(opener, '"') == 0 && openFirstLine().MatchString(body[:min(len(body), maxTerms)])
}

// closingQuote returns the length of a string's body, which may be all that is left.
func closingQuote(body, quote string, escapes bool) int {
	for at := 0; at < len(body); at++ {
		switch {
		case strings.HasPrefix(body[at:], quote):
			return at
		case body[at] == '\\' && escapes:
			at++
		}
	}
	return len(body)
}

// closedAfter returns the length of something quoted that ends on its line, and 0 if it doesn't, as with an apostrophe.
func (l *lexer) closedAfter(opener int, quote byte) int {
	if l.at < l.plainUntil {
		return 0
	}
	line := l.restOfLine()
	if end := opener + closingQuote(line[opener:], string(quote), true); end < len(line) {
		return end + 1
	}
	if len(line) > maxTerms { // trying each quote of a long line would take quadratic time
		l.plainUntil = l.lineEnd
	}
	return 0
}

var doubleBreak = lazy.Regexp(`\\n[ \t]*\n`)

// withSingleBreaks takes a \n at the end of a line for that line's break, where most lines of a string have one.
func withSingleBreaks(text string) string {
	lines := strings.Count(text, "\n")
	if lines < 2 || !strings.Contains(text, `\n`) || 2*len(doubleBreak().FindAllStringIndex(text, -1)) <= lines {
		return text
	}
	return doubleBreak().ReplaceAllLiteralString(text, "\n")
}

func unescaped(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for text != "" {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found || after == "" {
			break
		}
		char, _, tail, err := strconv.UnquoteChar(text[len(before):], 0)
		switch {
		case err == nil:
			out.WriteRune(char)
			text = tail
		case after[0] == '\n':
			text = after[1:]
		default:
			out.WriteByte(after[0])
			text = after[1:]
		}
	}
	return out.String()
}

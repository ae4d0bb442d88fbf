package syntax

import (
	"strings"
	"unicode"
)

// line is a line of source, with its comments set apart.
type line struct {
	number int
	// code is all that no comment covers, and head is the part of it before the first comment that follows code.
	// Both are trimmed, and have plain spaces only.
	code, head string
	// offset and next are where this line and the next begin in the source. start and end are the bounds of head.
	offset, next, start, end int
	notes                    []Note
	// inComment is set if the line begins inside a comment.
	inComment bool
	// blank is set if the line ends a level or an object. As in PuzzleScript, a comment does so if a space follows it.
	blank bool
	// afterComment and beforeComment are set if a comment precedes head, or follows it.
	afterComment, beforeComment bool
	// stray is set if the code follows a ) that closes nothing. PuzzleScript then takes it for the rest of a line.
	stray bool
}

// scanner cuts source into lines.
type scanner struct {
	source string
	offset int
	number int
	// depth is how many comments are open, and opened is the line of the outermost.
	depth, opened int
}

func (s *scanner) more() bool { return s.offset < len(s.source) }

// scan returns the next line. It asks isMessage whether the code so far makes the rest of the line plain text.
func (s *scanner) scan(isMessage func(code string) bool) line {
	raw := s.source[s.offset:]
	l := line{offset: s.offset, next: len(s.source), inComment: s.depth > 0}
	if end := strings.IndexAny(raw, "\r\n"); end >= 0 {
		l.next = s.offset + end + 1
		if strings.HasPrefix(raw[end:], "\r\n") {
			l.next++
		}
		raw = raw[:end]
	}
	s.number++
	l.number = s.number
	l.blank = raw == "" && s.depth == 0

	var code strings.Builder
	for at := 0; at < len(raw); {
		if s.depth > 0 {
			at = s.skipComment(raw, at, &l)
			continue
		}
		length := strings.IndexByte(raw[at:], '(')
		if length < 0 || l.head == "" && isMessage(plainSpaces(raw[at:at+length])) {
			length = len(raw) - at
		}
		s.addCode(&l, &code, raw[at:at+length], at)
		at += length
		if at < len(raw) {
			at = s.skipComment(raw, at, &l)
		}
	}
	l.code = strings.TrimSpace(code.String())
	s.offset = l.next
	return l
}

func (s *scanner) addCode(l *line, code *strings.Builder, text string, at int) {
	if l.head == "" {
		trimmed := strings.TrimLeftFunc(text, func(char rune) bool { return isSpace(char) || char == ')' })
		skipped := len(text) - len(trimmed)
		l.stray = l.stray || strings.Contains(text[:skipped], ")")
		l.blank = text != "" && trimmed == "" && !l.stray
		text = trimmed
		trimmed = strings.TrimRightFunc(trimmed, isSpace)
		l.head = plainSpaces(trimmed)
		l.start = s.offset + at + skipped
		l.end = l.start + len(trimmed)
	}
	code.WriteString(plainSpaces(text))
	code.WriteByte(' ')
}

// skipComment returns the place after the comment that is open, or opens, at a place in the line.
func (s *scanner) skipComment(raw string, from int, l *line) int {
	opensHere := s.depth == 0
	if opensHere {
		s.opened = s.number
	}
	l.blank = false
	l.afterComment = l.afterComment || l.head == ""
	l.beforeComment = l.head != ""
	for at := from; at < len(raw); at++ {
		switch raw[at] {
		case '(':
			s.depth++
		case ')':
			s.depth--
		}
		if s.depth == 0 {
			if opensHere {
				l.notes = append(l.notes, Note{Line: s.number, Text: raw[from+1 : at], Offset: s.offset + from + 1})
			}
			return at + 1
		}
	}
	return len(raw)
}

func isSpace(char rune) bool { return unicode.IsSpace(char) || char == '\uFEFF' }

func plainSpaces(text string) string {
	return strings.Map(func(char rune) rune {
		if isSpace(char) {
			return ' '
		}
		return char
	}, text)
}

func isWordChar(char rune) bool {
	return unicode.IsLetter(char) || unicode.IsNumber(char) || char == '_'
}

// cutWord cuts the letters and digits off the start of text.
func cutWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, isWordChar)
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

// words returns the words of a line's code in lower case. A ) that closes nothing is only a slip, and counts as space.
func words(code string) []string {
	return strings.FieldsFunc(strings.ToLower(code), func(char rune) bool { return char == ' ' || char == ')' })
}

func isWord(text string) bool { return text != "" && strings.TrimLeftFunc(text, isWordChar) == "" }

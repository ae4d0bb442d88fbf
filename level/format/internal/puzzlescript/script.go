// Package puzzlescript reads the levels of a PuzzleScript game, and says where that game is not the Sokoban that we
// would solve. It also writes whole games.
package puzzlescript

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// maxDefinitions is the most bytes that a game may have above its LEVELS.
const maxDefinitions = 2 << 20

// ErrTooLarge is the error for a game that is beyond that limit.
var ErrTooLarge = fmt.Errorf("a PuzzleScript game may have %d MiB above its LEVELS", maxDefinitions>>20)

const (
	prelude       = ""
	objects       = "objects"
	legend        = "legend"
	sounds        = "sounds"
	layers        = "collisionlayers"
	rules         = "rules"
	winConditions = "winconditions"
	levels        = "levels"
)

var sections = []string{objects, legend, sounds, layers, rules, winConditions, levels}

// Is looks for the heading LEVELS, below OBJECTS or LEGEND. A plain pack may have such headings too, but not the
// Background that every game defines.
func Is(text []byte) bool {
	defines, hasBackground := false, false
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(line, []byte("("))
		line = bytes.TrimSpace(line)
		if hasBackground && bytes.EqualFold(line, []byte(levels)) {
			return true
		}
		hasBackground = hasBackground || defines && bytes.Contains(bytes.ToLower(line), []byte("background"))
		defines = defines || bytes.EqualFold(line, []byte(legend)) || bytes.EqualFold(line, []byte(objects))
	}
	return false
}

// line is a line of a game. It is blank if it has neither code nor a comment.
type line struct {
	number int
	// code is without comments, and note is the text of a comment that has the line to itself.
	code, note string
	blank      bool
}

// scanner goes through a game line by line.
type scanner struct {
	rest, section string
	number        int
	// depth is how many comments are open, and opened is the line of the outermost.
	depth, opened int
}

func (s *scanner) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		for s.rest != "" {
			var raw string
			raw, s.rest, _ = strings.Cut(s.rest, "\n")
			if !yield(s.scan(strings.TrimFunc(raw, isInvisible))) {
				return
			}
		}
	}
}

func isInvisible(char rune) bool {
	return unicode.IsSpace(char) || unicode.In(char, unicode.Cc, unicode.Cf)
}

func (s *scanner) scan(raw string) line {
	outside := s.depth == 0
	if s.number++; outside {
		s.opened = s.number
	}
	l := line{number: s.number, code: raw, blank: outside && raw == ""}
	// A bracket in a message or a title is text, and opens no comment.
	if !outside || strings.Contains(raw, "(") && !isMessage(raw) && (s.section != prelude || raw[0] == '(') {
		l.code, s.depth = withoutComments(raw, s.depth)
	}
	if outside && s.depth == 0 && l.code == "" && strings.HasSuffix(raw, ")") {
		l.note = strings.TrimSpace(raw[1 : len(raw)-1])
	}
	if strings.Trim(l.code, "= ") == "" {
		l.code = "" // a rule under a heading, even where = stands for a tile
	}
	return l
}

// withoutComments drops what is in round brackets, which nest and may span lines.
func withoutComments(text string, depth int) (code string, depthAfter int) {
	var kept strings.Builder
	for _, char := range text {
		switch {
		case char == '(':
			depth++
		case char == ')' && depth > 0:
			depth--
		case depth == 0:
			kept.WriteRune(char)
			if char == ' ' && isMessage(kept.String()[max(kept.Len()-len("message "), 0):]) {
				return strings.TrimSpace(kept.String()), 0 // the rest of a rule is the message's text
			}
		}
	}
	return strings.TrimSpace(kept.String()), depth
}

func isMessage(text string) bool {
	const word = "message"
	return len(text) >= len(word) && strings.EqualFold(text[:len(word)], word)
}

// script is all of a game above its levels.
type script struct {
	// code has the lines of each section, and headings the line that each begins at.
	code     map[string][]line
	headings map[string]int
	// notes are the comments in the prelude.
	notes []string
}

// readScript stops after the heading LEVELS.
func readScript(s *scanner) (script, error) {
	read, size := script{code: map[string][]line{}, headings: map[string]int{}}, len(s.rest)
	for l := range s.lines() {
		if size-len(s.rest) > maxDefinitions {
			return read, ErrTooLarge
		}
		switch name := strings.ToLower(l.code); {
		case slices.Contains(sections, name):
			s.section, read.headings[name] = name, l.number
		case l.code != "":
			read.code[s.section] = append(read.code[s.section], l)
		case l.note != "" && s.section == prelude:
			read.notes = append(read.notes, l.note)
		}
		if s.section == levels {
			break
		}
	}
	return read, nil
}

func (s script) setting(name string) (value string, found bool) {
	for _, l := range s.code[prelude] {
		if key := strings.Fields(l.code)[0]; strings.EqualFold(key, name) {
			return strings.TrimSpace(l.code[len(key):]), true
		}
	}
	return "", false
}

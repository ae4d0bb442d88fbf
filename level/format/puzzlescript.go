package format

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"cratemill/level"
)

var scriptSections = []string{"objects", "legend", "sounds", "collisionlayers", "rules", "winconditions", "levels"}

// isPuzzleScript looks for the heading LEVELS, below OBJECTS or LEGEND. A plain pack may have such headings too, but
// not the Background that every game defines.
func isPuzzleScript(text []byte) bool {
	defines, hasBackground := false, false
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(line, []byte("("))
		line = bytes.TrimSpace(line)
		if hasBackground && bytes.EqualFold(line, []byte("levels")) {
			return true
		}
		hasBackground = hasBackground || defines && bytes.Contains(bytes.ToLower(line), []byte("background"))
		defines = defines || bytes.EqualFold(line, []byte("legend")) || bytes.EqualFold(line, []byte("objects"))
	}
	return false
}

// script is a PuzzleScript game: the lines of each section, without comments. What precedes them is under "".
type script map[string]lines

func readPuzzleScript(b *builder, text string) error {
	b.Format = PuzzleScript
	s, unclosed := parseScript(text)
	if unclosed > 0 {
		b.warn(unclosed, "a comment opens with ( and never closes, so it hides the rest")
	}
	b.Title, _ = s.setting("title")
	b.Author, _ = s.setting("author")
	names := newScriptNames(s)
	if !names.onlyPushes(s["rules"]) {
		b.Warnings = append(b.Warnings, "the game's RULES are more than the push of Sokoban, and are not played: "+
			"its pars may differ from these")
	}
	for rest := s["levels"]; len(rest) > 0; {
		if isCommand(rest[0].text) {
			rest = rest[1:]
			continue
		}
		end := 1
		for end < len(rest) && rest[end].touchesAbove && !isCommand(rest[end].text) {
			end++
		}
		if err := b.add(scriptLevel(names, rest[:end])); err != nil {
			return err
		}
		rest = rest[end:]
	}
	if len(b.Levels) == 0 {
		return errors.New("found no level: expected boards in the LEVELS section of this PuzzleScript game, outside any ( comment )")
	}
	return nil
}

// parseScript also returns the line of a comment that never closes, or 0.
func parseScript(text string) (s script, unclosed int) {
	s, section := script{}, ""
	number, depth, opened, touches := 0, 0, 0, false
	for raw := range strings.SplitSeq(text, "\n") {
		if number++; depth == 0 {
			opened = number
		}
		raw = strings.TrimSpace(asSeen(raw))
		code := raw
		// A bracket in a message or a title is text, and opens no comment.
		if depth > 0 || !isMessage(raw) && (section != "" || strings.HasPrefix(raw, "(")) {
			code, depth = withoutComments(raw, depth)
		}
		switch name := strings.ToLower(code); {
		case raw == "" && depth == 0:
			touches = false
		case madeOf(code, "=") && (section != "levels" || len(s[section]) == 0 || code == ""):
		case slices.Contains(scriptSections, name):
			section, touches = name, false
		default:
			s[section] = append(s[section], line{text: code, number: number, touchesAbove: touches})
			touches = true
		}
	}
	if depth > 0 {
		return s, opened
	}
	return s, 0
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

// isCommand tells what stands between the levels from their rows. Sections are from PuzzleScript's successors.
func isCommand(text string) bool {
	word, _, spaced := strings.Cut(text, " ")
	return isMessage(text) || spaced && slices.Contains([]string{"section", "level", "goto"}, strings.ToLower(word))
}

func (s script) setting(name string) (value string, found bool) {
	for _, l := range s[""] {
		if key, value, _ := strings.Cut(l.text, " "); strings.EqualFold(key, name) {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

func scriptLevel(names *scriptNames, board lines) (l Level, rowLines []int) {
	l.Line = board[0].number
	for _, line := range board {
		var row []byte
		for _, glyph := range line.text {
			tile, err := names.tile(glyph)
			if err != nil {
				return Level{Line: l.Line, Err: errorAt(line.number, "column %d: %v", len(row)+1, err)}, nil
			}
			row = append(row, byte(tile))
		}
		l.Rows, rowLines = append(l.Rows, string(row)), append(rowLines, line.number)
	}
	// The edge of a PuzzleScript level stops the player as a wall does.
	if _, err := level.Parse(l.Rows); err != nil {
		framed := walledIn(l.Rows)
		if _, err := level.Parse(framed); err == nil {
			l.Rows = framed
		}
	}
	return l, rowLines
}

// walledIn puts a wall around rows. A short row goes on with its last tile, as PuzzleScript has it.
func walledIn(rows []string) []string {
	width := len(slices.MaxFunc(rows, func(a, b string) int { return len(a) - len(b) }))
	if max(width, len(rows)) > level.MaxSide {
		return rows
	}
	wall := strings.Repeat("#", width+2)
	framed := []string{wall}
	for _, row := range rows {
		framed = append(framed, "#"+row+strings.Repeat(row[len(row)-1:], width-len(row))+"#")
	}
	return append(framed, wall)
}

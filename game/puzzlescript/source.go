package puzzlescript

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cratemill/game/puzzlescript/internal/syntax"
	"cratemill/internal/sokoscript"
)

// Level is a level as the source has it, with what stands between it and the level before.
type Level struct {
	// Rows are for [Game.Load].
	Rows []string
	// Line is that of the first row. Start and End are the offsets in the source of the rows' first byte, and past
	// their last.
	Line, Start, End int
	Messages         []string
	Notes            []Note
	// Par is the claim of the note "(Par: N)", and ParLine is its line. Without one, ParLine is 0.
	Par, ParLine int
}

// Note is a comment that opens and closes on one line. Its fields are Line, the Text between its brackets, and the
// Offset of that in the source.
type Note = syntax.Note

var parClaim = regexp.MustCompile(`(?i)^[\s\pZ]*par[\s\pZ]*[:=]?[\s\pZ]*(\d{1,9})\b`)

// Levels returns the game's levels. Messages are no levels.
func (g *Game) Levels() []Level {
	levels := make([]Level, len(g.file.Levels))
	for i, l := range g.file.Levels {
		levels[i] = Level{
			Rows: slices.Clone(l.Rows), Line: l.Lines[0], Start: l.Start, End: l.End,
			Messages: slices.Clone(l.Messages), Notes: slices.Clone(l.Notes),
		}
		for _, note := range l.Notes {
			if claim := parClaim.FindStringSubmatch(note.Text); claim != nil {
				levels[i].Par, _ = strconv.Atoi(claim[1])
				levels[i].ParLine = note.Line
			}
		}
	}
	return levels
}

// Notes returns the comments of the prelude.
func (g *Game) Notes() []Note { return slices.Clone(g.file.Notes) }

// UnclosedComment returns the line of a comment that never closes, and so hides any levels below it, or else 0.
func (g *Game) UnclosedComment() int { return g.file.Unclosed }

// Source returns the source as it was compiled.
func (g *Game) Source() string { return g.source }

// lineEnd returns the line ending that the source uses.
func (g *Game) lineEnd() string {
	at := strings.IndexAny(g.source, "\r\n") // a game has several lines
	if strings.HasPrefix(g.source[at:], "\r\n") {
		return "\r\n"
	}
	return g.source[at : at+1]
}

// WithLevels returns the source with other levels in place of its own. It keeps all above the first level's notes and
// messages, and the messages and comments below the last level. Of each level it writes the Messages, the Text of
// the Notes, the Par if that is above 0, and the Rows. With no levels, the result is the game's rules alone, and
// still compiles.
func (g *Game) WithLevels(levels []Level) string {
	var lines []string
	for _, l := range levels {
		for _, message := range l.Messages {
			lines = append(lines, "", "message "+strings.Join(strings.Fields(message), " "))
		}
		lines = append(lines, "")
		for _, note := range l.Notes {
			if !parClaim.MatchString(note.Text) {
				lines = append(lines, sokoscript.Comment(note.Text))
			}
		}
		if l.Par > 0 {
			lines = append(lines, fmt.Sprintf("(Par: %d)", l.Par))
		}
		lines = append(lines, l.Rows...)
	}
	head, tail := g.source[:g.file.LevelsStart], g.source[g.file.LevelsEnd:]
	if !strings.HasSuffix(head, "\n") && !strings.HasSuffix(head, "\r") {
		head += g.lineEnd()
	}
	return head + strings.Join(append(lines, ""), g.lineEnd()) + tail
}

// WithPars returns the source with "(Par: N)" above some levels, which count from 0, and no other byte changed. Where
// a level has such a note already, only its number changes.
func (g *Game) WithPars(pars map[int]int) string {
	var out strings.Builder
	copied := 0
	replace := func(from, to int, text string) {
		out.WriteString(g.source[copied:from])
		out.WriteString(text)
		copied = to
	}
	for i, l := range g.file.Levels {
		par, given := pars[i]
		claimed := false
		for _, note := range l.Notes {
			if at := parClaim.FindStringSubmatchIndex(note.Text); at != nil && given {
				replace(note.Offset+at[2], note.Offset+at[3], strconv.Itoa(par))
				claimed = true
			}
		}
		if given && !claimed {
			// The note takes the place of the first row, which keeps its indent on a line of its own.
			indent := g.source[len(strings.TrimRight(g.source[:l.Start], " \t")):l.Start]
			replace(l.Start, l.Start, fmt.Sprintf("(Par: %d)%s%s", par, g.lineEnd(), indent))
		}
	}
	return out.String() + g.source[copied:]
}

package script

import (
	"strings"

	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
)

// People share levels as only the LEGEND and LEVELS of a game. Such an excerpt states no rules, so it is Sokoban, and
// these are the parts that it lacks.
const (
	sokobanObjects = `OBJECTS
Background Floor
black
Wall
black
Player
black
Crate Box
black
Target Goal
black
`
	sokobanRules = `SOUNDS
COLLISIONLAYERS
Background
Target
Player, Wall, Crate
RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
WINCONDITIONS
all Target on Crate
`
)

// excerpt has the offsets of the two headings.
type excerpt struct{ legend, levels int }

// findExcerpt wants a background in the legend, since a plain pack may have these headings too.
func findExcerpt(text string) (e excerpt, found bool) {
	offset, inLegend, hasBackground := 0, false, false
	for line := range strings.Lines(text) {
		word := strings.TrimSpace(line)
		switch {
		case !inLegend && strings.EqualFold(word, "legend"):
			e.legend, inLegend = offset, true
		case inLegend && strings.EqualFold(word, "levels"):
			e.levels = offset
			return e, hasBackground
		case inLegend:
			hasBackground = hasBackground || strings.Contains(strings.ToLower(word), "background")
		}
		offset += len(line)
	}
	return e, false
}

// read completes the game, and keeps only the boards of its levels.
func (e excerpt) read(b *draft.Builder, text string) error {
	whole := text[:e.legend] + sokobanObjects + text[e.legend:e.levels] + sokobanRules + text[e.levels:]
	lines := func(part string) int { return strings.Count(part, "\n") }
	aboveLegend, aboveLevels := lines(text[:e.legend]), lines(text[:e.levels])
	err := readGame(b, whole, func(line int) int {
		if line > aboveLevels+lines(sokobanObjects) {
			line -= lines(sokobanRules)
		}
		if line > aboveLegend {
			line = max(line-lines(sokobanObjects), 1)
		}
		return line
	})
	b.Game = nil
	for i := range b.Levels {
		l := &b.Levels[i]
		if board := l.Board(); board != nil {
			l.Puzzle, l.Rows = board, board.Rows()
		} else {
			l.Puzzle, l.Err = nil, record.ErrorAt(l.Line, "it is not Sokoban, and the file has no RULES to play it by")
		}
	}
	return err
}

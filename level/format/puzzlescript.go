package format

import (
	"errors"
	"strings"

	"cratemill/internal/record"
	"cratemill/level/format/internal/puzzlescript"
)

func isPuzzleScript(text []byte) bool { return puzzlescript.Is(text) }

func readPuzzleScript(b *builder, text string) error {
	if strings.Count(text, "\n") > b.mostLines {
		return beyondLimit("it unpacks to more than %d lines, which is out of proportion to its size", b.mostLines)
	}
	game, err := puzzlescript.NewReader(text)
	if err != nil {
		return beyondLimit("%v", err)
	}
	b.Format, b.Title, b.Author, b.Rules = PuzzleScript, game.Title, game.Author, game.Rules
	header := fieldsAmong(game.Notes, 1)
	b.Copyright, b.Comment = header.terms()
	if stated := rulesNamed(header.field("rules")); stated != nil {
		b.Rules.SpareCrates = stated.SpareCrates // the one rule that its RULES can't show
	}
	for drawn := range game.Levels() {
		l := b.levelFromNotes(drawn.Notes, drawn.Lines[0])
		if drawn.Err != nil {
			l.Err = errorAt(l.Line, "%v", drawn.Err)
		}
		if err := b.addScriptLevel(l, game, drawn); err != nil {
			return err
		}
	}
	if line := game.Unclosed(); line > 0 {
		b.warn(line, "a comment opens with ( and never closes, so it hides the rest")
	}
	if len(b.Levels) == 0 {
		return errors.New("found no level: expected boards in the LEVELS section of this PuzzleScript game, outside any ( comment )")
	}
	for _, difference := range game.Differences() {
		b.doubt(record.OtherRules, difference.Line, "%s", difference.Cause)
	}
	return nil
}

// addScriptLevel lets the game's own legend outrank the layout's, which only names the glyphs that we can't make out.
func (b *builder) addScriptLevel(l Level, game *puzzlescript.Reader, drawn puzzlescript.Level) error {
	// The edge of a PuzzleScript level stops the player as a wall does.
	g := grid{layers: []layer{nil}, edgeIsWall: true}
	for y, glyphs := range drawn.Rows {
		row := symbolRow{line: drawn.Lines[y], cells: make([]string, len(glyphs))}
		for x, glyph := range glyphs {
			square, err := game.Square(glyph)
			if _, named := b.layout.Legend.squares[string(glyph)]; err == nil {
				row.cells[x] = square.String()
				g.legend.set(row.cells[x], square)
			} else if row.cells[x] = string(glyph); !named && l.Err == nil {
				l.Err = errorAt(row.line, "column %d: %v", x+1, err)
			}
		}
		g.layers[0] = append(g.layers[0], row)
	}
	return b.addGrid(l, g)
}

// Package script reads a PuzzleScript game by compiling it, so that its levels are played by its own rules, and
// writes a pack as such a game.
package script

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
)

// Is reports whether a text is meant as a PuzzleScript game, even if it has faults.
func Is(text string) bool {
	_, isExcerpt := findExcerpt(text)
	return isExcerpt || puzzlescript.Detect(text)
}

var errNoLevels = errors.New(
	"found no level: expected boards in the LEVELS section of this PuzzleScript game, outside any ( comment )")

// Read gives the pack its game, and adds the game's levels with what the comments above them say.
func Read(b *draft.Builder, text string) error {
	if strings.Count(text, "\n") > b.MostLines {
		return draft.BeyondLimit("it unpacks to more than %d lines, which is out of proportion to its size",
			b.MostLines)
	}
	if e, found := findExcerpt(text); found && !puzzlescript.Detect(text) {
		return e.read(b, text)
	}
	return readGame(b, text, func(line int) int { return line })
}

// ReadLevels adds the levels of a text that has nothing else, as if it were the LEVELS section of a game.
func ReadLevels(b *draft.Builder, g *puzzlescript.Game, text string) error {
	rules := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(g.WithLevels(nil)) + "\n"
	above := strings.Count(rules, "\n")
	err := readGame(b, rules+text, func(line int) int { return max(line-above, 1) })
	b.Game = g
	return err
}

// lineMap turns a line of the compiled source into one of the file.
type lineMap func(int) int

func readGame(b *draft.Builder, text string, inFile lineMap) error {
	g, err := puzzlescript.Compile(text)
	if fault, ok := errors.AsType[*puzzlescript.Error](err); ok && fault.Line > 0 {
		return &record.Error{Line: inFile(fault.Line), Cause: fault.Cause}
	}
	if err != nil {
		return err
	}
	b.Game, b.Title, b.Author = g, g.Title(), g.Author()
	header := notesIn(g.Notes(), inFile)
	b.Copyright, b.Comment = header.Terms()
	for _, drawn := range g.Levels() {
		if err := b.Add(levelOf(b, g, drawn, inFile)); err != nil {
			return err
		}
	}
	if len(b.Levels) == 0 {
		return errNoLevels
	}
	if line := g.UnclosedComment(); line > 0 {
		b.Warn(inFile(line), "a comment opens with ( and never closes, so it hides the rest")
	}
	b.Rules = sharedRules(b.Levels)
	if stated := header.Rules(); stated != nil && b.Levels[0].Board() != nil {
		b.Rules.SpareCrates = b.Rules.SpareCrates || stated.SpareCrates // the one rule that RULES can't show
	}
	return nil
}

func notesIn(comments []puzzlescript.Note, inFile lineMap) (found notes.Notes) {
	for _, comment := range comments {
		found = append(found, notes.In([]string{strings.TrimSpace(comment.Text)}, inFile(comment.Line))...)
	}
	return found
}

func levelOf(b *draft.Builder, g *puzzlescript.Game, drawn puzzlescript.Level, inFile lineMap) record.Level {
	l := notesIn(drawn.Notes, inFile).Level(b, inFile(drawn.Line))
	l.Rows = drawn.Rows
	above := preamble{Messages: drawn.Messages}
	for _, comment := range drawn.Notes {
		text := strings.TrimSpace(comment.Text)
		if !slices.ContainsFunc(notes.In([]string{text}, 0), notes.Note.IsRead) {
			above.Comments = append(above.Comments, text)
		}
	}
	if len(above.Messages)+len(above.Comments) > 0 {
		l.Own, _ = json.Marshal(above, jsontext.AllowInvalidUTF8(true)) // strings can't fail
	}
	l.Puzzle, l.Err = l.Load(g, game.Drawing{Rows: l.Rows})
	return l
}

// sharedRules returns the rules of a game whose levels are all Sokoban, and otherwise the zero rules.
func sharedRules(levels []record.Level) (rules level.Rules) {
	for _, l := range levels {
		_, own, isSokoban := level.Sokoban(l.Puzzle)
		if !isSokoban {
			return level.Rules{}
		}
		own.SpareCrates = own.SpareCrates || rules.SpareCrates
		rules = own
	}
	return rules
}

// SetPars returns a game with "(Par: N)" above the levels that have the given positions, counted from 1.
func SetPars(text string, pars map[int]int) (string, error) {
	if !puzzlescript.Detect(text) {
		return "", errors.New("pars are written only into a whole game, and this has just its LEGEND and LEVELS")
	}
	g, err := puzzlescript.Compile(text)
	if err != nil {
		return "", err
	}
	fromZero := make(map[int]int, len(pars))
	for position, par := range pars {
		fromZero[position-1] = par
	}
	return g.WithPars(fromZero), nil
}

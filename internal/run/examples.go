package run

import (
	"errors"
	"slices"

	"cratemill/generator"
	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// mostExamples is how many of a collection's levels the generator learns from.
const mostExamples = 30

// findExamples gives a game's own rules their examples, unless its source came with levels.
func (p *Plan) findExamples(recorded *collection.Collection) {
	s := &p.Settings
	s.Game = p.Game
	if s.Game != nil && s.Examples == nil && generator.ExamplesOf(s.Game) == nil {
		s.Examples = Examples(recorded)
	}
}

// Examples returns the rows that the generator learns a collection's game from: the game's own levels as the last run
// recorded them, or else those of the collection that aren't rejected.
func Examples(c *collection.Collection) [][]string {
	for _, run := range slices.Backward(c.Runs) {
		if settings, err := settingsOf(run.Recipe); err == nil && run.Examples != nil && !settings.Accepted {
			return run.Examples
		}
	}
	return examplesIn(c, func(l *record.Level) bool { return l.Status != record.Rejected })
}

// followAccepted takes the accepted levels as the examples. A run that is resumed keeps its own.
func (p *Plan) followAccepted(from, recorded *collection.Collection) error {
	s := &p.Settings
	s.Accepted = true
	run := lastOf(recorded.Runs, func(run record.Run) bool {
		settings, err := settingsOf(run.Recipe)
		return err == nil && settings.Accepted && p.covers(run)
	})
	if p.Resume && run != nil {
		s.Examples = run.Examples
		return nil
	}
	s.Examples = examplesIn(from, func(l *record.Level) bool { return l.Status == record.Accepted })
	if s.Examples == nil {
		return errors.New("no level is accepted yet, so there is none to make others like")
	}
	p.notice("Learning from the accepted levels, in place of the game's own.")
	return nil
}

func examplesIn(c *collection.Collection, fits func(*record.Level) bool) (examples [][]string) {
	for _, l := range c.Levels {
		if fits(l) && l.Rows != nil && len(examples) < mostExamples {
			examples = append(examples, l.Rows)
		}
	}
	return examples
}

// hasOwnRules reports whether a collection's levels are played otherwise than Sokoban's, so that no taste fits them.
func hasOwnRules(c *collection.Collection) bool {
	return c.Game != nil && !slices.ContainsFunc(c.Levels, func(l *record.Level) bool { return l.Measures.Tier != "" })
}

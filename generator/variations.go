package generator

import (
	"context"
	"errors"
	"slices"

	"cratemill/game"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/level"
	"cratemill/solver"
)

// Variations refines a level: it moves some walls and pieces, and looks for a little more depth. It returns up to count
// proven levels, of any tier, that differ from p and from each other. In Sokoban it is their walls that differ.
func Variations(ctx context.Context, p game.Puzzle, opts solver.Options, seed uint64, count int) ([]Outcome, error) {
	if p == nil || p == (*level.Board)(nil) {
		return nil, errors.New("there is no level to vary")
	}
	drawing := p.Drawing()
	s := Settings{Rules: opts.Rules, Budget: opts.Budget, Vary: &Original{Rows: drawing.Rows, Legend: drawing.Legend}}
	if _, builtIn := p.Game().(level.Rules); !builtIn {
		s.Game, s.Examples = p.Game(), append(ExamplesOf(p.Game()), drawing.Rows)
	}
	seen := map[string]bool{}
	isNew := func(p game.Puzzle) bool {
		marks := []string{p.Fingerprint()}
		if b, _, isSokoban := level.Sokoban(p); isSokoban {
			marks = append(marks, room.Of(b).Walls())
		}
		if slices.ContainsFunc(marks, func(mark string) bool { return seen[mark] }) {
			return false
		}
		for _, mark := range marks {
			seen[mark] = true
		}
		return true
	}
	isNew(p)
	return firstNew(ctx, s, seed, count, func(o Outcome) bool { return isNew(o.Puzzle) })
}

// Fillings returns up to count different ways to fill in the Sketch of some settings, each a proven level. If there is
// none, the error says why.
func Fillings(ctx context.Context, s Settings, seed uint64, count int) ([]Outcome, error) {
	if s.Sketch == nil {
		return nil, errors.New("there is no sketch to fill in")
	}
	seen := map[string]bool{}
	isNew := func(o Outcome) bool {
		mark := o.Puzzle.Fingerprint()
		repeats := seen[mark]
		seen[mark] = true
		return !repeats
	}
	fillings, err := firstNew(ctx, s, seed, count, isNew)
	if err == nil && len(fillings) == 0 && count > 0 {
		return nil, errors.New("no way was found to fill in the sketch: leave more of its cells undecided")
	}
	return fillings, err
}

// firstNew returns the first levels of a run that isNew takes. It tries three slots for each that is wanted.
func firstNew(ctx context.Context, s Settings, seed uint64, count int, isNew func(Outcome) bool) ([]Outcome, error) {
	g, err := New(ctx, s)
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for slot := 0; slot < 3*count && len(outcomes) < count; slot++ {
		outcome, err := g.Slot(ctx, seed, slot)
		if err != nil {
			return nil, err
		}
		if outcome.Puzzle != nil && isNew(outcome) {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

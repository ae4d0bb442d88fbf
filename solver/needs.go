package solver

import (
	"context"
	"errors"
	"fmt"

	"cratemill/game"
	"cratemill/internal/motif"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/general"
)

const whyInseparable = "the game can't be played without a rule or a piece"

// measureGeneral is [Measure] for a game that isn't Sokoban. It takes out each rule and each piece in turn. A list is
// given only if every one of its searches ended, since what it leaves out is a claim too.
func measureGeneral(ctx context.Context, p game.Puzzle, opts Options, result Result) (Analysis, error) {
	a := Analysis{Result: result}
	parts, separable := p.(game.Separable)
	unknown := func(reason string) (Analysis, error) {
		a.miss("motifs", reason)
		a.miss("idle", reason)
		return a, nil
	}
	switch result.Status {
	case Solved:
		a.Moves = &result.Par
		if err := a.measurePlay(ctx, p, opts); err != nil {
			return Analysis{}, err
		}
	case Unsolvable:
		return unknown(whyUnsolvable)
	default:
		return unknown(whyOverBudget)
	}
	if !separable {
		return unknown(whyInseparable)
	}
	test := parTest{result.Solution, opts.budget()}
	if err := a.findNeeds(ctx, parts, test); err != nil {
		return Analysis{}, err
	}
	if err := a.findIdle(ctx, parts, test); err != nil {
		return Analysis{}, err
	}
	return a, nil
}

func (a *Analysis) findNeeds(ctx context.Context, parts game.Separable, test parTest) error {
	needs, motifs := []game.Rule{}, []motif.Motif{}
	for _, rule := range parts.Rules() {
		same, err := test.samePar(ctx, parts.WithoutRule(rule))
		if err != nil {
			return a.giveUp(err, "motifs", fmt.Sprintf("the rule on line %d", rule.Line))
		}
		if !same {
			needs, motifs = append(needs, rule), append(motifs, motif.Motif(rule.Name))
		}
	}
	a.Needs, a.Motifs = needs, motifs
	return nil
}

func (a *Analysis) findIdle(ctx context.Context, parts game.Separable, test parTest) error {
	idle := []game.Piece{}
	for _, piece := range parts.Pieces() {
		same, err := test.samePar(ctx, parts.WithoutPiece(piece))
		if err != nil {
			return a.giveUp(err, "idle", fmt.Sprintf("the %s at %d,%d", piece.Object, piece.X, piece.Y))
		}
		if same {
			idle = append(idle, piece)
		}
	}
	a.Idle = idle
	return nil
}

// giveUp explains a measure whose search was over budget. It returns any other error.
func (a *Analysis) giveUp(err error, measure, takenOut string) error {
	if !errors.Is(err, budget.ErrSpent) {
		return err
	}
	a.miss(measure, whyOverBudget+" without "+takenOut)
	return nil
}

func (a *Analysis) miss(measure, reason string) {
	if a.Missing == nil {
		a.Missing = map[string]string{}
	}
	a.Missing[measure] = reason
}

// parTest holds variants of a level against one of its shortest solutions.
type parTest struct {
	solution string
	budget   int
}

// samePar reports whether a variant has the level's par, or fails with [budget.ErrSpent]. It searches no deeper than
// that, so it needn't prove a variant unsolvable.
func (t parTest) samePar(ctx context.Context, variant game.Puzzle) (bool, error) {
	if variant == nil {
		return false, nil
	}
	par, start := len(t.solution), variant.Begin()
	switch {
	case start.TooLong:
		return false, budget.ErrSpent
	case start.Won, start.Endless, par == 0:
		return start.Won && par == 0, nil
	}
	play, _ := game.Replay(variant, t.solution) // a key that it refuses is no win
	within := par
	if play.Won {
		if len(play.Moves) < par {
			return false, nil
		}
		within-- // only a shorter solution would be news
	}
	found, err := general.Shortest(ctx, variant, play.States[0], t.budget, within)
	switch {
	case err != nil:
		return false, err
	case found.Solved:
		return len(found.Solution) == par, nil
	case found.Lost, found.AtLeast > within:
		return play.Won, nil
	}
	return false, budget.ErrSpent
}

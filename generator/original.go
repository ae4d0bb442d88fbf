package generator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"cratemill/generator/internal/room"
	"cratemill/level"
	"cratemill/solver"
)

// original is what is known of a level that others are made from.
type original struct {
	style room.Style
	// analysis is only for lead-ups, and depth only for variations: it is the most changes that the room allows.
	analysis solver.Analysis
	depth    int
}

// studyOriginal takes the room, the crates and the style from the level in the settings.
func (g *Generator) studyOriginal(ctx context.Context) error {
	s := &g.settings
	b, err := s.Rules.Parse(s.original().Rows, s.original().Legend)
	if err != nil {
		return fmt.Errorf("the level to start from: %w", err)
	}
	g.given, g.kinds = room.Vary(b), room.KindsOf(b)
	crates := g.given.Crates()
	switch {
	case g.given.Goals() == 0 || crates > mostCrates || !g.given.HoldsPieces():
		return fmt.Errorf("a level to start from needs from 1 to %d crates within the player's reach, and some other floor", mostCrates)
	case s.Crates != 0 && s.Crates != crates:
		return fmt.Errorf("the level to start from has %d crates, not %d", crates, s.Crates)
	}
	s.Crates = crates
	g.original = &original{style: room.StyleOf(b)}
	if s.LeadUp != nil {
		return g.studyLeadUp(ctx, b)
	}
	if s.Difficulty != "" {
		analysis, err := solver.Analyze(ctx, b, s.options())
		if analysis.Changes != nil || err != nil {
			g.original.depth = *cmp.Or(analysis.Changes, new(0))
			return err
		}
	}
	const anyDepth = 1 << 15
	starts, _, err := solver.DeepStarts(ctx, b, solver.Options{Rules: s.Rules, Budget: backwardBudget}, anyDepth, 1)
	if len(starts) > 0 {
		g.original.depth = starts[0].Changes
	}
	return err
}

// studyLeadUp settles the motif to teach: the last of the level's own, which is the hardest to see.
func (g *Generator) studyLeadUp(ctx context.Context, b *level.Board) (err error) {
	s, a := &g.settings, &g.original.analysis
	*a, err = solver.Analyze(ctx, b, s.options())
	switch {
	case err != nil:
		return err
	case a.Status != solver.Solved || a.Difficulty == nil:
		return fmt.Errorf("the level to lead up to is %s, so there is nothing to teach", a.Status)
	case a.Motifs == nil:
		return fmt.Errorf("the motifs of the level to lead up to are unknown: %s", cmp.Or(a.Missing["motifs"], "over budget"))
	case len(a.Motifs) == 0:
		return errors.New("the level to lead up to needs no motif, so there is nothing to teach")
	case missing(s.Motifs, a.Motifs) > 0:
		return fmt.Errorf("the level to lead up to needs only these motifs: %v", a.Motifs)
	case s.Motifs == nil:
		s.Motifs = a.Motifs[len(a.Motifs)-1:]
	}
	return nil
}

// leadUpBrief asks for one of three steps toward the original, each with more of its crates and its par.
func (g *Generator) leadUpBrief(slot int) brief {
	const steps = 3
	s, target, step := &g.settings, &g.original.analysis, slot%steps
	fewest := room.FewestCrates(g.kinds)
	if slices.ContainsFunc(s.Motifs, needsTwoCrates) {
		fewest = max(fewest, 2)
	}
	if slices.Contains(s.Motifs, solver.GoalOrder) {
		fewest = max(fewest, 2+room.Spares(g.kinds))
	}
	b := g.bareBrief(min(fewest+max(s.Crates-1-fewest, 0)*step/(steps-1), s.Crates), g.kinds)
	b.rooms.Style = g.original.style
	b.method, b.changes = sampling, b.rooms.Crates+1+2*step
	b.par = span{max(target.Par*(1+3*step)/14, s.MinPar), max(target.Par*(4+3*step)/14, 1)}
	b.standard = standard{motifs: s.Motifs, easierThan: target, onlyMotifs: target.Motifs}
	if step == 0 {
		b.onlyMotifs = s.Motifs
	}
	if s.Difficulty != "" {
		b.tiers = []solver.Tier{s.Difficulty}
	}
	return b
}

// variationBrief asks for a level about as deep as the original's room allows, in a room that has drifted from it.
// Later slots drift further, so that they go on finding new levels.
func (g *Generator) variationBrief(slot int, random *rand.Rand) brief {
	const furthest = 12
	s := &g.settings
	b := g.bareBrief(s.Crates, g.kinds)
	b.stall, b.standard = tiers[solver.Easy].stall, standard{motifs: s.Motifs, polished: true}
	b.changes = g.original.depth + random.IntN(3)
	if s.Difficulty != "" {
		b = g.tierBrief(s.Difficulty, s.Crates, g.kinds, 0)
		b.changes, b.leastChanges, b.mostMoves = g.original.depth, 0, 0
	}
	b.rooms.Style, b.rooms.Drift = g.original.style, min(2+slot/4, furthest)
	return b
}

// Variations refines a board: it moves some walls and goals, and looks for starts a little deeper than the board
// allows now. It returns up to count proven levels, of any tier, whose walls differ from b's and from each other's.
func Variations(ctx context.Context, b *level.Board, opts solver.Options, seed uint64, count int) ([]Outcome, error) {
	if b == nil {
		return nil, errors.New("there is no level to vary")
	}
	g, err := New(ctx, Settings{Rules: opts.Rules, Budget: opts.Budget, Vary: &Original{Rows: b.Rows(), Legend: b.Legend()}})
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	boards, walls := map[string]bool{b.Canonical(): true}, map[string]bool{room.Of(b).Walls(): true}
	for slot := 0; slot < 3*count && len(outcomes) < count; slot++ {
		outcome, err := g.Slot(ctx, seed, slot)
		if err != nil {
			return nil, err
		}
		if outcome.Board == nil {
			continue
		}
		if board, shape := outcome.Board.Canonical(), room.Of(outcome.Board).Walls(); !boards[board] && !walls[shape] {
			boards[board], walls[shape], outcomes = true, true, append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

package sokoban

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban/room"
	"cratemill/internal/motif"
	"cratemill/internal/tier"
	"cratemill/level"
	"cratemill/solver"
)

// original is what is known of a level that others are made from.
type original struct {
	plan  room.Plan
	style slot.Style
	// analysis is only for lead-ups, and depth only for variations: it is the most changes that the room allows.
	analysis solver.Analysis
	depth    int
}

// studyOriginal takes the room, the crates and the style from the level in the settings.
func (m *Maker) studyOriginal(ctx context.Context) error {
	s := &m.settings
	b, err := s.Rules.Parse(s.Original().Rows, s.Original().Legend)
	if err != nil {
		return fmt.Errorf("the level to start from: %w", err)
	}
	m.given, m.kinds = room.Vary(b), room.KindsOf(b)
	crates := m.given.Crates()
	switch {
	case m.given.Goals() == 0 || crates > mostCrates || !m.given.HoldsPieces():
		return fmt.Errorf("a level to start from needs 1 to %d crates within reach, and some other floor", mostCrates)
	case s.Crates != 0 && s.Crates != crates:
		return fmt.Errorf("the level to start from has %d crates, not %d", crates, s.Crates)
	}
	s.Crates, m.crates = crates, crates
	m.original = &original{plan: room.PlanOf(b), style: styleOf(b)}
	if s.LeadUp != nil {
		return m.studyLeadUp(ctx, b)
	}
	if s.Difficulty != "" {
		analysis, err := solver.Analyze(ctx, b, m.options())
		if analysis.Changes != nil || err != nil {
			m.original.depth = *cmp.Or(analysis.Changes, new(0))
			return err
		}
	}
	const anyDepth = 1 << 15
	opts := solver.Options{Rules: s.Rules, Budget: backwardBudget}
	starts, _, err := solver.DeepStarts(ctx, b, opts, solver.StartQuery{Changes: anyDepth})
	if len(starts) > 0 {
		m.original.depth = starts[0].Changes
	}
	return err
}

// studyLeadUp settles the motif to teach: the last of the level's own, which is the hardest to see.
func (m *Maker) studyLeadUp(ctx context.Context, b *level.Board) (err error) {
	s, a := &m.settings, &m.original.analysis
	*a, err = solver.Analyze(ctx, b, m.options())
	switch {
	case err != nil:
		return err
	case a.Status != solver.Solved || a.Difficulty == nil:
		return fmt.Errorf("the level to lead up to is %s, so there is nothing to teach", a.Status)
	case a.Motifs == nil:
		return fmt.Errorf("the motifs of the level to lead up to are unknown: %s",
			cmp.Or(a.Missing["motifs"], "over budget"))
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
func (m *Maker) leadUpBrief(index int) brief {
	const steps = 3
	s, target, step := &m.settings, &m.original.analysis, index%steps
	fewest := room.FewestCrates(m.kinds)
	if slices.ContainsFunc(s.Motifs, needsTwoCrates) {
		fewest = max(fewest, 2)
	}
	if slices.Contains(s.Motifs, motif.GoalOrder) {
		fewest = max(fewest, 2+room.Spares(m.kinds))
	}
	b := m.bareBrief(min(fewest+max(s.Crates-1-fewest, 0)*step/(steps-1), s.Crates), m.kinds)
	b.rooms.Plan = m.original.plan
	b.method, b.changes = sampling, b.rooms.Crates+1+2*step
	b.par = span{max(target.Par*(1+3*step)/14, s.MinPar), max(target.Par*(4+3*step)/14, 1)}
	b.standard = standard{motifs: s.Motifs, easierThan: target, onlyMotifs: target.Motifs}
	if step == 0 {
		b.onlyMotifs = s.Motifs
	}
	if s.Difficulty != "" {
		b.tiers = []tier.Tier{s.Difficulty}
	}
	return b
}

// variationBrief asks for a level about as deep as the original's room allows, in a room that has drifted from it.
// Later slots drift further, so that they go on finding new levels.
func (m *Maker) variationBrief(index int, random *rand.Rand) brief {
	const furthest = 12
	s := &m.settings
	b := m.bareBrief(s.Crates, m.kinds)
	b.stall, b.standard = recipes[tier.Easy].stall, standard{motifs: s.Motifs, polished: true}
	b.mostMovesPerChange = knotPace
	b.changes = m.original.depth + random.IntN(3)
	if s.Difficulty != "" {
		b = m.tierBrief(s.Difficulty, s.Crates, m.kinds, 0)
		b.changes, b.leastChanges, b.mostMoves = m.original.depth, 0, 0
	}
	b.rooms.Plan, b.rooms.Drift = m.original.plan, min(2+index/4, furthest)
	return b
}

package mutate

import (
	"context"
	"maps"
	"slices"

	"cratemill/game"
	"cratemill/generator/internal/slot"
	"cratemill/level"
	"cratemill/solver"
)

// flaw is a reason to drop a candidate, in words fit for a summary.
type flaw string

const (
	sound       flaw = ""
	outOfShape  flaw = "the pieces don't fit as they do in the examples"
	noSolution  flaw = "no solution"
	overBudget  flaw = "too many positions to search"
	idlePiece   flaw = "an idle piece"
	idlePlayer  flaw = "an idle player"
	onlySokoban flaw = "needs no rule that Sokoban lacks"
	lacksMotif  flaw = "doesn't need the rule asked for"
	tooShallow  flaw = "too little to do but walk"
	parTooLow   flaw = "par too low"
	parTooHigh  flaw = "par too high"
	likeExample flaw = "a near copy of an example"
	outdone     flaw = "bettered by another"
)

// proofFactor bounds each search of the proof, by the level's own. Taking out a rule or a piece may open up many more
// positions.
const proofFactor = 30

// finish trims a candidate, and makes it the job's level if it is sound and the best so far. It reports whether
// that level leaves nothing to wish for.
func (a *attempt) finish(ctx context.Context, c candidate) (done bool, err error) {
	found := sound
	if c.solved() {
		c, err = a.trim(ctx, c)
	}
	if c.solved() && c.faults == 0 && err == nil {
		err = a.scrutinize(ctx, &c, noBar) // trimming judges a board afresh
	}
	if err == nil {
		found, err = a.offer(ctx, c)
	}
	if found != sound {
		a.job.Dropped[string(found)]++
	}
	deepEnough := c.steps >= a.aim.steps && c.par >= a.aim.par
	return a.job.Puzzle == c.puzzle && deepEnough && c.faults == 0 && !c.mixesRules, err
}

func (a *attempt) offer(ctx context.Context, c candidate) (flaw, error) {
	if found := a.misfit(&c); found != sound {
		return found, nil
	}
	opts := solver.Options{Budget: min(a.settings.Budget, proofFactor*c.result.States+leastEffort)}
	analysis, err := solver.Analyze(ctx, c.puzzle, opts)
	if err != nil {
		return sound, err
	}
	a.job.Searched += c.result.effort * (proofFactor + len(a.distinct) + len(c.Items())) / 4
	needs := analysis.Needs
	if needs == nil && analysis.Idle != nil {
		needs, err = a.provenNeeds(ctx, &c)
		if err != nil {
			return sound, err
		}
	}
	if found := a.misfitOfProof(&c, needs, analysis.Idle); found != sound {
		return found, nil
	}
	found := sound
	if a.job.Puzzle != nil {
		found = outdone
	}
	a.job.Puzzle, a.job.Analysis, a.job.Lesson, a.best = c.puzzle, analysis, a.lesson, c.score
	return found, nil
}

// measureInFull gives the job's level the whole budget, if the proof had too little to count its lost positions.
func (m *Maker) measureInFull(ctx context.Context, job *slot.Job) (err error) {
	if job.Puzzle != nil && job.Analysis.DeadPct == nil && job.Analysis.Needs != nil && !job.Trial {
		job.Analysis, err = solver.Analyze(ctx, job.Puzzle, solver.Options{Budget: m.settings.Budget})
	}
	return err
}

func (a *attempt) misfit(c *candidate) flaw {
	switch {
	case !c.solved():
		return c.whyUnsolved()
	case a.job.Puzzle != nil && c.score <= a.best:
		return outdone
	case a.mostPar > 0 && c.par > a.mostPar:
		return parTooHigh
	case c.par < a.settings.MinPar:
		return parTooLow
	case c.steps < a.least.steps || c.par < a.least.par:
		return tooShallow
	case a.breaches(c.Board) > 0:
		return idlePiece // without which the level isn't like the examples
	case c.hasIdlePlayer:
		return idlePlayer
	case a.copiesExample(c):
		return likeExample
	}
	return sound
}

// provenNeeds is for a level that is too large to search without some one of its rules. It returns a rule of each list
// of the brief that the level is proven to need, where it finds one.
func (a *attempt) provenNeeds(ctx context.Context, c *candidate) (needs []game.Rule, err error) {
	for _, rules := range a.must {
		for _, rule := range rules {
			without := parts(c.puzzle).WithoutRule(rule)
			if len(among(rules, needs)) > 0 || a.stillWins(without, c) {
				continue
			}
			rest, err := a.solve(ctx, without, 4*c.result.effort)
			if err != nil {
				return nil, err
			}
			if rest.Status != solver.OverBudget && rest.Par != c.par {
				needs = append(needs, rule)
			}
		}
	}
	return needs, nil
}

func (a *attempt) misfitOfProof(c *candidate, needs []game.Rule, idle []game.Piece) flaw {
	_, _, isSokoban := level.Sokoban(c.puzzle)
	unmet := slices.IndexFunc(a.must, func(rules []game.Rule) bool { return len(among(rules, needs)) == 0 })
	switch {
	case isSokoban:
		return onlySokoban
	case idle == nil:
		return overBudget
	case unmet >= 0 && (a.lesson || unmet < len(a.motifs)):
		return lacksMotif
	case unmet >= 0:
		return onlySokoban
	case slices.ContainsFunc(idle, c.standsAlone):
		return idlePiece
	}
	return sound
}

// Explain names the commonest reason that candidates were dropped for, and the changes that would help with it.
func (m *Maker) Explain(dropped map[string]int) (reason string, remedies []slot.Remedy) {
	for _, each := range slices.Sorted(maps.Keys(dropped)) {
		if dropped[each] > dropped[reason] && each != string(outdone) {
			reason = each
		}
	}
	s := &m.settings
	for _, cure := range []struct {
		change, setting string
		possible        bool
		flaws           []flaw
	}{
		{"a higher", "MaxPar", s.MaxPar > 0, []flaw{parTooHigh, tooShallow, lacksMotif, onlySokoban}},
		{"a lower", "MinPar", true, []flaw{parTooLow}},
		{"a low", "MaxPar", s.MaxPar == 0, []flaw{tooShallow}},
		{"a larger", "Size", s.Width > 0, []flaw{outOfShape, noSolution, tooShallow, parTooLow, idlePiece}},
		{"a small", "Size", m.sketch == nil, []flaw{overBudget}},
		{"a larger", "Budget", s.Budget < mostEffort, []flaw{overBudget}},
		{"another", "Motifs", s.Motifs != nil, []flaw{lacksMotif}},
	} {
		if cure.possible && slices.Contains(cure.flaws, flaw(reason)) {
			remedies = append(remedies, slot.Remedy{Change: cure.change, Setting: cure.setting})
		}
	}
	if m.sketch != nil {
		return reason, append(remedies, slot.Remedy{Change: "more open cells in", Setting: "Sketch"})
	}
	return reason, append(remedies, slot.Remedy{Change: "a small example level that can be won and shows the rules"})
}

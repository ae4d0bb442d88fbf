package run

import (
	"context"
	"fmt"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// lastOf chooses the run to resume: the last that matches, and an unfinished one for choice. It is nil if none matches.
func lastOf(runs []record.Run, matches func(record.Run) bool) (chosen *record.Run) {
	for i, run := range slices.Backward(runs) {
		if matches(run) && (chosen == nil || chosen.Complete() && !run.Complete()) {
			chosen = &runs[i]
		}
	}
	return chosen
}

// lastRun returns the run to resume where nothing is said of its settings. The collection must have one.
func lastRun(c *collection.Collection) (*record.Run, error) {
	own := record.GameID(c.Game)
	hasRules := func(run record.Run) bool { return run.Rules.Equal(c.Rules) && run.Game == own }
	if run := lastOf(c.Runs, hasRules); run != nil && !run.Complete() {
		return run, nil
	}
	run := lastOf(c.Runs, func(record.Run) bool { return true })
	if !run.Complete() {
		return nil, fmt.Errorf("the run with seed %d can't be resumed, since the rules have changed\n"+
			"To make its last levels under the new rules, start another run of %d", run.Seed, run.Target-run.Kept)
	}
	return run, nil
}

// runToResume returns the run with the runner's settings, if there is one and the plan is to resume it.
func (r *runner) runToResume(c *collection.Collection) *record.Run {
	return lastOf(c.Runs, func(run record.Run) bool {
		return r.plan.Resume && r.plan.covers(run) && r.SameSettings(run.Recipe)
	})
}

// orWithFixedSize finds the run to resume among those of version 2 of the generator. That made only knots, and so
// recorded a knot's size and crates where the plan left them open.
func (r *runner) orWithFixedSize(ctx context.Context, plan Plan, c *collection.Collection) *runner {
	mayResume := plan.Resume && plan.Settings.Style == "" && slices.ContainsFunc(c.Runs, plan.covers)
	if !mayResume || r.runToResume(c) != nil {
		return r
	}
	plan.Notice, plan.Settings.Style = nil, "knot"
	knots, err := newRunner(ctx, plan, c)
	if err != nil {
		return r
	}
	s := &plan.Settings
	s.Style, s.Width, s.Height, s.Crates = "", knots.Settings.Width, knots.Settings.Height, knots.Settings.Crates
	fixed, err := newRunner(ctx, plan, c)
	if err != nil || fixed.runToResume(c) == nil {
		return r
	}
	fixed.plan.Notice = r.plan.Notice
	return fixed
}

// recall takes up the run to resume, if there is one.
func (r *runner) recall(c *collection.Collection) error {
	run := r.runToResume(c)
	if run == nil {
		return nil
	}
	r.Seed = run.Seed
	switch {
	case run.Complete() || run.Generator == r.Generator:
		r.Recipe = run.Recipe
	case run.Generator > r.Generator:
		return fmt.Errorf("the run was begun by version %d of the generator, so version %d can't resume it",
			run.Generator, r.Generator)
	default:
		r.plan.notice("The run was begun by version %d of the generator. Version %d goes on with it, "+
			"so its other levels are not those that version %[1]d would have made.", run.Generator, r.Generator)
		r.takeOver(c, run)
	}
	return nil
}

// takeOver makes an earlier generator's run this one's. Its levels keep their origins.
func (r *runner) takeOver(c *collection.Collection, old *record.Run) {
	own := lastOf(c.Runs, func(run record.Run) bool { return run.Shard == old.Shard && run.Same(r.Recipe) })
	if own == nil {
		old.Recipe = r.Recipe
		return
	}
	if old.Shard.Whole() {
		own.Target, old.Target = own.Target+old.Target-old.Kept, old.Kept
	} else {
		own.Target, old.Target = max(own.Target, old.Target), old.Next
	}
}

package run

import (
	"context"
	"slices"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/near"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// foreign is the slot of a level that another seed made, or a person.
const foreign = -1

// known is the levels that a run must not repeat, each with the slot that made it.
type known struct {
	rules level.Rules
	exact map[record.Fingerprint]int
	near  near.Index[int]
}

// find returns the slot of the level that a new one repeats, and the reason to drop it.
func (k *known) find(l fresh) (slot int, reason string) {
	if slot, found := k.exact[l.mark]; found {
		return slot, droppedDuplicate
	}
	if l.compared {
		if slot, found := k.near.Find(l.shape); found {
			return slot, droppedNearCopy
		}
	}
	return 0, ""
}

func (k *known) addShape(l *record.Level, p game.Puzzle, solution string, slot int) {
	if shape, compared := near.ShapeOfLevel(l, p, k.rules, solution); compared {
		k.near.Add(shape, slot)
	}
}

func (r *runner) slotOf(l *record.Level) int {
	if l.Origin != nil && l.Origin.Seed == r.Seed {
		return l.Origin.Slot
	}
	return foreign
}

// learnCollection takes in what the collection has, and what edits have replaced.
func (r *runner) learnCollection(c *collection.Collection) {
	for mark, l := range c.Holders() {
		r.known.exact[mark] = r.slotOf(l)
	}
	for _, l := range c.Levels {
		if l.Origin != nil && l.Origin.Same(r.Recipe) && !r.siftsOwn() {
			continue
		}
		p, _ := c.Load(l) // an invalid level has no shape
		r.known.addShape(l, p, l.Solution, r.slotOf(l))
		for i := range l.Earlier {
			p, _ := c.LoadEarlier(l, i)
			r.known.addShape(l, p, "", r.slotOf(l))
		}
	}
}

// siftsOwn reports whether the run drops near copies of its own levels. A shard leaves that to the merge: it can't
// know whether the earlier of the two will be dropped for resembling a level of another shard.
func (r *runner) siftsOwn() bool { return r.plan.Shard.Whole() }

// exceptBudget is for solving an excepted level that comes with no solution. One that takes more is far larger than a
// generated level, so only its cells are compared.
const exceptBudget = 200_000

// learnExcepted takes in the levels of the files that the plan excepts, or else the run that it resumes.
func (r *runner) learnExcepted(ctx context.Context, recorded *collection.Collection) error {
	if run := r.runToResume(recorded); run != nil && r.plan.Except == nil {
		r.plan.Except, r.Seed = run.Except, run.Seed
	}
	for _, path := range r.plan.Except {
		levels, err := r.plan.ReadLevels(path)
		if err != nil {
			return err
		}
		levels = slices.DeleteFunc(levels, func(l record.Level) bool { return l.Puzzle == nil })
		for l, err := range solver.Parallel(ctx, r.plan.Workers, slices.Values(levels), r.withSolution) {
			if err != nil {
				return err
			}
			r.known.exact[record.FingerprintOf(l.Puzzle)] = r.slotOf(&l)
			r.known.addShape(&l, l.Puzzle, l.Solution, r.slotOf(&l))
		}
	}
	return nil
}

func (r *runner) withSolution(ctx context.Context, l record.Level) (record.Level, error) {
	if l.Solution != "" {
		return l, nil
	}
	result, _ := solver.Solve(ctx, l.Puzzle, solver.Options{Rules: r.Rules, Budget: exceptBudget})
	l.Solution = result.Solution // none, if the level isn't one of these rules
	return l, ctx.Err()
}

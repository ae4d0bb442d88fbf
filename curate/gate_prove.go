package curate

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"cratemill/level"
	"cratemill/solver"
)

// Options are the terms on which many levels are proven.
type Options struct {
	Rules level.Rules
	// Budget is that of each search. If it is 0, a level is allowed [solver.DefaultBudget] or four times the budget
	// that proved it before, whichever is more, so that a change in the solver doesn't void a proof.
	Budget int
	// Workers is how many levels to work on at once, or 0 for all cores. It has no effect on the outcome.
	Workers int
	// Progress, if set, is called after each level.
	Progress func(done, total int)
	// Bounds settles for a solution and a lower bound where par can't be proven. See [solver.Options].
	Bounds bool
	// Legend gives new meanings to symbols that a collection's legends have. Like the rules, they hold for a check,
	// and a recompute writes them.
	Legend level.Legend
}

const budgetMargin = 4

// question is a level to prove, with what its file remembers of it.
type question struct {
	board *level.Board // nil if the level is invalid
	// solution is the file's, and recorded the budget that has proven the level before.
	solution string
	recorded int
	// proven and bounded tell of a result that still stands for all we know, which lesser terms must not undo.
	proven, bounded bool
}

// proof is what a search found, and the budget that it had.
type proof struct {
	solver.Analysis
	budget int
}

// terms returns the options of the first search of a level. That has the recorded budget, so that proving a level
// again and again records the same figures.
func (o Options) terms(q question) solver.Options {
	opts := solver.Options{Rules: o.Rules, Bounds: o.Bounds || q.bounded, Known: q.solution}
	own := cmp.Or(max(q.recorded, 0), solver.DefaultBudget)
	if opts.Budget = cmp.Or(o.Budget, own); q.proven || q.bounded {
		opts.Budget = max(opts.Budget, own)
	}
	return opts
}

// settle searches again with the margin that a level proven before is allowed, if the first search gave no par.
func (o Options) settle(ctx context.Context, q question, first solver.Result) (found proof, err error) {
	opts := o.terms(q)
	found.Result = first
	gaveUp := first.Status == solver.OverBudget || first.Status == solver.Solvable
	allowed := solver.DefaultBudget
	if !q.bounded { // or the budget of a level that is never proven would grow with every recompute
		allowed = max(allowed, budgetMargin*min(q.recorded, math.MaxInt/budgetMargin))
	}
	if gaveUp && (o.Budget == 0 || q.proven) && allowed > opts.Budget {
		opts.Budget = allowed
		found.Result, err = solver.Solve(ctx, q.board, opts)
	}
	found.budget = opts.Budget
	return found, err
}

// proveEach sends levels through the verifier, and yields what conclude makes of each proof, in their order.
func proveEach[L, Out any](
	ctx context.Context, o Options, levels []L, ask func(L) question, conclude func(context.Context, L, question, proof) (Out, error),
) iter.Seq2[Out, error] {
	type job struct {
		level L
		question
	}
	jobs := make([]*job, len(levels))
	for i, l := range levels {
		jobs[i] = &job{level: l}
	}
	terms := func(j *job) (*level.Board, solver.Options) {
		j.question = ask(j.level)
		return j.board, o.terms(j.question)
	}
	finish := func(ctx context.Context, j *job, first solver.Result) (out Out, err error) {
		defer func() { j.question = question{} }() // or every board would stay in memory to the end
		found, err := o.settle(ctx, j.question, first)
		if err != nil {
			return out, err
		}
		return conclude(ctx, j.level, j.question, found)
	}
	return func(yield func(Out, error) bool) {
		if err := o.Rules.Check(); err != nil {
			yield(*new(Out), err)
			return
		}
		done := 0
		for out, err := range solver.VerifyEach(ctx, o.Workers, slices.Values(jobs), terms, finish) {
			if !yield(out, err) {
				return
			}
			if done++; err == nil && o.Progress != nil {
				o.Progress(done, len(levels))
			}
		}
	}
}

// measureEach is proveEach for proofs that are to be stored, with their measures.
func measureEach[L any](ctx context.Context, o Options, levels []L, ask func(L) question) iter.Seq2[proof, error] {
	return proveEach(ctx, o, levels, ask, func(ctx context.Context, _ L, q question, found proof) (_ proof, err error) {
		if found.Status == solver.Solved || found.Status == solver.OverBudget { // the other metric may prove it unsolvable
			found.Analysis, err = solver.Measure(ctx, q.board, solver.Options{Rules: o.Rules, Budget: found.budget}, found.Result)
		}
		return found, err
	})
}

// Package prove sends many levels through the solver, each with the budget that its record allows, and writes down
// what was found. The gate, recompute and import all prove levels this way.
package prove

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"cratemill/game"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// Options say how many levels are to be proven.
type Options struct {
	// Game is a game's own rules. If it is nil, levels keep their own game, which is usually Sokoban under Rules.
	Game  game.Game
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
	// Legend has new meanings for symbols of a collection's legends, which a recompute writes.
	Legend level.Legend
}

// Check returns an error if the rules can't be played.
func (o Options) Check() error {
	if checked, ok := o.Game.(interface{ Check() error }); ok {
		return checked.Check()
	}
	return o.Rules.Check()
}

const budgetMargin = 4

// Job is a level to prove, with what its file remembers of it.
type Job struct {
	Puzzle game.Puzzle // nil if the level is invalid
	// Solution is the file's, and Budget the one that has proven the level before.
	Solution string
	Budget   int
	// KeepsPar and KeepsBounds are set if the file's par, or its bounds, may well still hold. The search then gets at
	// least the recorded budget, so that a smaller one can't erase them.
	KeepsPar, KeepsBounds bool
}

// JobOf returns the job of checking a level that has been loaded.
func JobOf(l record.Level) Job {
	job := Job{Puzzle: l.Puzzle, Solution: l.Solution}
	if l.Best == 0 {
		job.Budget = l.Budget
	}
	return job
}

// JobToCopy is [JobOf] for a level that is to be copied. A small budget must not turn its proven par into bounds.
func (o Options) JobToCopy(l record.Level) Job {
	job := JobOf(l)
	job.KeepsPar = o.Bounds && l.Par != nil && job.Budget > 0
	return job
}

// Proof is what a search found, and the budget that it had.
type Proof struct {
	solver.Analysis
	Budget int
}

// firstSearch has the recorded budget, so that proving a level again and again records the same figures.
func (o Options) firstSearch(job Job) solver.Options {
	recorded := cmp.Or(max(job.Budget, 0), solver.DefaultBudget)
	budget := cmp.Or(o.Budget, recorded)
	if job.KeepsPar || job.KeepsBounds {
		budget = max(budget, recorded)
	}
	return solver.Options{Rules: o.Rules, Budget: budget, Bounds: o.Bounds || job.KeepsBounds, Known: job.Solution}
}

// retry searches again with the margin that a level proven before is allowed, if the first search gave no par.
func (o Options) retry(ctx context.Context, job Job, first solver.Result) (found Proof, err error) {
	opts := o.firstSearch(job)
	found.Result = first
	gaveUp := first.Status == solver.OverBudget || first.Status == solver.Solvable
	allowed := solver.DefaultBudget
	if !job.KeepsBounds { // or the budget of a level that is never proven would grow with every recompute
		allowed = max(allowed, budgetMargin*min(job.Budget, math.MaxInt/budgetMargin))
	}
	if gaveUp && (o.Budget == 0 || job.KeepsPar) && allowed > opts.Budget {
		opts.Budget = allowed
		found.Result, err = solver.Solve(ctx, job.Puzzle, opts)
	}
	found.Budget = opts.Budget
	return found, err
}

// Each proves levels in parallel, and yields what conclude makes of each proof, in their order. Both functions run on
// the workers.
func Each[Level, Out any](
	ctx context.Context, o Options, levels []Level,
	jobOf func(Level) Job, conclude func(context.Context, Level, Job, Proof) (Out, error),
) iter.Seq2[Out, error] {
	work := func(ctx context.Context, l Level) (out Out, err error) {
		job := jobOf(l)
		first, err := solver.Solve(ctx, job.Puzzle, o.firstSearch(job))
		if err != nil {
			return out, err
		}
		found, err := o.retry(ctx, job, first)
		if err != nil {
			return out, err
		}
		return conclude(ctx, l, job, found)
	}
	return func(yield func(Out, error) bool) {
		if err := o.Check(); err != nil {
			yield(*new(Out), err)
			return
		}
		done := 0
		for out, err := range solver.Parallel(ctx, o.Workers, slices.Values(levels), work) {
			if !yield(out, err) {
				return
			}
			done++
			if err == nil && o.Progress != nil {
				o.Progress(done, len(levels))
			}
		}
	}
}

// Measure is [Each] for proofs that are to be stored, with their measures.
func Measure[Level any](ctx context.Context, o Options, levels []Level, jobOf func(Level) Job) iter.Seq2[Proof, error] {
	return Each(ctx, o, levels, jobOf, func(ctx context.Context, _ Level, job Job, found Proof) (_ Proof, err error) {
		// A level that is over budget in one metric may be proven unsolvable in the other.
		if found.Status == solver.Solved || found.Status == solver.OverBudget {
			opts := solver.Options{Rules: o.Rules, Budget: found.Budget}
			found.Analysis, err = solver.Measure(ctx, job.Puzzle, opts, found.Result)
		}
		return found, err
	})
}

// Replay plays moves on a level under the rules, and stops at a win.
func Replay(p game.Puzzle, rules level.Rules, moves string) (game.Play, error) {
	p, err := rules.Apply(p)
	if err != nil {
		return game.Play{}, err
	}
	return game.Replay(p, moves)
}

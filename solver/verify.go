package solver

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"cratemill/game"
)

// VerifyEach proves levels in parallel, and streams as [Parallel] does. terms gives each level's puzzle and options,
// and it yields what conclude makes of the result. Both functions run on the workers, so conclude may search further.
func VerifyEach[Level any, Puzzle game.Puzzle, Out any](
	ctx context.Context, workers int, levels iter.Seq[Level],
	terms func(Level) (Puzzle, Options), conclude func(context.Context, Level, Result) (Out, error),
) iter.Seq2[Out, error] {
	return Parallel(ctx, workers, levels, func(ctx context.Context, l Level) (out Out, err error) {
		p, opts := terms(l)
		result, err := Solve(ctx, p, opts)
		if err != nil {
			return out, err
		}
		return conclude(ctx, l, result)
	})
}

const (
	// lookahead is how many finished results each worker may leave waiting behind a slow one.
	lookahead = 64
	// mostWorkers holds on a machine with fewer cores. More would gain no speed, and each has its own memory.
	mostWorkers = 32
)

// Parallel runs work on each job, on the given number of workers (all cores if 0), and yields the results in the
// order of the jobs, so the outcome doesn't depend on the workers. It reads only a bounded way ahead, on a goroutine
// of its own, so jobs may be endless. The first error, or the end of ctx, is yielded last. Leaving the loop early
// stops the workers and waits for them.
func Parallel[Job, Out any](
	ctx context.Context, workers int, jobs iter.Seq[Job], work func(context.Context, Job) (Out, error),
) iter.Seq2[Out, error] {
	cores := runtime.GOMAXPROCS(0)
	if workers <= 0 {
		workers = cores
	}
	workers = min(workers, max(cores, mostWorkers))
	type task struct {
		job  Job
		out  Out
		err  error
		done chan struct{}
	}
	return func(yield func(Out, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var group errgroup.Group
		defer func() {
			cancel()
			_ = group.Wait() // errors travel in order, with their tasks
		}()

		todo, inOrder := make(chan *task, workers*lookahead), make(chan *task, workers*lookahead)
		var cutShort error
		group.Go(func() error {
			defer close(todo)
			defer close(inOrder)
			for job := range jobs {
				t := &task{job: job, done: make(chan struct{})}
				select {
				case inOrder <- t:
					todo <- t
				case <-ctx.Done():
					cutShort = ctx.Err()
					return nil
				}
			}
			return nil
		})
		for range workers {
			group.Go(func() error {
				for t := range todo {
					t.out, t.err = guarded(ctx, t.job, work)
					close(t.done)
				}
				return nil
			})
		}

		for t := range inOrder {
			<-t.done
			if !yield(t.out, t.err) || t.err != nil {
				return
			}
		}
		if cutShort != nil {
			var none Out
			yield(none, cutShort)
		}
	}
}

// guarded turns a panic into an error, so that the caller can still save the results that came before it.
func guarded[Job, Out any](
	ctx context.Context, job Job, work func(context.Context, Job) (Out, error),
) (out Out, err error) {
	if err := ctx.Err(); err != nil {
		return out, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	return work(ctx, job)
}

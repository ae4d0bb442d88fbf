package solver

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"cratemill/level"
)

// Verify proves boards in parallel, and yields one result for each, in their order. It streams as [Parallel] does.
func Verify(ctx context.Context, workers int, boards iter.Seq[*level.Board], opts Options) iter.Seq2[Result, error] {
	return VerifyEach(ctx, workers, boards,
		func(b *level.Board) (*level.Board, Options) { return b, opts },
		func(_ context.Context, _ *level.Board, result Result) (Result, error) { return result, nil })
}

// VerifyEach is [Verify] for levels that each have their own terms, such as a budget or a known solution. It yields
// what conclude makes of each level and its result. Both functions run on the workers, so conclude may search further.
func VerifyEach[Level, Out any](
	ctx context.Context, workers int, levels iter.Seq[Level],
	terms func(Level) (*level.Board, Options), conclude func(context.Context, Level, Result) (Out, error),
) iter.Seq2[Out, error] {
	return Parallel(ctx, workers, levels, func(ctx context.Context, l Level) (out Out, err error) {
		b, opts := terms(l)
		result, err := Solve(ctx, b, opts)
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
func guarded[Job, Out any](ctx context.Context, job Job, work func(context.Context, Job) (Out, error)) (out Out, err error) {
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

package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"cratemill/level"
	"cratemill/solver"
)

func endless(started *atomic.Int64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for yield(int(started.Add(1) - 1)) {
		}
	}
}

func TestParallelKeepsOrderAndReadsOnlySoFarAhead(t *testing.T) {
	var started atomic.Int64
	secondDone := make(chan struct{})
	work := func(_ context.Context, job int) (int, error) {
		switch job {
		case 0:
			<-secondDone
		case 1:
			close(secondDone)
		}
		return job, nil
	}
	want := 0
	for got, err := range solver.Parallel(t.Context(), 2, endless(&started), work) {
		if ahead := int(started.Load()) - want; err != nil || got != want || ahead > 200 {
			t.Fatalf("got %d, %v, want %d; %d jobs ahead", got, err, want, ahead)
		}
		want++
		if want == 2000 {
			break
		}
	}
}

func TestParallelEndsWithTheFirstFault(t *testing.T) {
	for want, fault := range map[string]func(cancel func()) error{
		"broken":   func(func()) error { return errors.New("broken") },
		"internal": func(func()) error { panic("bug") },
		"canceled": func(cancel func()) error { cancel(); return nil },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		work := func(_ context.Context, job int) (int, error) {
			if job == 5 {
				return job, fault(cancel)
			}
			return job, nil
		}
		var results int
		var last error
		for _, last = range solver.Parallel(ctx, 1, endless(new(atomic.Int64)), work) {
			results++
		}
		cancel()
		if results < 6 || results > 7 || last == nil || !strings.Contains(last.Error(), want) {
			t.Errorf("%s: %d results, ending with %v", want, results, last)
		}
	}
}

func TestParallelTakesAnyNumberOfWorkers(t *testing.T) {
	for _, workers := range []int{-1, 0, math.MaxInt} {
		var got []int
		double := func(_ context.Context, job int) (int, error) { return 2 * job, nil }
		for out, err := range solver.Parallel(t.Context(), workers, slices.Values([]int{1, 2, 3}), double) {
			got = append(got, must(out, err))
		}
		if !slices.Equal(got, []int{2, 4, 6}) {
			t.Errorf("%d workers: got %v", workers, got)
		}
	}
}

func ExampleVerifyEach() {
	var boards []*level.Board
	for _, row := range []string{"#@$ .#", "#$@ .#", "#@ $ #"} {
		board, _ := level.Parse([]string{"######", row, "######"}) // nil if invalid
		boards = append(boards, board)
	}
	terms := func(b *level.Board) (*level.Board, solver.Options) { return b, solver.Options{} }
	conclude := func(_ context.Context, _ *level.Board, r solver.Result) (solver.Result, error) { return r, nil }
	for result, err := range solver.VerifyEach(context.Background(), 0, slices.Values(boards), terms, conclude) {
		fmt.Println(result.Status, result.Par, err)
	}
	// Output:
	// solved 2 <nil>
	// unsolvable 0 <nil>
	// invalid 0 <nil>
}

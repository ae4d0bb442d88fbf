// Package measure holds the algorithms behind solver.Analyze. A [Floor] knows the room alone, a [Path] is one
// solution, and a [Space] is the graph of pushes, which holds every solution. A [Need] is the test for one motif.
// All of it is computed in integers.
package measure

import "context"

// pollEvery is how many steps a long loop takes between looks at its context.
const pollEvery = 1 << 14

func poll(ctx context.Context, step int) error {
	if step%pollEvery != 0 {
		return nil
	}
	return ctx.Err()
}

func filled[T any](n int, value T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = value
	}
	return values
}

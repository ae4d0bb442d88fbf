package general

import (
	"context"
	"slices"
	"unicode"

	"cratemill/game"
)

// Find looks for any solution from a position, by a best-first search. It gives up at once unless the puzzle is a
// [game.Estimator].
func Find(ctx context.Context, p game.Puzzle, from game.State, positions int) (Outcome, error) {
	return run(ctx, p, from, positions, (*search).bestFirst)
}

func (s *search) bestFirst() error {
	guide, ok := s.puzzle.(game.Estimator)
	if !ok {
		return nil
	}
	var open frontier
	for queued := uint32(0); !s.Solved; {
		for ; queued < s.seen.count; queued++ {
			open.push(queued, guide.Estimate(s.seen.state(queued)))
		}
		next, ok := open.pop()
		if !ok {
			s.Lost = true
			return nil
		}
		if err := s.expand(next, next+1); err != nil {
			return err
		}
	}
	return nil
}

// frontier has a queue of positions for each estimate. Every other position comes from the lowest, and the rest from
// each queue in turn. So a mass of lost positions that look close to a win can't take the whole budget.
type frontier struct {
	queues [][]uint32
	size   int
	// lowest is at or below the first queue that isn't empty, and inTurn is the last that had its turn.
	lowest, inTurn int
	greedy         bool
}

// farthest stands for any estimate beyond it.
const farthest = 1 << 12

func (f *frontier) push(number uint32, estimate int) {
	estimate = min(max(estimate, 0), farthest)
	for len(f.queues) <= estimate {
		f.queues = append(f.queues, nil)
	}
	f.queues[estimate] = append(f.queues[estimate], number)
	f.lowest = min(f.lowest, estimate)
	f.size++
}

func (f *frontier) pop() (number uint32, ok bool) {
	if f.size == 0 {
		return 0, false
	}
	f.size--
	f.greedy = !f.greedy
	if f.greedy {
		f.lowest = f.firstFrom(f.lowest)
		return f.take(f.lowest), true
	}
	f.inTurn = f.firstFrom(f.inTurn + 1)
	return f.take(f.inTurn), true
}

// firstFrom returns the first queue that isn't empty, going round from a given one.
func (f *frontier) firstFrom(estimate int) int {
	for len(f.queues[estimate%len(f.queues)]) == 0 {
		estimate++
	}
	return estimate % len(f.queues)
}

func (f *frontier) take(estimate int) uint32 {
	number := f.queues[estimate][0]
	f.queues[estimate] = f.queues[estimate][1:]
	return number
}

// Shorten improves a solution from a position. It gathers the positions nearest to those that the solution passes
// through, and finds the shortest way to win among them. The result is never longer.
func Shorten(ctx context.Context, p game.Puzzle, from game.State, solution string, positions int) (string, error) {
	found, err := run(ctx, p, from, positions, func(s *search) error {
		if err := s.gather(solution, positions/2-len(s.keys)); err != nil {
			return err
		}
		s.only = s.seen
		if err := s.restart(s.only.meter); err != nil {
			return err
		}
		return s.breadthFirst(len(solution) - 1)
	})
	if found.Solved && len(found.Solution) < len(solution) {
		solution = found.Solution
	}
	return solution, err
}

// gather stores the positions along a solution, and then those around them, until it has spent so many.
func (s *search) gather(solution string, positions int) (err error) {
	at, last := slices.Clone(s.start), uint32(0)
	for _, letter := range solution[:len(solution)-1] {
		at = append(at[:0], s.step(at, game.Key(unicode.ToLower(letter))).To...)
		last, err = s.seen.put(at, last)
		if err != nil {
			return err
		}
	}
	for next := uint32(0); next < s.seen.count && s.seen.meter.Spent() < positions; next++ {
		if err := s.expand(next, next+1); err != nil {
			return err
		}
	}
	return nil
}

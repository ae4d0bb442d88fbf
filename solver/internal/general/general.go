// Package general searches any game, through its [game.Puzzle] alone. [Shortest] proves a par. Where that is out of
// reach, [Find] looks for any solution, and [Shorten] improves it.
package general

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"cratemill/game"
	"cratemill/solver/internal/budget"
)

// Outcome is what a search found. If it is neither Solved nor Lost, the search gave up.
type Outcome struct {
	Solved, Lost bool
	Solution     string
	// AtLeast is set if [Shortest] gave up: no solution is shorter.
	AtLeast int
	// Positions is how much of the budget was spent.
	Positions int
	// Endless counts the turns that were tried and never settled.
	Endless int
	// TooLong is set if the search gave up at a turn that the game gave up on.
	TooLong bool
}

// Shortest finds the fewest keys that win from a position, by a breadth-first search. Of the shortest solutions, it
// gives the first in the order of the puzzle's keys. It looks for none that is longer than within.
func Shortest(ctx context.Context, p game.Puzzle, from game.State, positions, within int) (Outcome, error) {
	return run(ctx, p, from, positions, func(s *search) error { return s.breadthFirst(within) })
}

// search is what the searches share: the positions seen, and how to expand one.
type search struct {
	Outcome
	ctx    context.Context
	puzzle game.Puzzle
	keys   []game.Key
	start  game.State
	seen   *store
	// only, if set, has the positions that the search may enter.
	only    *store
	scratch game.State
}

func run(ctx context.Context, p game.Puzzle, from game.State, positions int, do func(*search) error) (Outcome, error) {
	if reducible, ok := p.(game.Reducible); ok {
		p = reducible.Reduced(from)
		from = p.Begin().To
	}
	meter := budget.NewMeter(ctx, positions)
	defer meter.Close()
	s := &search{ctx: ctx, puzzle: p, keys: p.Keys(), start: slices.Clone(from)}
	err := s.restart(meter)
	if err == nil {
		err = do(s)
	}
	s.Positions = meter.Spent()
	if errors.Is(err, budget.ErrSpent) {
		err = nil
	}
	return s.Outcome, err
}

// restart forgets all positions but the start, which is number 0.
func (s *search) restart(meter *budget.Meter) error {
	s.seen, s.Solved = newStore(meter), false
	_, err := s.seen.put(s.start, 0)
	return err
}

// breadthFirst needs no queue, since the store numbers positions in the order in which they are to be expanded.
func (s *search) breadthFirst(within int) error {
	const batch = 8
	next := uint32(0)
	for length := 1; length <= within; length++ {
		for end := s.seen.count; next < end; next = min(next+batch, end) {
			if err := s.expand(next, min(next+batch, end)); err != nil {
				s.AtLeast = length
				return err
			}
			if s.Solved {
				return nil
			}
		}
		if next == s.seen.count {
			s.Lost = true
			return nil
		}
	}
	s.AtLeast = within + 1
	return nil
}

// expand tries each key in the positions from first up to end, and stores the new ones. It stops at a key that wins.
func (s *search) expand(first, end uint32) error {
	for number := first; number < end; number++ {
		from := s.seen.state(number)
		for _, key := range s.keys {
			turn := s.step(from, key)
			switch {
			case turn.Refused:
			case turn.TooLong:
				s.TooLong = true
				return budget.ErrSpent
			case turn.Endless:
				s.Endless++
			case turn.Won:
				s.Solved, s.Solution = true, string(append(s.pathTo(number), turn.Spell(key)))
				return nil
			case !bytes.Equal(turn.To, from) && (s.only == nil || s.only.has(turn.To)):
				s.seen.offer(turn.To, number)
			}
		}
		if err := s.ctx.Err(); err != nil { // after each position, since a game's turn can be slow
			return err
		}
	}
	return s.seen.flush()
}

// step plays a key. The position that it gives lasts until the next step.
func (s *search) step(from game.State, key game.Key) game.Turn {
	turn := s.puzzle.Step(s.scratch, from, key)
	if !turn.Refused && !turn.Endless && !sameMemory(turn.To, from) {
		s.scratch = turn.To
	}
	return turn
}

// sameMemory tells when a puzzle has answered a key that does nothing with the very slice that it was given.
func sameMemory(a, b game.State) bool { return len(a) > 0 && len(b) > 0 && &a[0] == &b[0] }

// pathTo returns the letters that lead to a position. Keys aren't stored, since trying them again costs so little.
func (s *search) pathTo(number uint32) []byte {
	var letters []byte
	for ; number != 0; number = s.seen.parent(number) {
		from, to := s.seen.state(s.seen.parent(number)), s.seen.state(number)
		for _, key := range s.keys {
			turn := s.step(from, key)
			if !turn.Refused && !turn.Endless && bytes.Equal(turn.To, to) {
				letters = append(letters, turn.Spell(key))
				break
			}
		}
	}
	slices.Reverse(letters)
	return letters
}

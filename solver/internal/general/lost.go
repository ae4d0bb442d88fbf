package general

import (
	"context"

	"cratemill/game"
	"cratemill/solver/internal/budget"
)

// CountLost returns how many positions can be reached short of a win, and from how many of those none can be. Both are
// 0 if the search gave up.
func CountLost(ctx context.Context, p game.Puzzle, from game.State, positions int) (lost, all int, err error) {
	_, err = run(ctx, p, from, positions, func(s *search) error {
		g, err := s.explore()
		if err == nil {
			all = int(s.seen.count)
			lost = all - g.countWinnable()
		}
		return err
	})
	return lost, all, err
}

// graph has the turns between positions, backward.
type graph struct {
	// The turns into a position are a linked list, which starts at its entry in last. Turn 0 is none.
	last  []int32
	turns []link
	// winning are the positions in which a key wins.
	winning []uint32
}

type link struct {
	from uint32
	next int32
}

func (s *search) explore() (*graph, error) {
	g := &graph{last: make([]int32, 1), turns: make([]link, 1)}
	for number := uint32(0); number < s.seen.count; number++ {
		from := s.seen.state(number)
		for _, key := range s.keys {
			turn := s.step(from, key)
			switch {
			case turn.TooLong:
				return nil, budget.ErrSpent
			case turn.Refused, turn.Endless:
			case turn.Won:
				g.winning = append(g.winning, number)
			default:
				to, err := s.seen.put(turn.To, number)
				if err != nil {
					return nil, err
				}
				g.join(number, to)
			}
		}
	}
	return g, nil
}

func (g *graph) join(from, to uint32) {
	if int(to) == len(g.last) {
		g.last = append(g.last, 0)
	}
	g.turns = append(g.turns, link{from, g.last[to]})
	g.last[to] = int32(len(g.turns) - 1)
}

func (g *graph) countWinnable() (count int) {
	winnable, waiting := make([]bool, len(g.last)), g.winning
	for len(waiting) > 0 {
		number := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if winnable[number] {
			continue
		}
		winnable[number] = true
		count++
		for turn := g.last[number]; turn != 0; turn = g.turns[turn].next {
			waiting = append(waiting, g.turns[turn].from)
		}
	}
	return count
}

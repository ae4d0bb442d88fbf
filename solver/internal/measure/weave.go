package measure

import (
	"context"
	"math/bits"
	"slices"
)

const (
	// maxMovers is the most crates whose subsets are worth trying to list.
	maxMovers = 24
	// bitsPerPosition is the room that the table of visited states may take for each position of the budget.
	bitsPerPosition = 128
)

// Weave returns the fewest runs of pushes within one half of the crates, over all halvings and solutions.
// It gives up, with ok false, rather than visit more states than the budget. It fails only when ctx ends.
func (s *Space) Weave(ctx context.Context, budget int) (weave int, ok bool, err error) {
	if s.all.Won[0] {
		return 0, true, nil
	}
	movers := s.movers()
	if len(movers) > maxMovers || int64(len(s.winnable))<<len(movers)/bitsPerPosition > int64(budget) {
		return 0, false, nil
	}
	g, err := s.ranked(ctx, movers)
	if err != nil {
		return 0, false, err
	}
	w := weaver{g: g, movers: len(movers), seen: make([]uint64, int64(len(g.won))<<len(movers)/64+1)}
	// Crates that can't move fill up whichever half is short.
	most := (len(s.floor.crates()) + 1) / 2
	for half := range uint32(1) << w.movers {
		if size := bits.OnesCount32(half); size <= most && w.movers-size <= most {
			w.visit(0, half)
		}
	}
	return w.search(ctx, budget)
}

// weaver searches breadth first, and its unit is one run. A state is a node and the half that may move.
type weaver struct {
	g      *rankedGraph
	movers int
	seen   []uint64
	queue  []weaveState
}

type weaveState struct {
	node int32
	half uint32 // a bit for each rank
}

func (w *weaver) visit(node int32, half uint32) {
	state := uint64(node)<<w.movers | uint64(half)
	if word, bit := &w.seen[state/64], uint64(1)<<(state%64); *word&bit == 0 {
		*word |= bit
		w.queue = append(w.queue, weaveState{node, half})
	}
}

func (w *weaver) search(ctx context.Context, budget int) (weave int, ok bool, err error) {
	everyCrate := uint32(1)<<w.movers - 1
	for weave, visited := 1, 0; len(w.queue) > 0; weave++ {
		for i := 0; i < len(w.queue); i++ {
			if err := poll(ctx, i); err != nil || visited+len(w.queue) > budget {
				return 0, false, err
			}
			at := w.queue[i]
			for _, push := range w.g.from(at.node) {
				if at.half>>push.before&1 == 0 {
					continue
				}
				if w.g.won[push.to] {
					return weave, true, nil
				}
				w.visit(push.to, push.rerank(at.half))
			}
		}
		// The next run starts wherever this one could stop. It overwrites the queue no faster than it reads it.
		run := w.queue
		visited, w.queue = visited+len(run), run[:0]
		for _, at := range run {
			w.visit(at.node, at.half^everyCrate)
		}
	}
	return 0, false, nil
}

// movers returns the starting cells of the crates that some solution moves.
func (s *Space) movers() []uint16 {
	left := make([]bool, s.floor.cells())
	for _, node := range s.winnable {
		for _, push := range s.all.From(node) {
			left[push.From] = left[push.From] || !s.loses(push)
		}
	}
	return slices.DeleteFunc(s.floor.crates(), func(cell uint16) bool { return !left[cell] })
}

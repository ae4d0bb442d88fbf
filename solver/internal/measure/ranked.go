package measure

import (
	"context"
	"slices"
)

// rankedGraph is the winnable part of the graph of pushes, in which a crate is known by its rank in reading order.
// That lets a set of crates be a few bits. Those that have fallen rank last.
type rankedGraph struct {
	first  []int32
	pushes []rankedPush
	won    []bool
}

type rankedPush struct {
	to            int32
	before, after uint8
}

func (g *rankedGraph) from(node int32) []rankedPush { return g.pushes[g.first[node]:g.first[node+1]] }

// rerank returns a set that holds the pushed crate, as it is numbered after the push.
func (p rankedPush) rerank(set uint32) uint32 {
	below := uint32(1)<<p.before - 1
	others := set&below | set>>1&^below
	below = uint32(1)<<p.after - 1
	return others&below | 1<<p.after | others&^below<<1
}

// ranked follows the crates that start on the given cells, which must be all that can move. Node 0 is still the start.
func (s *Space) ranked(ctx context.Context, crates []uint16) (*rankedGraph, error) {
	count := len(s.winnable)
	g := &rankedGraph{make([]int32, 1, count+1), make([]rankedPush, 0, 4*count), make([]bool, 0, count)}
	layouts := append(make([]uint16, 0, count*len(crates)), crates...)
	renumbered := filled[int32](s.all.Len(), lost)
	renumbered[0] = 0
	queue := make([]int32, 1, count)
	for i := 0; i < len(queue); i++ {
		if err := poll(ctx, i); err != nil {
			return nil, err
		}
		layout := layouts[i*len(crates):][:len(crates)]
		for _, push := range s.all.From(queue[i]) {
			if s.loses(push) {
				continue
			}
			before, after := rank(layout, push.From), rank(layout, push.Onto)
			if push.From < push.Onto {
				after--
			}
			if renumbered[push.To] == lost {
				renumbered[push.To], queue = int32(len(queue)), append(queue, push.To)
				layouts = append(layouts, layout...)
				moved := layouts[len(layouts)-len(crates):]
				moved[before] = push.Onto
				slices.Sort(moved)
			}
			g.pushes = append(g.pushes, rankedPush{renumbered[push.To], before, after})
		}
		g.first, g.won = append(g.first, int32(len(g.pushes))), append(g.won, s.all.Won[queue[i]])
	}
	return g, nil
}

// rank counts the crates that come before a cell.
func rank(layout []uint16, cell uint16) (before uint8) {
	for _, crate := range layout {
		if crate < cell {
			before++
		}
	}
	return before
}

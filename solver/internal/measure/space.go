package measure

import (
	"context"
	"iter"
	"slices"

	"cratemill/solver/internal/measure/graph"
)

// lost is the distance of a node from which the level can't be won.
const lost = -1

// Space is a level's whole graph of pushes, with each node's distance from a win.
type Space struct {
	floor *Floor
	all   *graph.Graph
	// toGo is the fewest pushes from each node to a win.
	toGo []int32
	// winnable lists the nodes that aren't lost, and layers is the same list cut up by distance.
	winnable []int32
	layers   [][]int32
	// sources[firstSource[n]:firstSource[n+1]] are the nodes that have a push to node n.
	firstSource, sources []int32
}

// NewSpace searches a complete graph backward from its wins. It fails only when ctx ends.
func NewSpace(ctx context.Context, f *Floor, g *graph.Graph) (*Space, error) {
	s := &Space{floor: f, all: g, toGo: filled[int32](g.Len(), lost), winnable: make([]int32, 0, g.Len())}
	for node, won := range g.Won {
		if won {
			s.toGo[node], s.winnable = 0, append(s.winnable, int32(node))
		}
	}
	s.firstSource, s.sources = reversed(g)
	for done := 0; done < len(s.winnable); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		layer := s.winnable[done:]
		s.layers, done = append(s.layers, layer), len(s.winnable)
		for _, node := range layer {
			for _, source := range s.sourcesOf(node) {
				if s.toGo[source] == lost {
					s.toGo[source], s.winnable = s.toGo[node]+1, append(s.winnable, source)
				}
			}
		}
	}
	return s, nil
}

// reversed lists the nodes that have a push to each node n, as sources[first[n]:first[n+1]].
func reversed(g *graph.Graph) (first, sources []int32) {
	first, sources = make([]int32, g.Len()+1), make([]int32, len(g.Pushes))
	for _, push := range g.Pushes {
		first[push.To]++
	}
	for node := range g.Len() {
		first[node+1] += first[node]
	}
	for node := range int32(g.Len()) {
		for _, push := range g.From(node) {
			first[push.To]--
			sources[first[push.To]] = node
		}
	}
	return first, sources
}

func (s *Space) sourcesOf(node int32) []int32 {
	return s.sources[s.firstSource[node]:s.firstSource[node+1]]
}

// pushesInto yields the pushes that lead to a node, each with the node that it leaves.
func (s *Space) pushesInto(node int32) iter.Seq2[int32, graph.Push] {
	return func(yield func(int32, graph.Push) bool) {
		for _, source := range s.sourcesOf(node) {
			for _, push := range s.all.From(source) {
				if push.To == node && !yield(source, push) {
					return
				}
			}
		}
	}
}

// Solvable reports whether the start can be won. The measures of solutions mean nothing otherwise.
func (s *Space) Solvable() bool { return s.toGo[0] != lost }

// Pushes returns the par in pushes.
func (s *Space) Pushes() int { return int(s.toGo[0]) }

// DeadPct returns the share of the nodes that are lost, rounded up.
func (s *Space) DeadPct() int {
	nodes := int64(s.all.Len())
	return int((100*(nodes-int64(len(s.winnable))) + nodes - 1) / nodes)
}

// WinningOpenings counts the first pushes after which the level can still be won.
func (s *Space) WinningOpenings() int {
	return countDistinct(slices.DeleteFunc(slices.Clone(s.all.From(0)), s.loses))
}

func (s *Space) loses(push graph.Push) bool { return s.toGo[push.To] == lost }

package engine

import (
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// Graph holds every position that pushes can reach from the start, with the walks between them folded away: a node
// is a layout of crates and the region that the player can walk. Node 0 is the start. No push puts a crate on a dead
// cell, nothing else is pruned, and a won node has no pushes.
type Graph struct {
	// First says where each node's pushes begin in Pushes, and ends with len(Pushes).
	First  []int32
	Pushes []Push
	Won    []bool
}

// Push is an edge of a [Graph]. Its cells are numbered y*width + x. A pull is a push too, and a chain is taken as
// its first crate moving to the far end.
type Push struct {
	To         int32
	From, Onto uint16
	Move       level.Move
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.Won) }

// From returns the pushes that can be made at a node.
func (g *Graph) From(node int32) []Push { return g.Pushes[g.First[node]:g.First[node+1]] }

// explore builds the graph breadth first. Each node is charged as a position.
func (m *machine[W]) explore(meter *budget.Meter) (*Graph, error) {
	r, nodes := &m.room, &m.regions
	r.confine(r.roam(r.goals, backward))
	nodes.reset()
	nodes.enter(r, r.crates, r.player)
	g := &m.graph
	g.First, g.Pushes, g.Won = g.First[:0], g.Pushes[:0], g.Won[:0]
	for number := uint32(0); number < nodes.len; number++ {
		node := nodes.at(number)
		won := node.crates == r.goals && !r.stranded
		g.First, g.Won = append(g.First, int32(len(g.Pushes))), append(g.Won, won)
		if won {
			continue
		}
		successors := r.successors(forward, wave[W]{crates: node.crates, players: node.value.players})
		charge := len(successors) / pushesAPosition
		for _, s := range successors {
			to, _, added := nodes.enter(r, s.crates, s.player)
			if added {
				charge += cost[W](true)
			}
			g.Pushes = append(g.Pushes, Push{int32(to), r.boardCell[s.from], r.boardCell[s.onto], r.move(s.shove, forward)})
		}
		if err := meter.Spend(charge); err != nil {
			return nil, err
		}
	}
	g.First = append(g.First, int32(len(g.Pushes)))
	return g, nil
}

// pushesAPosition is how many edges take the memory of one position, with what the measures add to each.
const pushesAPosition = 4

package engine

import (
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure/graph"
)

// Graph is the graph of pushes, as the engine lends it.
type Graph = graph.Graph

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
		charge := len(successors) / graph.PushesAPosition
		for _, s := range successors {
			to, _, added := nodes.enter(r, s.crates, s.player)
			if added {
				charge += cost[W](true)
			}
			g.Pushes = append(g.Pushes, graph.Push{To: int32(to), From: r.boardCell[s.from], Onto: r.boardCell[s.onto], Move: r.move(s.shove, forward)})
		}
		if err := meter.Spend(charge); err != nil {
			return nil, err
		}
	}
	g.First = append(g.First, int32(len(g.Pushes)))
	return g, nil
}

package engine

import (
	"slices"

	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure/graph"
)

// explorer builds the graph of pushes.
type explorer[W width] struct {
	*room[W]
	nodes *regionTable[W]
	graph *graph.Graph
	meter *budget.Meter
	// useful holds the cells from which a crate may reach a goal.
	useful set[W]
	// palette gives each of the room's kinds of crate its colour in the graph.
	palette []uint8
}

// explore builds the graph breadth first. Each node is charged as a position.
func (m *machine[W]) explore(meter *budget.Meter) (*graph.Graph, error) {
	r, g := &m.room, &m.graph
	e := explorer[W]{room: r, nodes: &m.regions, graph: g, meter: meter, useful: r.crateReach(r.goals, backward)}
	if r.traits.CratesNeeded {
		r.confine(e.useful)
	}
	if r.special {
		names, _ := crateColors(r.board)
		for _, name := range names {
			e.palette = append(e.palette, uint8(slices.Index(r.board.Colors(), name)+1))
		}
	}
	e.nodes.reset()
	e.nodes.enter(r, r.crates, r.player)
	g.First, g.Pushes, g.Won = g.First[:0], g.Pushes[:0], g.Won[:0]
	for number := uint32(0); number < e.nodes.len; number++ {
		node := e.nodes.at(number)
		won := r.won(node.crates)
		g.First, g.Won = append(g.First, int32(len(g.Pushes))), append(g.Won, won)
		if won {
			continue
		}
		if err := e.expand(wave[W]{crates: node.crates, players: node.value.players}); err != nil {
			return nil, err
		}
	}
	g.First = append(g.First, int32(len(g.Pushes)))
	return g, nil
}

// expand adds the pushes of a node: those of its own positions, and then those after each further cell of fragile
// floor that a walk breaks.
func (e *explorer[W]) expand(node wave[W]) error {
	if e.fragile.empty() {
		return e.addPushes(node)
	}
	for waves := []wave[W]{node}; len(waves) > 0; waves = e.afterBreaks(waves) {
		for _, w := range waves {
			if err := e.addPushes(w); err != nil {
				return err
			}
		}
		if err := e.meter.Spend(len(waves) - 1); err != nil {
			return err
		}
	}
	return nil
}

// afterBreaks returns the positions that walks reach from some waves by breaking one more cell, a wave for each layout.
func (e *explorer[W]) afterBreaks(waves []wave[W]) (next []wave[W]) {
	places := map[set[W]]int{}
	for _, s := range e.breaks(waves...) {
		place, known := places[s.crates]
		if !known {
			place, places[s.crates], next = len(next), len(next), append(next, wave[W]{crates: s.crates})
		}
		next[place].players = next[place].players.or(only[W](s.player))
	}
	for i := range next {
		next[i].players = e.reach(forward, next[i].players, next[i].crates)
	}
	return next
}

func (e *explorer[W]) addPushes(w wave[W]) error {
	successors := e.successors(forward, w)
	charge := len(successors) / graph.PushesAPosition
	for i := range successors {
		s := &successors[i]
		push := graph.Push{From: e.boardCell[s.from], Onto: e.boardCell[s.onto], Move: e.move(s.shove, forward)}
		if s.kind >= sinks {
			push.Onto = graph.Nowhere
		}
		if (s.kind >= sinks || !e.useful.has(s.onto)) && s.crates.and(e.useful).count() < e.goals.count() {
			continue
		}
		if e.special {
			push.Color = e.palette[e.colors.at(w.crates, e.rank(w.crates, s.from))]
		}
		to, _, added := e.nodes.enter(e.room, s.crates, s.player)
		push.To, charge = int32(to), charge+oneIf(added)*cost[W](true)
		e.graph.Pushes = append(e.graph.Pushes, push)
	}
	return e.meter.Spend(charge)
}

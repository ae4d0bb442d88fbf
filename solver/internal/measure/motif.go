package measure

import (
	"context"
	"slices"

	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/measure/graph"
)

// A Need reports whether every solution of a solvable level does something. It fails when ctx ends, or with
// [budget.ErrSpent] rather than keep more states than the budget.
type Need func(ctx context.Context, s *Space, positions int) (bool, error)

// PushAway is the need to push a crate, which is on no goal, farther from the nearest one, and later onto a goal.
func PushAway(ctx context.Context, s *Space, positions int) (bool, error) {
	const pushedAway = 1
	return unavoidable(ctx, s, positions, "", func(before marks, push graph.Push) (marks, bool) {
		after, mark := before.without(push.From)
		if !s.floor.uncovers(push) && s.floor.gain(push) < 0 {
			mark = pushedAway
		}
		// Unless a crate may be spare, this one is bound to come to a goal.
		if mark == pushedAway && (!s.floor.spare || s.floor.covers(push)) {
			return "", false
		}
		return after.with(push.Onto, mark), true
	})
}

// OffGoal is the need to push a crate from a goal to a cell that is none.
func OffGoal(ctx context.Context, s *Space, _ int) (bool, error) {
	return s.needsOneOf(ctx, func(push graph.Push) bool { return s.floor.uncovers(push) && !s.floor.covers(push) })
}

// OpenWay is the need to move a crate that the player can't walk up to at the start.
func OpenWay(ctx context.Context, s *Space, _ int) (bool, error) {
	if s.floor.start.Positions == nil {
		return false, budget.ErrSpent
	}
	shutOff := s.floor.shutOff()
	return s.needsOneOf(ctx, func(push graph.Push) bool { return slices.Contains(shutOff, push.From) })
}

// Parking is the need to leave a crate that has been pushed on no goal, to push another, and to push the first again.
func Parking(ctx context.Context, s *Space, positions int) (bool, error) {
	const parked = 1
	type memory struct {
		underWay uint16
		left     marks
	}
	start := memory{underWay: graph.Nowhere}
	return unavoidable(ctx, s, positions, start, func(m memory, push graph.Push) (memory, bool) {
		if m.underWay != graph.Nowhere && m.underWay != push.From {
			if !s.floor.spare { // then the crate that is left is bound to be pushed again
				return m, false
			}
			m.left = m.left.with(m.underWay, parked)
		}
		m.underWay = push.Onto
		if s.floor.covers(push) {
			m.underWay = graph.Nowhere
		}
		_, mark := m.left.without(push.From)
		return m, mark != parked
	})
}

// needsOneOf reports whether every solution makes one of the given pushes.
func (s *Space) needsOneOf(ctx context.Context, these func(graph.Push) bool) (bool, error) {
	return unavoidable(ctx, s, 0, struct{}{}, func(none struct{}, push graph.Push) (struct{}, bool) {
		return none, !these(push)
	})
}

// unavoidable reports whether no solution keeps to a rule. The rule may remember something of the pushes so far: it
// is given that memory and a push, and returns the next memory and whether the push is allowed.
//
// The search is depth first, and tries a push that nears the win before any other, since one solution settles it.
func unavoidable[M comparable](
	ctx context.Context, s *Space, positions int, start M, rule func(M, graph.Push) (M, bool),
) (bool, error) {
	seen := newVisits[M](s.all.Len())
	stack := []visit[M]{{0, start}}
	seen.add(stack[0])
	for step := 1; len(stack) > 0; step++ {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if s.all.Won[at.node] {
			return false, nil
		}
		if err := poll(ctx, step); err != nil {
			return false, err
		}
		if len(seen.later) > positions/visitBulk {
			return false, budget.ErrSpent
		}
		siblings := len(stack)
		for _, push := range s.all.From(at.node) {
			if s.loses(push) {
				continue
			}
			memory, allowed := rule(at.memory, push)
			if next := (visit[M]{push.To, memory}); allowed && seen.add(next) {
				stack = append(stack, next)
				if last := len(stack) - 1; last > siblings && s.toGo[stack[last-1].node] < s.toGo[push.To] {
					stack[last-1], stack[last] = stack[last], stack[last-1]
				}
			}
		}
	}
	return true, nil
}

// visitBulk keeps the map of visits small beside the graph, which may have had the whole budget.
const visitBulk = 4

// visit is a node, and what a rule remembers on coming to it.
type visit[M comparable] struct {
	node   int32
	memory M
}

// visits is a set. Most nodes are visited with one memory only, which is kept out of the map.
type visits[M comparable] struct {
	reached []bool
	first   []M
	later   map[visit[M]]struct{}
}

func newVisits[M comparable](nodes int) visits[M] {
	return visits[M]{make([]bool, nodes), make([]M, nodes), map[visit[M]]struct{}{}}
}

// add reports whether the visit is new.
func (set visits[M]) add(v visit[M]) bool {
	if !set.reached[v.node] {
		set.reached[v.node], set.first[v.node] = true, v.memory
		return true
	}
	if set.first[v.node] == v.memory {
		return false
	}
	before := len(set.later)
	set.later[v] = struct{}{}
	return len(set.later) > before
}

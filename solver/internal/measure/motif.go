package measure

import (
	"context"
	"slices"

	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/engine"
)

// A Need reports whether every solution of a solvable level does something. It fails when ctx ends, or with
// [budget.ErrSpent] rather than keep more states than the budget.
type Need func(ctx context.Context, s *Space, positions int) (bool, error)

// PushAway is the need to push a crate, which is on no goal, farther from the nearest one.
func PushAway(ctx context.Context, s *Space, _ int) (bool, error) {
	return s.needsOneOf(ctx, func(push engine.Push) bool { return !s.floor.isGoal(push.From) && s.floor.gain(push) < 0 })
}

// OffGoal is the need to push a crate from a goal to a cell that is none.
func OffGoal(ctx context.Context, s *Space, _ int) (bool, error) {
	return s.needsOneOf(ctx, func(push engine.Push) bool { return s.floor.isGoal(push.From) && !s.floor.isGoal(push.Onto) })
}

// OpenWay is the need to move a crate that the player can't walk up to at the start.
func OpenWay(ctx context.Context, s *Space, _ int) (bool, error) {
	shutOff := s.floor.shutOff()
	return s.needsOneOf(ctx, func(push engine.Push) bool { return slices.Contains(shutOff, push.From) })
}

// Parking is the need to push one crate to a cell that is no goal, and another crate next.
func Parking(ctx context.Context, s *Space, positions int) (bool, error) {
	return unavoidable(ctx, s, positions, nowhere, func(underWay uint16, push engine.Push) (uint16, bool) {
		allowed := underWay == nowhere || underWay == push.From
		if s.floor.isGoal(push.Onto) {
			return nowhere, allowed
		}
		return push.Onto, allowed
	})
}

// needsOneOf reports whether every solution makes one of the given pushes.
func (s *Space) needsOneOf(ctx context.Context, these func(engine.Push) bool) (bool, error) {
	return unavoidable(ctx, s, 0, struct{}{}, func(none struct{}, push engine.Push) (struct{}, bool) { return none, !these(push) })
}

// unavoidable reports whether no solution keeps to a rule. The rule may remember something of the pushes so far: it
// is given that memory and a push, and returns the next memory and whether the push is allowed.
//
// The search is depth first, and tries a push that nears the win before any other, since one solution settles it.
func unavoidable[M comparable](ctx context.Context, s *Space, positions int, start M, rule func(M, engine.Push) (M, bool)) (bool, error) {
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
		if len(seen.later) > positions {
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

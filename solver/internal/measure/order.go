package measure

import (
	"context"
	"slices"

	"cratemill/solver/internal/measure/graph"
)

// GoalOrder is the need to fill two goals or more in one order. A goal is filled by the last push onto it.
//
// It reads the order off one solution, and then looks for a solution that departs from it. Read from the win
// backward, the first push onto each goal is the one that fills it, so all that is to be remembered is how many goals
// have been met.
func GoalOrder(ctx context.Context, s *Space, _ int) (bool, error) {
	lastFirst := s.someOrder()
	if len(lastFirst) < 2 {
		return false, nil
	}
	met := filled(s.all.Len(), -1) // the number of goals met when each node was last queued
	next := slices.Clone(s.layers[0])
	for count := 0; count <= len(lastFirst); count++ {
		queue := next
		next = nil
		for i := 0; i < len(queue); i++ {
			node := queue[i]
			if err := poll(ctx, i); err != nil || node == 0 && count < len(lastFirst) {
				return false, err
			}
			if met[node] == count {
				continue
			}
			met[node] = count
			for source, push := range s.pushesInto(node) {
				switch {
				case !s.floor.covers(push) || slices.Contains(lastFirst[:count], push.Onto):
					queue = append(queue, source)
				case count < len(lastFirst) && push.Onto == lastFirst[count]:
					next = append(next, source)
				default:
					return false, nil
				}
			}
		}
	}
	return true, nil
}

// someOrder returns the goals that one solution fills, the last first.
func (s *Space) someOrder() (goals []uint16) {
	for node := int32(0); !s.all.Won[node]; {
		pushes := s.all.From(node)
		push := pushes[slices.IndexFunc(pushes, func(p graph.Push) bool { return s.toGo[p.To] == s.toGo[node]-1 })]
		node = push.To
		if s.floor.covers(push) {
			goals = append(slices.DeleteFunc(goals, func(goal uint16) bool { return goal == push.Onto }), push.Onto)
		}
	}
	slices.Reverse(goals)
	return goals
}

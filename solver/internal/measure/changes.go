package measure

import "context"

// Changes returns the fewest runs of pushes on one crate that win. It fails only when ctx ends.
//
// It is a breadth-first search whose unit is one run. Each push is made once, in the earliest run that can hold it.
func (s *Space) Changes(ctx context.Context) (int, error) {
	g := s.all
	made := make([]bool, len(g.Pushes))
	var run []int32
	consider := func(node int32, anyCrate bool, crate uint16) {
		for i := g.First[node]; i < g.First[node+1]; i++ {
			if push := g.Pushes[i]; (anyCrate || push.From == crate) && !made[i] && !s.loses(push) {
				made[i], run = true, append(run, i)
			}
		}
	}
	reached := make([]bool, g.Len())
	reached[0] = true
	changes := 0
	for layer := []int32{0}; len(layer) > 0 && !g.Won[0]; {
		changes, run = changes+1, run[:0]
		for _, node := range layer {
			consider(node, true, 0)
		}
		layer = layer[:0]
		for i := 0; i < len(run); i++ {
			if err := poll(ctx, i); err != nil {
				return 0, err
			}
			push := g.Pushes[run[i]]
			if g.Won[push.To] {
				return changes, nil
			}
			if !reached[push.To] {
				reached[push.To], layer = true, append(layer, push.To)
			}
			consider(push.To, false, push.Onto)
		}
	}
	return changes, nil
}

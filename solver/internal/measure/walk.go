package measure

import "context"

const (
	// safeBias is how many times likelier the walker is to make a push that keeps the level winnable.
	safeBias = 3
	// mostSetbacks is how many pushes that bring the win no nearer the walker makes before it gives up.
	mostSetbacks = 24
)

// walkSurprise models a player as a random walk over the pushes, biased toward those from which the goal can be
// reached. It returns -log2 of the chance that the walk wins, in thousandths.
//
// A sweep from the wins outward finds each node's chance from those of nearer nodes in this sweep and of the others
// in the last, so each sweep allows one more setback. No sum depends on the order of its terms, nor therefore on
// which way up the board is.
func (s *Space) walkSurprise(ctx context.Context) (int64, error) {
	chances := filled(s.all.Len(), never)
	var updated []chance
	for range 1 + mostSetbacks {
		for _, layer := range s.layers {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			updated = updated[:0]
			for _, node := range layer {
				updated = append(updated, s.stepFrom(node, chances))
			}
			for i, node := range layer {
				chances[node] = updated[i]
			}
		}
	}
	return chances[0].surprise(), nil
}

// stepFrom returns the chance of winning from a winnable node, given the chances after each of its pushes.
func (s *Space) stepFrom(node int32, chances []chance) chance {
	if s.all.Won[node] {
		return certain
	}
	pushes := s.all.From(node)
	halvings, weight := never.halvings, uint64(len(pushes))
	for _, push := range pushes {
		halvings = min(halvings, chances[push.To].halvings)
		if !s.loses(push) {
			weight += safeBias - 1
		}
	}
	var sum uint64
	for _, push := range pushes {
		after := chances[push.To]
		sum += uint64(after.mantissa) >> uint32(after.halvings-halvings)
	}
	return scaled(safeBias*sum/weight, halvings)
}

package bestfirst

import (
	"context"
	"slices"

	"cratemill/level"
)

// FewestPushes proves the least number of pushes, or else raises the lower bound as far as the budget goes. A* has two
// thirds of the budget. It often reaches the par as a bound and is then lost among equals, so the rest goes to a
// best-first search for a solution of just that many pushes.
func FewestPushes(ctx context.Context, b *level.Board, positions int) (Outcome, error) {
	return run(ctx, b, positions, func(z *puzzle) error {
		a := aStar{puzzle: z, closed: map[string]struct{}{}}
		if err := a.search(positions - positions/3); err != nil || z.Solved {
			return err
		}
		return z.find(z.AtLeast)
	})
}

// aStar takes positions in the order of pushes made plus the matching's bound on pushes left. One push lowers that
// bound by one at most, so each position is first reached in its fewest pushes, and is never opened again.
type aStar struct {
	*puzzle
	// open has a stack for each total. Taking the newest first heads straight for the win once the total is the par.
	open   [][]candidate
	closed map[string]struct{}
	crates []stance
}

// candidate is a push that hasn't been made yet. Most never are, so its total is only estimated, from below.
type candidate struct {
	parent *node
	crate  uint16
	to     stance
}

// search raises AtLeast each time that it has ruled out a total, until it wins or has spent so many positions.
func (a *aStar) search(positions int) error {
	a.enqueue(a.AtLeast, candidate{})
	for ; a.AtLeast < len(a.open); a.AtLeast++ {
		for len(a.open[a.AtLeast]) > 0 {
			if won := a.examine(a.AtLeast); won != nil {
				a.Solved, a.Solution = true, a.spell([2]*node{won, {}})
				return nil
			}
			if err := a.charge(0); err != nil || a.meter.Spent() > positions {
				return err
			}
		}
		a.open[a.AtLeast] = nil
	}
	return errLost
}

func (a *aStar) enqueue(total int, c candidate) {
	for len(a.open) <= total {
		a.open = append(a.open, nil)
	}
	a.open[total] = append(a.open[total], c)
	const candidateBytes = 16
	a.work += candidateBytes * cellsAByte
}

// examine makes the newest push with a total, and returns its node if that wins.
func (a *aStar) examine(total int) *node {
	stack := a.open[total]
	c := stack[len(stack)-1]
	a.open[total] = stack[:len(stack)-1]
	n, moved := node{parent: c.parent, player: a.player, moved: c.crate}, wall
	if a.crates = append(a.crates[:0], a.start...); c.parent != nil {
		copy(a.crates, c.parent.crates)
		a.crates[c.crate], moved = c.to, c.to.cell()
		n.player, n.pushes = a.playerAt(c.to), c.parent.pushes+1
	}
	a.load(a.crates)
	a.walk(n.player)
	if _, closed := a.closed[string(a.key())]; closed {
		return nil
	}
	left, ok := a.distances[forward].match(a.crates)
	if ok && int(n.pushes)+left > total {
		a.enqueue(int(n.pushes)+left, c)
		return nil
	}
	a.closed[string(a.key())] = struct{}{}
	a.work += nodeWork + len(a.layout) + 2*len(a.crates)
	if !ok {
		return nil
	}
	forced, lost := a.referee.judge(a.crates, moved)
	if lost {
		return nil
	}
	kept := n
	kept.crates = slices.Clone(a.crates)
	if left == 0 {
		return &kept
	}
	a.expand(&kept, total, forced)
	return nil
}

// expand queues the pushes of the loaded node. Those of the crate that has just moved come last, and so are tried first.
func (a *aStar) expand(n *node, total int, forced []stance) {
	d := a.distances[forward]
	for k := range n.crates {
		i := (int(n.moved) + 1 + k) % len(n.crates)
		for side := range level.Direction(4) {
			push := stanceAt(n.crates[i].cell(), side)
			if to, ok := a.canStep(forward, d.live, push); ok && (len(forced) == 0 || slices.Contains(forced, push)) {
				a.enqueue(total+max(1+d.matching.Rise(i, d.from(to)), 0), candidate{n, uint16(i), to})
			}
		}
	}
}

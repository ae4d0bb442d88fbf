package bestfirst

import (
	"context"
	"errors"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
)

// FewestPushes proves the least number of pushes, or else raises the lower bound as far as the budget goes. A* often
// reaches the par as a bound and is then lost among equals, so the last of the budget goes to a best-first search for
// a solution of just that many pushes.
func FewestPushes(ctx context.Context, b *level.Board, positions int) (Outcome, error) {
	return run(ctx, b, positions, func(z *puzzle) error {
		const lastShare = 8
		for a := newAStar(z); a.spent < positions-positions/lastShare; {
			if err := a.advance(); err != nil || z.Solved {
				return err
			}
		}
		if err := z.find(z.AtLeast, nil); !errors.Is(err, errLost) {
			return err
		}
		return nil // under a ceiling, running out of moves proves nothing
	})
}

// aStar takes positions in the order of pushes made plus the matching's bound on pushes left. One push lowers that
// bound by one at most, so each position is first reached in its fewest pushes, and is never opened again.
type aStar struct {
	*puzzle
	// open has a stack for each total. Taking the newest first heads straight for the win once the total is the par.
	open   [][]candidate
	closed map[string]struct{}
	crates []crateSide
	spent  int
}

// candidate is a push that hasn't been made yet. Most never are, so its total is only estimated, from below.
type candidate struct {
	parent *node
	crate  uint16
	to     crateSide
}

func newAStar(z *puzzle) *aStar {
	a := &aStar{puzzle: z, closed: map[string]struct{}{}}
	a.enqueue(z.AtLeast, candidate{})
	return a
}

// advance examines one position, or raises AtLeast if none is left with that total.
func (a *aStar) advance() error {
	before := a.meter.Spent()
	switch {
	case a.AtLeast == len(a.open):
		return errLost
	case len(a.open[a.AtLeast]) == 0:
		a.open[a.AtLeast] = nil
		a.AtLeast++
	default:
		if won := a.examine(a.AtLeast); won != nil {
			a.Solved, a.Solution = true, a.spell([2]*node{won, {}})
		}
	}
	err := a.charge(0)
	a.spent += a.meter.Spent() - before
	return err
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
	a.crates = append(a.crates[:0], a.start...)
	if c.parent != nil {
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
	forced, lost := a.pruner.judge(a.crates, moved, false)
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

// expand queues the pushes of the loaded node. Those of the crate that has just moved come last, and so are tried
// first.
func (a *aStar) expand(n *node, total int, forced []crateSide) {
	d := a.distances[forward]
	for k := range n.crates {
		i := (int(n.moved) + 1 + k) % len(n.crates)
		for side := range lurd.Direction(4) {
			push := sideOf(n.crates[i].cell(), side)
			if to, ok := a.canStep(forward, d.live, push); ok && (len(forced) == 0 || slices.Contains(forced, push)) {
				a.enqueue(total+max(1+d.matching.Rise(i, d.from(to)), 0), candidate{n, uint16(i), to})
			}
		}
	}
}

package bestfirst

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cratemill/level"
)

// Find looks for any solution. A larger budget only lets it go on for longer.
func Find(ctx context.Context, b *level.Board, positions int) (Outcome, error) {
	return run(ctx, b, positions, func(z *puzzle) error {
		if z.size() <= crampedFloor {
			return z.find(noCeiling, newAStar(z))
		}
		return z.find(noCeiling, nil)
	})
}

const (
	noCeiling = math.MaxInt32
	// crampedFloor is the size of room up to which A* runs beside the trees. Such a room can defeat every plan, but
	// has few enough positions to go through in order.
	crampedFloor = 80
)

// portfolio is a tree for each view. They take turns, and end when any forward one meets any backward one.
type portfolio struct {
	*puzzle
	// ceiling is the most pushes that a solution may have.
	ceiling    int
	strategies []*strategy
	roots      [2][]*node
	// first has the first node to reach each position, in any tree that isn't planning.
	first  map[string]*node
	narrow []bool
	// nearest has, for each way, the node that has done the largest percentage of a plan.
	nearest [2]struct {
		node *node
		done int
	}
	// shuffles counts the plans that were made at random.
	shuffles order
}

// strategy is the trees of one view, one after another: a planner, the follower of its plan, another planner, and so
// on. A plan can be wrong in ways that its follower would take for ever to find out, so each is given only so long.
type strategy struct {
	view
	tree *tree
	// spent counts positions, and the tree is given up if it makes no progress by deadline.
	spent, deadline int
	// borrowed is the node whose way the tree follows, if the view borrows its plans.
	borrowed *node
}

// find looks for a solution of at most so many pushes. A rival, if any, has half the turns.
func (z *puzzle) find(ceiling int, rival *aStar) (err error) {
	z.distances[backward], err = newDistances(z.position, backward, z.start)
	if err != nil {
		return err
	}
	pf := &portfolio{puzzle: z, ceiling: ceiling, first: map[string]*node{},
		narrow: z.findNarrows(), shuffles: shuffled}
	for w := range way(2) {
		pf.roots[w] = z.findRoots(w)
		for _, n := range pf.roots[w] {
			z.load(n.crates)
			z.walk(n.player)
			pf.first[string(z.key())] = n
		}
	}
	for _, v := range views {
		pf.strategies = append(pf.strategies, &strategy{view: v})
	}
	for !z.Solved {
		if rival != nil && 2*rival.spent < z.meter.Spent() {
			if err := rival.advance(); err != nil {
				return err
			}
			continue
		}
		s := slices.MinFunc(pf.strategies, func(a, b *strategy) int { return a.spent - b.spent })
		before := z.meter.Spent()
		if err := cmp.Or(pf.takeTurn(s), z.charge(0)); err != nil {
			return err
		}
		s.spent += z.meter.Spent() - before
	}
	return nil
}

// takeTurn grows the tree of a strategy, or starts its next.
func (pf *portfolio) takeTurn(s *strategy) error {
	switch t := s.tree; {
	case t == nil && s.order == unplanned:
		pf.startTree(s, s.view, nil)
	case s.order == borrowed && (t == nil || s.spent > s.deadline):
		pf.borrow(s)
	case t == nil:
		pf.startTree(s, s.planner(), nil)
	case t.planning && t.best != nil && (t.progress == 0 || len(t.turns) == 0 || s.spent > s.deadline):
		pf.startTree(s, s.view, newPlan(pf.position, s.way, t.best))
	case len(t.turns) == 0:
		return errLost // it has tried every move that could win
	case t.plan != nil && s.spent > s.deadline:
		s.tree, s.order, s.patience = nil, pf.shuffles, s.patience+s.patience/4
		pf.shuffles++
	default:
		before := t.progress
		if t.grow(); t.progress < before {
			s.deadline = s.spent + t.patience
			pf.noteNearest(t)
		}
	}
	return nil
}

// borrow follows the way of the tree that has got nearest its end from the other side, if that has changed. Such a
// tree has found a true order for most of the crates, and what is hard at its end may be easy at this one's start.
func (pf *portfolio) borrow(s *strategy) {
	s.deadline = s.spent + s.patience
	switch nearest := pf.nearest[s.way.other()].node; {
	case nearest != s.borrowed:
		s.borrowed = nearest
		pf.startTree(s, s.view, newPlan(pf.position, s.way, pf.asPlanned(nearest)))
	case nearest == nil:
		s.spent = s.deadline // there is nothing to borrow yet
	}
}

// noteNearest keeps the best node of a tree that follows a plan of its own, if no other has done as large a share.
func (pf *portfolio) noteNearest(t *tree) {
	if nearest := &pf.nearest[t.way]; t.plan != nil && t.order != borrowed {
		if done := 100 - 100*t.progress/len(t.plan.stages); done > max(nearest.done, 50) {
			nearest.node, nearest.done = t.best, done
		}
	}
}

func (pf *portfolio) startTree(s *strategy, v view, guide *plan) {
	t := &tree{portfolio: pf, view: v, plan: guide, seen: map[string]struct{}{},
		files: map[uint64]*file{}, filled: make([]bool, pf.size())}
	for _, root := range pf.roots[v.way] {
		t.add(new(*root), wall)
	}
	s.tree, s.deadline = t, s.spent+v.patience
}

// findRoots returns the start, or the win with the player in each region of its floor.
func (z *puzzle) findRoots(w way) (roots []*node) {
	crates, players := z.targets[w.other()], []cell{z.player}
	if w == backward {
		z.load(everySide(crates...))
		players = z.regions(z.free, nil)
	}
	for _, player := range players {
		roots = append(roots, &node{crates: z.sidesOf(crates, player), player: player, way: w})
	}
	return roots
}

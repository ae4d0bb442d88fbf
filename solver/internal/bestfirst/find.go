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

// forest is a tree for each view. They take turns, and end when any forward one meets any backward one.
type forest struct {
	*puzzle
	// ceiling is the most pushes that a solution may have.
	ceiling int
	plots   []*plot
	roots   [2][]*node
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

// plot is where the trees of one view grow, one after another: a planner, the follower of its plan, another planner…
// A plan can be wrong in ways that its follower would take for ever to find out, so each is given only so long.
type plot struct {
	view
	tree *tree
	// spent counts positions, and the tree is given up if it makes no progress by deadline.
	spent, deadline int
	borrowed        *node
}

// find looks for a solution of at most so many pushes. A rival, if any, has half the turns.
func (z *puzzle) find(ceiling int, rival *aStar) (err error) {
	if z.distances[backward], err = newDistances(z.position, backward, z.start); err != nil {
		return err
	}
	f := &forest{puzzle: z, ceiling: ceiling, first: map[string]*node{}, narrow: z.findNarrows(), shuffles: shuffled}
	for w := range way(2) {
		f.roots[w] = z.findRoots(w)
		for _, n := range f.roots[w] {
			z.load(n.crates)
			z.walk(n.player)
			f.first[string(z.key())] = n
		}
	}
	for _, v := range views {
		f.plots = append(f.plots, &plot{view: v})
	}
	for !z.Solved {
		if rival != nil && 2*rival.spent < z.meter.Spent() {
			if err := rival.advance(); err != nil {
				return err
			}
			continue
		}
		p := slices.MinFunc(f.plots, func(a, b *plot) int { return a.spent - b.spent })
		before := z.meter.Spent()
		if err := cmp.Or(f.tend(p), z.charge(0)); err != nil {
			return err
		}
		p.spent += z.meter.Spent() - before
	}
	return nil
}

// tend gives a plot its turn.
func (f *forest) tend(p *plot) error {
	switch t := p.tree; {
	case t == nil && p.order == unplanned:
		f.plant(p, p.view, nil)
	case p.order == borrowed && (t == nil || p.spent > p.deadline):
		f.borrow(p)
	case t == nil:
		f.plant(p, p.planner(), nil)
	case t.planning && t.best != nil && (t.progress == 0 || len(t.turns) == 0 || p.spent > p.deadline):
		f.plant(p, p.view, newPlan(f.position, p.way, t.best))
	case len(t.turns) == 0:
		return errLost // it has tried every move that could win
	case t.plan != nil && p.spent > p.deadline:
		p.tree, p.order, p.patience = nil, f.shuffles, p.patience+p.patience/4
		f.shuffles++
	default:
		before := t.progress
		if t.grow(); t.progress < before {
			p.deadline = p.spent + t.patience
			f.noteNearest(t)
		}
	}
	return nil
}

// borrow follows the way of the tree that has got nearest its end from the other side, if that has changed. Such a
// tree has found a true order for most of the crates, and what is hard at its end may be easy at this one's start.
func (f *forest) borrow(p *plot) {
	p.deadline = p.spent + p.patience
	switch nearest := f.nearest[p.way.other()].node; {
	case nearest != p.borrowed:
		p.borrowed = nearest
		f.plant(p, p.view, newPlan(f.position, p.way, f.asPlanned(nearest)))
	case nearest == nil:
		p.spent = p.deadline // there is nothing to borrow yet
	}
}

// noteNearest keeps the best node of a tree that follows a plan of its own, if no other has done as large a share.
func (f *forest) noteNearest(t *tree) {
	if nearest := &f.nearest[t.way]; t.plan != nil && t.order != borrowed {
		if done := 100 - 100*t.progress/len(t.plan.stages); done > max(nearest.done, 50) {
			nearest.node, nearest.done = t.best, done
		}
	}
}

func (f *forest) plant(p *plot, v view, guide *plan) {
	t := &tree{forest: f, view: v, plan: guide, seen: map[string]struct{}{}, files: map[uint64]*file{}, filled: make([]bool, f.size())}
	for _, root := range f.roots[v.way] {
		t.add(new(*root), wall)
	}
	p.tree, p.deadline = t, p.spent+v.patience
}

// findRoots returns the start, or the win with the player in each region of its floor.
func (z *puzzle) findRoots(w way) (roots []*node) {
	crates, players := z.targets[w.other()], []cell{z.player}
	if w == backward {
		z.load(everySide(crates...))
		players = z.regions(z.free, nil)
	}
	for _, player := range players {
		roots = append(roots, &node{crates: z.stancesOf(crates, player), player: player, way: w})
	}
	return roots
}

package bestfirst

import "cratemill/internal/lurd"

// feature is one way to tell how far a position is from the end. Less is always better.
type feature uint8

const (
	// unpacked counts the steps of the plan that are still to do, or in planning the crates that are left.
	unpacked feature = iota
	// offTarget counts the crates that aren't on targets.
	offTarget
	// stranded counts the crates that the plan's next step would cut off.
	stranded
	// regions counts the separate areas of free floor.
	regions
	// inNarrows counts the crates that stand where the player can't step round them.
	inNarrows
	// distance is about the matching's bound on the pushes left.
	distance
	// shutOut counts the free cells that the player can't reach.
	shutOut
	// hauls counts the moves so far.
	hauls
	// outOfOrder is how little the view's order likes the last move.
	outOfOrder
	featureCount
)

type features [featureCount]int

// widths are the bits that each feature has in a rank. A view's must fit below the novelty.
var widths = features{
	unpacked: 9, offTarget: 9, stranded: 5, regions: 6, inNarrows: 6, distance: 14,
	shutOut: 9, hauls: 9, outOfOrder: 12,
}

// rank packs some features into a number that orders positions by the first, then the second, and so on.
func (f *features) rank(by []feature) (rank uint64) {
	for _, name := range by {
		rank = rank<<widths[name] | uint64(min(f[name], 1<<widths[name]-1))
	}
	return rank
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// measure returns the features of the loaded node.
func (t *tree) measure(n *node, pushesLeft int) features {
	var room [16]cell
	f := features{
		distance: pushesLeft, hauls: int(n.hauls),
		regions: 1 + len(t.regions(t.beyond, room[:0])), shutOut: t.size() - 1 - len(t.reach),
	}
	if t.plan != nil {
		t.plan.compare(t.position, n.player)
		f[unpacked] = t.plan.leftWithout(wall)
	}
	for _, s := range n.crates {
		if s != gone {
			t.count(&f, s.cell(), 1)
			f[shutOut]--
		}
	}
	return f
}

// count adds a crate on c to the features that are sums over the crates, or takes one off.
func (t *tree) count(f *features, c cell, sign int) {
	onTarget := t.isTarget[t.way][c] && !t.filled[c]
	f[offTarget] += sign * oneIf(!onTarget)
	f[inNarrows] += sign * oneIf(t.narrow[c] && !onTarget)
	if t.plan != nil {
		f[stranded] += sign * oneIf(t.plan.strands(c))
	} else {
		f[unpacked] += sign
	}
}

// without takes a crate that has just been lifted out of the features. With addStop, that is far cheaper than to
// measure each move afresh.
func (t *tree) without(f features, i int, crate crateSide, stood stop) features {
	d := t.distances[t.way]
	t.count(&f, crate.cell(), -1)
	f[hauls]++
	f[regions] -= t.pieces(crate.cell()) - 1
	f[shutOut] += int(stood.reach) + 1 - int(t.cuts.visited)
	f[distance] -= int(d.from(crate)[d.matching.Column(i)])
	if t.plan != nil {
		f[unpacked] = t.plan.leftWithout(crate.cell())
	}
	return f
}

// addStop puts the lifted crate back into the features, where a move leaves it.
func (t *tree) addStop(f *features, crate crateSide, m move, at stop) {
	d, to := t.distances[t.way], m.to.cell()
	if m.vanishes {
		f[outOfOrder] = t.order.dislike(d.from(crate), crate.cell(), int(m.steps))
	}
	if m.vanishes {
		return
	}
	t.count(f, to, 1)
	f[regions] += t.pieces(to) - 1
	f[shutOut] += int(t.cuts.visited) - 1 - int(at.reach)
	target := d.matching.Column(int(m.crate))
	f[distance] += min(int(d.from(m.to)[target]), int(d.from(crate)[target])+int(m.steps))
	if t.plan != nil {
		f[unpacked] = t.plan.leftWith(to, t.playerAt(m.to), f[unpacked])
	}
}

// findNarrows marks the cells whose neighbours aren't all joined round its corners.
func (r *room) findNarrows() []bool {
	narrow := make([]bool, r.size())
	for c, next := range r.next {
		arcs := 0
		for side := range lurd.Direction(4) {
			after := (side + 1) % 4
			arcs += oneIf(next[side] != wall && (next[after] == wall || r.next[next[side]][after] == wall))
		}
		narrow[c] = arcs > 1
	}
	return narrow
}

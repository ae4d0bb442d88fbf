package bestfirst

import (
	"slices"

	"cratemill/internal/lurd"
)

// trial tries a few of a position's crates alone in the room. Taking crates away only makes a level easier, so what
// can't be done in a trial can't be done at all.
type trial struct {
	*position
	live []sideSet
	// verdicts remembers the corrals. The present one has tried some positions, and may try so many in all.
	verdicts map[string]*verdict
	tried    map[string]struct{}
	most     int
	// near marks the corral and the cells that touch it.
	near []bool
}

// verdict is what is known of a corral. It is open if its trial was cut short.
type verdict struct {
	doomed, open bool
	// asked counts the times that it came up, and again is when to try it next.
	asked, again int
}

func newTrial(r *room, live []sideSet) trial {
	return trial{position: newPosition(r), live: live, verdicts: map[string]*verdict{}, near: make([]bool, r.size())}
}

// wallsOff reports whether crates that are frozen on goals keep another crate from all goals, or a goal from all
// crates.
func (t *trial) wallsOff(frozen []cell, crates []crateSide, player cell) bool {
	t.load(nil)
	t.put(frozen...)
	t.findCuts(player)
	cells := make([]cell, len(crates))
	for i, s := range crates {
		cells[i] = s.cell()
	}
	ends := [...][]cell{forward: cells, backward: t.targets[forward]}
	for w := range way(2) {
		t.haul(w, nil, everySide(ends[w]...)...)
		for _, c := range ends[w.other()] {
			if t.taken[c] == 0 && !slices.Contains(ends[w], c) {
				return true
			}
		}
	}
	return false
}

// staysShut reports whether the crates of a corral can't all be pushed clear of it, or onto goals. The first trial is
// short. A corral that keeps coming up is worth more, so it is tried again at greater length.
func (t *trial) staysShut(c *corral, player cell) bool {
	t.load(nil)
	t.put(c.crates...)
	t.walk(player)
	v := t.verdicts[string(t.key())]
	if v == nil {
		v = &verdict{open: true, again: 1}
		t.verdicts[string(t.key())] = v
		t.work += nodeWork
	}
	v.asked++
	if !v.open || v.asked < v.again {
		return v.doomed
	}
	v.again = 8 * v.asked
	t.tried, t.most = map[string]struct{}{}, 12+4*v.asked
	clear(t.near)
	for _, inside := range c.cells {
		t.near[inside] = true
		for _, next := range &t.next[inside] {
			t.near[next] = true
		}
	}
	v.doomed = !t.mayClear(slices.Clone(c.crates), player)
	v.open = !v.doomed && len(t.tried) > t.most
	return v.doomed
}

// mayClear searches depth first. It gives the benefit of the doubt once it has tried too many positions.
func (t *trial) mayClear(crates []cell, player cell) bool {
	if t.allOnGoals(crates) || len(t.tried) > t.most {
		return true
	}
	t.walk(player)
	t.work += 40 + 2*len(crates)
	key := t.key()
	if v := t.verdicts[string(key)]; v != nil && !v.open {
		return !v.doomed
	}
	if _, again := t.tried[string(key)]; again {
		return false
	}
	t.tried[string(key)] = struct{}{}
	pushes := make([]crateSide, 0, 16)
	for i, c := range crates {
		for side := range lurd.Direction(4) {
			to, ok := t.canStep(forward, t.live, sideOf(c, side))
			if ok && !t.near[to.cell()] {
				t.lift(c) // it is clear, and no other push could do better than to be rid of it
				defer t.put(c)
				return t.mayClear(slices.Delete(slices.Clone(crates), i, i+1), c)
			}
			if ok {
				pushes = append(pushes, to)
			}
		}
	}
	return slices.ContainsFunc(pushes, func(to crateSide) bool { return t.mayClearAfter(crates, to) })
}

func (t *trial) mayClearAfter(crates []cell, push crateSide) bool {
	from, to := t.playerAt(push), push.cell()
	i := slices.Index(crates, from)
	shift := func(from, to cell) {
		t.lift(from)
		t.put(to)
		crates[i] = to
	}
	shift(from, to)
	defer shift(to, from)
	return t.allOnGoals(t.frozen(to, t.live)) && t.mayClear(crates, from)
}

package bestfirst

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// move hauls one crate, however far.
type move struct {
	// rank has the move's novelty in its top bits, and then the features that it leads to.
	rank         uint64
	to           crateSide
	crate, steps uint16
	vanishes     bool
}

func compareMoves(a, b move) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.crate, b.crate), cmp.Compare(a.to, b.to))
}

// The novelty of a move within a file. Most moves only shuffle crates in ways that have been tried, and these come
// last.
const (
	// newCell takes a crate where none has gone. An advised move counts as this too.
	newCell uint64 = iota << 62
	// newPair takes it where none has gone while some other crate stood where it now does.
	newPair
	stale
)

// moveList is where a node's moves are gathered.
type moveList struct {
	novel []move
	// best has the few best of the stale moves.
	best []move
	// advice has, for each feature, the best move that improves it.
	advice [featureCount]move
}

const fewMoves = 4

// listBest gives the loaded node its advised and novel moves, and a few more.
func (t *tree) listBest(n *node, here features, forced []crateSide, f *file) {
	t.list, n.listed = moveList{novel: t.list.novel[:0], best: t.list.best[:0]}, true
	l := &t.list
	t.eachMove(n, here, forced, func(m move, then *features) {
		tried := f.tried[int(m.to.cell())*t.words():][:t.words()]
		novelty, advisers := t.novelty(tried), 0
		for _, name := range t.advisers {
			if best := &l.advice[name]; t.improves(then, &here, name) && (best.to == gone || m.rank < best.rank) {
				advisers |= 1 << name
			}
		}
		wanted := novelty != stale || len(l.best) < fewMoves || m.rank|stale < l.best[fewMoves-1].rank
		n.listed = n.listed && (novelty != stale || len(l.best) < fewMoves)
		if !wanted && advisers == 0 || t.freezes(m) {
			return
		}
		for _, name := range t.advisers {
			if advisers>>name&1 != 0 {
				l.advice[name] = m
			}
		}
		m.rank |= novelty
		if novelty != stale {
			t.markTried(tried)
			l.novel = append(l.novel, m)
		} else if wanted {
			place, _ := slices.BinarySearchFunc(l.best, m, compareMoves)
			l.best = slices.Insert(l.best, place, m)[:min(len(l.best)+1, fewMoves)]
		}
	})
	advised := slices.DeleteFunc(l.advice[:], func(m move) bool { return m.to == gone })
	t.give(n, slices.Concat(advised, l.novel, l.best))
}

// listAll gives a node all its moves. Those that it has made already will be found in seen.
func (t *tree) listAll(n *node) {
	t.load(n.crates)
	t.walk(n.player)
	here, forced, ok := t.appraise(n, wall)
	n.listed = true
	if !ok {
		return // a longer trial has doomed it since
	}
	var all []move
	t.eachMove(n, here, forced, func(m move, _ *features) {
		m.rank |= stale
		if !t.freezes(m) {
			all = append(all, m)
		}
	})
	t.give(n, all)
}

func (t *tree) give(n *node, moves []move) {
	const moveBytes = 16
	slices.SortFunc(moves, compareMoves)
	n.moves = slices.Compact(moves)
	t.work += len(moves) * moveBytes * cellsAByte
}

// novelty compares the crates that stand by with those that did before. The bit of the wall says that there was a
// before.
func (p *position) novelty(tried []uint64) uint64 {
	if tried[0]&1 == 0 {
		return newCell
	}
	for i, word := range tried {
		if binary.LittleEndian.Uint64(p.layout[8*i:])&^word != 0 {
			return newPair
		}
	}
	return stale
}

func (p *position) markTried(tried []uint64) {
	tried[0] |= 1
	for i := range tried {
		tried[i] |= binary.LittleEndian.Uint64(p.layout[8*i:])
	}
}

// freezes reports whether pushing the lifted crate so would freeze a crate off its goal.
func (t *tree) freezes(m move) bool {
	if t.way == backward || m.vanishes {
		return false
	}
	t.put(m.to.cell())
	defer t.lift(m.to.cell())
	return !t.allOnGoals(t.frozen(m.to.cell(), t.distances[forward].live))
}

// eachMove visits the moves of the loaded node, with the features that each leads to, while its crate is lifted.
func (t *tree) eachMove(n *node, here features, forced []crateSide, visit func(move, *features)) {
	d := t.distances[t.way]
	var then features
	for i, crate := range n.crates {
		from := crate.cell()
		if crate == gone ||
			len(forced) > 0 && !slices.ContainsFunc(forced, func(s crateSide) bool { return s.cell() == from }) {
			continue
		}
		stops := t.haulCrate(t.way, d.live, from)
		var without features
		if len(stops) > 0 {
			without = t.without(here, i, crate, stops[0])
		}
		for _, at := range stops {
			m := move{to: at.crate, crate: uint16(i), steps: at.steps, vanishes: t.vanishesAt(at.crate)}
			if m.steps == 0 && !m.vanishes || t.breaksCeiling(n, m, here[distance]) {
				continue
			}
			then = without
			t.addStop(&then, crate, m, at)
			m.rank = then.rank(t.ranks)
			visit(m, &then)
		}
		t.work += 4 * len(stops)
		t.put(from)
	}
}

func (t *tree) vanishesAt(s crateSide) bool {
	return t.planning && t.isTarget[t.way][s.cell()] && !t.filled[s.cell()] &&
		slices.Contains(t.distances[t.way].from(s), 0)
}

func (t *tree) breaksCeiling(n *node, m move, left int) bool {
	if t.ceiling == noCeiling || t.planning {
		return false
	}
	d := t.distances[t.way]
	return int(n.pushes)+int(m.steps)+left+d.matching.Rise(int(m.crate), d.from(m.to)) > t.ceiling
}

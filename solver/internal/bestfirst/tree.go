package bestfirst

import (
	"container/heap"
	"slices"
)

// node is a position that a search has reached.
type node struct {
	parent *node
	crates []crateSide
	player cell
	way    way
	// moved is the crate that was hauled to get here, and filled the target on which it vanished, if it did.
	moved  uint16
	filled cell
	// listed says that moves once had all the node's moves. Most nodes never get past their best few.
	listed        bool
	hauls, pushes int32
	// file is the rank that it is filed under.
	file uint64
	// moves are those still to try, best first.
	moves []move
}

// path returns the nodes from the root to n.
func (n *node) path() (path []*node) {
	for ; n != nil; n = n.parent {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

// file holds the nodes that are alike in a view's chief features, as a heap with the best move on top.
type file struct {
	entries []entry
	// tried has a layout for each cell: every crate that stood by when a move to that cell was listed here.
	tried []uint64
}

type entry struct {
	rank uint64
	node *node
}

func (f *file) Len() int           { return len(f.entries) }
func (f *file) Less(i, j int) bool { return f.entries[i].rank < f.entries[j].rank }
func (f *file) Swap(i, j int)      { f.entries[i], f.entries[j] = f.entries[j], f.entries[i] }
func (f *file) Push(e any)         { f.entries = append(f.entries, e.(entry)) }
func (f *file) Pop() any {
	f.entries = f.entries[:len(f.entries)-1]
	return nil
}

// tree is the best-first search. It takes its files in turn, so that a dead end in one can't trap it.
type tree struct {
	*portfolio
	view
	plan *plan
	seen map[string]struct{}

	files map[uint64]*file
	// turns has the files that aren't empty, and last is the one that was taken last.
	turns []*file
	last  int
	list  moveList

	// progress is the least that any node has had of the view's first feature, and best is the first such node.
	progress int
	best     *node
	// filled marks the targets that the loaded node has used up, in planning.
	filled []bool
}

// grow makes the best move of the next file.
func (t *tree) grow() {
	t.last = (t.last + 1) % len(t.turns)
	f := t.turns[t.last]
	parent := f.entries[0].node
	m := parent.moves[0]
	parent.moves = parent.moves[1:]
	if len(parent.moves) == 0 && !parent.listed {
		t.listAll(parent)
	}
	if len(parent.moves) > 0 {
		f.entries[0].rank = parent.moves[0].rank
		heap.Fix(f, 0)
	} else if heap.Pop(f); f.Len() == 0 {
		t.turns = slices.Delete(t.turns, t.last, t.last+1)
		t.last--
	}
	child := &node{
		parent: parent, crates: slices.Clone(parent.crates), player: t.playerAt(m.to), way: t.way, moved: m.crate,
		hauls: parent.hauls + 1, pushes: parent.pushes + int32(m.steps),
	}
	child.crates[m.crate] = m.to
	if m.vanishes {
		child.crates[m.crate], child.filled = gone, m.to.cell()
	}
	t.add(child, m.to.cell())
}

// nodeWork is what storing and finding a node costs, in cells looked at.
const nodeWork = 150

// add loads a node and files it, unless its position is known or lost.
func (t *tree) add(n *node, moved cell) {
	t.load(n.crates)
	t.walk(n.player)
	t.work += nodeWork
	if !t.isNew(n) {
		return
	}
	here, forced, ok := t.appraise(n, moved)
	if !ok {
		return
	}
	progress := here[t.filesBy[0]]
	if t.planning && here[offTarget] == 0 {
		progress = 0 // the crates that are left need never move
	}
	if t.best == nil || progress < t.progress {
		t.best, t.progress = n, progress
	}
	// A step back stays in its parent's file, or there would be a file for every way of making things worse.
	n.file = here.rank(t.filesBy)
	if moved != wall {
		n.file = min(n.file, n.parent.file)
	}
	f := t.files[n.file]
	if f == nil {
		f = &file{tried: make([]uint64, t.size()*t.words())}
		t.files[n.file] = f
		t.work += len(f.tried) * 8 * cellsAByte
	}
	if t.listBest(n, here, forced, f); len(n.moves) == 0 {
		return
	}
	if f.Len() == 0 {
		t.turns = append(t.turns, f)
	}
	heap.Push(f, entry{n.moves[0].rank, n})
}

// isNew notes the loaded node in seen. If a tree of the other way has been there, the puzzle is solved.
func (t *tree) isNew(n *node) bool {
	if _, seen := t.seen[string(t.key())]; seen {
		return false
	}
	key := string(t.key())
	t.seen[key] = struct{}{}
	if t.planning {
		return true
	}
	switch first := t.first[key]; {
	case first == nil:
		t.first[key] = n
	case first.way != n.way && int(first.pushes+n.pushes) <= t.ceiling:
		var ends [2]*node
		ends[n.way], ends[first.way] = n, first
		t.Solved, t.Solution = true, t.spell(ends)
	}
	return true
}

// appraise returns the features of the loaded node and the pushes that a corral forces, or false if it is lost.
func (t *tree) appraise(n *node, moved cell) (here features, forced []crateSide, ok bool) {
	if t.planning {
		clear(t.filled)
		for at := n; at != nil; at = at.parent {
			if at.filled != wall {
				t.filled[at.filled] = true
				t.distances[t.way].pin(int(at.moved), at.filled)
			}
		}
	} else if t.way == forward {
		var lost bool
		forced, lost = t.pruner.judge(n.crates, moved, true)
		if lost {
			return here, nil, false
		}
	}
	left, ok := t.distances[t.way].match(n.crates)
	if !ok || !t.planning && int(n.pushes)+left > t.ceiling {
		return here, nil, false
	}
	return t.measure(n, left), forced, true
}

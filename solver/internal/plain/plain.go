// Package plain is the search that textbooks teach: a frontier, a visited set, and one step at a time. It knows no
// rules, only a step function, so it serves the textbook BFS, traces, walks and custom rules alike.
package plain

import (
	"context"
	"slices"

	"cratemill/level"
)

// Search says what to look for, and how.
type Search struct {
	Start level.Position
	// Steps appends the legal steps from a position. Their order breaks every tie.
	Steps  func(steps []level.Step, from level.Position) []level.Step
	IsGoal func(level.Position) bool
	// Budget is the most positions that may be stored.
	Budget int
	// DepthFirst takes the newest position off the frontier, not the oldest.
	DepthFirst bool
	// FewestPushes holds each push back until the frontier is empty, so that walking costs nothing. Of the best
	// first pushes, the search then picks one that is nearest to the start.
	FewestPushes bool
}

// Node is a position, with the step by which it was first reached.
type Node struct {
	level.Step
	Parent int32 // an index in [Tree.Nodes], or None for the start
	Depth  int32 // in moves
}

// None is the index of no node.
const None = -1

// Tree is all that a search saw.
type Tree struct {
	Nodes      []Node // in the order in which they entered the frontier
	Goal       int32  // None unless the search succeeded
	Stored     int    // the most positions held at once: the nodes, and any pushes held back
	OverBudget bool
}

// Run searches until it finds a goal, runs out of positions or exceeds the budget. It finishes the layer in which it
// finds the goal, so that a breadth-first search stores the same positions whatever the order of the steps.
func (s Search) Run(ctx context.Context) (*Tree, error) {
	r := run{Search: s, Tree: &Tree{Goal: None}, seen: map[level.Position]struct{}{}}
	r.add(Node{Step: level.Step{To: s.Start}, Parent: None})
	for turn := 0; !r.OverBudget; turn++ {
		if turn%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		at := r.take()
		if at == None || r.Goal != None && r.Nodes[at].Depth >= r.Nodes[r.Goal].Depth {
			return r.Tree, nil
		}
		r.expand(at)
	}
	r.Goal = None
	return r.Tree, nil
}

// Path returns the moves that lead from the start to a node.
func (t *Tree) Path(to int32) string {
	moves := make([]byte, t.Nodes[to].Depth)
	for node := t.Nodes[to]; node.Parent != None; node = t.Nodes[node.Parent] {
		moves[node.Depth-1] = byte(node.Move)
	}
	return string(moves)
}

type run struct {
	Search
	*Tree
	seen     map[level.Position]struct{}
	frontier []int32
	heldBack []Node
	steps    []level.Step
}

// take returns the next node to expand, or None.
func (r *run) take() (at int32) {
	for len(r.frontier) == 0 && len(r.heldBack) > 0 {
		push := r.heldBack[0]
		r.heldBack = r.heldBack[1:]
		r.add(push)
	}
	switch last := len(r.frontier) - 1; {
	case last < 0:
		return None
	case r.DepthFirst:
		at, r.frontier = r.frontier[last], r.frontier[:last]
	default:
		at, r.frontier = r.frontier[0], r.frontier[1:]
	}
	return at
}

func (r *run) expand(at int32) {
	r.steps = r.Steps(r.steps[:0], r.Nodes[at].To)
	if r.DepthFirst {
		slices.Reverse(r.steps) // so that the first step is the first to come off the stack
	}
	for _, step := range r.steps {
		node := Node{step, at, r.Nodes[at].Depth + 1}
		if !r.FewestPushes || !step.Move.MovesCrate() {
			r.add(node)
		} else if r.makeRoom() {
			r.heldBack = append(r.heldBack, node)
		}
	}
}

// add puts a node on the frontier, unless its position has been there before.
func (r *run) add(node Node) {
	if _, seen := r.seen[node.To]; seen || !r.makeRoom() {
		return
	}
	at := int32(len(r.Nodes))
	r.seen[node.To] = struct{}{}
	r.Nodes, r.frontier = append(r.Nodes, node), append(r.frontier, at)
	if r.Goal == None && r.IsGoal(node.To) {
		r.Goal = at
	}
}

// makeRoom charges one more position to the budget, and reports whether it fits.
func (r *run) makeRoom() bool {
	held := len(r.Nodes) + len(r.heldBack)
	if held >= r.Budget {
		r.OverBudget = true
		return false
	}
	r.Stored = max(r.Stored, held+1)
	return true
}

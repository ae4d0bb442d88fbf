// Package plain is the search that textbooks teach: a frontier, a visited set, and one step at a time. It knows no
// rules, only a step function, so it serves the textbook BFS, traces and walks alike. P is the type of a position.
package plain

import (
	"context"
	"errors"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// Search says what to look for, and how.
type Search[P comparable] struct {
	Start  P
	Steps  StepFunc[P]
	IsGoal func(P) bool
	// Budget is the most positions that may be stored.
	Budget int
	// DepthFirst takes the newest position off the frontier, not the oldest.
	DepthFirst bool
	// FewestPushes holds each push back until the frontier is empty, so that walking costs nothing. Of the best
	// first pushes, the search then picks one that is nearest to the start.
	FewestPushes bool
}

// StepFunc appends the legal steps from a position. Their order breaks every tie.
type StepFunc[P comparable] func(steps []Step[P], from P) []Step[P]

// Step is a move and the position that it leads to.
type Step[P comparable] struct {
	Move lurd.Move
	To   P
}

// Sokoban adapts a step function of package level.
func Sokoban(legal func([]level.Step, level.Position) []level.Step) StepFunc[level.Position] {
	var found []level.Step
	return func(steps []Step[level.Position], from level.Position) []Step[level.Position] {
		found = legal(found[:0], from)
		for _, step := range found {
			steps = append(steps, Step[level.Position](step))
		}
		return steps
	}
}

// Node is a position, with the step by which it was first reached.
type Node[P comparable] struct {
	Step[P]
	Parent int32 // an index in [Tree.Nodes], or None for the start
	Depth  int32 // in moves
}

// None is the index of no node.
const None = -1

// Tree is all that a search saw.
type Tree[P comparable] struct {
	Nodes      []Node[P] // in the order in which they entered the frontier
	Goal       int32     // None unless the search succeeded
	Stored     int       // the nodes, and any pushes that were held back and never became one
	OverBudget bool
}

// bulk is how many of the engine's positions take as much memory as one of these.
const bulk = 3

// Run searches until it finds a goal, runs out of positions or exceeds the budget. It finishes the layer in which it
// finds the goal, so that a breadth-first search stores the same positions whatever the order of the steps.
func (s Search[P]) Run(ctx context.Context) (*Tree[P], error) {
	meter := budget.NewMeter(ctx, bulk*min(s.Budget, budget.Most/bulk))
	defer meter.Close()
	r := run[P]{Search: s, Tree: &Tree[P]{Goal: None}, meter: meter, seen: map[P]struct{}{}}
	err := r.search()
	if errors.Is(err, budget.ErrSpent) {
		r.Goal, r.OverBudget, err = None, true, nil
	}
	r.Stored = meter.Spent() / bulk
	return r.Tree, err
}

// Path returns the moves that lead from the start to a node.
func (t *Tree[P]) Path(to int32) string {
	moves := make([]byte, t.Nodes[to].Depth)
	for node := t.Nodes[to]; node.Parent != None; node = t.Nodes[node.Parent] {
		moves[node.Depth-1] = byte(node.Move)
	}
	return string(moves)
}

type run[P comparable] struct {
	Search[P]
	*Tree[P]
	meter    *budget.Meter
	seen     map[P]struct{}
	frontier []int32
	heldBack []Node[P]
	steps    []Step[P]
}

func (r *run[P]) search() error {
	if err := r.meter.Spend(bulk); err != nil {
		return err
	}
	r.add(Node[P]{Step: Step[P]{To: r.Start}, Parent: None})
	for at := r.take(); at != None; at = r.take() {
		if r.Goal != None && r.Nodes[at].Depth >= r.Nodes[r.Goal].Depth {
			break
		}
		if err := r.expand(at); err != nil {
			return err
		}
	}
	return nil
}

// take returns the next node to expand, or None.
func (r *run[P]) take() (at int32) {
	for len(r.frontier) == 0 && len(r.heldBack) > 0 {
		if push := r.heldBack[0]; !r.hasSeen(push.To) {
			r.add(push)
		}
		r.heldBack = r.heldBack[1:]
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

func (r *run[P]) expand(at int32) error {
	r.steps = r.Steps(r.steps[:0], r.Nodes[at].To)
	if r.DepthFirst {
		slices.Reverse(r.steps) // so that the first step is the first to come off the stack
	}
	for _, step := range r.steps {
		if r.hasSeen(step.To) {
			continue
		}
		if err := r.meter.Spend(bulk); err != nil {
			return err
		}
		node := Node[P]{step, at, r.Nodes[at].Depth + 1}
		if r.FewestPushes && step.Move.MovesCrate() {
			r.heldBack = append(r.heldBack, node)
		} else {
			r.add(node)
		}
	}
	return r.meter.Spend(0)
}

func (r *run[P]) hasSeen(p P) bool {
	_, seen := r.seen[p]
	return seen
}

// add puts a node on the frontier.
func (r *run[P]) add(node Node[P]) {
	at := int32(len(r.Nodes))
	r.seen[node.To] = struct{}{}
	r.Nodes, r.frontier = append(r.Nodes, node), append(r.frontier, at)
	if r.Goal == None && r.IsGoal(node.To) {
		r.Goal = at
	}
}

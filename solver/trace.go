package solver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/plain"
)

// Algorithm is the order in which a traced search takes positions off its frontier.
type Algorithm string

const (
	// BFS takes the oldest first, and so finds a shortest path.
	BFS Algorithm = "bfs"
	// DFS takes the newest first. Its path may be far too long, and is never a par.
	DFS Algorithm = "dfs"
)

// TraceOptions are the terms of a [Trace] or a [Walk]. The zero value asks for the textbook BFS.
type TraceOptions struct {
	Options
	// Algorithm is BFS if empty.
	Algorithm Algorithm
	// Prune leaves out the positions that a [DeadlockCheck] flags.
	Prune bool
}

func (o TraceOptions) check() error {
	if o.Algorithm != "" && o.Algorithm != BFS && o.Algorithm != DFS {
		return fmt.Errorf("the algorithm is bfs or dfs, not %q", o.Algorithm)
	}
	return o.Options.check()
}

// SearchTrace is the record of a whole search, with all that a viewer needs to replay it.
type SearchTrace struct {
	Status Status `json:"status"`
	// Steps is the length of Path, in moves. In JSON it is null unless the status is Solved.
	Steps int    `json:"steps"`
	Path  string `json:"path"`
	// Shortest is set if no path has fewer moves, which only BFS can tell.
	Shortest bool `json:"shortest,omitempty"`
	// Visited counts the positions that entered the frontier. It is the sum of the layers.
	Visited        int          `json:"visited"`
	BudgetExceeded bool         `json:"budgetExceeded"`
	Algorithm      Algorithm    `json:"algorithm"`
	Pruned         bool         `json:"pruned"`
	Rules          level.Rules  `json:"rules"`
	Rows           []string     `json:"rows"`
	Legend         level.Legend `json:"legend,omitempty"`
	Layers         []Layer      `json:"layers"`
	// Walking is filled in only by [Walk]. After a [Trace] its fields are empty, and the JSON leaves them out.
	*Walking
}

// Layer is the positions that a search first reached after the same number of moves.
type Layer struct {
	Depth  int `json:"depth"`
	States int `json:"states"`
	// PlayerCells are the cells on which the player stands in any of them, in reading order.
	PlayerCells []level.Cell `json:"playerCells"`
}

// MarshalJSON writes the trace, with null steps where there is no path.
func (t SearchTrace) MarshalJSON() ([]byte, error) {
	type fields SearchTrace
	if t.Walking != nil && t.Parents == nil {
		t.Walking = nil
	}
	return json.Marshal(struct {
		Status Status `json:"status"`
		Steps  *int   `json:"steps"`
		fields
	}{t.Status, stepsIfSolved(t.Status, t.Steps), fields(t)})
}

// UnmarshalJSON reads a trace, which has its Walking even if it is no walk.
func (t *SearchTrace) UnmarshalJSON(data []byte) error {
	type fields SearchTrace
	t.Walking = cmp.Or(t.Walking, &Walking{})
	return json.Unmarshal(data, (*fields)(t))
}

// stepsIfSolved keeps a script from taking "no path" for "no steps left".
func stepsIfSolved(status Status, steps int) *int {
	if status != Solved {
		return nil
	}
	return &steps
}

// Trace runs the textbook search on b, and records it. It counts moves whatever the metric, and the rules in the
// record say so. A nil board, or one that is no level under the rules, is [Invalid]. It fails only on bad options, or
// when ctx ends.
func Trace(ctx context.Context, b *level.Board, opts TraceOptions) (SearchTrace, error) {
	if err := opts.check(); err != nil {
		return SearchTrace{}, err
	}
	if !opts.plays(b) {
		algorithm := cmp.Or(opts.Algorithm, BFS)
		return SearchTrace{Status: Invalid, Algorithm: algorithm, Rows: []string{}, Layers: []Layer{}, Walking: &Walking{}}, nil
	}
	search := textbookSearch(b, opts.Options)
	search.DepthFirst = opts.Algorithm == DFS
	if opts.Prune {
		search = withoutDeadlocks(search, NewDeadlockCheck(b, opts.Rules))
	}
	tree, err := search.Run(ctx)
	if err != nil {
		return SearchTrace{}, err
	}
	trace := traceOf(tree, &b.Grid, opts)
	trace.Pruned = opts.Prune
	return trace, nil
}

func withoutDeadlocks(search plain.Search, check *DeadlockCheck) plain.Search {
	legalSteps, lostAtStart := search.Steps, len(check.Stuck(search.Start)) > 0
	search.Steps = func(steps []level.Step, from level.Position) []level.Step {
		return slices.DeleteFunc(legalSteps(steps, from), func(step level.Step) bool {
			return lostAtStart || step.Move.MovesCrate() && len(check.Stuck(step.To)) > 0
		})
	}
	return search
}

func traceOf(tree *plain.Tree, g *level.Grid, opts TraceOptions) SearchTrace {
	trace := SearchTrace{
		Status:         statusOfTree(tree),
		Visited:        len(tree.Nodes),
		BudgetExceeded: tree.OverBudget,
		Algorithm:      cmp.Or(opts.Algorithm, BFS),
		Rules:          opts.Rules,
		Rows:           g.Rows(),
		Legend:         g.Legend(),
		Layers:         layersOf(tree),
		Walking:        &Walking{},
	}
	trace.Rules.Metric = level.Moves
	if trace.Status == Solved {
		trace.Path = tree.Path(tree.Goal)
		trace.Steps, trace.Shortest = len(trace.Path), trace.Algorithm == BFS
	}
	return trace
}

func layersOf(tree *plain.Tree) []Layer {
	var layers []Layer
	for _, node := range tree.Nodes {
		if int(node.Depth) == len(layers) {
			layers = append(layers, Layer{Depth: len(layers)})
		}
		layer := &layers[node.Depth]
		layer.States++
		if i, found := slices.BinarySearchFunc(layer.PlayerCells, node.To.Player, inReadingOrder); !found {
			layer.PlayerCells = slices.Insert(layer.PlayerCells, i, node.To.Player)
		}
	}
	return layers
}

func inReadingOrder(a, b level.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

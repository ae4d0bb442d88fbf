package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"cratemill/game"
	"cratemill/level"
	"cratemill/solver/internal/plain"

	json "github.com/go-json-experiment/json/v1"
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
	// Prune leaves out the positions that a [DeadlockCheck] flags, which only Sokoban has.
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
	// Game names the game, unless it is Sokoban, and Endless counts the turns that never settled.
	Game    string `json:"game,omitempty"`
	Endless int    `json:"endless,omitempty"`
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

// Trace runs the textbook search on p, and records it. It counts moves whatever the metric, and the rules in the
// record say so. A nil puzzle, or a board that is no level under the rules, is [Invalid]. It fails only on bad options,
// or when ctx ends.
func Trace(ctx context.Context, p game.Puzzle, opts TraceOptions) (SearchTrace, error) {
	if err := opts.check(); err != nil {
		return SearchTrace{}, err
	}
	b, resolved, err := opts.resolve(p)
	opts.Options = resolved
	switch {
	case errors.Is(err, errInvalid):
		return SearchTrace{
			Status: Invalid, Algorithm: cmp.Or(opts.Algorithm, BFS),
			Rows: []string{}, Layers: []Layer{}, Walking: &Walking{},
		}, nil
	case err != nil:
		return SearchTrace{}, err
	case b == nil:
		return traceKeys(ctx, p, opts)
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
	trace := traceOfGrid(tree, &b.Grid, opts)
	trace.Pruned = opts.Prune
	return trace, nil
}

func withoutDeadlocks(search plain.Search[level.Position], check *DeadlockCheck) plain.Search[level.Position] {
	type step = plain.Step[level.Position]
	legalSteps, lostAtStart := search.Steps, len(check.Stuck(search.Start)) > 0
	search.Steps = func(steps []step, from level.Position) []step {
		return slices.DeleteFunc(legalSteps(steps, from), func(s step) bool {
			return lostAtStart || s.Move.MovesCrate() && len(check.Stuck(s.To)) > 0
		})
	}
	return search
}

// traceKeys traces a game that isn't Sokoban. Like [Solve], it leaves out what has no bearing on a win.
func traceKeys(ctx context.Context, p game.Puzzle, opts TraceOptions) (SearchTrace, error) {
	searched, start := p, p.Begin()
	if reducible, ok := p.(game.Reducible); ok && !start.Won && !start.Endless {
		searched = reducible.Reduced(start.To)
	}
	search := keySearch{puzzle: searched}
	tree, err := search.run(ctx, opts.Options, opts.Algorithm == DFS)
	if err != nil {
		return SearchTrace{}, err
	}
	trace := traceOf(tree, p.Drawing(), opts, func(cells []image.Point, a arrival) []image.Point {
		return game.Players(cells, searched, game.State(a.state))
	})
	trace.Game, trace.Endless = p.Game().Name(), search.endless
	return trace, nil
}

func traceOfGrid(tree *plain.Tree[level.Position], g *level.Grid, opts TraceOptions) SearchTrace {
	drawing := game.Drawing{Rows: g.Rows(), Legend: g.Legend()}
	return traceOf(tree, drawing, opts, func(cells []image.Point, p level.Position) []image.Point {
		return append(cells, image.Point(p.Player))
	})
}

// playersFunc appends the cells on which a player stands in a position.
type playersFunc[P any] func([]image.Point, P) []image.Point

func traceOf[P comparable](tree *plain.Tree[P], d game.Drawing, opts TraceOptions, players playersFunc[P]) SearchTrace {
	trace := SearchTrace{
		Status:         statusOfTree(tree),
		Visited:        len(tree.Nodes),
		BudgetExceeded: tree.OverBudget,
		Algorithm:      cmp.Or(opts.Algorithm, BFS),
		Rules:          opts.Rules,
		Rows:           d.Rows,
		Legend:         d.Legend,
		Layers:         layersOf(tree, players),
		Walking:        &Walking{},
	}
	trace.Rules.Metric = level.Moves
	if trace.Status == Solved {
		trace.Path = tree.Path(tree.Goal)
		trace.Steps, trace.Shortest = len(trace.Path), trace.Algorithm == BFS
	}
	return trace
}

func layersOf[P comparable](tree *plain.Tree[P], players playersFunc[P]) []Layer {
	var layers []Layer
	var cells []image.Point
	for _, node := range tree.Nodes {
		if int(node.Depth) == len(layers) {
			layers = append(layers, Layer{Depth: len(layers), PlayerCells: []level.Cell{}})
		}
		layer := &layers[node.Depth]
		layer.States++
		cells = players(cells[:0], node.To)
		for _, cell := range cells {
			if i, found := slices.BinarySearchFunc(layer.PlayerCells, level.Cell(cell), inReadingOrder); !found {
				layer.PlayerCells = slices.Insert(layer.PlayerCells, i, level.Cell(cell))
			}
		}
	}
	return layers
}

func inReadingOrder(a, b level.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

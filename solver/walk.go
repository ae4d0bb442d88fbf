package solver

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver/internal/plain"
)

// Unreachable is the status of a [Walk] to an open cell that is cut off from the player.
const Unreachable Status = "unreachable"

// Walking is what the record of a [Walk] holds beyond that of a [Trace].
type Walking struct {
	From level.Cell `json:"from"`
	To   level.Cell `json:"to"`
	// Route has the cells where the player stops, from From to To, both included. It is empty if there is no path.
	Route []level.Cell `json:"route"`
	// Order has the cells in the order of their expansion, and then To if it was reached.
	Order []level.Cell `json:"order"`
	// Parents has every cell that entered the frontier, in that order.
	Parents []Parentage `json:"parents"`
}

// Parentage says from which cell a walk first reached another. The start has no parent.
type Parentage struct {
	Cell   level.Cell  `json:"cell"`
	Parent *level.Cell `json:"parent"`
}

// Walk finds a route for the player of g to a cell, around walls and crates and over special tiles, and records
// the search. Ties break left, up, right, down. The grid needs one player and nothing else; for a board b, pass
// &b.Grid. Rules and pruning play no part. It is an error if the cell is blocked or off the grid, but a cell on which
// the player only can't get to stop is [Unreachable].
func Walk(ctx context.Context, g *level.Grid, to level.Cell, opts TraceOptions) (SearchTrace, error) {
	opts.Rules = level.Rules{}
	if err := opts.check(); err != nil {
		return SearchTrace{}, err
	}
	players := g.Find(tile.Tile.HasPlayer)
	if len(players) != 1 {
		return SearchTrace{}, fmt.Errorf("a walk needs one player (@ or +), and the board has %d", len(players))
	}
	if err := checkDestination(g, to); err != nil {
		return SearchTrace{}, err
	}
	walking := &Walking{From: players[0], To: to, Route: []level.Cell{}, Order: []level.Cell{}}
	tree, err := plain.Search[level.Position]{
		Start: g.Start(),
		Steps: plain.Sokoban(func(steps []level.Step, from level.Position) []level.Step {
			walking.Order = append(walking.Order, from.Player)
			return g.Walks(steps, from)
		}),
		IsGoal:     func(p level.Position) bool { return p.Player == to },
		Budget:     plainBudget(opts.Options, fragileCells(g)),
		DepthFirst: opts.Algorithm == DFS,
	}.Run(ctx)
	if err != nil {
		return SearchTrace{}, err
	}
	walking.record(tree)
	trace := traceOfGrid(tree, g, opts)
	trace.Walking = walking
	// A maze without walls ends where its floor does, so a viewer needs that floor.
	if !slices.ContainsFunc(trace.Rows, func(row string) bool { return utf8.RuneCountInString(row) == g.Width() }) {
		for y, row := range trace.Rows {
			trace.Rows[y] = fmt.Sprintf("%-*s", g.Width(), row)
		}
	}
	if trace.Status == Unsolvable {
		trace.Status = Unreachable
	}
	return trace, nil
}

func checkDestination(g *level.Grid, to level.Cell) error {
	switch s := g.Square(to); {
	case !g.Contains(to):
		return fmt.Errorf("cell %v is off the board, which runs from 0,0 to %d,%d", to, g.Width()-1, g.Height()-1)
	case s.Ground == tile.GroundWall, s.Ground == tile.GroundHole, s.Ground == tile.GroundPit:
		return fmt.Errorf("cell %v is blocked by a %v", to, s.Ground)
	case s.Crate:
		return fmt.Errorf("cell %v is blocked by a crate", to)
	}
	return nil
}

func (w *Walking) record(tree *plain.Tree[level.Position]) {
	for _, node := range tree.Nodes {
		entry := Parentage{Cell: node.To.Player}
		if node.Parent != plain.None {
			entry.Parent = new(tree.Nodes[node.Parent].To.Player)
		}
		w.Parents = append(w.Parents, entry)
	}
	if tree.Goal == plain.None {
		return
	}
	w.Order = append(w.Order, w.To)
	for at := tree.Goal; at != plain.None; at = tree.Nodes[at].Parent {
		w.Route = append(w.Route, tree.Nodes[at].To.Player)
	}
	slices.Reverse(w.Route)
}

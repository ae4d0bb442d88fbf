package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

func walk(t *testing.T, rows string, x, y int, algorithm solver.Algorithm) (solver.SearchTrace, error) {
	grid := must(level.ParseGrid(strings.Split(rows, "|")))
	return solver.Walk(t.Context(), &grid, level.Cell{X: x, Y: y}, solver.TraceOptions{Algorithm: algorithm})
}

func TestWalks(t *testing.T) {
	const ring = " @ | # |   "
	for _, c := range []struct {
		name, rows string
		x, y       int
		algorithm  solver.Algorithm
		want       string
	}{
		{"one cell", "@", 0, 0, solver.BFS, `solved "" [0,0]`},
		{"one row", " @  ", 3, 0, solver.BFS, `solved "rr" [1,0 0,0 2,0 3,0]`},
		{"one column", " | |@", 0, 0, solver.DFS, `solved "uu" [0,2 0,1 0,0]`},
		{"a cycle, and left wins the tie", ring, 1, 2, solver.BFS, `solved "lddr" [1,0 0,0 2,0 0,1 2,1 0,2 2,2 1,2]`},
		{"a fork, by BFS", ring, 2, 1, solver.BFS, `solved "rd" [1,0 0,0 2,0 2,1]`},
		{"a fork, by DFS", ring, 2, 1, solver.DFS, `solved "lddrru" [1,0 0,0 0,1 0,2 1,2 2,2 2,1]`},
		{"an isolated goal", "@ #.|  ##", 3, 0, solver.BFS, `unreachable "" [0,0 1,0 0,1 1,1]`},
		{"no diagonal step", "@#|# ", 1, 1, solver.DFS, `unreachable "" [0,0]`},
		{"a crate is not pushed", "@$ .", 3, 0, solver.BFS, `unreachable "" [0,0]`},
		{"goals are floor", "+. ", 2, 0, solver.BFS, `solved "rr" [0,0 1,0 2,0]`},
	} {
		trace := must(walk(t, c.rows, c.x, c.y, c.algorithm))
		if got := fmt.Sprintf("%s %q %v", trace.Status, trace.Path, trace.Order); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestCornerToCorner(t *testing.T) {
	for _, height := range []int{1, 2, 5, level.MaxSide} {
		for _, width := range []int{1, 3, 8, level.MaxSide} {
			rows := "@" + strings.Repeat("|"+strings.Repeat(" ", width), height)[2:]
			if trace := must(walk(t, rows, width-1, height-1, solver.BFS)); trace.Steps != height+width-2 || !trace.Shortest {
				t.Errorf("%d by %d takes %d steps", height, width, trace.Steps)
			}
		}
	}
}

func TestInvalidWalks(t *testing.T) {
	for _, c := range []struct {
		rows      string
		x         int
		algorithm solver.Algorithm
		want      string
	}{
		{"@#", 1, solver.BFS, "cell 1,0 is blocked by a wall"},
		{"@*", 1, solver.BFS, "cell 1,0 is blocked by a crate"},
		{"@ ", 2, solver.BFS, "cell 2,0 is off the board, which runs from 0,0 to 1,0"},
		{"@ ", 1, "astar", `the algorithm is bfs or dfs, not "astar"`},
		{". ", 1, solver.BFS, "a walk needs one player (@ or +), and the board has 0"},
		{"@ +", 1, solver.BFS, "a walk needs one player (@ or +), and the board has 2"},
	} {
		if _, err := walk(t, c.rows, c.x, 0, c.algorithm); err == nil || err.Error() != c.want {
			t.Errorf("%q: got %v, want %s", c.rows, err, c.want)
		}
	}
}

func TestEachCellEntersTheFrontierOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for range rounds(100) {
		b := boardtest.Random(random, 9, 7, 3)
		open := b.Find(func(symbol tile.Tile) bool { return symbol != tile.Wall && !symbol.HasCrate() })
		to := open[random.IntN(len(open))]
		bfs := must(solver.Walk(t.Context(), &b.Grid, to, solver.TraceOptions{}))
		dfs := must(solver.Walk(t.Context(), &b.Grid, to, solver.TraceOptions{Algorithm: solver.DFS}))
		if bfs.Status != dfs.Status || bfs.Steps > dfs.Steps || !holdsTogether(b, bfs) || !holdsTogether(b, dfs) {
			t.Fatalf("to %v: BFS %+v\nDFS %+v\n%v", to, bfs.Walking, dfs.Walking, b)
		}
	}
}

// holdsTogether reports whether a walk's parents, order, route and path all tell the same story.
func holdsTogether(b *level.Board, trace solver.SearchTrace) bool {
	parents := map[level.Cell]*level.Cell{}
	for _, entry := range trace.Parents {
		if entry.Parent != nil && !slices.Contains(trace.Order, *entry.Parent) {
			return false
		}
		parents[entry.Cell] = entry.Parent
	}
	if len(parents) != len(trace.Parents) || len(parents) != trace.Visited {
		return false
	}
	if trace.Status == solver.Unreachable {
		return len(trace.Route) == 0 && len(trace.Order) == trace.Visited
	}
	play := must(level.Rules{}.Replay(b, trace.Path))
	for i, p := range play.Positions {
		if p.Player != trace.Route[i] || i > 0 && *parents[p.Player] != trace.Route[i-1] {
			return false
		}
	}
	return play.End().Player == trace.To && level.Pushes.Count(play.Moves) == 0
}

package solver_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"

	json "github.com/go-json-experiment/json/v1"
)

func layerCounts(trace solver.SearchTrace) []int {
	var counts []int
	for _, layer := range trace.Layers {
		counts = append(counts, layer.States)
	}
	return counts
}

func TestLayersOfMicroban(t *testing.T) {
	opts := solver.TraceOptions{Options: solver.Options{Budget: 100_000}}
	if boardtest.Slow() {
		opts.Budget = 10_000_000 // level 7 takes nearly all of it
	}
	boards := boardtest.Read(t, boardtest.Corpus(t, "levels/microban1.txt"))
	for _, row := range boardtest.Answers(t, boardtest.Corpus(t, "levels/microban1-layers.tsv")) {
		trace := must(solver.Trace(t.Context(), boards[must(strconv.Atoi(row["level"]))-1], opts))
		// The table stops below par, and the last layer of a trace is either at par or cut short.
		got, want := layerCounts(trace)[:len(trace.Layers)-1], strings.Fields(row["states_per_depth"])
		if trace.BudgetExceeded && !boardtest.Slow() {
			want = want[:len(got)]
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("level %s: got %v, want %v", row["level"], got, want)
		}
	}
}

func TestTracesAgreeWithExhaustiveSearch(t *testing.T) {
	saved := 0
	for seed, rules := range boardtest.AllRules() {
		inMoves := rules
		inMoves.Metric = level.Moves
		for b := range smallBoards(uint64(300+seed), rounds(4)) {
			positions, left := stepsLeft(b, inMoves)
			least, opts := left[b.Start()], solver.Options{Rules: rules}
			bfs := checkedTrace(t, b, solver.TraceOptions{Options: opts}, least)
			pruned := checkedTrace(t, b, solver.TraceOptions{Options: opts, Prune: true}, least)
			dfs := checkedTrace(t, b, solver.TraceOptions{Options: opts, Algorithm: solver.DFS}, least)
			if least == lost && (bfs.Visited != len(positions) || dfs.Visited != len(positions)) || pruned.Visited > bfs.Visited {
				t.Errorf("under %v, of %d positions: BFS %d, pruned %d, DFS %d\n%v", rules, len(positions), bfs.Visited, pruned.Visited, dfs.Visited, b)
			}
			if states, _, err := solver.GameStates(t.Context(), b, opts); err == nil && states != bfs.Visited {
				t.Errorf("under %v: visited %d, but a game stores %d\n%v", rules, bfs.Visited, states, b)
			}
			saved += bfs.Visited - pruned.Visited
		}
	}
	if saved == 0 {
		t.Error("pruning saved nothing")
	}
}

// checkedTrace traces b, whose true par is least, and checks what every trace promises.
func checkedTrace(t *testing.T, b *level.Board, opts solver.TraceOptions, least int) solver.SearchTrace {
	t.Helper()
	trace := must(solver.Trace(t.Context(), b, opts))
	play, states := must(opts.Rules.Replay(b, trace.Path)), 0
	for _, count := range layerCounts(trace) {
		states += count
	}
	right := trace.Status == solver.Unsolvable && trace.Path == "" && !trace.Shortest
	if least != lost {
		right = trace.Status == solver.Solved && b.Won(play.End()) && trace.Steps == len(trace.Path) &&
			trace.Shortest == (opts.Algorithm != solver.DFS) && (!trace.Shortest || trace.Steps == least)
	}
	for depth, p := range play.Positions {
		right = right && slices.Contains(trace.Layers[depth].PlayerCells, p.Player)
	}
	if !right || states != trace.Visited || trace.BudgetExceeded {
		t.Fatalf("with %+v and a par of %d: got %+v\n%v", opts, least, trace, b)
	}
	return trace
}

const twoCrates = "#######|#@    #|# $$  #|#   ..#|#######"

func TestAnOverBudgetTraceKeepsItsLayers(t *testing.T) {
	b := boardtest.Parse(t, twoCrates)
	within := func(budget int) solver.SearchTrace {
		return must(solver.Trace(t.Context(), b, solver.TraceOptions{Options: solver.Options{Budget: budget}}))
	}
	whole := within(0)
	if got := within(whole.Visited); !reflect.DeepEqual(got, whole) {
		t.Errorf("a budget that just fits gives %v", got.Status)
	}
	for _, budget := range []int{1, 20, whole.Visited - 1} {
		got := within(budget)
		full := len(got.Layers) - 1
		if got.Status != solver.OverBudget || !got.BudgetExceeded || got.Path != "" || got.Visited != budget ||
			!reflect.DeepEqual(got.Layers[:full], whole.Layers[:full]) {
			t.Errorf("budget %d: got %+v", budget, got)
		}
	}
}

func TestManyCratesAreChargedAsSeveralPositions(t *testing.T) {
	wall, floor := strings.Repeat("#", 80)+"|", "#"+strings.Repeat(" ", 78)+"#|"
	crates := "#" + strings.Repeat(" $.", 26) + "#|"
	b := boardtest.Parse(t, wall+strings.Replace(floor, " ", "@", 1)+strings.Repeat(crates+floor, 16)+wall)
	trace := must(solver.Trace(t.Context(), b, solver.TraceOptions{Options: solver.Options{Budget: 7000}}))
	if trace.Status != solver.OverBudget || trace.Visited != 1000 {
		t.Errorf("416 crates: %v after %d positions", trace.Status, trace.Visited)
	}
}

func TestATraceReadsBackAndNeverVaries(t *testing.T) {
	b := boardtest.Parse(t, twoCrates)
	opts := solver.TraceOptions{Options: solver.Options{Rules: level.Rules{Pull: true}}, Algorithm: solver.DFS, Prune: true}
	for _, request := range []func() (solver.SearchTrace, error){
		func() (solver.SearchTrace, error) { return solver.Trace(t.Context(), b, opts) },
		func() (solver.SearchTrace, error) {
			return solver.Walk(t.Context(), &b.Grid, level.Cell{X: 5, Y: 3}, opts)
		},
	} {
		trace, written := must(request()), must(json.Marshal(must(request())))
		var read solver.SearchTrace
		if err := json.Unmarshal(written, &read); err != nil || !reflect.DeepEqual(read, trace) || !bytes.Equal(written, must(json.Marshal(trace))) {
			t.Errorf("%s reads back as %+v (%v)", written, read, err)
		}
	}
}

func TestPlainSearchesStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := boardtest.Parse(t, twoCrates)
	_, textbook := solver.Textbook(ctx, b, solver.Options{})
	_, trace := solver.Trace(ctx, b, solver.TraceOptions{})
	_, walk := solver.Walk(ctx, &b.Grid, level.Cell{X: 5, Y: 3}, solver.TraceOptions{})
	_, hint := solver.Hint(ctx, b, "", solver.Options{})
	for i, err := range []error{textbook, trace, walk, hint} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d: got %v", i+1, err)
		}
	}
}

func TestATraceHasAnEmptyWalk(t *testing.T) {
	traced := must(solver.Trace(t.Context(), boardtest.Parse(t, "#####|#@$.#|#####"), solver.TraceOptions{}))
	invalid := must(solver.Trace(t.Context(), nil, solver.TraceOptions{}))
	var read solver.SearchTrace
	if err := json.Unmarshal(must(json.Marshal(traced)), &read); err != nil || read.Path != "R" {
		t.Fatalf("read %+v, %v", read, err)
	}
	for _, trace := range []solver.SearchTrace{traced, invalid, read} {
		if text := must(json.Marshal(trace)); len(trace.Route) > 0 || strings.Contains(string(text), "route") {
			t.Errorf("got %s", text)
		}
	}
}

package solver_test

import (
	"context"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// opaque hides that a puzzle is Sokoban, so that it gets the general search.
type opaque struct{ game.Puzzle }

// maze is a game that is a random graph. Its positions differ in length, and a win belongs to a turn: other turns lead
// to the same position and don't win.
type maze struct {
	game.Puzzle
	seed, size uint64
}

func (maze) Keys() []game.Key { return []game.Key("lrx") }

func (m maze) Begin() game.Turn { return game.Turn{To: game.State{0}} }

func (m maze) Step(dst, from game.State, key game.Key) game.Turn {
	at, _ := binary.Uvarint(from)
	random := rand.NewPCG(m.seed, at<<8|uint64(key))
	switch kind := random.Uint64() % m.size; {
	case kind%8 == 1:
		return game.Turn{Refused: true}
	case kind%16 == 2:
		return game.Turn{Endless: true}
	case kind%16 == 3:
		return game.Turn{To: from}
	default:
		return game.Turn{To: binary.AppendUvarint(dst[:0], random.Uint64()%m.size), Won: kind == 0}
	}
}

func (m maze) Estimate(s game.State) int { return int(s[0]) % 7 }

func TestGeneralSearchAgreesWithTextbookOnRandomGraphs(t *testing.T) {
	statuses, endless := map[solver.Status]int{}, 0
	for seed := range uint64(300) {
		m := maze{seed: seed, size: 20 + seed*seed/8}
		got, want := must(solver.Solve(t.Context(), m, solver.Options{})), must(solver.Textbook(t.Context(), m, solver.Options{}))
		if got.Status != want.Status || got.Solution != want.Solution || got.Par != want.Par {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
		}
		if got.Status == solver.Unsolvable && got.States != want.States {
			t.Fatalf("seed %d: stored %d positions, want %d", seed, got.States, want.States)
		}
		statuses[got.Status]++
		endless += got.Endless

		bounded := must(solver.Solve(t.Context(), m, solver.Options{Budget: 1 + got.States*3/4, Bounds: true}))
		statuses[bounded.Status]++
		switch bounded.Status {
		case solver.Solvable:
			if want.Status != solver.Solved || bounded.AtLeast > want.Par || bounded.Best < want.Par {
				t.Fatalf("seed %d: %+v doesn't bound %+v", seed, bounded, want)
			}
		case solver.Solved, solver.Unsolvable:
			if bounded.Status != want.Status || bounded.Par != want.Par {
				t.Fatalf("seed %d: under bounds got %+v, want %+v", seed, bounded, want)
			}
		}
	}
	if len(statuses) != 4 || endless == 0 {
		t.Errorf("the graphs gave only %v, with %d endless turns", statuses, endless)
	}
}

func TestGeneralSearchAgreesWithTheEngine(t *testing.T) {
	for seed, rules := range boardtest.AllRules() {
		if rules.Metric == level.Pushes {
			continue
		}
		for b := range smallBoards(uint64(300+seed), rounds(8)) {
			got := must(solver.Solve(t.Context(), opaque{must(rules.Apply(b))}, solver.Options{}))
			want := must(solver.Solve(t.Context(), b, solver.Options{Rules: rules}))
			if got.Status != want.Status || got.Par != want.Par {
				t.Fatalf("under %v: got %+v, want %+v\n%v", rules, got, want, b)
			}
		}
	}
}

func TestAPuzzleKeepsItsOwnRules(t *testing.T) {
	slide, drawing := level.Rules{Slide: true}, game.Drawing{Rows: []string{"########", "#@ $  .#", "########"}}
	sliding := must(slide.Load(drawing))
	for _, c := range []struct {
		puzzle game.Puzzle
		rules  level.Rules
		par    int // or 0 if the rules are refused
	}{
		{sliding, level.Rules{}, 2},
		{sliding, slide, 2},
		{sliding, level.Rules{Slide: true, Metric: level.Pushes}, 1},
		{sliding, level.Rules{Metric: level.Pushes}, 0},
		{sliding, level.Rules{Pull: true}, 0},
		{opaque{sliding}, level.Rules{}, 2},
		{opaque{sliding}, slide, 0},
	} {
		result, err := solver.Solve(t.Context(), c.puzzle, solver.Options{Rules: c.rules})
		if result.Par != c.par || errors.Is(err, level.ErrOwnRules) != (c.par == 0) {
			t.Errorf("%T under %v: got %+v, %v", c.puzzle, c.rules, result, err)
		}
	}
}

// liar promises to be a board that it isn't.
type liar struct {
	game.Puzzle
	other *level.Board
}

func (l liar) Sokoban() (*level.Board, level.Rules, bool) { return l.other, level.Rules{}, true }

func TestTheEnginesAnswerIsReplayedInTheGame(t *testing.T) {
	p := liar{boardtest.Parse(t, "######|#@$ .#|######"), boardtest.Parse(t, "#####|#@$.#|#####")}
	if result, err := solver.Solve(t.Context(), p, solver.Options{}); err == nil {
		t.Errorf("got %+v", result)
	}
}

func TestAKnownSolutionIsShortened(t *testing.T) {
	p := opaque{boardtest.Parse(t, "############|#@         #|#  $  $    #|#       .. #|#          #|############")}
	best := must(solver.Solve(t.Context(), p, solver.Options{}))
	opts := solver.Options{Budget: 400, Bounds: true, Known: "dudududrlu" + best.Solution}
	got := must(solver.Solve(t.Context(), p, opts))
	if got.Status != solver.Solvable || got.Best != best.Par || got.AtLeast < 5 {
		t.Errorf("got %+v, with a par of %d", got, best.Par)
	}
	if advice := must(solver.Hint(t.Context(), p, "du", opts)); advice.Best != best.Par {
		t.Errorf("the hint leaves the known solution: %+v", advice)
	}
}

func TestHintsInAnyGame(t *testing.T) {
	p := opaque{boardtest.Parse(t, "########|#      #|#@ $ . #|#      #|########")}
	for moves, want := range map[string]solver.Advice{
		"r":     {Status: solver.Solved, Steps: 2, Move: "R"},
		"rrr":   {Status: solver.Solved},
		"rdrUl": {Status: solver.Unsolvable, Undo: 2},
	} {
		got := must(solver.Hint(t.Context(), p, moves, solver.Options{}))
		if got.Status != want.Status || got.Steps != want.Steps || got.Move != want.Move || got.Undo != want.Undo {
			t.Errorf("after %s: got %+v, want %+v", moves, got, want)
		}
	}
	_, err := solver.Hint(t.Context(), p, "r x", solver.Options{})
	if err == nil || !strings.Contains(err.Error(), "position 3: the keys of this game are l, u, r, d") {
		t.Errorf("got %v", err)
	}
}

func TestGeneralSearchEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Solve(ctx, counter{}, solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// counter is a game with no end, whose step costs next to nothing. Three keys in four lead to a known position.
type counter struct{ game.Puzzle }

func (counter) Keys() []game.Key { return []game.Key("lurd") }

func (counter) Begin() game.Turn { return game.Turn{To: make(game.State, 16)} }

func (counter) Step(dst, from game.State, key game.Key) game.Turn {
	at := binary.LittleEndian.Uint64(from)
	if key == 'l' {
		at++
	} else {
		at = at * uint64(key) / 128
	}
	return game.Turn{To: append(binary.LittleEndian.AppendUint64(dst[:0], at), from[8:]...)}
}

// BenchmarkGeneral gives what the general search adds to a game's own step, for positions of 16 bytes.
func BenchmarkGeneral(b *testing.B) {
	const positions = 1_000_000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for b.Loop() {
		must(solver.Solve(b.Context(), counter{}, solver.Options{Budget: positions}))
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/positions/4, "ns/turn")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)/positions, "B/position")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs)/float64(b.N)/positions/4, "allocs/turn")
}

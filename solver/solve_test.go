package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// solveAndReplay solves a board, and checks that a solution wins in exactly par.
func solveAndReplay(t testing.TB, b *level.Board, opts solver.Options) solver.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), b, opts)
	if err != nil {
		t.Fatal(err)
	}
	if result.Status == solver.Solved {
		play, err := opts.Rules.Replay(b, result.Solution)
		if err != nil || play.Moves != result.Solution || !b.Won(play.End()) || opts.Rules.Metric.Count(play.Moves) != result.Par {
			t.Fatalf("under %v, %+v doesn't replay in par (%v)\n%v", opts.Rules, result, err, b)
		}
	}
	return result
}

// agreement counts how often the engine and the textbook search gave each answer.
type agreement map[solver.Status]int

func (a agreement) check(t *testing.T, b *level.Board, rules level.Rules, budget int) {
	t.Helper()
	want, err := solver.Textbook(t.Context(), b, solver.Options{Rules: rules, Budget: budget})
	if err != nil {
		t.Fatal(err)
	}
	if want.Status == solver.OverBudget {
		return
	}
	if got := solveAndReplay(t, b, solver.Options{Rules: rules}); got.Status != want.Status || got.Par != want.Par {
		t.Fatalf("under %v: got %+v, want %+v\n%v", rules, got, want, b)
	}
	a[want.Status]++
}

func (a agreement) sawBothAnswers(t *testing.T) {
	t.Helper()
	if a[solver.Solved] == 0 || a[solver.Unsolvable] == 0 {
		t.Errorf("the sample lacks an answer: %v", a)
	}
}

func rounds(quick int) int {
	if boardtest.Slow() {
		return 15 * quick
	}
	return quick
}

func TestSolveAgreesWithTextbookUnderAllRules(t *testing.T) {
	for i, rules := range boardtest.AllRules() {
		t.Run(rules.String(), func(t *testing.T) {
			t.Parallel()
			random, answers := rand.New(rand.NewPCG(1, uint64(i))), agreement{}
			for range rounds(25) {
				width, height, crates := 5+random.IntN(3), 4+random.IntN(4), 1+random.IntN(3)
				answers.check(t, boardtest.Random(random, width, height, crates), rules, 10_000)
				answers.check(t, boardtest.Scrambled(random, width, height, crates, 60), rules, 10_000)
			}
			answers.sawBothAnswers(t)
		})
	}
}

// Many crates and long solutions bring frozen crates and dead pairs into play.
func TestSolveAgreesWithTextbookOnCrowdedBoards(t *testing.T) {
	t.Parallel()
	random, answers := rand.New(rand.NewPCG(2, 0)), agreement{}
	for i := range rounds(24) {
		rules := level.Rules{Metric: level.Metric(i % 2)}
		answers.check(t, boardtest.Scrambled(random, 7, 7+random.IntN(2), 4+random.IntN(3), 3000), rules, 60_000)
		answers.check(t, boardtest.Random(random, 6, 7, 5), rules, 60_000)
	}
	answers.sawBothAnswers(t)
}

// The sizes put the floor on each side of 64, 128, 256, 1024 and 4096 cells, and the last has rows of over a word.
func TestSolveAgreesWithTextbookAtEveryWidth(t *testing.T) {
	sizes := [][2]int{
		{10, 10}, {11, 10}, {12, 11}, {66, 3}, {4, 40}, {18, 10}, {14, 15}, {16, 15}, {18, 18}, {21, 20}, {128, 5},
		{34, 34}, {40, 38}, {66, 66}, {70, 90}, {128, 128},
	}
	all := boardtest.AllRules()
	for i, size := range sizes {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			random, answers := rand.New(rand.NewPCG(3, uint64(i))), agreement{}
			for round := range rounds(4) {
				rules := []level.Rules{{}, all[random.IntN(len(all))]}[round%2]
				if size[0]*size[1] > 500 {
					rules.Metric = level.Moves // walks are free under pushes, which drowns the textbook search
				}
				answers.check(t, boardtest.Scrambled(random, size[0], size[1], 1+random.IntN(2), 25), rules, 20_000)
				answers.check(t, boardtest.Random(random, size[0], size[1], 1), rules, 20_000)
			}
			if answers[solver.Solved] == 0 {
				t.Errorf("no board was solved: %v", answers)
			}
		})
	}
}

func TestParIgnoresRotationAndMirroring(t *testing.T) {
	random, all := rand.New(rand.NewPCG(4, 0)), boardtest.AllRules()
	for i := range rounds(48) {
		opts := solver.Options{Rules: all[i%len(all)]}
		views := boardtest.Symmetries(boardtest.Scrambled(random, 6+random.IntN(7), 6+random.IntN(7), 2, 200))
		want := solveAndReplay(t, views[0], opts)
		for _, view := range views[1:] {
			if got := solveAndReplay(t, view, opts); got.Status != want.Status || got.Par != want.Par {
				t.Fatalf("under %v: %+v for\n%v\nbut %+v for\n%v", opts.Rules, want, views[0], got, view)
			}
		}
	}
}

func TestSolveEdgeCases(t *testing.T) {
	for _, c := range []struct {
		name, board string
		status      solver.Status
		solution    string
	}{
		{"already won", "####|#@*#|####", solver.Solved, ""},
		{"finished decoration", "######|#@$.##|######|#*#|###", solver.Solved, "R"},
		{"a goal out of reach", "#######|#@$ #.#|#######", solver.Unsolvable, ""},
		{"a crate out of reach", "#######|#@. #$#|#######", solver.Unsolvable, ""},
		{"an unfinished room next door", "#########|#@$.#$.##|#########", solver.Unsolvable, ""},
		{"two crates in a row", "#######|#@$$..#|#######", solver.Unsolvable, ""},
		{"no leak from the end of a row to the next", "######|###@$#|#.####|######", solver.Unsolvable, ""},
	} {
		if got := solveAndReplay(t, boardtest.Parse(t, c.board), solver.Options{}); got.Status != c.status || got.Solution != c.solution {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
	if got, err := solver.Solve(t.Context(), nil, solver.Options{}); err != nil || got.Status != solver.Invalid {
		t.Errorf("no board: got %+v, %v", got, err)
	}
}

func TestSolveCrossesTheLargestRoom(t *testing.T) {
	const side = level.MaxSide
	rows := []string{strings.Repeat("#", side)}
	for y := 1; y < side-1; y++ {
		rows = append(rows, "#"+strings.Repeat(" ", side-2)+"#")
	}
	rows = append(rows, rows[0])
	rows[1], rows[side-2] = "#@"+rows[1][2:], rows[side-2][:side-4]+"$ .#"
	b := boardtest.Parse(t, strings.Join(rows, "|"))
	if got, want := solveAndReplay(t, b, solver.Options{}).Par, (side-3)+(side-6)+2; got != want {
		t.Errorf("par %d, want %d", got, want)
	}
}

const roomyLevel = "#########|#   #   #|# $ $ $ #|#  ...  #|## #@# ##|#  ...  #|# $ $ $ #|#   #   #|#########"

func TestBudgetIsExactlyThePositionsReported(t *testing.T) {
	b := boardtest.Parse(t, roomyLevel)
	want := solveAndReplay(t, b, solver.Options{})
	if got := solveAndReplay(t, b, solver.Options{Budget: want.States}); got != want || got.Status != solver.Solved {
		t.Errorf("with just enough: got %+v, want %+v", got, want)
	}
	short := solver.Result{Status: solver.OverBudget, States: want.States - 1}
	if got := solveAndReplay(t, b, solver.Options{Budget: short.States}); got != short {
		t.Errorf("with one too few: got %+v, want %+v", got, short)
	}
}

func TestSolveStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Solve(ctx, boardtest.Parse(t, roomyLevel), solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// hopeless returns a large room with a crate on every ninth cell, all to be pushed one way.
func hopeless(t testing.TB, side int) *level.Board {
	rows := []string{strings.Repeat("#", side)}
	for y := 1; y < side-1; y++ {
		inside := strings.Repeat(" ", side)
		if y%3 == 2 {
			inside = strings.Repeat(" $.", (side-2)/3) + inside
		}
		rows = append(rows, "#"+inside[:side-2]+"#")
	}
	rows[1] = "#@" + rows[1][2:]
	return boardtest.Parse(t, strings.Join(append(rows, rows[0]), "|"))
}

// Whatever the engine works out beforehand must wait for a budget that has room for it.
func TestSmallBudgetMeansLittleWorkOnAnyBoard(t *testing.T) {
	for _, side := range []int{20, 32, 80, level.MaxSide} {
		for _, rules := range []level.Rules{{}, {Metric: level.Pushes}, {Pull: true, Slide: true}} {
			want := solver.Result{Status: solver.OverBudget, States: 2000}
			if got := solveAndReplay(t, hopeless(t, side), solver.Options{Rules: rules, Budget: want.States}); got != want {
				t.Errorf("side %d under %v: got %+v", side, rules, got)
			}
		}
	}
}

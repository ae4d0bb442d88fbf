package solver_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// warehouse has twelve crates, and is far beyond the exact search at the budgets used here.
const warehouse = "" +
	"##############|" +
	"#....#   #   #|" +
	"#....# $   $ #|" +
	"#....  $#$ # #|" +
	"#    # $ $   #|" +
	"## ###   #$ ##|" +
	"#  $ $ #  $  #|" +
	"#   $  $  #@ #|" +
	"#   #        #|" +
	"##############"

// checkWithin fails unless a result under Bounds is true to the exact one.
func checkWithin(t *testing.T, b *level.Board, opts solver.Options, got, exact solver.Result) {
	t.Helper()
	play, err := opts.Rules.Replay(b, got.Solution)
	wins, length := err == nil && b.Won(play.End()), opts.Rules.Metric.Count(got.Solution)
	right := map[solver.Status]bool{
		solver.OverBudget: got == solver.Result{Status: solver.OverBudget, States: got.States},
		solver.Unsolvable: exact.Status == solver.Unsolvable,
		solver.Solved:     wins && got.Par == exact.Par && length == got.Par && got.Best+got.AtLeast == 0,
		solver.Solvable: wins && got.Par == 0 && length == got.Best &&
			got.AtLeast <= exact.Par && exact.Par <= got.Best && got.AtLeast < got.Best,
	}
	if !right[got.Status] || got.States > opts.Budget {
		t.Fatalf("with %+v: got %+v, and the truth is %+v\n%v", opts, got, exact, b)
	}
}

func TestTheTrueParLiesWithinTheBounds(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(3, 0)), map[solver.Status]int{}
	for range rounds(60) {
		b := boardtest.Scrambled(random, 8+random.IntN(3), 8, 3+random.IntN(3), 500)
		b = b.At(randomPlay(random, b, level.Rules{}, random.IntN(2)*20).End())
		for _, rules := range bothMetrics {
			exact := solveAndReplay(t, b, solver.Options{Rules: rules})
			for budget := 1; budget < exact.States; budget = 3*budget + 1 {
				opts := solver.Options{Rules: rules, Budget: budget, Bounds: true}
				got := must(solver.Solve(t.Context(), b, opts))
				checkWithin(t, b, opts, got, exact)
				seen[got.Status]++
			}
		}
	}
	if seen[solver.Solvable] == 0 || seen[solver.Solved] == 0 {
		t.Errorf("the sample lacks an answer: %v", seen)
	}
}

func TestAKnownSolutionCountsUnderAnyRules(t *testing.T) {
	random, solvable := rand.New(rand.NewPCG(4, 0)), 0
	for seed, rules := range boardtest.AllRules() {
		for b := range smallBoards(uint64(seed), rounds(6)) {
			detour := randomPlay(random, b, rules, 6)
			rest := solveAndReplay(t, b.At(detour.End()), solver.Options{Rules: rules})
			if rest.Status != solver.Solved {
				continue
			}
			known := detour.Moves + rest.Solution
			opts := solver.Options{Rules: rules, Budget: 1 + random.IntN(4), Bounds: true}
			opts.Known = strings.ToLower(known) + " lurd"
			if rules.Pull {
				opts.Known = known
			}
			got := must(solver.Solve(t.Context(), b, opts))
			checkWithin(t, b, opts, got, solveAndReplay(t, b, solver.Options{Rules: rules}))
			if got.Status == solver.OverBudget || got.Best > rules.Metric.Count(known) {
				t.Fatalf("with %+v: got %+v\n%v", opts, got, b)
			}
			if got.Status == solver.Solvable {
				solvable++
			}
		}
	}
	if solvable == 0 {
		t.Error("every level was proven")
	}
}

func TestOnlyAWinUnderBoundsCountsAsKnown(t *testing.T) {
	b := boardtest.Parse(t, roomyLevel)
	win := solveAndReplay(t, b, solver.Options{}).Solution
	for name, opts := range map[string]solver.Options{
		"without Bounds": {Known: win},
		"cut short":      {Bounds: true, Known: win[:len(win)-1]},
		"not moves":      {Bounds: true, Known: "?" + win},
		"other rules":    {Bounds: true, Known: win, Rules: level.Rules{Slide: true}},
	} {
		opts.Budget = 1
		if got := must(solver.Solve(t.Context(), b, opts)); got.Status != solver.OverBudget {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAFullSizeLevelIsSolvableTheSameEveryTime(t *testing.T) {
	b, opts := boardtest.Parse(t, warehouse), solver.Options{Budget: 50_000, Bounds: true}
	first := must(solver.Solve(t.Context(), b, opts))
	if again := must(solver.Solve(t.Context(), b, opts)); first.Status != solver.Solvable || again != first {
		t.Errorf("got %+v, and then %+v", first, again)
	}
}

func TestAWanderingSolutionIsShortened(t *testing.T) {
	b, opts := boardtest.Parse(t, warehouse), solver.Options{Budget: 50_000, Bounds: true}
	direct := must(solver.Solve(t.Context(), b, opts))
	for i := range len(direct.Solution) {
		move := lurd.Move(direct.Solution[i])
		opts.Known += move.String()
		if !move.MovesCrate() {
			opts.Known += move.Direction().Opposite().Walk().String() + move.String()
		}
	}
	if got := must(solver.Solve(t.Context(), b, opts)); got.Status != solver.Solvable || got.Best > direct.Best {
		t.Errorf("%d moves, padded to %d, became %+v", direct.Best, len(opts.Known), got)
	}
}

func TestHintsUnderBoundsKeepToOnePlan(t *testing.T) {
	b, opts := boardtest.Parse(t, warehouse), solver.Options{Budget: 10_000, Bounds: true}
	plan := must(solver.Hint(t.Context(), b, "", opts))
	if plan.Status != solver.Solvable {
		t.Fatalf("got %+v", plan)
	}
	for _, played := range []int{1, 2, 30} {
		got := must(solver.Hint(t.Context(), b, plan.Solution[:played], opts))
		if got.Solution != plan.Solution[played:] || got.Move != got.Solution[:1] || got.Best != plan.Best-played {
			t.Errorf("after %d moves of %s: got %+v", played, plan.Solution, got)
		}
	}
	if got := must(solver.Hint(t.Context(), b, "ru", opts)); got.Status == solver.OverBudget {
		t.Errorf("off the plan: got %+v", got)
	}
}

func TestAStarProvesPushesThatTheExactSearchCannot(t *testing.T) {
	b, opts := hopeless(t, 14), solver.Options{Rules: level.Rules{Metric: level.Pushes}, Budget: 2000}
	// Each of the 16 crates is one push from its goal.
	if got := solveAndReplay(t, b, opts); got.Status != solver.Solved || got.Par != 16 || got.States != opts.Budget {
		t.Errorf("got %+v", got)
	}
}

func TestAHintSeesAShutCorralWhateverTheBudget(t *testing.T) {
	b := boardtest.Parse(t, "#########|#  $    #|#  $ .. #|####  @ #|   ######")
	if got := must(solver.Hint(t.Context(), b, "", solver.Options{Budget: 1})); got.Status != solver.Unsolvable {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkBounds reports how far Best lies above par on Microban and some generated journeys, each level with a tenth
// of the budget that proves it.
func BenchmarkBounds(b *testing.B) {
	const mostCrates = 12 // hardly any with more has a par to compare with
	boards := slices.Concat(
		boardtest.Read(b, boardtest.Corpus(b, "levels/microban1.txt")),
		boardtest.Read(b, boardtest.Corpus(b, "formats/microban3.txt")),
		boardtest.Read(b, "../testdata/journeys.xsb"),
	)
	boards = slices.DeleteFunc(boards, func(board *level.Board) bool { return len(board.Goals()) > mostCrates })
	for name, rules := range bothMetrics {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var excess []float64
				for _, board := range boards {
					exact := must(solver.Solve(b.Context(), board, solver.Options{Rules: rules}))
					if exact.Status != solver.Solved || exact.States < 10_000 {
						continue
					}
					opts := solver.Options{Rules: rules, Budget: exact.States / 10, Bounds: true}
					got := must(solver.Solve(b.Context(), board, opts))
					if got.Status != solver.OverBudget {
						excess = append(excess, 100*float64(max(got.Best, got.Par)-exact.Par)/float64(exact.Par))
					}
				}
				slices.Sort(excess)
				b.ReportMetric(float64(len(excess)), "levels")
				b.ReportMetric(excess[len(excess)/2], "median-%-above-par")
				b.ReportMetric(excess[len(excess)-1], "worst-%-above-par")
			}
		})
	}
}

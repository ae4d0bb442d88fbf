package solver_test

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"cratemill/game"
	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

func TestFollowingHintsWinsInTheStepsPromised(t *testing.T) {
	random, followed := rand.New(rand.NewPCG(1, 0)), 0
	for seed, rules := range boardtest.AllRules() {
		for b := range smallBoards(uint64(seed), rounds(4)) {
			positions, left := stepsLeft(b, rules)
			for range 4 {
				if p := positions[random.IntN(len(positions))]; left[p] != lost {
					followed += followHints(t, b.At(p), rules, left)
				}
			}
		}
	}
	if followed < 1000 {
		t.Errorf("followed only %d hints", followed)
	}
}

// Between two equally good pushes, a hint that solved afresh from each cell could turn the player back and forth.
func TestHintsDoNotCircleWhereWalkingIsFree(t *testing.T) {
	for _, b := range boardtest.Symmetries(boardtest.Parse(t, "###########|#         #|#.$  @  $.#|#         #|###########")) {
		for _, rules := range []level.Rules{{Metric: level.Pushes}, {Metric: level.Pushes, Chain: 2}} {
			if _, left := stepsLeft(b, rules); left[b.Start()] != lost {
				followHints(t, b, rules, left)
			}
		}
	}
}

// This is why hints make progress: from each cell on the way to the first push, a search gives the rest of the same
// solution. The shipped levels are large enough to bring all of the engine's pruning into play.
func TestWalkingTowardAPushKeepsThePlan(t *testing.T) {
	check := func(b *level.Board, rules level.Rules) {
		opts := solver.Options{Rules: rules}
		plan := must(solver.Solve(t.Context(), b, opts)).Solution
		for walked := 1; walked < len(plan) && !lurd.Move(plan[walked-1]).MovesCrate(); walked++ {
			there := b.At(must(rules.Replay(b, plan[:walked])).End())
			if rest := must(solver.Solve(t.Context(), there, opts)).Solution; rest != plan[walked:] {
				t.Fatalf("under %v, after %d moves of %s the plan is %s\n%v", rules, walked, plan, rest, b)
			}
		}
	}
	for _, b := range boardtest.Read(t, "../levels.json") {
		check(b, level.Rules{Metric: level.Pushes})
	}
	for seed, rules := range boardtest.AllRules() {
		rules.Metric = level.Pushes
		for b := range smallBoards(uint64(200+seed), rounds(20)) {
			check(b, rules)
		}
	}
}

func TestAStuckCrateIsLostWhateverTheBudget(t *testing.T) {
	b := boardtest.Parse(t, "#########|# $$ .. #|#  $ .  #|#@      #|#########")
	for _, rules := range []level.Rules{{}, {Slide: true}} {
		advice := must(solver.Hint(t.Context(), b, "", solver.Options{Rules: rules, Budget: 1}))
		if advice.Status != solver.Unsolvable || len(advice.Stuck) != 2 {
			t.Errorf("under %v: got %+v", rules, advice)
		}
	}
}

// followHints plays hints to the win, checks each against the true steps left, and returns how many it took.
func followHints(t *testing.T, b *level.Board, rules level.Rules, left map[level.Position]int) int {
	t.Helper()
	moves, been := "", map[level.Position]bool{}
	for {
		p := must(rules.Replay(b, moves)).End()
		advice := must(solver.Hint(t.Context(), b, moves, solver.Options{Rules: rules}))
		if been[p] || advice.Status != solver.Solved || advice.Steps != left[p] ||
			rules.Metric.Count(moves)+advice.Steps != left[b.Start()] || (advice.Move == "") != b.Won(p) {
			t.Fatalf("under %v, after %q: got %+v with %d left\n%v", rules, moves, advice, left[p], b)
		}
		if b.Won(p) {
			return len(moves)
		}
		been[p], moves = true, moves+advice.Move
	}
}

// Whatever the budget, the advice may be vague but never wrong.
func TestUndoLeadsToTheLastWinnablePosition(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(2, 0)), map[string]int{}
	for seed, rules := range boardtest.AllRules() {
		for b := range smallBoards(uint64(100+seed), rounds(4)) {
			_, left := stepsLeft(b, rules)
			play := randomPlay(random, b, rules, 80)
			undo := 0
			for undo <= len(play.Moves) && left[play.Positions[len(play.Moves)-undo]] == lost {
				undo++
			}
			for _, budget := range []int{0, 3, 30} {
				advice := must(solver.Hint(t.Context(), b, play.Moves, solver.Options{Rules: rules, Budget: budget}))
				kind, right := judge(advice, undo, len(play.Moves))
				seen[kind]++
				if !right || budget == 0 && (kind == "over budget" || kind == "at least") {
					t.Fatalf("under %v, budget %d, after %q: got %+v, want undo %d\n%v", rules, budget, play.Moves, advice, undo, b)
				}
			}
		}
	}
	if len(seen) != 5 {
		t.Errorf("the sample lacks a kind of advice: %v", seen)
	}
}

// judge compares advice with the true number of moves to undo, which is more than were played if none will do.
func judge(advice solver.Advice, undo, played int) (kind string, right bool) {
	switch {
	case advice.Status == solver.OverBudget:
		return "over budget", advice.Undo == 0 && advice.UndoAtLeast == 0
	case advice.Status == solver.Solved:
		return "winnable", undo == 0 && advice.Undo == 0
	case advice.Undo > 0:
		return "exactly", advice.Undo == undo && undo <= played && advice.UndoAtLeast == 0
	case advice.UndoAtLeast > 0:
		return "at least", advice.UndoAtLeast <= undo
	}
	return "hopeless", undo > played
}

func randomPlay(random *rand.Rand, b *level.Board, rules level.Rules, length int) level.Play {
	moves, p := "", b.Start()
	for range length {
		if steps := rules.Steps(nil, b, p); len(steps) > 0 {
			step := steps[random.IntN(len(steps))]
			moves, p = moves+step.Move.String(), step.To
		}
	}
	return must(rules.Replay(b, moves))
}

func TestHintRefusesAnIllegalMove(t *testing.T) {
	_, err := solver.Hint(t.Context(), boardtest.Parse(t, "######|#@$ .#|######"), "Rll", solver.Options{})
	if fault, ok := errors.AsType[*game.MoveError](err); !ok || fault.Position != 3 {
		t.Errorf("got %v", err)
	}
}

// BenchmarkHint reports what a hint costs on the shipped levels, in solves: at the start, and along the solution.
func BenchmarkHint(b *testing.B) {
	boards := boardtest.Read(b, "../levels.json")
	for name, rules := range bothMetrics {
		b.Run(name, func(b *testing.B) {
			opts := solver.Options{Rules: rules}
			var solve, atStart, halfway stopwatch
			for b.Loop() {
				for _, board := range boards {
					solution := solveAndReplay(b, board, opts).Solution // also warms the engine for all three
					solve.time(func() { must(solver.Solve(b.Context(), board, opts)) })
					atStart.time(func() { must(solver.Hint(b.Context(), board, "", opts)) })
					halfway.time(func() { must(solver.Hint(b.Context(), board, solution[:len(solution)/2], opts)) })
				}
			}
			b.ReportMetric(float64(atStart)/float64(solve), "solves/first-hint")
			b.ReportMetric(float64(halfway)/float64(solve), "solves/halfway-hint")
		})
	}
}

type stopwatch time.Duration

func (s *stopwatch) time(work func()) {
	start := time.Now()
	work()
	*s += stopwatch(time.Since(start))
}

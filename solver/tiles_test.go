package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

func TestSolveAgreesWithTextbookOnEachKindOfTile(t *testing.T) {
	for i, kind := range append(slices.Clone(boardtest.Kinds), "mixed") {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			random, answers := rand.New(rand.NewPCG(11, uint64(i))), agreement{}
			for round := range rounds(60) {
				kinds := []string{kind}
				if kind == "mixed" {
					kinds = boardtest.SomeKinds(random)
				}
				b, rules := boardtest.Tiled(random, 6+random.IntN(3), 6+random.IntN(2), 1+random.IntN(4), kinds)
				rules.Metric = level.Metric(round % 2)
				answers.check(t, b, rules, 5_000)
			}
			answers.sawBothAnswers(t)
		})
	}
}

func TestSpareCratesUnderAllRules(t *testing.T) {
	random, answers := rand.New(rand.NewPCG(12, 0)), agreement{}
	for range rounds(4) {
		for _, rules := range boardtest.AllRules() {
			b, _ := boardtest.Tiled(random, 6, 6+random.IntN(2), 2+random.IntN(3), []string{"spare"})
			rules.SpareCrates = true
			answers.check(t, b, rules, 5_000)
		}
	}
	answers.sawBothAnswers(t)
}

func TestTilesAtEveryWidth(t *testing.T) {
	for i, size := range [][2]int{{10, 10}, {12, 11}, {66, 4}, {4, 40}, {16, 15}, {21, 20}, {34, 34}, {40, 38}, {70, 90}, {128, 128}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			random, answers := rand.New(rand.NewPCG(13, uint64(i))), agreement{}
			for round := range rounds(3) {
				b, rules := boardtest.Tiled(random, size[0], size[1], 1+random.IntN(2), boardtest.SomeKinds(random))
				rules.Metric = level.Metric(round % 2)
				answers.check(t, b, rules, 5_000)
			}
			if answers[solver.Solved] == 0 {
				t.Errorf("no board was solved: %v", answers)
			}
		})
	}
}

func TestMoreTilesThanTheEngineCanNote(t *testing.T) {
	wall, fragile := strings.Repeat("#", level.MaxSide), "#"+strings.Repeat(":", level.MaxSide-2)+"#"
	rows := append(append([]string{wall, "#@:$." + fragile[5:]}, slices.Repeat([]string{fragile}, level.MaxSide-3)...), wall)
	b := must(level.Rules{}.Parse(rows, level.Legend{":": "fragile"}))
	if got := solveAndReplay(t, b, solver.Options{}); got.Solution != "rR" {
		t.Errorf("got %+v", got)
	}
	if states, status, err := solver.GameStates(t.Context(), b, solver.Options{}); states != 1+2+6 || status != solver.Solved {
		t.Errorf("got %d states, %v, %v", states, status, err)
	}
	if stuck := solver.NewDeadlockCheck(b, level.Rules{}).Stuck(b.Start()); stuck != nil {
		t.Errorf("got %v", stuck)
	}
}

func TestParWithTilesIgnoresRotationAndMirroring(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 0))
	for i := range rounds(30) {
		b, rules := boardtest.Tiled(random, 6+random.IntN(4), 6+random.IntN(4), 2, boardtest.SomeKinds(random))
		rules.Metric = level.Metric(i % 2)
		want := solveAndReplay(t, b, solver.Options{Rules: rules})
		for _, view := range boardtest.Symmetries(b)[1:] {
			got := solveAndReplay(t, view, solver.Options{Rules: rules})
			if got.Status != want.Status || got.Par != want.Par || view.Canonical() != b.Canonical() {
				t.Fatalf("under %v and %v: %+v for\n%v\nbut %+v for\n%v", rules, b.Legend(), want, b, got, view)
			}
		}
	}
}

// Every position of small boards is put to the engine's count, its deadlock check and, for a few, its search.
func TestEveryPositionWithTiles(t *testing.T) {
	random, flagged := rand.New(rand.NewPCG(15, 0)), 0
	for i := range rounds(60) {
		b, rules := boardtest.Tiled(random, 5+random.IntN(2), 6, 2+random.IntN(2), boardtest.SomeKinds(random))
		rules.Metric = level.Metric(i % 2)
		opts, check := solver.Options{Rules: rules}, solver.NewDeadlockCheck(b, rules)
		positions, left := stepsLeft(b, rules)
		if count, _, err := solver.Reachable(t.Context(), b, opts); count != len(positions) {
			t.Fatalf("counted %d of %d positions (%v)\n%v\n%v", count, len(positions), err, b, b.Legend())
		}
		deadCells := check.DeadCells()
		for _, p := range positions {
			stuck := check.Stuck(p)
			flagged += len(stuck)
			if left[p] != lost && (len(stuck) > 0 || slices.ContainsFunc(deadCells, p.HasCrate)) {
				t.Fatalf("stuck %v, dead cells %v, but this can be won\n%v\n%v", stuck, deadCells, b.At(p), b.At(p).Legend())
			}
		}
		for range 10 {
			p := positions[random.IntN(len(positions))]
			if got := solveAndReplay(t, b.At(p), opts); (got.Status == solver.Solved) != (left[p] != lost) || got.Par != left[p]%lost {
				t.Fatalf("under %v: got %+v, want %d\n%v\n%v", rules, got, left[p], b.At(p), b.At(p).Legend())
			}
		}
	}
	if flagged == 0 {
		t.Error("no crate was flagged")
	}
}

// Where walking is free and one-way, equally good pushes could still draw the player to and fro.
func TestFollowingHintsWinsOnTiles(t *testing.T) {
	random, won := rand.New(rand.NewPCG(16, 0)), 0
	for range rounds(60) {
		b, rules := boardtest.Tiled(random, 7, 7, 2+random.IntN(2), boardtest.SomeKinds(random))
		rules.Metric = level.Pushes
		opts, moves := solver.Options{Rules: rules}, ""
		first := must(solver.Hint(t.Context(), b, "", opts))
		for advice := first; advice.Move != "" && len(moves) < 500; advice = must(solver.Hint(t.Context(), b, moves, opts)) {
			moves += advice.Move
		}
		if first.Status != solver.Solved {
			continue
		}
		won++
		if !b.Won(must(rules.Replay(b, moves)).End()) || rules.Metric.Count(moves) != first.Steps {
			t.Fatalf("%s is no win in %d pushes\n%v\n%v", moves, first.Steps, b, b.Legend())
		}
	}
	if won == 0 {
		t.Error("no level was won")
	}
}

func TestStuckCratesAmongTiles(t *testing.T) {
	legend := level.Legend{"o": "hole", "<": "arrow:left", "R": "crate:red", "r": "goal:red", "B": "crate:blue", "b": "goal:blue"}
	for rows, want := range map[string]string{
		"#######|#$   o#|# @$ .#|#     #|#######": "[]", // the crate in the corner is spare
		"#######|#$  o$#|# @  .#|#     #|#######": "[{1,1 corner} {5,1 corner}]",
		"########|#@$ <. #|########":              "[{2,1 dead-cell}]",
		"#######|# R  b#|# @B r#|#     #|#######": "[{2,1 dead-cell}]",
	} {
		b := must(level.Rules{}.Parse(strings.Split(rows, "|"), legend))
		if got := fmt.Sprint(solver.NewDeadlockCheck(b, level.Rules{}).Stuck(b.Start())); got != want {
			t.Errorf("got %s, want %s\n%v", got, want, b)
		}
	}
}

func TestRulesThatDoNotFitTheBoardMakeItInvalid(t *testing.T) {
	ice := must(level.Rules{}.Parse([]string{"######", "#@$~.#", "######"}, level.Legend{"~": "ice"}))
	spare := must(level.Rules{SpareCrates: true}.Parse([]string{"######", "#$@$.#", "######"}, nil))
	for b, rules := range map[*level.Board]level.Rules{ice: {Pull: true}, spare: {}} {
		opts := solver.Options{Rules: rules}
		_, counted, _ := solver.GameStates(t.Context(), b, opts)
		traced := must(solver.Trace(t.Context(), b, solver.TraceOptions{Options: opts})).Status
		if solved := solveAndReplay(t, b, opts).Status; solved != solver.Invalid || counted != solver.Invalid || traced != solver.Invalid {
			t.Errorf("under %v: %v, %v and %v\n%v", rules, solved, counted, traced, b)
		}
	}
}

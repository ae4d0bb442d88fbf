package solver_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// small keeps the boards that the plain searches can afford.
func small(boards []*level.Board) []*level.Board {
	return slices.DeleteFunc(boards, func(b *level.Board) bool {
		seen := map[level.Position]bool{b.Start(): true}
		for queue := []level.Position{b.Start()}; len(queue) > 0 && len(seen) <= smallEnough(); queue = queue[1:] {
			for _, step := range (level.Rules{}).Steps(nil, b, queue[0]) {
				if !seen[step.To] {
					seen[step.To], queue = true, append(queue, step.To)
				}
			}
		}
		return len(seen) > smallEnough()
	})
}

// withSpareCrate takes one goal away.
func withSpareCrate(b *level.Board) *level.Board {
	squares, goal := b.Squares(), b.Find(tile.Tile.HasGoal)[0]
	squares[goal.Y][goal.X].Ground = tile.GroundFloor
	return must(level.Rules{SpareCrates: true}.NewBoard(must(level.NewGrid(squares, nil))))
}

func TestMeasuresWithTilesFollowTheirDefinitions(t *testing.T) {
	checked := 0
	check := func(b *level.Board, rules level.Rules) {
		if changes := plainChanges(b, rules); changes != lost {
			checked++
			expectMeasures(t, b, solver.Options{Rules: rules}, map[string]int{"changes": changes, "weave": plainWeave(b, rules)})
		}
	}
	for _, b := range small(boardtest.Collection(t, "../testdata/tiles.json")) {
		check(b, level.Rules{})
	}
	random := rand.New(rand.NewPCG(15, 1))
	for range rounds(4) {
		check(withSpareCrate(deepBoard(t, random, level.Rules{}, 3)), level.Rules{SpareCrates: true})
	}
	if checked < 25 {
		t.Errorf("checked only %d levels", checked)
	}
}

func TestMeasuresWithTilesIgnoreOrientation(t *testing.T) {
	random, graded := rand.New(rand.NewPCG(15, 2)), 0
	for range rounds(30) {
		b, rules := boardtest.Tiled(random, 6, 6, 2, boardtest.SomeKinds(random))
		got, want := measured(t, b, solver.Options{Rules: rules}), map[string]string{}
		for _, name := range []string{"difficulty", "changes", "weave", "openings", "losing_openings", "dead_pct", "motifs"} {
			want[name] = got[name]
		}
		if got["tier"] != "" {
			graded++
		}
		expectMeasures(t, boardtest.Symmetries(b)[1+random.IntN(7)], solver.Options{Rules: rules}, want)
	}
	if graded < 10 {
		t.Errorf("only %d levels had a difficulty", graded)
	}
}

func TestMeasuresThatLoseTheirMeaning(t *testing.T) {
	type want = map[string]any
	const (
		oneWay = "no meaning where a walk can't be taken back"
		spare  = "no meaning where a crate needn't reach a goal"
	)
	legend := level.Legend{"~": "ice", "o": "hole", ":": "fragile", "R": "crate:red", "r": "goal:red"}
	for _, test := range []struct {
		name string
		rows []string
		want want
	}{
		{"ice", []string{"########", "#@$~~~.#", "########"},
			want{"pushes": 1, "lines": 1, "away_pushes": 0, "dead_pct": oneWay, "forced_run": oneWay, "tier": "easy"}},
		{"a hole", []string{"########", "#    ###", "# $  ###", "#@ $o .#", "########"},
			want{"changes": 2, "idle_crates": 0, "away_pushes": spare, "late_pct": spare}},
		{"two ways over fragile floor are one opening", []string{"########", "#:: ####", "#@: $ .#", "########"}, want{"openings": 1, "losing_openings": 0}},
		{"a goal of another colour is mere floor", []string{"#######", "#   ###", "#@$r .#", "# R ###", "#   ###", "#######"},
			want{"away_pushes": 0, "motifs": "[goal-order]"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			expectMeasures(t, must(level.Rules{}.Parse(test.rows, legend)), solver.Options{}, test.want)
		})
	}
}

func TestABoardTooLargeForTheEngineIsMeasured(t *testing.T) {
	wall, holes := strings.Repeat("#", level.MaxSide), strings.Repeat("o", level.MaxSide-2)
	rows := append([]string{wall, "#@$ ." + holes[4:] + "#"}, slices.Repeat([]string{"#" + holes + "#"}, level.MaxSide-3)...)
	b := must(level.Rules{}.Parse(append(rows, wall), level.Legend{"o": "hole"}))
	expectMeasures(t, b, solver.Options{}, map[string]any{"pushes": 2, "changes": 1, "motifs": "[]"})
}

// Each walk over a field of fragile floor leaves another position.
func TestWalksThatBreakTheFloorKeepToTheBudget(t *testing.T) {
	rows := []string{"##########", "#@$.######"}
	for range 7 {
		rows = append(rows, "#::::::::#")
	}
	b := must(level.Rules{}.Parse(append(rows, rows[0]), level.Legend{":": "fragile"}))
	expectMeasures(t, b, solver.Options{Budget: 2000}, map[string]any{"moves": 1, "openings": "over budget", "motifs": "over budget"})
}

func smallEnough() int { return min(rounds(2000), 10_000) }

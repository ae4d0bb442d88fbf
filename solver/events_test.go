package solver_test

import (
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/fixture"
	"cratemill/solver"
)

func TestTheShareOfLostPositionsInAnyGame(t *testing.T) {
	keys := fixture.Must(puzzlescript.Compile(fixture.TextOf("../game/puzzlescript/testdata/keys.txt")))
	for rows, want := range map[string]int{
		"P..E": 0,
		// The player has 4 cells besides the exit, and 5 once the crate is stuck on it.
		"P*E|...": 100 * 5 / 9,
	} {
		p := fixture.Must(keys.Load(game.Drawing{Rows: strings.Split(rows, "|")}))
		a := fixture.Must(solver.Analyze(t.Context(), p, solver.Options{}))
		if a.DeadPct == nil || *a.DeadPct != want {
			t.Errorf("%s: got %v, want %d", rows, a.DeadPct, want)
		}
	}
}

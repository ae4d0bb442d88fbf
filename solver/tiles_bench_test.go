package solver_test

import (
	"slices"
	"testing"
	"time"

	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// BenchmarkTiles sets the engine against the textbook BFS, for each kind of tile. Its levels were made by
// `generate --tiles KIND --difficulty hard --count 8 --seed 1`.
func BenchmarkTiles(b *testing.B) {
	all := boardtest.Collection(b, "../testdata/tiles.hard.json")
	for _, ground := range []tile.Ground{
		tile.GroundIce, tile.GroundHole, tile.GroundPit, tile.GroundFragile, tile.GroundArrow, tile.GroundGate, tile.GroundDoor,
	} {
		againstTextbook(b, ground.String(), all, func(board *level.Board) bool { return board.Has(ground) })
	}
	againstTextbook(b, "color", all, func(board *level.Board) bool { return len(board.Colors()) > 0 })
}

func againstTextbook(b *testing.B, kind string, all []*level.Board, isOfKind func(*level.Board) bool) {
	boards := slices.DeleteFunc(slices.Clone(all), func(board *level.Board) bool { return !isOfKind(board) })
	for _, metric := range []level.Metric{level.Moves, level.Pushes} {
		b.Run(kind+"/"+metric.String(), func(b *testing.B) {
			solveAll := func(search searchFunc) (pars, positions int) {
				for _, board := range boards {
					result := must(search(b.Context(), board, solver.Options{Rules: level.Rules{Metric: metric}, Budget: 50_000_000}))
					pars, positions = pars+result.Par, positions+result.States
				}
				return pars, positions
			}
			var pars, positions int
			for b.Loop() {
				pars, positions = solveAll(solver.Solve)
			}
			tuned, start := b.Elapsed()/time.Duration(b.N), time.Now()
			if want, _ := solveAll(solver.Textbook); pars != want || pars == 0 {
				b.Fatalf("the pars add up to %d, not %d", pars, want)
			}
			b.ReportMetric(float64(time.Since(start))/float64(tuned), "x-textbook")
			b.ReportMetric(float64(positions)/float64(len(boards)), "positions/level")
		})
	}
}

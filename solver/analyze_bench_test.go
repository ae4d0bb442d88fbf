package solver_test

import (
	"testing"

	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// BenchmarkAnalyze measures Boxoban hard levels, which are 10x10 with four crates, and reports the cost in solves.
func BenchmarkAnalyze(b *testing.B) {
	boards := boardtest.Read(b, boardtest.Corpus(b, "levels/boxoban-hard-000.txt"))
	var solving, analyzing stopwatch
	for i := 0; b.Loop(); i++ {
		board := boards[i%len(boards)]
		solving.time(func() { must(solver.Solve(b.Context(), board, solver.Options{})) })
		analyzing.time(func() { must(solver.Analyze(b.Context(), board, solver.Options{})) })
	}
	b.ReportMetric(float64(analyzing)/float64(b.N), "ns/op")
	b.ReportMetric(float64(analyzing)/float64(solving), "solves/op")
}

package solver_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"cratemill/game"
	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

// meanTime returns what a search takes for one board, counting the parsing of its rows.
func meanTime(b *testing.B, boards [][]string, rules level.Rules, search searchFunc) time.Duration {
	start := time.Now()
	for _, rows := range boards {
		board, err := level.Parse(rows)
		if err != nil {
			b.Fatal(err)
		}
		result, err := search(b.Context(), board, solver.Options{Rules: rules, Budget: 50_000_000})
		if err != nil || result.Status == solver.OverBudget {
			b.Fatalf("%+v, %v\n%v", result, err, board)
		}
	}
	return time.Since(start) / time.Duration(len(boards))
}

type searchFunc func(context.Context, game.Puzzle, solver.Options) (solver.Result, error)

// boxoban returns the rows of every nth Boxoban level.
func boxoban(b *testing.B, nth int) [][]string {
	var sample [][]string
	for i, board := range boardtest.Read(b, boardtest.Corpus(b, "levels/boxoban-hard-000.txt")) {
		if i%nth == 0 {
			sample = append(sample, board.Rows())
		}
	}
	return sample
}

// BenchmarkBoxoban solves all 1,000 levels, and sets that against the textbook BFS on every tenth.
func BenchmarkBoxoban(b *testing.B) {
	all := boxoban(b, 1)
	for b.Loop() {
		meanTime(b, all, level.Rules{}, solver.Solve)
	}
	tuned := b.Elapsed() / time.Duration(b.N*len(all))
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	textbook := meanTime(b, boxoban(b, 10), level.Rules{}, solver.Textbook)
	b.ReportMetric(tuned.Seconds()*1e6, "µs/level")
	b.ReportMetric(textbook.Seconds()*1e3, "textbook-ms/level")
	b.ReportMetric(float64(textbook)/float64(tuned), "x-textbook")
	b.ReportMetric(float64(memory.Sys)/(1<<20), "MiB")
}

// BenchmarkRules sets the engine against the textbook BFS on the same levels, under each kind of rule.
func BenchmarkRules(b *testing.B) {
	sample := boxoban(b, 50)
	for _, rules := range []level.Rules{
		{Metric: level.Pushes}, {Chain: 2}, {Chain: 9}, {Pull: true}, {Pull: true, Metric: level.Pushes},
		{Slide: true}, {Slide: true, Chain: 2}, {Slide: true, Pull: true},
	} {
		b.Run(rules.String(), func(b *testing.B) {
			for b.Loop() {
				meanTime(b, sample, rules, solver.Solve)
			}
			tuned := b.Elapsed() / time.Duration(b.N*len(sample))
			b.ReportMetric(tuned.Seconds()*1e6, "µs/level")
			b.ReportMetric(float64(meanTime(b, sample, rules, solver.Textbook))/float64(tuned), "x-textbook")
		})
	}
}

// BenchmarkMicroban solves the levels whose par in moves is known from other solvers.
func BenchmarkMicroban(b *testing.B) {
	path := boardtest.Corpus(b, "levels/microban1")
	var known [][]string
	answers := boardtest.Answers(b, path+".tsv")
	for i, board := range boardtest.Read(b, path+".txt") {
		if answers[i]["moves"] != "" {
			known = append(known, board.Rows())
		}
	}
	for b.Loop() {
		meanTime(b, known, level.Rules{}, solver.Solve)
	}
}

// BenchmarkHopeless spends the default budget on rooms of each width, and reports all that was allocated for it.
func BenchmarkHopeless(b *testing.B) {
	for _, side := range []int{14, 17, 32, 65, 80, level.MaxSide} {
		b.Run(fmt.Sprintf("%dx%[1]d", side), func(b *testing.B) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				solveAndReplay(b, hopeless(b, side), solver.Options{})
			}
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)/solver.DefaultBudget, "B/position")
		})
	}
}

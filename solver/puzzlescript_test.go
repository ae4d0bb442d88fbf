package solver_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

func corpusLevel(t testing.TB, file string, number int) game.Puzzle {
	g := must(puzzlescript.Compile(string(must(os.ReadFile(boardtest.Corpus(t, "puzzlescript/"+file))))))
	return must(g.Load(game.Drawing{Rows: g.Levels()[number-1].Rows}))
}

// provenLevel is a level whose par comes from a search on PuzzleScript's own engine.
type provenLevel struct {
	name, par string
	puzzle    game.Puzzle
}

func provenLevels(t testing.TB) (levels []provenLevel) {
	for _, row := range boardtest.Answers(t, boardtest.Corpus(t, "puzzlescript/pars.tsv")) {
		puzzle := corpusLevel(t, row["file"], must(strconv.Atoi(row["level"])))
		levels = append(levels, provenLevel{row["file"] + ":" + row["level"], row["par"], puzzle})
	}
	return levels
}

func TestParsAreThoseOfPuzzleScriptsOwnEngine(t *testing.T) {
	for _, l := range provenLevels(t) {
		result := must(solver.Solve(t.Context(), l.puzzle, solver.Options{}))
		got := string(result.Status)
		if result.Status == solver.Solved {
			got = strconv.Itoa(result.Par)
		}
		if got != l.par {
			t.Errorf("%s: got %s, want %s", l.name, got, l.par)
		}
	}
}

// The plain way to tell is to solve each variant in full.
func TestNeedsAndIdlePiecesAreWhatFullSearchesFind(t *testing.T) {
	needs, idle := 0, 0
	for _, l := range provenLevels(t) {
		if !strings.HasPrefix(l.name, "ours/") || l.par == "unsolvable" {
			continue
		}
		a := must(solver.Analyze(t.Context(), l.puzzle, solver.Options{}))
		check := func(variant game.Puzzle, same bool, takenOut any) {
			full := must(solver.Textbook(t.Context(), variant, solver.Options{Budget: 5000}))
			if full.Status != solver.OverBudget && same != (full.Status == solver.Solved && full.Par == a.Par) {
				t.Errorf("%s without %v: par %d, and now %+v", l.name, takenOut, a.Par, full)
			}
		}
		parts := l.puzzle.(game.Separable)
		for _, rule := range parts.Rules() {
			check(parts.WithoutRule(rule), !slices.Contains(a.Needs, rule), rule)
		}
		for _, piece := range parts.Pieces() {
			check(parts.WithoutPiece(piece), slices.Contains(a.Idle, piece), piece)
		}
		needs, idle = needs+len(a.Needs), idle+len(a.Idle)
	}
	if needs < 10 || idle < 2 {
		t.Errorf("found only %d needed rules and %d idle pieces", needs, idle)
	}
}

func TestAnUnprovenListIsWithheld(t *testing.T) {
	p := corpusLevel(t, "ours/teleport.txt", 3)
	result := must(solver.Solve(t.Context(), p, solver.Options{}))
	a := must(solver.Measure(t.Context(), p, solver.Options{Budget: 5}, result))
	if a.Needs != nil || a.Motifs != nil || a.Idle != nil || !strings.HasPrefix(a.Missing["idle"], "over budget without") {
		t.Errorf("got %+v", a.Measures)
	}
}

// BenchmarkPuzzleScript spends the same budget on a large level of several games.
func BenchmarkPuzzleScript(b *testing.B) {
	for name, number := range map[string]int{"blockfaker": 3, "kettle": 9, "midas": 12, "zenpuzzlegarden": 3} {
		p := corpusLevel(b, "examples/"+name+".txt", number)
		b.Run(name, func(b *testing.B) {
			var result solver.Result
			for b.Loop() {
				result = must(solver.Solve(b.Context(), p, solver.Options{Budget: 500_000}))
			}
			b.ReportMetric(float64(result.States), "positions")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*result.States), "ns/position")
		})
	}
}

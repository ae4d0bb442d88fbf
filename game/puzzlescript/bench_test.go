package puzzlescript

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/plain"
	"cratemill/game/puzzlescript/internal/program"
)

// eachGame runs a benchmark on the last level of each of our games, and of the corpus's examples if it is there.
func eachGame(b *testing.B, run func(*testing.B, *Game, []string)) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if folder := os.Getenv("CRATEMILL_CORPUS"); folder != "" {
		examples, _ := filepath.Glob(filepath.Join(folder, "puzzlescript", "examples", "*.txt"))
		paths = append(paths, examples...)
	}
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(b *testing.B) {
			g := mustCompile(b, readFile(b, path))
			run(b, g, g.Levels()[len(g.Levels())-1].Rows)
		})
	}
}

// firstPositions returns those that a breadth-first search meets first.
func firstPositions(p game.Puzzle, count int) []game.State {
	states := []game.State{p.Begin().To}
	for i := 0; i < len(states) && len(states) < count; i++ {
		for _, key := range p.Keys() {
			to := p.Step(nil, states[i], key).To
			if !slices.ContainsFunc(states, func(s game.State) bool { return slices.Equal(s, to) }) {
				states = append(states, to)
			}
		}
	}
	return states
}

// BenchmarkTurn plays every key from each of a search's first positions. It reports the time of a turn, how many
// times as long the plain interpreter takes, and the size of a position.
func BenchmarkTurn(b *testing.B) {
	eachGame(b, func(b *testing.B, g *Game, rows []string) {
		full := mustLoad(b, g, rows...)
		p := full.Reduced(full.Begin().To)
		states, keys := firstPositions(p, 1000), p.Keys()
		var scratch game.State
		for turn := 0; b.Loop(); turn++ {
			scratch = p.Step(scratch, states[turn/len(keys)%len(states)], keys[turn%len(keys)]).To
		}
		tuned := float64(b.Elapsed()) / float64(b.N)

		var positions []program.Position
		for _, state := range firstPositions(full, 50) {
			positions = append(positions, full.engine().Position(state))
		}
		start := time.Now()
		for _, position := range positions {
			for _, key := range keys {
				plain.Step(g.program, position, moves[key])
			}
		}
		b.ReportMetric(float64(time.Since(start))/float64(len(positions)*len(keys))/tuned, "x-plain")
		b.ReportMetric(float64(len(slices.Concat(states...)))/float64(len(states)), "B/position")
	})
}

// BenchmarkLoad makes a new level ready for a search, as a generator does.
func BenchmarkLoad(b *testing.B) {
	eachGame(b, func(b *testing.B, g *Game, rows []string) {
		for b.Loop() {
			p := mustLoad(b, g, rows...)
			p.Reduced(p.Begin().To)
		}
	})
}

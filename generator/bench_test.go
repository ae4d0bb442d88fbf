package generator_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"cratemill/generator"
	"cratemill/internal/tier"
	"cratemill/level/format"
	"cratemill/solver"
)

// measureUnit returns the textbook BFS's mean time on a Boxoban hard level, from every tenth.
func measureUnit(b *testing.B) time.Duration {
	corpus := os.Getenv("CRATEMILL_CORPUS")
	if corpus == "" {
		b.Skip("CRATEMILL_CORPUS is not set")
	}
	file, err := os.Open(filepath.Join(corpus, "levels", "boxoban-hard-000.txt"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	pack, err := format.Read(file)
	if err != nil {
		b.Fatal(err)
	}
	start, solved := time.Now(), time.Duration(0)
	for i := 0; i < len(pack.Levels); i, solved = i+10, solved+1 {
		result, err := solver.Textbook(b.Context(), pack.Levels[i].Board(), solver.Options{Budget: 50_000_000})
		if result.Status != solver.Solved {
			b.Fatal(result, err)
		}
	}
	return time.Since(start) / solved
}

// BenchmarkTiers makes 100 levels of each tier, and reports their quality and what one costs. Run it with -cpu 1.
func BenchmarkTiers(b *testing.B) {
	const count = 100
	unit := measureUnit(b)
	for _, s := range standards {
		b.Run(string(s.settings.Difficulty), func(b *testing.B) {
			var made []generator.Outcome
			for seed := uint64(1); b.Loop(); seed++ {
				made = generate(b, s.settings, seed, count)
			}
			each, q := b.Elapsed()/time.Duration(count*b.N), qualityOf(b, made)
			for name, value := range map[string]float64{
				"ms/level": each.Seconds() * 1e3, "units/level": float64(each) / float64(unit),
				"par": q.par, "changes": q.changes, "weave": q.weave, "forced_run": q.forcedRun, "late_pct": q.latePct,
				"separable": float64(q.separable), "one_opening": float64(q.oneOpening), "rooms": float64(q.rooms),
				"figure": float64(q.figure), "no_island": float64(q.noIsland), "symmetric": float64(q.symmetric),
				"stores": float64(q.stores), "commonest_motifs": float64(q.commonestMotifs),
			} {
				b.ReportMetric(value, name)
			}
		})
	}
}

// timeEach returns the mean time that some slots take.
func timeEach(b *testing.B, s generator.Settings, slots int) time.Duration {
	g, err := generator.New(b.Context(), s)
	start := time.Now()
	for slot := 0; slot < slots && err == nil; slot++ {
		_, err = g.Slot(b.Context(), 1, slot)
	}
	if err != nil {
		b.Fatal(err)
	}
	return time.Since(start) / time.Duration(slots)
}

// BenchmarkPlain counts the plain levels that are made while the textbook BFS solves one Boxoban level.
func BenchmarkPlain(b *testing.B) {
	unit := measureUnit(b)
	for b.Loop() {
		boxoban := generator.Settings{Plain: true, Width: 10, Height: 10, Crates: 4, CleanStart: true}
		b.ReportMetric(float64(unit)/float64(timeEach(b, generator.Settings{Plain: true}, 2000)), "levels/unit")
		b.ReportMetric(float64(unit)/float64(timeEach(b, boxoban, 2000)), "boxoban-levels/unit")
	}
}

// BenchmarkTiles sets a medium level with each kind of tile against a classic one.
func BenchmarkTiles(b *testing.B) {
	for b.Loop() {
		classic := timeEach(b, generator.Settings{Style: "knot", Difficulty: tier.Medium}, 300)
		for _, kind := range generator.TileKinds() {
			s := generator.Settings{Style: "knot", Difficulty: tier.Medium, Tiles: []string{kind}}
			each := timeEach(b, s, 100)
			b.ReportMetric(float64(each)/float64(classic), kind+"/classic")
		}
	}
}

// BenchmarkStyles sets the cost of each style against that of a knot.
func BenchmarkStyles(b *testing.B) {
	for t, slots := range map[tier.Tier]int{tier.Medium: 130, tier.Hard: 39} {
		b.Run(string(t), func(b *testing.B) {
			for b.Loop() {
				knot := timeEach(b, generator.Settings{Difficulty: t, Style: "knot"}, slots)
				for _, style := range generator.Styles()[1:] {
					each := timeEach(b, generator.Settings{Difficulty: t, Style: style}, slots)
					b.ReportMetric(float64(each)/float64(knot), string(style)+"/knot")
				}
			}
		})
	}
}

// BenchmarkFullScreens makes ten journeys of 16 by 12 with eight crates, and reports their medians.
func BenchmarkFullScreens(b *testing.B) {
	const count = 10
	g, err := generator.New(b.Context(), generator.Settings{
		Style: "journey", Width: 16, Height: 12, Crates: 8, Bounds: true,
	})
	var all []traits
	for slot := 0; err == nil && b.Loop(); {
		for range count {
			o, err := g.Slot(b.Context(), 1, slot)
			if err != nil || o.Board == nil {
				b.Fatalf("slot %d gave no level: %v", slot, err)
			}
			all, slot = append(all, traitsOf(o.Board, o.Analysis)), slot+1
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(len(all)), "s/level")
	for _, name := range []string{"floor", "touched", "haul"} {
		b.ReportMetric(median(column(all, name)), name)
	}
}

// BenchmarkWorkers sets two workers against one.
func BenchmarkWorkers(b *testing.B) {
	g, err := generator.New(b.Context(), generator.Settings{Style: "knot"})
	if err != nil {
		b.Fatal(err)
	}
	slots := func(yield func(int) bool) {
		for slot := 0; slot < 500 && yield(slot); slot++ {
		}
	}
	work := func(ctx context.Context, slot int) (generator.Outcome, error) { return g.Slot(ctx, 1, slot) }
	var took [3]time.Duration
	for b.Loop() {
		for _, workers := range []int{1, 2} {
			start := time.Now()
			for _, err := range solver.Parallel(b.Context(), workers, slots, work) {
				if err != nil {
					b.Fatal(err)
				}
			}
			took[workers] += time.Since(start)
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[2]), "x-one-worker")
}

package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"

	json "github.com/go-json-experiment/json/v1"
)

const threeCrates = "#######|#  .  #|# #$# #|# $.$ #|#  .# #|## @  #|#######"

// measured analyzes b, and returns each measure as text under its JSON name: its value, or why it has none.
func measured(t *testing.T, b *level.Board, opts solver.Options) map[string]string {
	t.Helper()
	m := must(solver.Analyze(t.Context(), b, opts)).Measures
	var fields map[string]any
	if err := json.Unmarshal(must(json.Marshal(m)), &fields); err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for field := range reflect.TypeFor[solver.Measures]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		value, known := fields[name]
		if name == "events" || name == "needs" || name == "idle" {
			if known {
				t.Errorf("%s is a measure of other games, and is %v\n%s", name, value, b)
			}
			continue
		}
		reason, explained := m.Missing[name]
		if kind := field.Type.Kind(); (kind == reflect.Pointer || kind == reflect.Slice) && known == explained {
			t.Errorf("%s must have either a value or a reason, not %v and %q\n%s", name, value, reason, b)
		}
		got[name] = reason
		if known {
			got[name] = fmt.Sprint(value)
		}
	}
	return got
}

func expectMeasures[T any](t *testing.T, b *level.Board, opts solver.Options, want map[string]T) {
	t.Helper()
	got := measured(t, b, opts)
	for name, value := range want {
		if got[name] != fmt.Sprint(value) {
			t.Errorf("under %s, %s is %s, want %v\n%s", opts.Rules, name, got[name], value, b)
		}
	}
}

// deepBoard draws a small board with no decoration, and starts it as far from its goals as the rules allow.
func deepBoard(t *testing.T, random *rand.Rand, rules level.Rules, crates int) *level.Board {
	for {
		b := boardtest.Random(random, 6, 6, crates)
		starts, _, err := solver.DeepStarts(t.Context(), b, solver.Options{Rules: rules}, solver.StartQuery{Changes: 20})
		if err != nil {
			t.Fatal(err)
		}
		if len(starts) > 0 && starts[0].Changes >= crates {
			return b.At(starts[0].Position)
		}
	}
}

func TestMeasuresFollowTheirDefinitions(t *testing.T) {
	inseparable := 0
	for i, rules := range boardtest.AllRules() {
		random := rand.New(rand.NewPCG(uint64(i), 3))
		for n := range min(rounds(2), 10) {
			crates := 2 + (i/2+n)%4
			if rules.Pull { // then every layout can be reached, and the plain searches are slow
				crates = 2 + n%2
			}
			b := deepBoard(t, random, rules, crates)
			_, left := stepsLeft(b, rules)
			want := map[string]int{
				rules.Metric.String(): left[b.Start()], "changes": plainChanges(b, rules), "weave": plainWeave(b, rules),
			}
			want["openings"], want["losing_openings"], want["dead_pct"] = plainTraps(b, rules)
			if rules.Pull {
				delete(want, "dead_pct")
			}
			if want["weave"] > 2 {
				inseparable++
			}
			expectMeasures(t, b, solver.Options{Rules: rules}, want)
		}
	}
	if inseparable < 5 {
		t.Errorf("only %d boards were not separable", inseparable)
	}
}

func TestMeasuresOfMicroban(t *testing.T) {
	path := boardtest.Corpus(t, "levels/microban1")
	boards := boardtest.Read(t, path+".txt")
	opts, least := solver.Options{Budget: 50_000}, 120
	if boardtest.Slow() {
		opts, least = solver.Options{}, 146
	}
	complete := 0
	for i, row := range boardtest.Answers(t, path+".tsv") {
		if row["changes"] == "" {
			continue
		}
		got := measured(t, boards[i], opts)
		if got["weave"] != "over budget" {
			complete++
		}
		for name, want := range row {
			if name != "level" && got[name] != want && got[name] != "over budget" {
				t.Errorf("level %d: %s is %s, want %s", i+1, name, got[name], want)
			}
		}
	}
	if complete < least {
		t.Errorf("measured only %d levels in full, want %d", complete, least)
	}
}

func TestMeasuresOfSmallLevels(t *testing.T) {
	type want = map[string]any
	const (
		unsolvable = "the level is unsolvable"
	)
	for _, test := range []struct {
		name, rows string
		rules      level.Rules
		want       want
	}{
		{"a corridor", "########|#@$   .#|########", level.Rules{},
			want{"lines": 1, "changes": 1, "weave": 1, "forced_run": 4, "late_pct": 0, "away_pushes": 0, "tier": "easy"}},
		{"already won", "######|#@*  #|######", level.Rules{},
			want{"moves": 0, "changes": 0, "weave": 0, "openings": 0, "dead_pct": 0, "forced_run": 0, "idle_crates": 1}},
		{"out of the doorway and back", "#########|#####   #|#. @$   #|#####   #|#########", level.Rules{},
			want{"pushes": 7, "lines": 2, "away_pushes": 2}},
		{"decoration is not a crate", "########|#@$.*#*#|########", level.Rules{}, want{"idle_crates": 1, "weave": 1}},
		{"a chain moves every crate", "######|#@$*.#|######", level.Rules{Chain: 2}, want{"idle_crates": 0, "changes": 1}},
		{"a chain downward", "####|#@ #|#$*#|#* #|#. #|####", level.Rules{Chain: 2}, want{"idle_crates": 1}},
		{"a pull", "######|#$@. #|######", level.Rules{Pull: true},
			want{"pushes": 2, "lines": 1, "openings": 1, "dead_pct": "no meaning where a pull can take a push back"}},
		{"unsolvable", "########|#@$ $..#|########", level.Rules{},
			want{"openings": 1, "losing_openings": 1, "dead_pct": 100, "changes": unsolvable, "difficulty": unsolvable}},
	} {
		t.Run(test.name, func(t *testing.T) {
			expectMeasures(t, boardtest.Parse(t, test.rows), solver.Options{Rules: test.rules}, test.want)
		})
	}
}

func TestDifficultyIgnoresMetricAndOrientation(t *testing.T) {
	for _, rules := range boardtest.AllRules() {
		if rules.Metric != level.Moves {
			continue
		}
		for _, b := range []*level.Board{boardtest.Parse(t, threeCrates), deepBoard(t, rand.New(rand.NewPCG(7, 7)), rules, 3)} {
			got := measured(t, b, solver.Options{Rules: rules})
			want := map[string]string{}
			for _, name := range []string{"difficulty", "tier", "moves", "pushes", "changes", "weave", "openings", "dead_pct", "motifs"} {
				want[name] = got[name]
			}
			for i, turned := range boardtest.Symmetries(b) {
				other := rules
				other.Metric = level.Metric(i % 2)
				expectMeasures(t, turned, solver.Options{Rules: other}, want)
			}
		}
	}
}

func TestALaterSearchMayProveALevelUnsolvable(t *testing.T) {
	random, proved := rand.New(rand.NewPCG(8, 0)), 0
	for range 2000 {
		b, opts := boardtest.Random(random, 7, 7, 1+random.IntN(2)), solver.Options{Budget: 1 + random.IntN(10)}
		a := must(solver.Analyze(t.Context(), b, opts))
		if (a.Status == solver.Unsolvable) != (a.Missing["changes"] == "the level is unsolvable") {
			t.Fatalf("%s, but %v\n%v", a.Status, a.Missing, b)
		}
		if a.Status != must(solver.Solve(t.Context(), b, opts)).Status {
			proved++
		}
	}
	if proved == 0 {
		t.Error("the sample has no such level")
	}
}

// A budget may take a measure away, but never changes one, unless it says that the difficulty is an estimate.
func TestABudgetLeavesTheOtherMeasures(t *testing.T) {
	b := boardtest.Parse(t, threeCrates)
	want, estimates := measured(t, b, solver.Options{}), 0
	for budget := 1; budget < 3000; budget += 1 + budget/4 {
		got := measured(t, b, solver.Options{Budget: budget})
		for _, name := range []string{"moves", "pushes", "changes", "weave", "dead_pct", "losing_openings", "motifs"} {
			if got[name] != want[name] && got[name] != "over budget" {
				t.Errorf("budget %d: %s is %s, want %s", budget, name, got[name], want[name])
			}
		}
		if got["openings"] != want["openings"] {
			t.Errorf("budget %d: openings is %s, want %s", budget, got["openings"], want["openings"])
		}
		_, err := strconv.ParseFloat(got["difficulty"], 64)
		switch graded := err == nil; {
		case got["estimated"] == "true":
			estimates++
		case graded && got["difficulty"] != want["difficulty"], !graded && got["moves"] != "over budget":
			t.Errorf("budget %d: difficulty is %s, want %s", budget, got["difficulty"], want["difficulty"])
		}
	}
	if estimates == 0 {
		t.Error("no budget gave an estimate")
	}
}

func TestWeaveOfManyCrates(t *testing.T) {
	// Crates that can't move cost nothing, however many they are.
	wall := strings.Repeat("#", 45)
	stuck := boardtest.Parse(t, wall+"|#@$."+strings.Repeat("*", 40)+"#|"+wall)
	expectMeasures(t, stuck, solver.Options{}, map[string]int{"weave": 1, "idle_crates": 40})

	// Each crate on these stairs is pushed aside to open the way to the next: a tiny graph, with 2^30 subsets.
	stairs := "###|#@####"
	for i := range 30 {
		stairs += fmt.Sprintf("|%[1]s# $.##|%[1]s## ###", strings.Repeat("#", i))
	}
	stairs += "|" + wall
	expectMeasures(t, boardtest.Parse(t, stairs), solver.Options{}, map[string]any{"changes": 30, "weave": "over budget"})
}

func TestAnalyzeStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Analyze(ctx, boardtest.Parse(t, threeCrates), solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

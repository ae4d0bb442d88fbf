package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"cratemill/generator"
	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/gate"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/internal/tier"
	"cratemill/level"
)

func smallPlan(count int) Plan {
	settings := generator.Settings{Width: 7, Height: 7, Crates: 2, Difficulty: tier.Easy}
	return Plan{Settings: settings, Seed: new(uint64(1)), Count: count}
}

// crampedPlan has so few levels to find that duplicates are common.
func crampedPlan(count int) Plan {
	plan := smallPlan(count)
	room := []string{"######", "#    #", "#    #", "#    #", "######"}
	plan.Settings = generator.Settings{Room: room, Crates: 2, Difficulty: tier.Easy}
	return plan
}

func resumed(plan Plan) Plan {
	plan.Resume = true
	return plan
}

func generated(t *testing.T, plans ...Plan) string {
	path := FileWith(t, "")
	for _, plan := range plans {
		Must(Generate(t.Context(), At(path), plan))
	}
	return path
}

func TestTheFileDependsOnlyOnThePlan(t *testing.T) {
	plan := smallPlan(10)
	plan.Workers = 1
	want := TextOf(generated(t, plan))
	plan.Workers = 8
	WantText(t, generated(t, plan), want)
	WantText(t, generated(t, smallPlan(4), smallPlan(6)), want)
	WantText(t, generated(t, resumed(plan), resumed(smallPlan(50))), want)

	path := FileWith(t, "")
	for range 10 {
		ctx, cancel := context.WithCancel(t.Context())
		plan := resumed(smallPlan(10))
		plan.Workers, plan.Progress = 1, func(done, _ int) {
			if done > 0 {
				cancel()
			}
		}
		if _, err := Generate(ctx, At(path), plan); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		cancel()
	}
	WantText(t, path, want)
}

func TestResumeFindsADrawnSeed(t *testing.T) {
	plan, path := smallPlan(3), FileWith(t, "")
	plan.Seed = nil
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan.Progress = func(int, int) { cancel() }
	first, _ := Generate(ctx, At(path), plan)
	second := Must(Generate(t.Context(), At(path), resumed(plan)))
	if first.Kept != 0 || second.Kept != 3 || first.Seed != second.Seed {
		t.Errorf("first %+v, then %+v", first, second)
	}
}

func TestAnEarlierGeneratorsRunIsResumedWithANotice(t *testing.T) {
	text := TextOf(generated(t, smallPlan(1)))
	older := strings.NewReplacer(fmt.Sprint(`"generator": `, generator.Version), `"generator": 1`,
		`"target": 1`, `"target": 3`).Replace(text)
	for _, plan := range []Plan{resumed(smallPlan(3)), {Count: 1, Resume: true, AsRecorded: true}} {
		path, notice := FileWith(t, older), ""
		plan.Notice = func(text string) { notice += text }
		Must(Generate(t.Context(), At(path), plan))
		c := Must(store.Load(path))
		if len(c.Levels) != 3 || len(c.Runs) != 1 || !c.Runs[0].Complete() ||
			!strings.Contains(notice, "version 1 of") ||
			c.Levels[0].Origin.Generator != 1 || c.Levels[2].Origin.Generator != generator.Version {
			t.Errorf("said %q, and wrote\n%s", notice, TextOf(path))
		}
	}
}

func TestALaterGeneratorsRunIsNotResumed(t *testing.T) {
	text := TextOf(generated(t, smallPlan(1)))
	path := FileWith(t, strings.NewReplacer(`"generator": `, `"generator": 9`,
		`"target": 1`, `"target": 2`).Replace(text))
	_, err := Generate(t.Context(), At(path), resumed(smallPlan(2)))
	WantError(t, err, "can't resume it")
}

func TestAnOriginMakesItsLevelAgain(t *testing.T) {
	plan := smallPlan(3)
	plan.Settings.Rules = level.Rules{Metric: level.Pushes, Chain: 2}
	l := Must(store.Load(generated(t, plan))).Levels[2]
	again := Must(Must(generator.New(t.Context(), Must(settingsOf(l.Origin.Recipe)))).
		Slot(t.Context(), l.Origin.Seed, l.Origin.Slot))
	if !slices.Equal(again.Board.Rows(), l.Rows) {
		t.Errorf("got\n%s\nwant %q", again.Board, l.Rows)
	}
}

func TestARunThatRunsDryKeepsWhatItFound(t *testing.T) {
	path := FileWith(t, "")
	plan := crampedPlan(100)
	plan.Settings.Room, plan.Settings.Crates = []string{"######", "#    #", "######"}, 1
	summary, err := Generate(t.Context(), At(path), plan)
	c := Must(store.Load(path))
	if !errors.Is(err, ErrGaveUp) || summary.Kept == 0 || summary.Kept != len(c.Levels) ||
		summary.Dropped["duplicate"] == 0 {
		t.Errorf("got %v, with %+v", err, summary)
	}
	if faults := FaultsIn(t, c, gate.Gate{NeedsPar: true}); faults != "" {
		t.Error(faults)
	}
}

func TestARunWhoseSlotsFailSaysWhy(t *testing.T) {
	r := Must(newRunner(t.Context(), smallPlan(1), collection.New()))
	r.Wanted = 1
	var err error
	for slot := 0; err == nil; slot++ {
		err = r.take(generator.Outcome{Slot: slot, Dropped: map[string]int{"over budget": 2, "too easy": 1}})
	}
	WantError(t, err, "gave up: 16 slots in a row found no level to fit the settings (commonest reason: over budget)")
	if failure, ok := errors.AsType[*generator.Error](err); !ok || failure.Remedies[0].Setting != "Budget" {
		t.Errorf("got %#v, with no advice on the budget", err)
	}
}

func TestStreakGrowsWithTheUsualFailures(t *testing.T) {
	failuresBorne := func(p streak) int {
		for ; !p.keepsFailing(); p.failures++ {
		}
		return p.failures
	}
	for want, p := range map[int]streak{
		16: {}, 22: {levels: 5}, 112: {levels: 5, earlierFailures: 15}, 300: {levels: 1, earlierFailures: 99},
	} {
		if got := failuresBorne(p); got != want {
			t.Errorf("%+v bears %d failures, want %d", p, got, want)
		}
	}
}

func TestRetracingAnEarlierRunIsNoReasonToGiveUp(t *testing.T) {
	r := Must(newRunner(t.Context(), smallPlan(1), collection.New()))
	r.Wanted = 1
	b, proof := Corridor(1)
	for slot := range 2 * mostDuplicates {
		r.known.exact[record.FingerprintOf(b)] = slot
		Check(t, r.take(generator.Outcome{Slot: slot, Puzzle: b, Board: b, Analysis: proof.Analysis}))
	}
}

func TestAVerdictDuringARunIsKept(t *testing.T) {
	path := generated(t, smallPlan(1))
	plan := smallPlan(3)
	plan.Progress = func(done, _ int) {
		Check(t, At(path).Update(t.Context(), func(c *collection.Collection) error {
			c.Levels[0].Note += "."
			return nil
		}))
	}
	Must(Generate(t.Context(), At(path), plan))
	if levels := Must(store.Load(path)).Levels; len(levels) != 4 || len(levels[0].Note) < 4 {
		t.Errorf("the file is\n%s", TextOf(path))
	}
}

func TestTwinRuns(t *testing.T) {
	for want, plan := range map[int]Plan{10: smallPlan(5), 5: resumed(smallPlan(5))} {
		path := FileWith(t, "")
		var group sync.WaitGroup
		for range 2 {
			group.Go(func() { Must(Generate(t.Context(), At(path), plan)) })
		}
		group.Wait()
		WantText(t, path, TextOf(generated(t, smallPlan(want))))
	}
}

func TestAStreamHasTheLevelsOfAFile(t *testing.T) {
	want, got := IDsOf(Must(store.Load(generated(t, crampedPlan(4)))).Levels), []*record.Level(nil)
	Must(Stream(t.Context(), crampedPlan(4), func(l *record.Level) error {
		got = append(got, l)
		return nil
	}))
	if IDsOf(got) != want {
		t.Errorf("got %s, want %s", IDsOf(got), want)
	}
}

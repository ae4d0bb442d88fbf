package curate

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"cratemill/generator"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

func smallPlan(count int) Plan {
	settings := generator.Settings{Width: 7, Height: 7, Crates: 2, Difficulty: solver.Easy}
	return Plan{Settings: settings, Seed: new(uint64(1)), Count: count}
}

// crampedPlan has so few levels to find that duplicates are common.
func crampedPlan(count int) Plan {
	plan := smallPlan(count)
	plan.Settings = generator.Settings{Room: []string{"######", "#    #", "#    #", "#    #", "######"}, Crates: 1, Difficulty: solver.Easy}
	return plan
}

func resumed(plan Plan) Plan {
	plan.Resume = true
	return plan
}

func generated(t *testing.T, plans ...Plan) string {
	path := fileWith(t, "")
	for _, plan := range plans {
		must(Generate(t.Context(), path, plan))
	}
	return path
}

func TestTheFileDependsOnlyOnThePlan(t *testing.T) {
	plan := smallPlan(10)
	plan.Workers = 1
	want := textOf(generated(t, plan))
	plan.Workers = 8
	wantText(t, generated(t, plan), want)
	wantText(t, generated(t, smallPlan(4), smallPlan(6)), want)
	wantText(t, generated(t, resumed(plan), resumed(smallPlan(50))), want)

	path := fileWith(t, "")
	for range 10 {
		ctx, cancel := context.WithCancel(t.Context())
		plan := resumed(smallPlan(10))
		plan.Workers, plan.Progress = 1, func(done, _ int) {
			if done > 0 {
				cancel()
			}
		}
		if _, err := Generate(ctx, path, plan); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		cancel()
	}
	wantText(t, path, want)
}

func TestResumeFindsADrawnSeed(t *testing.T) {
	plan, path := smallPlan(3), fileWith(t, "")
	plan.Seed = nil
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan.Progress = func(int, int) { cancel() }
	first, _ := Generate(ctx, path, plan)
	second := must(Generate(t.Context(), path, resumed(plan)))
	if first.Kept != 0 || second.Kept != 3 || first.Seed != second.Seed {
		t.Errorf("first %+v, then %+v", first, second)
	}
}

func TestAnEarlierGeneratorsRunIsResumedWithANotice(t *testing.T) {
	text := textOf(generated(t, smallPlan(1)))
	older := strings.NewReplacer(fmt.Sprint(`"generator": `, generator.Version), `"generator": 1`, `"target": 1`, `"target": 3`).Replace(text)
	for _, plan := range []Plan{resumed(smallPlan(3)), {Count: 1, Resume: true, AsRecorded: true}} {
		path, notice := fileWith(t, older), ""
		plan.Notice = func(text string) { notice += text }
		must(Generate(t.Context(), path, plan))
		c := must(Load(path))
		if len(c.Levels) != 3 || len(c.Runs) != 1 || !c.Runs[0].Complete() || !strings.Contains(notice, "version 1 of") ||
			c.Levels[0].Origin.Generator != 1 || c.Levels[2].Origin.Generator != generator.Version {
			t.Errorf("said %q, and wrote\n%s", notice, textOf(path))
		}
	}
}

func TestALaterGeneratorsRunIsNotResumed(t *testing.T) {
	text := textOf(generated(t, smallPlan(1)))
	path := fileWith(t, strings.NewReplacer(`"generator": `, `"generator": 9`, `"target": 1`, `"target": 2`).Replace(text))
	_, err := Generate(t.Context(), path, resumed(smallPlan(2)))
	wantError(t, err, "can't resume it")
}

func TestAnOriginMakesItsLevelAgain(t *testing.T) {
	plan := smallPlan(3)
	plan.Settings.Rules = level.Rules{Metric: level.Pushes, Chain: 2}
	l := must(Load(generated(t, plan))).Levels[2]
	again := must(must(generator.New(t.Context(), l.Origin.Settings)).Slot(t.Context(), l.Origin.Seed, l.Origin.Slot))
	if !slices.Equal(again.Board.Rows(), l.Rows) {
		t.Errorf("got\n%s\nwant %q", again.Board, l.Rows)
	}
}

func TestARunThatRunsDryKeepsWhatItFound(t *testing.T) {
	path := fileWith(t, "")
	plan := crampedPlan(100)
	plan.Settings.Room = []string{"######", "#    #", "######"}
	summary, err := Generate(t.Context(), path, plan)
	c := must(Load(path))
	if !errors.Is(err, ErrGaveUp) || summary.Kept == 0 || summary.Kept != len(c.Levels) || summary.Dropped["duplicate"] == 0 {
		t.Errorf("got %v, with %+v", err, summary)
	}
	if faults := faultsIn(t, c, Gate{NeedsPar: true}); faults != "" {
		t.Error(faults)
	}
}

func TestARunWhoseSlotsFailSaysWhy(t *testing.T) {
	r := must(newRunner(t.Context(), smallPlan(1), newCollection()))
	r.Wanted = 1
	var err error
	for slot := 0; err == nil; slot++ {
		err = r.take(generator.Outcome{Slot: slot, Dropped: map[string]int{"over budget": 2, "too easy": 1}})
	}
	wantError(t, err, "gave up: 16 slots in a row found no level to fit the settings (commonest reason: over budget)\nTry a larger --budget")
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
	r := must(newRunner(t.Context(), smallPlan(1), newCollection()))
	r.Wanted = 1
	b, proof, _ := corridor(1)
	for slot := range 2 * mostDuplicates {
		r.seen[fingerprintOf(b)] = slot
		check(t, r.take(generator.Outcome{Slot: slot, Board: b, Analysis: proof}))
	}
}

func TestAVerdictDuringARunIsKept(t *testing.T) {
	path := generated(t, smallPlan(1))
	plan := smallPlan(3)
	plan.Progress = func(done, _ int) {
		check(t, Update(t.Context(), path, func(c *Collection) error {
			c.Levels[0].Note += "."
			return nil
		}))
	}
	must(Generate(t.Context(), path, plan))
	if levels := must(Load(path)).Levels; len(levels) != 4 || len(levels[0].Note) < 4 {
		t.Errorf("the file is\n%s", textOf(path))
	}
}

func TestTwinRuns(t *testing.T) {
	for want, plan := range map[int]Plan{10: smallPlan(5), 5: resumed(smallPlan(5))} {
		path := fileWith(t, "")
		var group sync.WaitGroup
		for range 2 {
			group.Go(func() { must(Generate(t.Context(), path, plan)) })
		}
		group.Wait()
		wantText(t, path, textOf(generated(t, smallPlan(want))))
	}
}

func TestAStreamHasTheLevelsOfAFile(t *testing.T) {
	want, got := idsOf(must(Load(generated(t, crampedPlan(4)))).Levels), []*Level(nil)
	must(Stream(t.Context(), crampedPlan(4), func(l *Level) error {
		got = append(got, l)
		return nil
	}))
	if idsOf(got) != want {
		t.Errorf("got %s, want %s", idsOf(got), want)
	}
}

func idsOf(levels []*Level) string {
	var ids []string
	for _, l := range levels {
		ids = append(ids, l.ID)
	}
	return strings.Join(ids, " ")
}

func sourceOf(name, path string) Source {
	c := must(Load(path))
	return Source{name, &format.Pack{Format: format.Collection, Levels: c.Entries()}, c.Runs}
}

func shardsOf(t *testing.T, plan Plan, count int) (shards []Source) {
	for index := 1; index <= count; index++ {
		plan.Shard = Shard{index, count}
		shards = append(shards, sourceOf(fmt.Sprint("shard", index), generated(t, plan, plan)))
	}
	return shards
}

func TestMergedShardsEqualTheWholeRun(t *testing.T) {
	for _, plan := range []Plan{smallPlan(7), crampedPlan(4)} {
		shards, path := shardsOf(t, plan, 3), fileWith(t, "")
		slices.Reverse(shards)
		if report := must(Import(t.Context(), path, shards, Options{})); report.Warnings != nil {
			t.Error(report.Warnings)
		}
		must(Generate(t.Context(), path, resumed(plan)))
		wantText(t, path, textOf(generated(t, plan)))
	}
}

func TestAMissingShardIsNamedAndResumeFillsItsPlace(t *testing.T) {
	plan := smallPlan(7)
	shards, path := shardsOf(t, plan, 3), fileWith(t, "")
	warnings := func(sources ...Source) string {
		return strings.Join(must(Import(t.Context(), path, sources, Options{})).Warnings, "\n")
	}
	if got := warnings(shards[2]); !strings.HasSuffix(got, "missing shard 1/3, 2/3") {
		t.Error(got)
	}
	if got := warnings(shards[0]); !strings.HasSuffix(got, "missing shard 2/3") {
		t.Error(got)
	}
	must(Generate(t.Context(), path, resumed(plan)))
	levels := must(Load(path)).Levels
	slices.SortFunc(levels, func(a, b *Level) int { return a.Origin.Slot - b.Origin.Slot })
	if got, want := idsOf(levels), idsOf(must(Load(generated(t, plan))).Levels); got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	plan.Seed, path = new(uint64(2)), fileWith(t, "")
	odd := shardsOf(t, plan, 3)[1]
	if got := warnings(odd, shards[0], shards[2]); !strings.Contains(got, "shard2: shard 2/3 was made with other settings than shard1: seed 2, not 1\n") {
		t.Error(got)
	}
}

func TestEverySettingIsNamedWhereShardsDiffer(t *testing.T) {
	for field := range reflect.TypeFor[generator.Settings]().Fields() {
		var odd Run
		switch value := reflect.ValueOf(&odd.Settings).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Int:
			value.SetInt(7)
		case reflect.String:
			value.SetString("other")
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 2, 2))
		case reflect.Pointer:
			value.Set(reflect.New(field.Type.Elem()))
		default:
			odd.Rules.Pull = true // the rules stand beside the settings
		}
		if got := differences(odd, Run{}); strings.Count(got, ", not ") != 1 {
			t.Errorf("%s: %q", field.Name, got)
		}
	}
}

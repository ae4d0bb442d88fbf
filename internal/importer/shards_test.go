package importer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"cratemill/generator"
	. "cratemill/internal/fixture"
	"cratemill/internal/importer"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/internal/run"
	"cratemill/internal/store"
	"cratemill/internal/tier"
	"cratemill/level"
)

func smallPlan(count int) run.Plan {
	settings := generator.Settings{Width: 7, Height: 7, Crates: 2, Difficulty: tier.Easy}
	return run.Plan{Settings: settings, Seed: new(uint64(1)), Count: count}
}

// crampedPlan has so few levels to find that duplicates are common.
func crampedPlan(count int) run.Plan {
	plan := smallPlan(count)
	room := []string{"######", "#    #", "#    #", "#    #", "######"}
	plan.Settings = generator.Settings{Room: room, Crates: 2, Difficulty: tier.Easy}
	return plan
}

func resumed(plan run.Plan) run.Plan {
	plan.Resume = true
	return plan
}

func generated(t *testing.T, plans ...run.Plan) string {
	path := FileWith(t, "")
	for _, plan := range plans {
		Must(run.Generate(t.Context(), At(path), plan))
	}
	return path
}

func shardsOf(t *testing.T, plan run.Plan) (shards []importer.Source) {
	const count = 3
	for index := 1; index <= count; index++ {
		plan.Shard = record.Shard{Index: index, Count: count}
		shards = append(shards, sourceOf(fmt.Sprint("shard", index), generated(t, plan, plan)))
	}
	return shards
}

func TestMergedShardsEqualTheWholeRun(t *testing.T) {
	for _, plan := range []run.Plan{smallPlan(7), crampedPlan(4)} {
		shards, path := shardsOf(t, plan), FileWith(t, "")
		slices.Reverse(shards)
		if report := Must(importer.Import(t.Context(), At(path), shards, prove.Options{})); report.Warnings != nil {
			t.Error(report.Warnings)
		}
		Must(run.Generate(t.Context(), At(path), resumed(plan)))
		WantText(t, path, TextOf(generated(t, plan)))
	}
}

func TestAMissingShardIsNamedAndResumeFillsItsPlace(t *testing.T) {
	plan := smallPlan(7)
	shards, path := shardsOf(t, plan), FileWith(t, "")
	warnings := func(sources ...importer.Source) string {
		return strings.Join(Must(importer.Import(t.Context(), At(path), sources, prove.Options{})).Warnings, "\n")
	}
	if got := warnings(shards[2]); !strings.HasSuffix(got, "missing shard 1/3, 2/3") {
		t.Error(got)
	}
	if got := warnings(shards[0]); !strings.HasSuffix(got, "missing shard 2/3") {
		t.Error(got)
	}
	Must(run.Generate(t.Context(), At(path), resumed(plan)))
	levels := Must(store.Load(path)).Levels
	slices.SortFunc(levels, func(a, b *record.Level) int { return a.Origin.Slot - b.Origin.Slot })
	if got, want := IDsOf(levels), IDsOf(Must(store.Load(generated(t, plan))).Levels); got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	plan.Seed, path = new(uint64(2)), FileWith(t, "")
	odd := shardsOf(t, plan)[1]
	if got := warnings(odd, shards[0], shards[2]); !strings.Contains(got, "shard2: shard 2/3 was made with other settings than shard1: seed 2, not 1\n") {
		t.Error(got)
	}
}

func TestARunUnderOtherRulesIsNotRecorded(t *testing.T) {
	theirs := FileWith(t, "")
	Must(run.Generate(t.Context(), At(theirs), smallPlan(3)))
	path, opts := FileWith(t, ""), prove.Options{Rules: level.Rules{Slide: true}}
	Must(importer.Import(t.Context(), At(path), []importer.Source{sourceOf("theirs", theirs)}, opts))
	if runs := Must(store.Load(path)).Runs; len(runs) > 0 {
		t.Errorf("the runs are %+v", runs)
	}
}

func TestASettingIsNamedWhereShardsDiffer(t *testing.T) {
	odd := smallPlan(7)
	odd.Settings.MinPar = 3
	usual := shardsOf(t, smallPlan(7))
	sources := []importer.Source{usual[0], shardsOf(t, odd)[1], usual[2]}
	warnings := Must(importer.Import(t.Context(), At(FileWith(t, "")), sources, prove.Options{})).Warnings
	if want := "shard2: shard 2/3 was made with other settings than shard1: minPar 3, not unset"; !slices.Contains(warnings, want) {
		t.Errorf("got %q", warnings)
	}
}

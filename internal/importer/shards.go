package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/collection"
	"cratemill/internal/record"

	"github.com/go-json-experiment/json"
)

// mostNamed is how many missing shards a warning lists.
const mostNamed = 20

// shardSet is the shards of one run that an import was given.
type shardSet struct {
	record.Run        // the first of them
	source     string // and its file
	next       map[int]int
}

// mergeRuns records each run of the sources as an unsharded one, so that resuming it fills whatever gaps are left.
// It returns warnings about the shards.
func mergeRuns(c *collection.Collection, sources []Source) (warnings []string) {
	var sets []*shardSet
	for _, source := range sources {
		for _, run := range source.Runs {
			if !run.Rules.Equal(c.Rules) || run.Game != record.GameID(c.Game) {
				continue // its levels come in, but it can't go on here
			}
			if run.Shard.Whole() {
				mergeRun(c, run, run.Next)
				continue
			}
			if !run.Complete() {
				warnings = append(warnings,
					fmt.Sprintf("%s: shard %s is unfinished, and can be resumed", source.Name, run.Shard))
			}
			sets = addShard(sets, run, source.Name)
		}
	}
	slices.SortStableFunc(sets, func(a, b *shardSet) int { return cmp.Compare(len(b.next), len(a.next)) })
	for _, set := range sets {
		warnings = append(warnings, warningsOn(c, set, sets[0])...)
	}
	for _, set := range sets {
		mergeRun(c, set.Run, set.firstGap())
	}
	return warnings
}

func warningsOn(c *collection.Collection, set, largest *shardSet) (warnings []string) {
	if odd := oddness(c, set, largest); odd != "" {
		warnings = append(warnings,
			fmt.Sprintf("%s: shard %s was made with other settings than %s", set.source, set.Shard, odd))
	}
	if missing := set.missing(c.SlotsHeld(set.Recipe)); missing != "" {
		warnings = append(warnings, fmt.Sprintf("%s: its run is missing shard %s", set.source, missing))
	}
	return warnings
}

func addShard(sets []*shardSet, run record.Run, source string) []*shardSet {
	at := slices.IndexFunc(sets, func(s *shardSet) bool {
		return s.Shard.Count == run.Shard.Count && s.Target == run.Target && s.Same(run.Recipe)
	})
	if at < 0 {
		at, sets = len(sets), append(sets, &shardSet{run, source, map[int]int{}})
	}
	sets[at].next[run.Shard.Index] = max(sets[at].next[run.Shard.Index], run.Next)
	return sets
}

func mergeRun(c *collection.Collection, theirs record.Run, next int) {
	run, _ := c.Run(theirs.Recipe, record.Shard{})
	run.Kept = max(run.Kept, len(c.SlotsHeld(theirs.Recipe)))
	run.Target, run.Next = max(run.Target, theirs.Target, run.Kept), max(run.Next, next)
	if run.Except == nil {
		run.Except = theirs.Except
	}
}

// firstGap returns the first slot that none of the shards has done.
func (s *shardSet) firstGap() int {
	gap := s.Target
	for index := 1; index <= s.Shard.Count && index-1 < gap; index++ {
		gap = min(gap, max(s.next[index], index-1))
	}
	return gap
}

// missing lists the shards that are neither in the set nor, going by the slots held, in the collection already.
func (s *shardSet) missing(held map[int]bool) string {
	imported := map[int]bool{}
	for slot := range held {
		imported[slot%s.Shard.Count+1] = true
	}
	var names []string
	for index := 1; index <= min(s.Shard.Count, s.Target); index++ {
		if _, given := s.next[index]; given || imported[index] {
			continue
		}
		if len(names) == mostNamed {
			return strings.Join(names, ", ") + " and more"
		}
		names = append(names, record.Shard{Index: index, Count: s.Shard.Count}.String())
	}
	return strings.Join(names, ", ")
}

// oddness says how an incomplete set differs from the largest one, or from a run that the collection is still merging.
func oddness(c *collection.Collection, set, largest *shardSet) string {
	if len(set.next) == set.Shard.Count {
		return ""
	}
	if set != largest {
		return largest.source + ": " + differences(set.Run, largest.Run)
	}
	if slices.ContainsFunc(c.Runs, func(r record.Run) bool { return r.Same(set.Recipe) }) {
		return ""
	}
	for _, run := range slices.Backward(c.Runs) {
		if !run.Complete() {
			run.Shard = set.Shard // a merged run has forgotten its shards
			return "the collection's unfinished run: " + differences(set.Run, run)
		}
	}
	return ""
}

// differences says what an odd run has in place of the usual one's: "crates 3, not 4; seed 2, not 1".
func differences(odd, usual record.Run) string {
	has, wanted := termsOf(odd), termsOf(usual)
	names := slices.Concat(slices.Collect(maps.Keys(has)), slices.Collect(maps.Keys(wanted)))
	slices.Sort(names)
	var found []string
	for _, name := range slices.Compact(names) {
		if has[name] != wanted[name] {
			found = append(found,
				fmt.Sprintf("%s %.60s, not %.60s", name, cmp.Or(has[name], "unset"), cmp.Or(wanted[name], "unset")))
		}
	}
	return strings.Join(found, "; ")
}

// termsOf names all that the shards of a run must agree on.
func termsOf(r record.Run) map[string]string {
	terms := map[string]string{
		"generator version": fmt.Sprint(r.Generator), "seed": fmt.Sprint(r.Seed), "count": fmt.Sprint(r.Target),
		"shards": fmt.Sprint(r.Shard.Count), "rules": "(" + r.Rules.String() + ")", "game": r.Game,
	}
	var settings map[string]any
	_ = json.Unmarshal(r.Settings, &settings) // a run that was written by hand may have none
	for name, value := range settings {
		terms[name] = fmt.Sprint(value)
	}
	return terms
}

// inSlotOrder puts the levels of a run that is spread over several sources into the order of an unsharded run.
// So of two duplicates it is the same one that stays.
func inSlotOrder(candidates []*candidate) {
	var runs [][]int // the places of each run's levels
	bySeed := map[uint64][]int{}
	origin := func(place int) *record.Origin { return candidates[place].level.Origin }
	for place, in := range candidates {
		if in.level == nil || in.level.Origin == nil {
			continue
		}
		seed := origin(place).Seed
		at := slices.IndexFunc(bySeed[seed], func(run int) bool {
			return origin(runs[run][0]).Same(origin(place).Recipe)
		})
		if at < 0 {
			at = len(bySeed[seed])
			bySeed[seed] = append(bySeed[seed], len(runs))
			runs = append(runs, nil)
		}
		run := bySeed[seed][at]
		runs[run] = append(runs[run], place)
	}
	for _, places := range runs {
		if candidates[places[0]].Source == candidates[places[len(places)-1]].Source {
			continue
		}
		sorted := make([]*candidate, len(places))
		for i, place := range places {
			sorted[i] = candidates[place]
		}
		slices.SortStableFunc(sorted, func(a, b *candidate) int {
			return cmp.Compare(a.level.Origin.Slot, b.level.Origin.Slot)
		})
		for i, place := range places {
			candidates[place] = sorted[i]
		}
	}
}

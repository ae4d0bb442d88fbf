package curate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// mostNamed is how many missing shards a warning lists.
const mostNamed = 20

// shardSet is the shards of one run that an import was given.
type shardSet struct {
	Run           // the first of them
	source string // and its file
	next   map[int]int
}

// mergeRuns records each run of the sources as an unsharded one, so that resuming it fills whatever gaps are left.
// It returns warnings about the shards.
func (c *Collection) mergeRuns(sources []Source) (warnings []string) {
	var sets []*shardSet
	for _, source := range sources {
		for _, run := range source.Runs {
			if run.Shard.whole() {
				c.mergeRun(run.Recipe, run.Target, run.Next)
				continue
			}
			if !run.Complete() {
				warnings = append(warnings, fmt.Sprintf("%s: shard %s is unfinished; generate --resume finishes it", source.Name, run.Shard))
			}
			sets = addShard(sets, run, source.Name)
		}
	}
	slices.SortStableFunc(sets, func(a, b *shardSet) int { return cmp.Compare(len(b.next), len(a.next)) })
	for _, set := range sets {
		warnings = append(warnings, c.warningsOn(set, sets[0])...)
	}
	for _, set := range sets {
		c.mergeRun(set.Recipe, set.Target, set.firstGap())
	}
	return warnings
}

func (c *Collection) warningsOn(set, largest *shardSet) (warnings []string) {
	if odd := c.oddness(set, largest); odd != "" {
		warnings = append(warnings, fmt.Sprintf("%s: shard %s was made with other settings than %s", set.source, set.Shard, odd))
	}
	if missing := set.missing(c.slotsHeld(set.Recipe)); missing != "" {
		warnings = append(warnings, fmt.Sprintf("%s: its run is missing shard %s", set.source, missing))
	}
	return warnings
}

func addShard(sets []*shardSet, run Run, source string) []*shardSet {
	at := slices.IndexFunc(sets, func(s *shardSet) bool {
		return s.Shard.Count == run.Shard.Count && s.Target == run.Target && s.same(run.Recipe)
	})
	if at < 0 {
		at, sets = len(sets), append(sets, &shardSet{run, source, map[int]int{}})
	}
	sets[at].next[run.Shard.Index] = max(sets[at].next[run.Shard.Index], run.Next)
	return sets
}

func (c *Collection) mergeRun(recipe Recipe, target, next int) {
	run, _ := c.run(recipe, Shard{})
	run.Kept = max(run.Kept, len(c.slotsHeld(recipe)))
	run.Target, run.Next = max(run.Target, target, run.Kept), max(run.Next, next)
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
		names = append(names, Shard{index, s.Shard.Count}.String())
	}
	return strings.Join(names, ", ")
}

// oddness says how an incomplete set differs from the largest one, or from a run that the collection is still merging.
func (c *Collection) oddness(set, largest *shardSet) string {
	if len(set.next) == set.Shard.Count {
		return ""
	}
	if set != largest {
		return largest.source + ": " + differences(set.Run, largest.Run)
	}
	if slices.ContainsFunc(c.Runs, func(r Run) bool { return r.same(set.Recipe) }) {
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

// differences says what an odd run has in place of the usual one's: "seed 2, not 1; crates 3, not 4".
func differences(odd, usual Run) string {
	var found []string
	has, wanted := termsOf(odd), termsOf(usual)
	for i, term := range has {
		if value, other := fmt.Sprint(term.value), fmt.Sprint(wanted[i].value); value != other {
			found = append(found, fmt.Sprintf("%s %s, not %s", term.name, value, other))
		}
	}
	return strings.Join(found, "; ")
}

type term struct {
	name  string
	value any
}

// termsOf lists all that the shards of a run must agree on.
func termsOf(r Run) []term {
	s := r.Settings
	return []term{
		{"generator version", r.Generator}, {"seed", r.Seed}, {"count", r.Target}, {"shards", r.Shard.Count},
		{"rules", "(" + r.Rules.String() + ")"}, {"difficulty", s.Difficulty}, {"size", fmt.Sprintf("%dx%d", s.Width, s.Height)},
		{"crates", s.Crates}, {"min par", s.MinPar}, {"max par", s.MaxPar}, {"symmetry", cmp.Or(s.Symmetry, "none")},
		{"room", fmt.Sprintf("%q", s.Room)}, {"budget", s.Budget}, {"game budget", s.GameBudget},
		{"goals", cmp.Or(s.Goals, "mixed")}, {"clean start", s.CleanStart}, {"tiles", s.Tiles}, {"motifs", s.Motifs},
		{"taste", asJSON(s.Like)}, {"ramp", s.Ramp}, {"lead-up", asJSON(s.LeadUp)}, {"like", asJSON(s.Vary)}, {"plain", s.Plain},
	}
}

func asJSON(setting any) string {
	text, _ := json.Marshal(setting) // it was read from JSON
	return string(text)
}

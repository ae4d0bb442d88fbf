package curate

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"cratemill/generator"
	"cratemill/level"
)

// Recipe is all that decides which level each slot of a run gives.
type Recipe struct {
	// Generator is the [generator.Version].
	Generator int                `json:"generator"`
	Seed      uint64             `json:"seed"`
	Settings  generator.Settings `json:"settings"`
	// Rules are those of the run, which the collection may since have left. Settings has them too.
	Rules level.Rules `json:"rules,omitzero"`
}

// shareRules makes the settings whole, since a file has the rules beside them.
func (r *Recipe) shareRules() { r.Settings.Rules = r.Rules }

// Origin is enough to make a level's first board again.
type Origin struct {
	Recipe
	Slot int `json:"slot"`
	// Lesson marks one of a ramp's short levels that bring in one idea.
	Lesson bool `json:"lesson,omitempty"`
}

// Run is a collection's record of a generator run, from which the run can go on.
type Run struct {
	Recipe
	Shard Shard `json:"shard,omitzero"`
	// Target is how many levels the run is to keep. For a shard, it is how many slots all the shards divide.
	Target int `json:"target"`
	Kept   int `json:"kept"`
	// Next is the first slot that is still to do.
	Next int `json:"next"`
}

// Complete reports whether the run has reached its target.
func (r Run) Complete() bool {
	if r.Shard.whole() {
		return r.Kept >= r.Target
	}
	return r.Next >= r.Target
}

func (r Recipe) same(other Recipe) bool {
	return r.Generator == other.Generator && r.Seed == other.Seed && r.sameSettings(other)
}

func (r Recipe) sameSettings(other Recipe) bool {
	r.Settings.Rules = other.Settings.Rules
	return reflect.DeepEqual(r.Settings, other.Settings) && r.Rules.Equal(other.Rules)
}

// run returns the record of a run, which it adds if there is none.
func (c *Collection) run(recipe Recipe, shard Shard) (run *Run, found bool) {
	for i := range c.Runs {
		if r := &c.Runs[i]; r.Shard == shard && r.same(recipe) {
			return r, true
		}
	}
	c.Runs = append(c.Runs, Run{Recipe: recipe, Shard: shard, Next: shard.firstSlot()})
	return &c.Runs[len(c.Runs)-1], false
}

// slotsHeld returns the slots of a recipe whose levels the collection has.
func (c *Collection) slotsHeld(recipe Recipe) map[int]bool {
	held := map[int]bool{}
	for _, l := range c.Levels {
		if l.Origin != nil && l.Origin.same(recipe) {
			held[l.Origin.Slot] = true
		}
	}
	return held
}

// mostSlots bounds counts and shards, so that sums of them can't overflow.
const mostSlots = math.MaxInt32 / 2

// Shard is part Index, from 1, of a run that is cut into Count parts. It takes every Count-th slot, beginning with
// slot Index-1. The zero value is a whole run. As text it is "2/8".
type Shard struct{ Index, Count int }

func (s Shard) whole() bool { return s == Shard{} }

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= mostSlots }

func (s Shard) firstSlot() int { return max(s.Index-1, 0) }

func (s Shard) stride() int { return max(s.Count, 1) }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText writes the shard as "2/8".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a shard written as "2/8".
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	index, _ := strconv.Atoi(before)
	count, _ := strconv.Atoi(after)
	if !(Shard{index, count}).valid() {
		return fmt.Errorf("a shard is I/N with I from 1 to N, such as 2/8, not %q", text)
	}
	*s = Shard{index, count}
	return nil
}

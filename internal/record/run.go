package record

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/level"
)

// Recipe is all that decides which level each slot of a run gives.
type Recipe struct {
	// Generator is the generator's version.
	Generator int    `json:"generator"`
	Seed      uint64 `json:"seed"`
	// Settings stay as JSON, since only the generator that wrote them knows them all.
	Settings jsontext.Value `json:"settings,omitzero"`
	// Rules and Game, a [GameID], are those of the run, which the collection may since have left.
	Rules level.Rules `json:"rules,omitzero"`
	Game  string      `json:"game,omitempty"`
	// Examples are the rows of the levels that the generator learned that game from. Only a [Run] has them: the
	// Settings name them by a hash.
	Examples [][]string `json:"examples,omitempty"`
}

// Brief returns the recipe as an [Origin] has it.
func (r Recipe) Brief() Recipe {
	r.Examples = nil
	return r
}

// Same reports whether two recipes give the same levels.
func (r Recipe) Same(other Recipe) bool {
	return r.Generator == other.Generator && r.Seed == other.Seed && r.SameSettings(other)
}

// SameSettings is like [Recipe.Same], whatever the seeds and the generators' versions.
func (r Recipe) SameSettings(other Recipe) bool {
	if r.Game != other.Game || !r.Rules.Equal(other.Rules) {
		return false
	}
	return bytes.Equal(r.Settings, other.Settings) || bytes.Equal(canonical(r.Settings), canonical(other.Settings))
}

// canonical undoes what an editor may do to JSON: its spacing, the order of its keys and the spelling of its numbers.
func canonical(value jsontext.Value) jsontext.Value {
	value = value.Clone()
	_ = value.Canonicalize() // an empty value stays empty
	return value
}

// Origin is enough to make a level's first rows again.
type Origin struct {
	Recipe
	Slot int `json:"slot"`
	// Style is the kind of level that the slot made: "knot", "journey" or "pattern". Lessons and plain levels have
	// none.
	Style string `json:"style,omitempty"`
	// Lesson marks one of a ramp's short levels that bring in one idea.
	Lesson bool `json:"lesson,omitempty"`
}

// LeadsUp reports whether the level was made to lead up to another.
func (o *Origin) LeadsUp() bool { return bytes.Contains(o.Settings, []byte(`"leadUp"`)) }

// Style returns the style that the level was generated in, or "".
func (l *Level) Style() string {
	if l.Origin == nil {
		return ""
	}
	return l.Origin.Style
}

// Run is a collection's record of a generator run, from which the run can go on.
type Run struct {
	Recipe
	Shard Shard `json:"shard,omitzero"`
	// Except names the files of whose levels the run makes no near copy.
	Except []string `json:"except,omitempty"`
	// Target is how many levels the run is to keep. For a shard, it is how many slots all the shards divide.
	Target int `json:"target"`
	Kept   int `json:"kept"`
	// Next is the first slot that is still to do.
	Next int `json:"next"`
}

// Complete reports whether the run has reached its target.
func (r Run) Complete() bool {
	if r.Shard.Whole() {
		return r.Kept >= r.Target
	}
	return r.Next >= r.Target
}

// MostSlots bounds counts and shards, so that sums of them can't overflow.
const MostSlots = math.MaxInt32 / 2

// Shard is part Index, from 1, of a run that is cut into Count parts. It takes every Count-th slot, beginning with
// slot Index-1. The zero value is a whole run. As text it is "2/8".
type Shard struct{ Index, Count int }

// Whole reports whether s is a whole run.
func (s Shard) Whole() bool { return s == Shard{} }

// Valid reports whether s is one part of a run.
func (s Shard) Valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= MostSlots }

// FirstSlot returns the slot that s begins with.
func (s Shard) FirstSlot() int { return max(s.Index-1, 0) }

// Stride returns the distance from one of its slots to the next.
func (s Shard) Stride() int { return max(s.Count, 1) }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText writes the shard as "2/8".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a shard written as "2/8".
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	index, _ := strconv.Atoi(before)
	count, _ := strconv.Atoi(after)
	if !(Shard{index, count}).Valid() {
		return fmt.Errorf("a shard is I/N with I from 1 to N, such as 2/8, not %q", text)
	}
	*s = Shard{index, count}
	return nil
}

package curate

import (
	"fmt"
	"strconv"
	"strings"
)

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

// Shard is part Index, from 1, of a run that is cut into Count parts. It takes every Count-th slot, beginning with
// slot Index-1. The zero value is a whole run. As text it is "2/8".
type Shard struct{ Index, Count int }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText writes the shard as "2/8".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a shard written as "2/8".
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(string(text), "/")
	index, _ := strconv.Atoi(before)
	count, err := strconv.Atoi(after)
	if err != nil || index < 1 || index > count {
		return fmt.Errorf("a shard is I/N with I from 1 to N, such as 2/8, not %q", text)
	}
	*s = Shard{index, count}
	return nil
}

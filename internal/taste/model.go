// Package taste learns what a person accepts, as a few bounds on the traits of a level. All of it is in integers.
package taste

import (
	"fmt"
	"strings"
)

// Model is the leanings of one person, the strongest first.
type Model []Leaning

// Leaning is a bound on one trait. It has either Least or Most.
type Leaning struct {
	Trait string `json:"trait"`
	Least *int   `json:"least,omitempty"`
	Most  *int   `json:"most,omitempty"`
}

// Perfect is the score of a level that meets every leaning.
const Perfect = 100

// mostLeanings keeps a model small enough to read, and to meet.
const mostLeanings = 4

// Check returns an error if a model, which may have been read from a file, can't be applied.
func (m Model) Check() error {
	if len(m) > mostLeanings {
		return fmt.Errorf("a taste has at most %d leanings, not %d", mostLeanings, len(m))
	}
	for _, l := range m {
		if traitNamed(l.Trait) == nil {
			return fmt.Errorf("the taste has the unknown trait %q", l.Trait)
		}
		if (l.Least == nil) == (l.Most == nil) {
			return fmt.Errorf("the taste's trait %q needs either a least or a most", l.Trait)
		}
	}
	return nil
}

// Score is from 0 to [Perfect]. A leaning counts for more than all the weaker ones together.
func (m Model) Score(e Example) int {
	if len(m) == 0 {
		return Perfect
	}
	s, met := NewSample(e), 0
	for _, l := range m {
		met *= 2
		if l.metBy(s) {
			met++
		}
	}
	return Perfect * met / (1<<len(m) - 1)
}

func (l Leaning) metBy(s *Sample) bool {
	t := traitNamed(l.Trait)
	if t == nil {
		return false
	}
	value := t.of(s)
	return value != unknown && (l.Least == nil || value >= *l.Least) && (l.Most == nil || value <= *l.Most)
}

// String says what a level has that meets the leaning, as in "goals in a figure" or "a par of 40 moves or less".
func (l Leaning) String() string {
	switch t := traitNamed(l.Trait); {
	case t != nil && l.Least != nil:
		return t.words(*l.Least, false)
	case t != nil && l.Most != nil:
		return t.words(*l.Most, true)
	}
	return l.Trait
}

func (m Model) String() string {
	words := make([]string, len(m))
	for i, l := range m {
		words[i] = l.String()
	}
	return strings.Join(words, "; ")
}

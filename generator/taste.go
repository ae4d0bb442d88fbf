package generator

import (
	"iter"

	"cratemill/generator/internal/taste"
)

type (
	// Taste is a small model of what a person accepts: a few bounds on a level's look, measures and motifs.
	Taste = taste.Taste
	// Example is a level to learn from, which was accepted or else rejected.
	Example = taste.Example
)

// ErrTooFewVerdicts is the error for verdicts from which no taste can be learned yet.
var ErrTooFewVerdicts = taste.ErrTooFewVerdicts

// LearnTaste fits a taste to some verdicts, and says in words what it learned, on one line or several.
func LearnTaste(examples iter.Seq[Example]) (t *Taste, learned string, err error) {
	return taste.Learn(examples)
}

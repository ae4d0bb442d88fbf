package compile

import (
	"slices"

	"cratemill/game/puzzlescript/internal/syntax"
)

// choice is a term before the arrow that stands for several, such as "moving Crate" or a property.
type choice struct {
	at      place
	term    syntax.Term
	options []string
}

// choices are all of one kind that a rule leaves open. Of its readings, the last choice varies fastest.
type choices struct {
	open []choice
	// field is the part of a term that is chosen.
	field func(*syntax.Term) *string
	// follows has the choice that decides each open term after the arrow.
	follows map[place]int
	// unclear is a word or name after the arrow that no choice decides.
	unclear string
}

// follow lets a term after the arrow follow the only choice that passes a test. It tries the tests in turn.
func (cs *choices) follow(at place, term *syntax.Term, tests ...func(choice) bool) {
	for _, test := range tests {
		first := slices.IndexFunc(cs.open, test)
		if first >= 0 && !slices.ContainsFunc(cs.open[first+1:], test) {
			cs.follows[at] = first
			return
		}
	}
	cs.unclear = *cs.field(term)
}

func movementChoices(r reading) choices {
	optionsOf := func(word string) []string {
		if relative := compass[r.direction][word]; relative != "" {
			return directionSets[relative]
		}
		return directionSets[word]
	}
	cs := choices{field: func(term *syntax.Term) *string { return &term.Word }, follows: map[place]int{}}
	for at, term := range terms(r.left) {
		if options := optionsOf(term.Word); options != nil {
			cs.open = append(cs.open, choice{at, *term, options})
		}
	}
	// In PuzzleScript the movement of the first cell varies fastest.
	slices.SortStableFunc(cs.open, func(a, b choice) int {
		return slices.Compare([]int{b.at.pattern, b.at.cell}, []int{a.at.pattern, a.at.cell})
	})
	for at, term := range terms(r.right) {
		if optionsOf(term.Word) != nil {
			cs.follow(at, term,
				func(c choice) bool { return c.term == *term && c.at.sameCell(at) },
				func(c choice) bool { return c.term == *term },
				func(c choice) bool { return c.term.Word == term.Word })
		}
	}
	return cs
}

// propertyChoices leaves alone a property that lies on one layer, unless the rule carries it to another cell.
func (c *compiler) propertyChoices(r reading) choices {
	isProperty := func(term *syntax.Term) bool {
		return term.Word != syntax.Ellipsis && term.Word != "random" && c.names[term.Name].kind == property
	}
	carried := map[string]bool{}
	for at, term := range terms(r.right) {
		isSame := func(other syntax.Term) bool { return other.Name == term.Name }
		if isProperty(term) && !slices.ContainsFunc(r.left[at.pattern][at.cell], isSame) {
			carried[term.Name] = true
		}
	}
	isOpen := func(term *syntax.Term) bool {
		return isProperty(term) && (carried[term.Name] || c.names[term.Name].layer < 0)
	}
	cs := choices{field: func(term *syntax.Term) *string { return &term.Name }, follows: map[place]int{}}
	for at, term := range terms(r.left) {
		if isOpen(term) {
			var options []string
			for _, object := range c.names[term.Name].objects {
				options = append(options, c.Objects[object])
			}
			cs.open = append(cs.open, choice{at, *term, options})
		}
	}
	for at, term := range terms(r.right) {
		if isOpen(term) {
			cs.follow(at, term,
				func(c choice) bool { return c.term.Name == term.Name && c.at.sameCell(at) },
				func(c choice) bool { return c.term.Name == term.Name })
		}
	}
	return cs
}

// choose returns a reading for each way to make the choices.
func (c *compiler) choose(r reading, cs choices, line int) ([]reading, error) {
	if cs.unclear != "" {
		return nil, syntax.Errorf(line, "%q after the arrow is unclear: before the arrow it must stand "+
			"in the same cell, or exactly once", cs.unclear)
	}
	count, size := 1, 0
	for _, open := range cs.open {
		count = min(count*len(open.options), maxRules+1)
	}
	for _, pattern := range slices.Concat(r.left, r.right) {
		for _, cell := range pattern {
			size += 1 + len(cell)
		}
	}
	c.rules += count - 1
	c.terms += count * size
	if c.rules > maxRules || c.terms > maxTerms {
		return nil, tooManyRules(line)
	}
	readings := make([]reading, count)
	picks := make([]string, len(cs.open))
	for n := range readings {
		chosen := r.clone()
		digits := n
		for i, open := range slices.Backward(cs.open) {
			picks[i] = open.options[digits%len(open.options)]
			digits /= len(open.options)
			*cs.field(&chosen.left[open.at.pattern][open.at.cell][open.at.term]) = picks[i]
		}
		for at, i := range cs.follows {
			*cs.field(&chosen.right[at.pattern][at.cell][at.term]) = picks[i]
		}
		readings[n] = chosen
	}
	return readings, nil
}

func tooManyRules(line int) error {
	return syntax.Errorf(line, "with their directions and properties spelled out, the rules down to here pass "+
		"the limit of %d rules or %d names", maxRules, maxTerms)
}

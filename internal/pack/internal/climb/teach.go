package climb

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// ideas is a set of things that a player has to meet for a first time. The lower bits matter most.
type ideas uint64

const (
	pushing ideas = 1 << iota
	severalCrates

	firstTile  = 2
	firstMotif = firstTile + 16
	allTiles   = ideas(1<<16-1) << firstTile
)

// The longest pars of the level that opens a game, and of the one that brings in a second crate.
const (
	openingPar     = 5
	secondCratePar = 12
)

func (e *entry) ideas() ideas {
	set := pushing | ideas(e.Tiles)<<firstTile | ideas(e.Motifs)<<firstMotif
	if e.Crates > 1 {
		set |= severalCrates
	}
	return set
}

func (set ideas) each() iter.Seq[ideas] {
	return func(yield func(ideas) bool) {
		for set != 0 && yield(set&-set) {
			set &= set - 1
		}
	}
}

func (set ideas) count() int { return bits.OnesCount64(uint64(set)) }

// shows reports whether a level shows an idea alone.
func (e *entry) shows(idea ideas) bool {
	switch {
	case idea == pushing:
		return e.Crates == 1 && e.Par <= openingPar
	case idea == severalCrates:
		return e.Crates == 2 && e.Par <= secondCratePar
	case idea&allTiles != 0:
		return e.ideas()&allTiles == idea
	}
	return ideas(e.Motifs)<<firstMotif == idea
}

// syllabus has the level that brings in each idea, where there is one.
type syllabus map[ideas]*entry

// syllabusOf takes levels from the lowest up.
func syllabusOf(levels []*entry) syllabus {
	var all ideas
	for _, e := range levels {
		all |= e.ideas()
	}
	s := syllabus{}
	for idea := range all.each() {
		if e := introducer(idea, levels); e != nil {
			s[idea] = e
		}
	}
	return s
}

// introducer returns the plainest level that shows an idea alone. For a motif it must be a lesson, or low among those
// that need it: to hold back most of a pack for one level would spoil the climb.
func introducer(idea ideas, levels []*entry) *entry {
	having := slices.DeleteFunc(slices.Clone(levels), func(e *entry) bool { return e.ideas()&idea == 0 })
	var best *entry
	for i, e := range having {
		inTime := e.Lesson || idea < 1<<firstMotif || i <= max(len(having)/4, 3)
		if !inTime || !e.shows(idea) {
			continue
		}
		// Nearly every level waits for the second crate, so a long lesson in that would leave nothing to climb to it by.
		if best == nil || cmp.Or(byPlainness(e, best), shorterFirst(idea, e, best)) < 0 {
			best = e
		}
	}
	return best
}

func shorterFirst(idea ideas, a, b *entry) int {
	if idea != severalCrates {
		return 0
	}
	return cmp.Compare(a.Par, b.Par)
}

func byPlainness(a, b *entry) int {
	notLesson := func(e *entry) int {
		if e.Lesson {
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(notLesson(a), notLesson(b)),
		cmp.Compare(bits.OnesCount16(a.Tiles), bits.OnesCount16(b.Tiles)),
		cmp.Compare(bits.OnesCount16(a.Motifs), bits.OnesCount16(b.Motifs)))
}

// leadUpsIn maps each level to its lead-ups, which keep their order. A loop, which only an edit by hand can make, is cut.
func leadUpsIn(levels []*entry) (leadUps map[*entry][]*entry, leadsTo map[*entry]*entry) {
	byID := make(map[string]*entry, len(levels))
	for _, e := range levels {
		byID[e.ID] = e
	}
	leadUps, leadsTo = map[*entry][]*entry{}, map[*entry]*entry{}
	for _, e := range levels {
		target := byID[e.LeadsUpTo]
		end := target
		for leadsTo[end] != nil {
			end = leadsTo[end]
		}
		if e.LeadsUpTo != "" && target != nil && end != e {
			leadsTo[e], leadUps[target] = target, append(leadUps[target], e)
		}
	}
	return leadUps, leadsTo
}

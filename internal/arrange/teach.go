package arrange

import (
	"cmp"
	"maps"
	"slices"
)

// syllabus has the level that brings in each idea, where there is one.
type syllabus map[*idea]*entry

// syllabusOf takes levels from the lowest up, and leaves out the ideas that the player has met.
func syllabusOf(levels []*entry, met map[*idea]bool) syllabus {
	having := map[*idea][]*entry{}
	for _, e := range levels {
		for _, i := range e.ideas {
			if !met[i] {
				having[i] = append(having[i], e)
			}
		}
	}
	s := syllabus{}
	for i, levels := range having {
		if e := teacherOf(i, levels); e != nil {
			s[i] = e
		}
	}
	return s
}

// byUrgency returns the ideas, first those that most need a lesson.
func (s syllabus) byUrgency() []*idea {
	return slices.SortedFunc(maps.Keys(s), func(a, b *idea) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), b.uses-a.uses, cmp.Compare(a.name, b.name))
	})
}

// teacherOf returns the plainest level that shows an idea alone. For a motif it must be a lesson, or low among those
// that need it: to hold back most of a game for one level would spoil the climb.
func teacherOf(i *idea, having []*entry) (best *entry) {
	for rank, e := range having {
		inTime := e.isLesson || i.kind < motifIdea || rank <= max(len(having)/4, 3)
		if inTime && e.shows(i) && (best == nil || isPlainer(i, e, best)) {
			best = e
		}
	}
	return best
}

func isPlainer(i *idea, a, b *entry) bool {
	if a.isLesson != b.isLesson {
		return a.isLesson
	}
	more := cmp.Or(a.tiles-b.tiles, a.motifs-b.motifs)
	if more == 0 && i == severalCrates {
		// Nearly every level waits for the second crate, so a long lesson would leave nothing to climb to it by.
		return a.par < b.par
	}
	return more < 0
}

// lessonsIn returns the levels that were made to teach an idea, or if there is none, those that can.
func lessonsIn(levels []*entry, i *idea) []*entry {
	able := slices.DeleteFunc(slices.Clone(levels), func(e *entry) bool { return !e.teaches(i) })
	made := slices.DeleteFunc(slices.Clone(able), func(e *entry) bool { return !e.isLesson })
	if len(made) > 0 {
		return made
	}
	return able
}

// leadUpsIn maps each level to its lead-ups, which keep their order. A loop, which only an edit by hand can make, is
// cut.
func leadUpsIn(levels []*entry) (leadUps map[*entry][]*entry, leadsTo map[*entry]*entry) {
	targets := map[string]*entry{}
	for _, e := range levels {
		if e.leadsUpTo != "" {
			targets[e.leadsUpTo] = nil
		}
	}
	for _, e := range levels {
		if _, isTarget := targets[e.ID]; isTarget {
			targets[e.ID] = e
		}
	}
	leadUps, leadsTo = map[*entry][]*entry{}, map[*entry]*entry{}
	for _, e := range levels {
		target := targets[e.leadsUpTo]
		end := target
		for leadsTo[end] != nil {
			end = leadsTo[end]
		}
		if target != nil && end != e {
			leadsTo[e], leadUps[target] = target, append(leadUps[target], e)
		}
	}
	return leadUps, leadsTo
}

// past is what a player has been through, up to some place of the game.
type past struct {
	last       *entry
	highestPar int
	met        map[*idea]bool
	played     map[string]bool
}

func newPast() *past { return &past{met: map[*idea]bool{}, played: map[string]bool{}} }

func (p *past) play(e *entry) {
	p.last, p.highestPar, p.played[e.ID] = e, max(p.highestPar, e.par), true
	for _, i := range e.ideas {
		p.met[i] = true
	}
}

// newIn returns the ideas of a level that the player has yet to meet.
func (p *past) newIn(e *entry) (ideas []*idea) {
	for _, i := range e.ideas {
		if !p.met[i] {
			ideas = append(ideas, i)
		}
	}
	return ideas
}

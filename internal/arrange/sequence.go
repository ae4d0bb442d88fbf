package arrange

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// What it costs a group to come next, in the same points as [likeness].
const (
	costOfPassing    = 6  // for each lower group that has yet to be played, or was passed before
	costOfNewIdea    = 30 // for each but the first that it would bring in
	costOfLeap       = 1_000_000
	costOfComingSoon = 10_000_000 // before the level that shows one of its ideas alone
	// heightAPoint is how far above the lowest group it may stand for each point of cost.
	heightAPoint = 4
	// nearby is how many of the lowest groups are weighed, and farthest how many while all of those break a rule.
	nearby   = 6
	farthest = 200
)

// group is a level with its lead-ups before it, which are played one after another.
type group struct {
	levels []*entry
	// after holds the levels of other groups that should come first, and height is no lower than theirs.
	after  []*entry
	height int
	rank   int
}

// sequence puts levels, which come from the lowest up, in the order of play after some past.
func sequence(levels []*entry, before *past, stride stride) []*entry {
	s := sequencer{stride: stride, left: groupsOf(levels, before.met), past: newPast()}
	s.last, s.highestPar, s.met = before.last, before.highestPar, maps.Clone(before.met)
	for len(s.left) > 0 {
		best, least := 0, math.MaxInt
		for i := 0; i < len(s.left) && (i < nearby || i < farthest && least >= costOfLeap); i++ {
			if cost := s.cost(s.left[i]); cost < least {
				best, least = i, cost
			}
		}
		s.take(best)
	}
	return s.order
}

// groupsOf groups the levels, and sorts the groups by height. A lead-up that brings in an idea stands alone.
func groupsOf(levels []*entry, met map[*idea]bool) (groups []*group) {
	syllabus, teaches := syllabusOf(levels, met), map[*entry]bool{}
	for _, e := range syllabus {
		teaches[e] = true
	}
	leadUps, leadsTo := leadUpsIn(levels)
	var gather func(*group, *entry)
	gather = func(g *group, e *entry) {
		e.after = slices.Clone(leadUps[e])
		for _, leadUp := range leadUps[e] {
			if !teaches[leadUp] {
				gather(g, leadUp)
			}
		}
		for _, i := range e.ideas {
			if teacher := syllabus[i]; teacher != nil && teacher != e {
				e.after = append(e.after, teacher)
			}
		}
		g.levels, g.after = append(g.levels, e), append(g.after, e.after...)
	}
	for _, e := range levels {
		if leadsTo[e] != nil && !teaches[e] {
			continue
		}
		g := &group{height: e.height}
		gather(g, e)
		g.after = slices.DeleteFunc(g.after, func(teacher *entry) bool { return slices.Contains(g.levels, teacher) })
		for _, teacher := range g.after {
			g.height = max(g.height, teacher.height+1)
		}
		groups = append(groups, g)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(a.height, b.height) })
	for i, g := range groups {
		g.rank = i
	}
	return groups
}

type sequencer struct {
	stride stride
	left   []*group
	order  []*entry
	*past
}

func (s *sequencer) take(i int) {
	for _, e := range s.left[i].levels {
		s.order = append(s.order, e)
		s.play(e)
	}
	copy(s.left[1:], s.left[:i])
	s.left = s.left[1:]
}

func (s *sequencer) cost(g *group) int {
	first := g.levels[0]
	cost := costOfPassing*(g.rank-s.left[0].rank) + s.stride.costOfLeaps(g.levels, s.highestPar)
	cost += (g.height - s.left[0].height) / heightAPoint
	cost += costOfNewIdea * max(len(s.newIn(first))-1, 0)
	cost += likeness(s.last, first)
	for _, teacher := range g.after {
		if !s.played[teacher.ID] {
			cost += costOfComingSoon
		}
	}
	return cost
}

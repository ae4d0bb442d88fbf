package climb

import (
	"cmp"
	"math"
	"slices"
)

// What it costs a group to come next, in the same points as [likeness].
const (
	costOfPassing    = 6  // for each lower group that has yet to be played, or was passed before
	costOfNewIdea    = 30 // for each but the first that it would bring in
	costOfLeap       = 1_000_000
	costOfComingSoon = 10_000_000 // before the level that shows one of its ideas alone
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

// arrange puts levels, which come from the lowest up, in the order of play.
func arrange(levels []*entry, stride stride) []*entry {
	a := arranger{stride: stride, played: map[*entry]bool{}, left: groupsOf(levels)}
	for len(a.left) > 0 {
		best, least := 0, math.MaxInt
		for i := 0; i < len(a.left) && (i < nearby || i < farthest && least >= costOfLeap); i++ {
			if cost := a.cost(a.left[i]); cost < least {
				best, least = i, cost
			}
		}
		a.play(best)
	}
	return a.order
}

// groupsOf groups the levels, and sorts the groups by height. A lead-up that brings in an idea stands alone.
func groupsOf(levels []*entry) (groups []*group) {
	syllabus, teaches := syllabusOf(levels), map[*entry]bool{}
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
		for idea := range e.ideas().each() {
			if teacher := syllabus[idea]; teacher != nil && teacher != e {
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

type arranger struct {
	stride stride
	left   []*group

	order      []*entry
	played     map[*entry]bool
	met        ideas
	highestPar int
}

func (a *arranger) play(i int) {
	for _, e := range a.left[i].levels {
		a.order, a.played[e] = append(a.order, e), true
		a.met, a.highestPar = a.met|e.ideas(), max(a.highestPar, e.Par)
	}
	copy(a.left[1:], a.left[:i])
	a.left = a.left[1:]
}

func (a *arranger) cost(g *group) int {
	first := g.levels[0]
	cost := costOfPassing*(g.rank-a.left[0].rank) + a.stride.costOfLeaps(g.levels, a.highestPar)
	cost += costOfNewIdea * max((first.ideas()&^a.met).count()-1, 0)
	if len(a.order) > 0 {
		cost += likeness(a.order[len(a.order)-1], first)
	}
	for _, teacher := range g.after {
		if !a.played[teacher] {
			cost += costOfComingSoon
		}
	}
	return cost
}

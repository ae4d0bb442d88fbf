package arrange

import "slices"

// place is one of the game's places, while they are being filled.
type place struct {
	// world counts from 0.
	world int
	// level is nil while the place is open.
	level *entry
	// leaving is the level that had the place, and keeps it if no other is found.
	leaving *entry
	isNew   bool
}

// stretch is some open places in a row that draw on the same levels, and are filled together.
type stretch struct {
	places []place
	// The levels should lie along a line from low to high.
	low, high point
	// goal is where that line would end, whatever levels were on offer.
	goal point
	// All must have the theme, if there is one, and none may have a later world's.
	theme  *idea
	barred []*idea
	// teaches are the ideas that a stretch of one place should bring in.
	teaches []*idea
	// leaving is the level that is being replaced, and next is the one that follows it in its world. Both may be nil.
	leaving, next *entry
	// later counts the open places after the stretch.
	later                  int
	opensWorld, isCalendar bool
}

func (s stretch) admits(e *entry) bool {
	return !e.isUsed && (s.theme == nil || e.has(s.theme)) && !slices.ContainsFunc(s.barred, e.mayHave)
}

// stretchAt returns the stretch that begins at an open place, and the levels that it may take, from the lowest up.
// A place that a level is leaving, and a theme's lesson, are stretches by themselves.
func (p *planner) stretchAt(start int) (stretch, []*entry) {
	first := p.places[start]
	s := stretch{
		theme: p.themes[first.world], leaving: first.leaving, isCalendar: p.worlds[first.world].Calendar,
		opensWorld: start == 0 || p.places[start-1].world != first.world,
	}
	for _, theme := range p.themes[first.world+1:] {
		if theme != nil {
			s.barred = append(s.barred, theme)
		}
	}
	if s.opensWorld && s.theme != nil {
		s.teaches = []*idea{s.theme}
	}
	end := start + 1
	for s.leaving == nil && s.teaches == nil && end < len(p.places) && p.goesOn(end) {
		end++
	}
	s.places, s.later = p.places[start:end], p.fillable(end)

	pool := slices.DeleteFunc(slices.Clone(p.pool), func(e *entry) bool { return !s.admits(e) })
	switch {
	case s.teaches != nil && len(pool) > 0:
		s.low, s.high = pool[0].point, pool[0].point
	case s.leaving != nil:
		p.aimBetweenNeighbours(&s, start)
	case s.teaches == nil && len(p.pool) > 0:
		p.aimOnward(&s, start, pool)
	}
	return s, pool
}

// goesOn reports whether a place belongs to the same stretch as the one before it.
func (p *planner) goesOn(at int) bool {
	before, here := p.places[at-1], p.places[at]
	isPlain := func(world int) bool { return p.themes[world] == nil && !p.worlds[world].Calendar }
	return here.level == nil && here.leaving == nil &&
		(here.world == before.world || isPlain(before.world) && isPlain(here.world))
}

// fillable counts the open places from one on, but for those of a theme that no level is left for.
func (p *planner) fillable(from int) (count int) {
	supply := map[*idea]int{nil: len(p.pool)}
	for _, at := range p.places[from:] {
		if at.level != nil {
			continue
		}
		theme := p.themes[at.world]
		if _, counted := supply[theme]; !counted {
			supply[theme] = countFunc(p.pool, func(e *entry) bool { return e.has(theme) })
		}
		if theme == nil || supply[theme] > 0 {
			supply[theme]--
			count++
		}
	}
	return count
}

func countFunc[T any](list []T, counts func(T) bool) (count int) {
	for _, item := range list {
		if counts(item) {
			count++
		}
	}
	return count
}

// aimBetweenNeighbours asks for a level like the one that is leaving, but no lower or higher than both its neighbours.
// If that one brought in an idea, so should its successor.
func (p *planner) aimBetweenNeighbours(s *stretch, at int) {
	three := []*entry{s.leaving, s.leaving, s.leaving}
	if !s.opensWorld && p.past.last != nil {
		three[0] = p.past.last
	}
	if at+1 < len(p.places) && p.places[at+1].world == p.places[at].world && p.places[at+1].level != nil {
		s.next = p.places[at+1].level
		three[2] = s.next
	}
	slices.SortFunc(three, byHeight)
	s.low = three[1].point
	for _, i := range p.past.newIn(s.leaving) {
		if s.leaving.teaches(i) && !s.isCalendar && !slices.Contains(s.teaches, i) {
			s.teaches, s.low = append(s.teaches, i), s.leaving.point
		}
	}
	s.high = s.low
}

// aimOnward draws the line from where the game has come to, toward the levels that are placed after the stretch, or
// else toward the hardest on offer. A calendar's world climbs all the way by itself.
func (p *planner) aimOnward(s *stretch, start int, pool []*entry) {
	s.low, s.high = p.pool[0].point, p.pool[len(p.pool)-1].point
	behind := p.levelsBefore(start, 2)
	switch {
	case s.isCalendar && s.opensWorld:
	case p.skippedTo != nil:
		s.low = *p.skippedTo
	case len(behind) > 0:
		s.low = behind[0].toward(behind[len(behind)-1].point, 1, 2)
	}
	if s.isCalendar {
		return
	}
	end, open := p.endAfter(start)
	s.goal = s.low.toward(end, len(s.places), open)
	count := min(len(s.places), len(pool))
	if count == 0 {
		return
	}
	// The line must leave enough levels below its end for these places, and enough above for the later ones.
	reserved := min(max(s.later-(len(p.pool)-len(pool)), 0), len(pool)-count)
	top := len(pool) - 1 - reserved
	s.low = within(s.low, pool[0], pool[top-count+1])
	s.high = within(s.goal, pool[count-1], pool[top])
	if s.high.height < s.low.height {
		s.high = s.low
	}
}

func within(at point, lowest, highest *entry) point {
	switch {
	case at.height < lowest.height:
		return lowest.point
	case at.height > highest.height:
		return highest.point
	}
	return at
}

// levelsBefore returns up to so many of the levels before a place, the nearest first.
func (p *planner) levelsBefore(at, most int) (levels []*entry) {
	for i := at - 1; i >= 0 && len(levels) < most; i-- {
		if p.places[i].level != nil {
			levels = append(levels, p.places[i].level)
		}
	}
	return levels
}

// endAfter returns the point that the open places from one on should climb to, and how many they are.
func (p *planner) endAfter(start int) (end point, open int) {
	// A world may open with a lesson, so its first few levels say where it stands.
	const few = 3
	var ahead []*entry
	for _, at := range p.places[start:] {
		switch {
		case at.level != nil && len(ahead) < few:
			ahead = append(ahead, at.level)
		case ahead == nil:
			open++
		}
	}
	if ahead == nil {
		return p.pool[len(p.pool)-1].point, open
	}
	return slices.MaxFunc(ahead, byHeight).point, open
}

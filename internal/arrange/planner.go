package arrange

import (
	"cmp"
	"slices"

	"cratemill/internal/record"
)

// planner fills the open places of a game, one stretch after another.
type planner struct {
	worlds []record.World
	// themes has one for each world, or nil.
	themes []*idea
	places []place
	// pool has the levels on offer, from the lowest up.
	pool []*entry
	// past runs up to the stretch that is being filled.
	past *past
	// skippedTo is where the stretch before would have ended, if it had found its levels.
	skippedTo *point
	// rooms and copies know every level of the game, and leftOut counts the near copies that were passed over.
	rooms   map[record.Fingerprint]bool
	copies  *copies
	leftOut int
	needs   []Need
}

// hold notes that a level is in the game.
func (p *planner) hold(e *entry) {
	p.rooms[e.room()] = true
	p.copies.add(e)
}

// begin is called once the places and the pool are set.
func (p *planner) begin() {
	p.past, p.rooms = newPast(), map[record.Fingerprint]bool{}
	slices.SortStableFunc(p.pool, byHeight)
	for _, at := range p.places {
		if at.level != nil {
			p.hold(at.level)
		}
	}
}

func (p *planner) fill() {
	p.begin()
	if !slices.ContainsFunc(p.worlds, func(w record.World) bool { return w.Calendar }) {
		p.dropOutliers()
	}
	for start := 0; start < len(p.places); {
		if e := p.places[start].level; e != nil {
			p.past.play(e)
			p.skippedTo = nil
			start++
			continue
		}
		s, pool := p.stretchAt(start)
		p.fillStretch(s, slices.DeleteFunc(pool, func(e *entry) bool { return p.isWorseThanLeaving(s, e) }))
		p.noteNeeds(s, start)
		p.pass(s)
		start += len(s.places)
	}
}

// isWorseThanLeaving reports whether a level would bring a leap, or lose a theme's lesson, by taking over a place.
func (p *planner) isWorseThanLeaving(s stretch, e *entry) bool {
	if s.leaving == nil || s.isCalendar {
		return false
	}
	losesLesson := s.opensWorld && s.theme != nil && s.leaving.teaches(s.theme) && !e.teaches(s.theme)
	return losesLesson || p.leapsAt(s, e) && !p.leapsAt(s, s.leaving)
}

// pass moves on from a stretch. If its theme ran out of levels, the next starts higher, to leave room for them.
func (p *planner) pass(s stretch) {
	p.pool, p.skippedTo = unused(p.pool), nil
	for _, at := range s.places {
		switch {
		case at.level != nil:
			p.past.play(at.level)
		case s.theme != nil && s.goal != point{}:
			p.skippedTo = &s.goal
			p.past.highestPar = max(p.past.highestPar, s.goal.parAt())
		}
	}
}

// dropOutliers does without the few levels that only a leap would reach, if that leaves enough for every place.
func (p *planner) dropOutliers() {
	all, fillable := p.pool, p.fillable(0)
	highest := 0
	for _, at := range p.places {
		if e := cmp.Or(at.level, at.leaving); e != nil {
			highest = max(highest, e.par)
		}
	}
	p.pool = withoutOutliers(all, highest, fillable)
	if p.fillable(0) < fillable {
		p.pool = all
	}
}

func (p *planner) fillStretch(s stretch, pool []*entry) {
	// Where there are too few levels, the stretches share them.
	count, wanted := len(s.places), len(s.places)+s.later
	if len(p.pool) < wanted {
		count = int((int64(len(p.pool))*int64(count) + int64(wanted) - 1) / int64(wanted))
	}
	c := p.chooserFor(s, pool)
	switch {
	case s.isCalendar && count > 1:
		hand := dealt(pool, wanted/len(s.places))
		c.low, c.high = lineOf(hand, s)
		c.choose(hand, count)
	case s.teaches != nil && count > 0:
		c.choose(lessonsIn(pool, s.teaches[0]), count)
	}
	if len(c.chosen) < count {
		c.choose(unused(pool), count-len(c.chosen))
	}

	levels, worlds := c.chosen, make([]int, len(c.chosen))
	placeOf := func(i int) *place { return &s.places[int64(i)*int64(len(s.places))/int64(len(levels))] }
	for i := range levels {
		worlds[i] = placeOf(i).world
	}
	if s.isCalendar {
		slices.SortStableFunc(levels, byDifficulty)
	} else {
		slices.SortStableFunc(levels, byHeight)
		levels = sequence(levels, p.past, c.stride)
		dipAtWorlds(levels, worlds, p.past.highestPar, c.stride)
	}
	for i, e := range levels {
		placeOf(i).level, placeOf(i).isNew = e, true
	}
}

// dealt returns one of so many even shares of the levels, so that the last world of a calendar has as wide a range to
// choose from as the first.
func dealt(pool []*entry, shares int) (hand []*entry) {
	for i := shares / 2; i < len(pool); i += shares {
		hand = append(hand, pool[i])
	}
	return hand
}

// lineOf narrows a stretch's line to what some levels span.
func lineOf(levels []*entry, s stretch) (low, high point) {
	if len(levels) == 0 {
		return s.low, s.high
	}
	lowest, highest := levels[0], levels[len(levels)-1]
	return within(s.low, lowest, highest), within(s.high, lowest, highest)
}

package engine

import (
	"errors"
	"math"
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// Start is a position from which the goals can be reached.
type Start struct {
	Position level.Position
	// Runs is the fewest runs of pushes on one crate that win from here.
	Runs int
	// Openings counts the pushes within reach that keep off the dead cells.
	Openings int
	// Idle counts the crates that stay put in one of the solutions with the fewest runs.
	Idle int
}

// runner is a backward breadth-first search whose unit is one run of pulls on one crate.
type runner[W width] struct {
	regions[W, runMarks[W]]
	room *room[W]
	// reached lists the regions in order of depth.
	reached []uint32
	// pulls holds each region's pulls, which are found once however many runs pass through it.
	pulls []pull
	// going holds the last pull of each run that may yet go on.
	going []pull
}

// runMarks is what the search by runs knows about a region.
type runMarks[W width] struct {
	reached, expanded   bool
	runs                uint32
	firstPull, lastPull uint32
	// ran holds the crates whose runs lead here at this depth, and idle those still unmoved on the first way found.
	ran, idle set[W]
}

type pull struct {
	to         uint32
	from, onto cell
}

// starts searches back from the goals to the given depth, or until the budget is spent, and returns the best starts.
func (m *machine[W]) starts(meter *budget.Meter, runs, count int) ([]Start, error) {
	r, s := &m.room, &m.runner
	if r.stranded {
		return nil, nil
	}
	r.confine(r.roam(r.goals, backward))
	s.room, s.reached, s.pulls = r, s.reached[:0], s.pulls[:0]
	s.reset()
	for free := r.floor.minus(r.goals); !free.empty(); {
		player, _ := free.pop()
		number, root, _ := s.enter(r, r.goals, player)
		root.value.marks = runMarks[W]{reached: true, idle: r.goals}
		s.reached, free = append(s.reached, number), free.minus(root.value.players)
	}
	for i := 0; i < len(s.reached) && int(s.marks(s.reached[i]).runs) < runs; i++ {
		if err := s.runFrom(s.reached[i], meter); errors.Is(err, budget.ErrSpent) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return s.best(count), nil
}

func (s *runner[W]) marks(region uint32) *runMarks[W] { return &s.at(region).value.marks }

// runFrom makes every run that begins in a region. A crate whose run ended there has been taken further already.
func (s *runner[W]) runFrom(region uint32, meter *budget.Meter) error {
	from, charged := s.at(region), s.len
	runs := from.value.marks.runs + 1
	s.going = s.going[:0]
	s.follow(from, from.crates.minus(from.value.marks.ran), runs)
	for i := 0; ; i++ {
		if err := meter.Spend(int(s.len-charged) * cost[W](true)); err != nil || i == len(s.going) {
			return err
		}
		charged = s.len
		s.follow(s.at(s.going[i].to), only[W](s.going[i].onto), runs)
	}
}

// follow pulls each of the given crates once, in every way, as part of a run that ends at the given depth.
func (s *runner[W]) follow(from *entry[W, region[W, runMarks[W]]], crates set[W], runs uint32) {
	origin := &from.value.marks
	if !origin.expanded {
		origin.expanded, origin.firstPull = true, uint32(len(s.pulls))
		for _, next := range s.room.successors(backward, wave[W]{crates: from.crates, players: from.value.players}) {
			to, _, _ := s.enter(s.room, next.crates, next.player)
			s.pulls = append(s.pulls, pull{to, next.from, next.onto})
		}
		origin.lastPull = uint32(len(s.pulls))
	}
	for _, p := range s.pulls[origin.firstPull:origin.lastPull] {
		if !crates.has(p.from) {
			continue
		}
		to := s.at(p.to)
		marks := &to.value.marks
		if !marks.reached {
			marks.reached, marks.runs, marks.idle = true, runs, origin.idle.and(to.crates)
			s.reached = append(s.reached, p.to)
		}
		if marks.runs == runs && !marks.ran.has(p.onto) {
			marks.ran, s.going = marks.ran.toggle(p.onto), append(s.going, p)
		}
	}
}

// best returns the deepest starts that have no idle crate and more than one opening. If there are none, it returns
// the one that comes nearest, so that a caller can tell whether a change to the room helped.
func (s *runner[W]) best(count int) []Start {
	var starts []Start
	nearest, fewestIdle := uint32(0), math.MaxInt
	for _, region := range slices.Backward(s.reached) {
		idle := s.marks(region).idle.count()
		if idle < fewestIdle {
			nearest, fewestIdle = region, idle
		}
		if idle == 0 && s.openings(region) > 1 {
			if starts = append(starts, s.start(region)); len(starts) >= count {
				break
			}
		}
	}
	if len(starts) == 0 {
		return []Start{s.start(nearest)}
	}
	return starts
}

func (s *runner[W]) openings(number uint32) int {
	e := s.at(number)
	return len(s.room.successors(forward, wave[W]{crates: e.crates, players: e.value.players}))
}

func (s *runner[W]) start(number uint32) Start {
	e := s.at(number)
	player, _ := e.value.players.pop()
	return Start{s.room.position(e.crates, player), int(e.value.marks.runs), s.openings(number), e.value.marks.idle.count()}
}

package engine

import (
	"errors"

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

// runMarks is what the search by runs knows about a region.
type runMarks[W width] struct {
	runs uint32
	// ran holds the crates whose runs lead here at this depth, and idle those still unmoved on the first way found.
	ran, idle set[W]
}

// runner is a backward breadth-first search whose unit is one run of pulls on one crate.
type runner[W width] struct {
	regions[W, runMarks[W]]
	room  *room[W]
	meter *budget.Meter
	// going holds the runs that may yet go on.
	going []runningCrate
}

type runningCrate struct {
	region uint32
	crate  cell
}

// starts searches back from the goals to the given depth, or until the budget is spent, and returns the best starts.
func (m *machine[W]) starts(meter *budget.Meter, runs, count int) ([]Start, error) {
	r, s := &m.room, &m.runner
	if r.stranded {
		return nil, nil
	}
	r.confine(r.roam(r.goals, backward))
	s.room, s.meter = r, meter
	s.reset()
	for free := r.floor.minus(r.goals); !free.empty(); {
		player, _ := free.pop()
		_, root, _ := s.enter(r, r.goals, player)
		root.value.marks.idle, free = r.goals, free.minus(root.value.players)
	}
	// Regions are numbered in order of depth, so the table is its own queue.
	for number := uint32(0); number < s.len && int(s.at(number).value.marks.runs) < runs; number++ {
		if err := s.runFrom(number); errors.Is(err, budget.ErrSpent) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return s.best(count), nil
}

// runFrom makes every run that begins in a region. A crate whose run ended there has been taken further already.
func (s *runner[W]) runFrom(number uint32) error {
	from := s.at(number)
	runs := from.value.marks.runs + 1
	s.going = s.going[:0]
	added := s.pull(from, from.crates.minus(from.value.marks.ran), runs)
	for i := 0; i < len(s.going); i++ {
		if err := s.meter.Spend(added * cost[W](true)); err != nil {
			return err
		}
		added = s.pull(s.at(s.going[i].region), only[W](s.going[i].crate), runs)
	}
	return nil
}

// pull undoes one push of each of the given crates, in every way, and returns how many regions that added.
func (s *runner[W]) pull(from *entry[W, region[W, runMarks[W]]], crates set[W], runs uint32) int {
	before := s.len
	for _, shove := range s.room.successors(backward, wave[W]{crates: from.crates, players: from.value.players}) {
		if !crates.has(shove.from) {
			continue
		}
		number, to, added := s.enter(s.room, shove.crates, shove.player)
		marks := &to.value.marks
		if added {
			marks.runs, marks.idle = runs, from.value.marks.idle.and(to.crates)
		}
		if marks.runs == runs && !marks.ran.has(shove.onto) {
			marks.ran = marks.ran.toggle(shove.onto)
			s.going = append(s.going, runningCrate{number, shove.onto})
		}
	}
	return int(s.len - before)
}

// best returns the deepest starts that have no idle crate and more than one opening. If there are none, it returns
// the one that comes nearest, so that a caller can tell whether a change to the room helped.
func (s *runner[W]) best(count int) []Start {
	var starts []Start
	nearest, fewestIdle := s.len-1, s.room.goals.count()
	for number := s.len - 1; len(starts) < count && s.at(number).value.marks.runs > 0; number-- {
		idle := s.at(number).value.marks.idle.count()
		if idle < fewestIdle {
			nearest, fewestIdle = number, idle
		}
		if idle == 0 && s.openings(number) > 1 {
			starts = append(starts, s.start(number))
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

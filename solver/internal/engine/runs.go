package engine

import (
	"errors"
	"math"
	"math/bits"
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

// runner is a backward breadth-first search whose unit is one run of pulls on one crate. A pull on the crate that
// was pulled last costs nothing, so it joins the queue of this depth, and any other joins that of the next.
type runner[W width] struct {
	room *room[W]
	// classic means that a pull is the reverse of a classic push, on plain floor.
	classic bool
	// stops are in order of depth. A slot is 0, or a place in stops plus 1; a layout's stops share a run of slots.
	stops []stop[W]
	slots []uint32
	shift uint8
	// now and next are the pulls still to make at this depth and at the next.
	now, next []pull[W]
	// undone is scratch space for [runner.undoMoves].
	undone []successor[W]
}

// stop is a layout, and all the cells from which the player can walk to the one where a pull ended.
type stop[W width] struct {
	crates, players set[W]
	// pulled holds the crates whose runs lead here at this depth, and idle those still unmoved on the first way found.
	pulled, idle set[W]
	runs         uint32
	player       cell
}

// pull is a move undone, from the stop with the given number.
type pull[W width] struct {
	crates       set[W]
	stop         uint32
	onto, player cell
}

func (m *machine[W]) starts(meter *budget.Meter, runs, count int) ([]Start, error) {
	r, s := &m.room, &m.runner
	if r.stranded {
		return nil, nil
	}
	s.reset(r)
	err := s.addEnds(meter)
	for depth := 1; depth <= runs && len(s.next) > 0 && err == nil; depth++ {
		s.now, s.next = s.next, s.now[:0]
		err = s.makePulls(uint32(depth), meter)
	}
	if err != nil && !errors.Is(err, budget.ErrSpent) {
		return nil, err
	}
	return s.best(count), nil
}

func (s *runner[W]) reset(r *room[W]) {
	const firstSlots = 1 << 11
	s.room = r
	s.classic = !r.special && r.rules.Chain <= 1 && !r.rules.Slide && !r.rules.Pull
	s.stops, s.now, s.next = s.stops[:0], s.now[:0], s.next[:0]
	s.rehash(firstSlots)
	if r.traits.CratesNeeded {
		r.confine(r.roam(r.goals, backward))
	}
}

func (s *runner[W]) rehash(slots int) {
	s.slots = slices.Grow(s.slots[:0], slots)[:slots]
	clear(s.slots)
	s.shift = uint8(bits.LeadingZeros64(uint64(slots - 1)))
	for i := range s.stops {
		slot := s.stops[i].crates.hash() >> s.shift
		for s.slots[slot] != 0 {
			slot = (slot + 1) & uint64(slots-1)
		}
		s.slots[slot] = uint32(i + 1)
	}
}

// makePulls works through the queue of one depth, which grows as runs go on.
func (s *runner[W]) makePulls(depth uint32, meter *budget.Meter) error {
	const batch = 32
	for done := 0; done < len(s.now); {
		before := len(s.stops)
		for end := done + batch; done < len(s.now) && done < end; done++ {
			s.arrive(s.now[done], depth)
		}
		if err := meter.Spend((len(s.stops) - before) * cost[W](true)); err != nil {
			return err
		}
	}
	return nil
}

// arrive makes a pull, and queues those that may follow, unless the search has been there as soon.
func (s *runner[W]) arrive(p pull[W], depth uint32) {
	mask := uint64(len(s.slots) - 1)
	slot := p.crates.hash() >> (s.shift & 63)
	for ; s.slots[slot] != 0; slot = (slot + 1) & mask {
		number := s.slots[slot] - 1
		at := &s.stops[number]
		switch {
		case at.crates != p.crates || !at.players.has(p.player):
		case at.runs < depth || depth == 0 || at.pulled.has(p.onto):
			return
		case s.room.traits.WalksUndo: // or else the pull's own stop may have fewer players
			at.pulled = at.pulled.toggle(p.onto)
			s.queuePulls(number, p.onto, false)
			return
		}
	}
	number := uint32(len(s.stops))
	at := stop[W]{crates: p.crates, idle: p.crates.and(s.room.floor), runs: depth, player: p.player}
	if depth > 0 {
		at.pulled = only[W](p.onto)
		at.idle = at.idle.and(s.stops[p.stop].idle)
	}
	if s.room.special {
		at.players = s.room.reach(backward, only[W](p.player), p.crates)
	} else {
		at.players = s.room.flood(only[W](p.player), p.crates)
	}
	s.stops, s.slots[slot] = append(s.stops, at), number+1
	if len(s.stops) > len(s.slots)/4 {
		s.rehash(4 * len(s.slots))
	}
	s.queuePulls(number, p.onto, true)
}

// queuePulls queues the pulls of the running crate from a stop, and those of the others if the stop is new.
func (s *runner[W]) queuePulls(number uint32, running cell, others bool) {
	at, r := &s.stops[number], s.room
	if !s.classic {
		for _, p := range s.undoMoves(at.crates, at.players) {
			if p.kind == breaks && at.runs > 0 {
				p.from, p.onto = running, running // a walk, so the run goes on
			}
			if p.from == running && at.runs > 0 {
				s.now = append(s.now, pull[W]{p.crates, number, p.onto, p.player})
			} else if others && p.kind != breaks {
				s.next = append(s.next, pull[W]{p.crates, number, p.onto, p.player})
			}
		}
		return
	}
	crates, players := at.crates, at.players
	// A crate shifted left lies on the cell that has it to the right.
	crateRight, crateBelow, crateLeft, crateAbove := crates.lower(1), crates.lower(r.row), crates.raise(1), crates.raise(r.row)
	ontos := [...]set[W]{
		level.Left:  players.and(crateRight).and(r.pullable[level.Left]).minus(crateLeft),
		level.Up:    players.and(crateBelow).and(r.pullable[level.Up]).minus(crateAbove),
		level.Right: players.and(crateLeft).and(r.pullable[level.Right]).minus(crateRight),
		level.Down:  players.and(crateAbove).and(r.pullable[level.Down]).minus(crateBelow),
	}
	// Which way has a pull, and whose it is, are coin tosses to the processor. So the loop takes no branch on either.
	ways := oneIf(!ontos[0].empty()) | oneIf(!ontos[1].empty())<<1 | oneIf(!ontos[2].empty())<<2 | oneIf(!ontos[3].empty())<<3
	now, next := s.now, s.next
	for ways != 0 {
		d := level.Direction(bits.TrailingZeros(uint(ways))) & 3
		var onto cell
		onto, ontos[d] = ontos[d].pop()
		ways &^= oneIf(ontos[d].empty()) << d
		from := r.next(onto, d.Opposite())
		p := pull[W]{crates.toggle(from).toggle(onto), number, onto, r.next(onto, d)}
		goesOn := oneIf(from == running) & oneIf(at.runs > 0)
		now, next = append(now, p)[:len(now)+goesOn], append(next, p)[:len(next)+oneIf(others)&^goesOn]
	}
	s.now, s.next = now, next
}

// best returns the deepest starts that have no idle crate and more than one opening. If there are none, it returns
// the one that comes nearest, so that a caller can tell whether a change to the room helped.
func (s *runner[W]) best(count int) []Start {
	var starts []Start
	var nearest *stop[W]
	fewestIdle := math.MaxInt
	for i := len(s.stops) - 1; i >= 0 && len(starts) < max(count, 1); i-- {
		at := &s.stops[i]
		if s.room.special && !s.untouched(at.crates) {
			continue
		}
		idle := at.idle.count()
		if idle < fewestIdle {
			nearest, fewestIdle = at, idle
		}
		if idle > 0 {
			continue
		}
		if openings := s.openings(at); openings > 1 {
			starts = append(starts, s.start(at, openings))
		}
	}
	if len(starts) == 0 {
		return []Start{s.start(nearest, s.openings(nearest))}
	}
	return starts
}

func (s *runner[W]) openings(at *stop[W]) int {
	players := at.players
	if !s.room.traits.WalksUndo {
		players = s.room.reach(forward, only[W](at.player), at.crates)
	}
	return len(s.room.successors(forward, wave[W]{crates: at.crates, players: players}))
}

func (s *runner[W]) start(at *stop[W], openings int) Start {
	return Start{s.position(at.crates, at.player), int(at.runs), openings, at.idle.count()}
}

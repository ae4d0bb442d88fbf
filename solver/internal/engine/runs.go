package engine

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// runner is a backward breadth-first search whose unit is one run of pulls on one crate. A pull on the crate that
// was pulled last costs nothing, so it joins the queue of this depth, and any other joins that of the next.
type runner[W width] struct {
	room *room[W]
	// classic means that a pull is the reverse of a classic push, wherever the floor allows one.
	classic bool
	// stops are in order of depth. A slot is 0, or a place in stops plus 1; a layout's stops share a run of slots.
	stops []stop[W]
	slots []uint32
	shift uint8
	// now and next are the pulls still to make at this depth and at the next.
	now, next []pull[W]
	// places has the board's name for each cell, and drawnPlayer is the query's player, or empty.
	places      []level.Cell
	drawnPlayer set[W]
	// Scratch space for [runner.miss], [runner.arrive] and [runner.undoMoves].
	cells  []level.Cell
	forks  []fork
	undone []successor[W]
}

// stop is a layout, and all the cells from which the player can walk to the one where a pull ended.
type stop[W width] struct {
	crates, players set[W]
	// pulled holds the crates whose runs lead here at this depth, and idle those still unmoved on the first way found.
	pulled, idle set[W]
	// parent is the stop before this one on that way, and pulls is the way's length.
	parent      uint32
	runs, pulls uint16
	player      cell
}

// pull is a move undone, from the stop with the given number.
type pull[W width] struct {
	crates       set[W]
	stop         uint32
	onto, player cell
}

// fork is a stop to go on from, and the crate whose run came to it. Only the first has the other crates to try.
type fork struct {
	stop    uint32
	running cell
	first   bool
}

func (m *machine[W]) starts(meter *budget.Meter, q Query) ([]Start, error) {
	r, s := &m.room, &m.runner
	if r.uncoverable {
		return nil, nil
	}
	s.reset(r, &q)
	err := s.addEnds(meter)
	for depth := 1; depth <= min(q.Changes, math.MaxUint16) && len(s.next) > 0 && err == nil; depth++ {
		if q.Beam > 0 && depth > 1 {
			s.narrow(&q)
		}
		s.now, s.next = s.next, s.now[:0]
		err = s.makePulls(uint16(depth), meter)
	}
	if err != nil && !errors.Is(err, budget.ErrSpent) {
		return nil, err
	}
	return s.best(&q), nil
}

func (s *runner[W]) reset(r *room[W], q *Query) {
	const firstSlots = 1 << 11
	s.room = r
	s.classic = r.shortShoves() && !r.rules.Pull && r.specialFloor.minus(r.pits).empty() && r.traits.CratesAlike
	s.stops, s.now, s.next = s.stops[:0], s.now[:0], s.next[:0]
	s.rehash(firstSlots)
	s.places, s.drawnPlayer = s.places[:0], set[W]{}
	for _, c := range r.boardCell {
		s.places = append(s.places, level.Cell{X: int(c) % r.board.Width(), Y: int(c) / r.board.Width()})
	}
	if q.Player != nil {
		s.drawnPlayer = r.setOf([]level.Cell{*q.Player})
	}
	if r.traits.CratesNeeded {
		r.confine(r.crateReach(r.goals, backward))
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
func (s *runner[W]) makePulls(depth uint16, meter *budget.Meter) error {
	const batch = 32
	for done := 0; done < len(s.now); {
		pulls := s.now[done:min(done+batch, len(s.now))]
		done += len(pulls)
		if err := meter.Spend(s.makeBatch(pulls, depth) * cost[W](true)); err != nil {
			return err
		}
	}
	return nil
}

// makeBatch makes some pulls and queues those that may follow. It returns how many stops are new.
func (s *runner[W]) makeBatch(pulls []pull[W], depth uint16) int {
	before := len(s.stops)
	if 4*(before+len(pulls)) > len(s.slots) {
		s.rehash(4 * len(s.slots))
	}
	s.arrive(pulls, depth)
	if s.classic {
		s.queueClassicPulls()
		s.queueFalls()
	} else {
		s.queuePulls()
	}
	return len(s.stops) - before
}

// arrive finds the stop of each pull, and lists those to go on from: all but those that an earlier or equal depth has
// covered.
func (s *runner[W]) arrive(pulls []pull[W], depth uint16) {
	r, slots, mask := s.room, s.slots, uint64(len(s.slots)-1)
	stops, forks := slices.Grow(s.stops, len(pulls)), s.forks[:0]
pulling:
	for i := range pulls {
		p := &pulls[i]
		slot := p.crates.hash() >> (s.shift & 63)
		for ; slots[slot] != 0; slot = (slot + 1) & mask {
			switch at := &stops[slots[slot]-1]; {
			case at.crates != p.crates || !at.players.has(p.player):
			case at.runs < depth || depth == 0 || at.pulled.has(p.onto):
				continue pulling
			case r.traits.WalksUndo: // or else the pull's own stop may have fewer players
				at.pulled, forks = at.pulled.toggle(p.onto), append(forks, fork{slots[slot] - 1, p.onto, false})
				continue pulling
			}
		}
		forks, stops = append(forks, fork{uint32(len(stops)), p.onto, true}), stops[:len(stops)+1]
		slots[slot] = uint32(len(stops))
		at := &stops[len(stops)-1]
		at.crates, at.runs, at.player = p.crates, depth, p.player
		at.parent, at.pulls = p.stop, 0
		at.pulled, at.idle = (set[W]{}), p.crates.and(r.floor)
		if depth > 0 {
			at.pulled, at.idle = only[W](p.onto), at.idle.and(stops[p.stop].idle)
			at.pulls = stops[p.stop].pulls + 1
		}
		if r.special {
			at.players = r.reach(backward, only[W](p.player), p.crates)
		} else {
			at.players = r.flood(only[W](p.player), p.crates)
		}
	}
	s.stops, s.forks = stops, forks
}

// queuePulls queues the pulls of the running crate from each fork, and at a new stop those of the others.
func (s *runner[W]) queuePulls() {
	for _, a := range s.forks {
		at := &s.stops[a.stop]
		for _, p := range s.undoMoves(at.crates, at.players) {
			if p.kind == breaks {
				p.from, p.onto = a.running, a.running // a walk, so the run goes on
			}
			if p.from == a.running && at.runs > 0 {
				s.now = append(s.now, pull[W]{p.crates, a.stop, p.onto, p.player})
			} else if a.first && p.kind != breaks {
				s.next = append(s.next, pull[W]{p.crates, a.stop, p.onto, p.player})
			}
		}
	}
}

// queueFalls adds what queueClassicPulls leaves out in a room with pits. Each fall begins a run of its own.
func (s *runner[W]) queueFalls() {
	if s.room.pits.empty() {
		return
	}
	for _, a := range s.forks {
		if at := &s.stops[a.stop]; a.first && at.crates.count() < s.room.crates.count() {
			s.undone = s.undone[:0]
			s.undoFalls(at.crates, at.players)
			for _, p := range s.undone {
				s.next = append(s.next, pull[W]{p.crates, a.stop, p.onto, p.player})
			}
		}
	}
}

// queueClassicPulls is queuePulls where nearly all the generator's time goes. Which way has a pull, and whose it is,
// are coin tosses to the processor, so it writes each pull to both queues and counts it in one.
func (s *runner[W]) queueClassicPulls() {
	r, most := s.room, 4*s.room.crates.count()*len(s.forks)+1
	now, next := slices.Grow(s.now, most), slices.Grow(s.next, most)
	inNow, inNext := len(now), len(next)
	now, next = now[:cap(now)], next[:cap(next)]
	for _, a := range s.forks {
		at := &s.stops[a.stop]
		crates, players, movable, runs := at.crates, at.players, at.crates, oneIf(at.runs > 0)
		if !a.first {
			movable = only[W](a.running)
		}
		// A crate shifted left lies on the cell that has it to the right.
		var ontos [4]set[W]
		ontos[lurd.Left] = players.and(movable.lower(1)).and(r.pullable[lurd.Left]).minus(crates.raise(1))
		ontos[lurd.Up] = players.and(movable.lower(r.row)).and(r.pullable[lurd.Up]).minus(crates.raise(r.row))
		ontos[lurd.Right] = players.and(movable.raise(1)).and(r.pullable[lurd.Right]).minus(crates.lower(1))
		ontos[lurd.Down] = players.and(movable.raise(r.row)).and(r.pullable[lurd.Down]).minus(crates.lower(r.row))
		ways := oneIf(!ontos[0].empty()) | oneIf(!ontos[1].empty())<<1 |
			oneIf(!ontos[2].empty())<<2 | oneIf(!ontos[3].empty())<<3
		for ways != 0 {
			d := lurd.Direction(bits.TrailingZeros(uint(ways))) & 3
			onto, others := ontos[d].pop()
			ontos[d], ways = others, ways&^(oneIf(others.empty())<<d)
			from, player := r.next(onto, d.Opposite()), r.next(onto, d)
			moved, p, q := crates.toggle(from).toggle(onto), &now[inNow], &next[inNext]
			p.crates, p.stop, p.onto, p.player = moved, a.stop, onto, player
			q.crates, q.stop, q.onto, q.player = moved, a.stop, onto, player
			goesOn := oneIf(from == a.running) & runs
			inNow, inNext = inNow+goesOn, inNext+1-goesOn
		}
	}
	s.now, s.next = now[:inNow], next[:inNext]
}

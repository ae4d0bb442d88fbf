package engine

import (
	"cmp"
	"math"
	"slices"

	"cratemill/level"
)

// Query says which starts a backward search is to look for.
type Query struct {
	// Changes is how deep to search, and Count how many starts to return.
	Changes, Count int
	// Miss, if set, says how far a layout is from those wanted, from 0 up. Only starts with the least miss are
	// returned.
	Miss func(Layout) int
	// Beam, if set, goes on from only so many positions of each depth: those with the least miss. That reaches far in
	// a room too large to search through. Each start then has a solution, and its changes may be too high.
	Beam int
	// Player, if set, is where the player should start. Only Miss can insist on it.
	Player *level.Cell
	// IdleCrates is how many crates need not move.
	IdleCrates int
}

// Layout is a possible start, as [Query.Miss] sees it.
type Layout struct {
	// Crates is valid until Miss returns.
	Crates []level.Cell
	// Changes and Pushes are those of one solution, and Reach counts the cells that the player can walk to.
	Changes, Pushes, Reach int
	// AdmitsPlayer is false if the query has a player, and the level can't be won from that cell.
	AdmitsPlayer bool
}

// Start is a position from which the goals can be reached.
type Start struct {
	// Position has the player on any one of the cells that it can walk to.
	Position level.Position
	// Changes is the fewest runs of pushes on one crate that win from here.
	Changes int
	// Pushes is that of one such solution.
	Pushes int
	// Openings counts the pushes within reach that keep off the dead cells.
	Openings int
	// IdleCrates counts the crates, beyond the query's, that stay put in one of the solutions with the fewest changes.
	IdleCrates int
	// Miss is the query's.
	Miss int
	// Solution is set only by a search with a beam.
	Solution string
}

// grade is how far a stop is from a good start. The fields count in their order.
type grade struct{ idle, miss, forced int }

func (g grade) compare(o grade) int { return cmp.Or(g.idle-o.idle, g.miss-o.miss, g.forced-o.forced) }

// best returns the deepest starts with no idle crate, the least miss, and more than one opening. If there are none it
// returns the one that comes nearest, so that a caller can tell whether a change to the room helped.
func (s *runner[W]) best(q *Query) []Start {
	var chosen []int
	least := grade{idle: math.MaxInt / 2}
	wanted := func() int {
		if least.idle > 0 || least.forced > 0 {
			return 1
		}
		return max(q.Count, 1)
	}
	for i := len(s.stops) - 1; i >= 0 && (least != grade{} || len(chosen) < wanted()); i-- {
		at := &s.stops[i]
		if s.room.special && !s.untouched(at.crates) {
			continue
		}
		// Each field costs more than the last, so it is worked out only if the stop may still be among the best.
		g := grade{idle: max(at.idle.count()-q.IdleCrates, 0)}
		if g.idle > least.idle {
			continue
		}
		g.miss = s.miss(at, q)
		if order := g.compare(least); order > 0 || order == 0 && len(chosen) == wanted() {
			continue
		}
		g.forced = oneIf(g.idle == 0 && s.openings(at) < 2)
		switch order := g.compare(least); {
		case order < 0:
			least, chosen = g, append(chosen[:0], i)
		case order == 0 && len(chosen) < wanted():
			chosen = append(chosen, i)
		}
	}
	starts := make([]Start, len(chosen))
	for n, i := range chosen {
		at := &s.stops[i]
		player := at.player
		if s.admitsPlayer(at) && q.Player != nil {
			player, _ = s.drawnPlayer.pop()
		}
		starts[n] = Start{
			Position: s.position(at.crates, player), Changes: int(at.runs), Pushes: int(at.pulls),
			Openings: s.openings(at), IdleCrates: least.idle, Miss: least.miss,
		}
		if q.Beam > 0 {
			starts[n].Solution = s.solution(at, player)
		}
	}
	return starts
}

func (s *runner[W]) admitsPlayer(at *stop[W]) bool { return s.drawnPlayer.minus(at.players).empty() }

func (s *runner[W]) miss(at *stop[W], q *Query) int {
	if q.Miss == nil {
		return 0
	}
	s.cells = s.cells[:0]
	for crates := at.crates.and(s.room.floor); !crates.empty(); {
		var c cell
		c, crates = crates.pop()
		s.cells = append(s.cells, s.places[c])
	}
	return q.Miss(Layout{s.cells, int(at.runs), int(at.pulls), at.players.count(), s.admitsPlayer(at)})
}

func (s *runner[W]) openings(at *stop[W]) int {
	players := at.players
	if !s.room.traits.WalksUndo {
		players = s.room.reach(forward, only[W](at.player), at.crates)
	}
	return len(s.room.successors(forward, wave[W]{crates: at.crates, players: players}))
}

// narrow drops the pulls of the next depth, but for those from the best stops of this one. Ties go by hash, which
// keeps a variety of layouts.
func (s *runner[W]) narrow(q *Query) {
	type entry struct {
		stop uint32
		miss int
		hash uint64
	}
	var entries []entry
	listed := make([]bool, len(s.stops))
	for _, p := range s.next {
		if at := &s.stops[p.stop]; !listed[p.stop] {
			listed[p.stop] = true
			entries = append(entries, entry{p.stop, s.miss(at, q), at.crates.hash()})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(a.miss-b.miss, cmp.Compare(a.hash, b.hash), cmp.Compare(a.stop, b.stop))
	})
	for _, e := range entries[min(q.Beam, len(entries)):] {
		listed[e.stop] = false
	}
	s.next = slices.DeleteFunc(s.next, func(p pull[W]) bool { return !listed[p.stop] })
}

// solution spells out the way from a stop to a win: each pull that led to it, made forward, with the walks between.
func (s *runner[W]) solution(at *stop[W], player cell) string {
	var moves []byte
	for r := s.room; at.runs > 0; at = &s.stops[at.parent] {
		moves = r.appendWalk(moves, at.crates, player, at.player)
		here, parent := wave[W]{crates: at.crates, players: only[W](at.player)}, &s.stops[at.parent]
		leadsOn := func(p successor[W]) bool { return p.crates == parent.crates && parent.players.has(p.player) }
		shoves := r.successors(forward, here)
		if !slices.ContainsFunc(shoves, leadsOn) {
			shoves = r.breaks(here)
		}
		shove := shoves[slices.IndexFunc(shoves, leadsOn)].shove
		moves, player = append(moves, byte(r.move(shove, forward))), shove.player
	}
	return string(moves)
}

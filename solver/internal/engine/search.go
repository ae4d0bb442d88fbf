package engine

import (
	"slices"

	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// search is a breadth-first search with two ends, which share one table. Either end may be left without roots.
type search[W width] struct {
	room   *room[W]
	metric level.Metric
	meter  *budget.Meter
	// pruner is nil if nothing is to be pruned.
	pruner *pruner[W]

	layouts table[W, visits[W]]
	ends    [2]end[W]
	// met says that the ends have reached the same position, which is meeting.
	met     bool
	meeting position

	// filters says whether the waves of each end note their shovers.
	filters [2]bool
	// untilWon makes any won layout a meeting, for a search with no backward end.
	untilWon bool

	// next is the layer being built. Its waves before firstOpen have been expanded, and take no more players.
	next      []wave[W]
	firstOpen int
	// Scratch space for [search.walk] and [search.solution].
	walked []set[W]
	legs   []leg[W]
}

// visits is what the search knows about one layout.
type visits[W width] struct {
	// seen holds the player cells that each end has reached with the layout. The hot loops index it by way&1, which
	// spares them a bounds check.
	seen [2]set[W]
	// wave is the layout's place in the layer being built, if the wave there is indeed this layout's.
	wave uint32
}

// end is one direction of the search.
type end[W width] struct {
	// waves is the deepest layer.
	waves []wave[W]
	// arrivals logs each position first reached by a shove. Those of depth d begin at layers[d].
	arrivals list[arrival]
	layers   []uint32
}

func (e *end[W]) depth() int { return len(e.layers) - 1 }

type position struct {
	layout uint32
	player cell
}

type arrival struct {
	layout uint32
	shove
}

// reset empties the search and keeps its memory.
func (s *search[W]) reset(r *room[W], metric level.Metric, meter *budget.Meter) {
	s.room, s.metric, s.meter, s.pruner, s.met, s.untilWon = r, metric, meter, nil, false, false
	sparse := r.shovesAreSparse(metric)
	s.firstOpen, s.filters = 0, [...]bool{forward: sparse, backward: sparse && r.slippery.empty()}
	s.layouts.reset()
	for i := range s.ends {
		e := &s.ends[i]
		e.waves, e.arrivals.len, e.layers = e.waves[:0], 0, append(e.layers[:0], 0)
	}
}

// root adds positions at depth 0.
func (s *search[W]) root(way way, crates, players set[W]) {
	if s.metric == level.Pushes {
		players = s.room.reach(way, players, crates)
	}
	layout, e, _ := s.layouts.locate(crates)
	e.value.seen[way] = players
	if s.untilWon && s.room.won(crates) {
		e.value.seen[backward] = players
	}
	s.meet(layout)
	s.ends[way].waves = append(s.ends[way].waves, wave[W]{crates, players, s.room.floor, layout})
}

// grow adds a layer to one end. It stops early if the ends meet, or with the meter's error.
func (s *search[W]) grow(way way) error {
	end, fragile := &s.ends[way], !s.room.fragile.empty()
	if fragile && s.metric == level.Pushes {
		if err := s.breakFreely(); err != nil {
			return err
		}
	}
	end.layers = append(end.layers, end.arrivals.len)
	s.next = s.next[:0]
	if cap(s.next) < len(end.waves)*3/2 {
		s.next = make([]wave[W], 0, 2*len(end.waves)) // so that it isn't copied again and again as it fills
	}
	// Waves go through each stage in batches, which keeps the loops tight, and the batches in the cache.
	batch, shoving := s.batch(), end.waves
	if s.metric == level.Moves {
		shoving = shoving[:0]
		for waves := range slices.Chunk(end.waves, batch) {
			s.walk(way, waves)
			shoving = appendShoving(shoving, waves)
			if err := s.meter.Spend(0); err != nil {
				return err
			}
		}
	}
	for waves := range slices.Chunk(shoving, batch) {
		if fragile && s.metric == level.Moves && !s.met {
			if err := s.arrive(way, s.room.breaks(waves...)); err != nil {
				return err
			}
		}
		if s.met {
			break
		}
		if err := s.arrive(way, s.successors(way, waves)); err != nil {
			return err
		}
	}
	end.waves, s.next = s.next, end.waves
	return nil
}

// successors finds the shoves of some waves that lead to no known deadlock. It uses the waves up.
func (s *search[W]) successors(way way, waves []wave[W]) []successor[W] {
	if s.pruner == nil {
		return s.room.successors(way, waves...)
	}
	return s.pruner.successors(way, waves)
}

// batch returns how many waves hold about a thousand crates, in a room of one word.
func (s *search[W]) batch() int {
	return max(1024/(s.room.crates.and(s.room.floor).count()*wordsIn[W]()+1), 1)
}

// breakFreely completes the deepest layer with all that breaking the floor leads to, since that costs no push.
func (s *search[W]) breakFreely() (err error) {
	end := &s.ends[forward]
	end.waves, s.next = s.next, end.waves
	for batch := s.batch(); s.firstOpen < len(s.next) && err == nil; {
		waves := s.next[s.firstOpen:min(s.firstOpen+batch, len(s.next))]
		s.firstOpen += len(waves)
		err = s.arrive(forward, s.room.breaks(waves...))
	}
	end.waves, s.next, s.firstOpen = s.next, end.waves, 0
	return err
}

// arrive adds the successors that are new to the layer being built.
func (s *search[W]) arrive(way way, successors []successor[W]) error {
	s.layouts.prefetch(successors)
	s.next = slices.Grow(s.next, len(successors))
	for i := range successors {
		to := &successors[i]
		layout, e, added := s.layouts.locate(to.crates)
		v := &e.value
		if v.seen[way&1].has(to.player) {
			continue
		}
		if err := s.meter.Spend(cost[W](added)); err != nil {
			return err
		}
		// Fields are set one by one: a literal is built on the stack, and copying it from there stalls the processor.
		logged := s.ends[way&1].arrivals.grow()
		logged.layout = layout
		logged.shove = to.shove
		fresh := only[W](to.player)
		if s.metric == level.Pushes && s.room.special {
			fresh = s.room.reach(way, fresh, to.crates).minus(v.seen[way&1])
		} else if s.metric == level.Pushes {
			fresh = s.room.flood(fresh, to.crates)
		}
		v.seen[way&1] = v.seen[way&1].or(fresh)
		if s.untilWon && s.room.won(to.crates) {
			v.seen[backward] = only[W](to.player)
		}
		if !v.seen[way.other()&1].and(fresh).empty() {
			s.meet(layout)
			return nil
		}
		if at := int(v.wave); !added && s.firstOpen <= at && at < len(s.next) && s.next[at].layout == layout {
			s.next[at].players = s.next[at].players.or(fresh)
		} else {
			v.wave = uint32(len(s.next))
			s.next = s.next[:len(s.next)+1]
			w := &s.next[v.wave]
			w.crates, w.players, w.shovers, w.layout = to.crates, fresh, s.room.floor, layout
			if s.filters[way&1] {
				w.shovers = s.room.shovers(way, to.crates).or(s.room.fragile)
			}
		}
	}
	return nil
}

// meet notes a position that both ends have reached with a layout, if there is one and it is the first.
func (s *search[W]) meet(layout uint32) {
	seen := &s.layouts.at(layout).value.seen
	if shared := seen[forward].and(seen[backward]); !s.met && !shared.empty() {
		player, _ := shared.pop()
		s.met, s.meeting = true, position{layout, player}
	}
}

// cost is what a position is charged. One that brings a new layout counts once for each word of a set.
func cost[W width](newLayout bool) int {
	return 1 + oneIf(newLayout)*(wordsIn[W]()-1)
}

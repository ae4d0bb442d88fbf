package engine

import (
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

	next   []wave[W]
	shoves []shove
}

// visits is what the search knows about one layout.
type visits[W width] struct {
	// seen holds the player cells that each end has reached with the layout.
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

// wave is all the positions of one layer that share a layout.
type wave[W width] struct {
	players set[W]
	layout  uint32
}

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
	s.room, s.metric, s.meter, s.pruner, s.met = r, metric, meter, nil, false
	s.layouts.reset()
	for i := range s.ends {
		e := &s.ends[i]
		e.waves, e.arrivals.len, e.layers = e.waves[:0], 0, append(e.layers[:0], 0)
	}
}

// root adds positions at depth 0.
func (s *search[W]) root(way way, crates, players set[W]) {
	if s.metric == level.Pushes {
		players = s.room.flood(players, crates)
	}
	layout, e, _ := s.layouts.locate(crates)
	s.mark(way, layout, &e.value, players)
	s.ends[way].waves = append(s.ends[way].waves, wave[W]{players, layout})
}

// grow adds a layer to one end. It stops early if the ends meet, or with the meter's error.
func (s *search[W]) grow(way way) error {
	end := &s.ends[way]
	end.layers = append(end.layers, end.arrivals.len)
	s.next = s.next[:0]
	if s.metric == level.Moves {
		s.walk(way, end.waves)
	}
	for _, w := range end.waves {
		if s.met {
			break
		}
		if err := s.shoveFrom(way, w); err != nil {
			return err
		}
	}
	end.waves, s.next = s.next, end.waves
	return nil
}

// walk takes every player of a layer one step in every direction.
func (s *search[W]) walk(way way, waves []wave[W]) {
	for _, w := range waves {
		e := s.layouts.at(w.layout)
		fresh := s.room.spread(w.players).minus(e.crates.or(e.value.seen[way]))
		if !fresh.empty() {
			s.mark(way, w.layout, &e.value, fresh)
			e.value.wave = uint32(len(s.next))
			s.next = append(s.next, wave[W]{fresh, w.layout})
		}
	}
}

// shoveFrom makes every shove open to a wave.
func (s *search[W]) shoveFrom(way way, w wave[W]) error {
	before := s.layouts.at(w.layout).crates
	s.shoves = s.room.shoves(s.shoves[:0], way, before, w.players)
	for _, shove := range s.shoves {
		crates := before.toggle(shove.from).toggle(shove.onto)
		if s.pruner != nil && s.pruner.hopeless(way, crates, shove) {
			continue
		}
		layout, e, added := s.layouts.locate(crates)
		if e.value.seen[way].has(shove.player) {
			continue
		}
		if err := s.meter.Spend(cost[W](added)); err != nil {
			return err
		}
		*s.ends[way].arrivals.grow() = arrival{layout, shove}
		fresh := only[W](shove.player)
		if s.metric == level.Pushes {
			fresh = s.room.flood(fresh, crates)
		}
		s.mark(way, layout, &e.value, fresh)
		if at := e.value.wave; int(at) < len(s.next) && s.next[at].layout == layout {
			s.next[at].players = s.next[at].players.or(fresh)
		} else {
			e.value.wave = uint32(len(s.next))
			s.next = append(s.next, wave[W]{fresh, layout})
		}
	}
	return s.meter.Poll()
}

// mark records that an end has reached some positions, and notes the first that the other end has reached too.
func (s *search[W]) mark(way way, layout uint32, v *visits[W], players set[W]) {
	v.seen[way&1] = v.seen[way&1].or(players)
	if shared := players.and(v.seen[way.other()&1]); !shared.empty() && !s.met {
		player, _ := shared.pop()
		s.met, s.meeting = true, position{layout, player}
	}
}

// cost is what a position is charged. One that brings a new layout in a wide room takes the memory of several.
func cost[W width](newLayout bool) int {
	if newLayout {
		return 1 + wordsIn[W]()/2
	}
	return 1
}

package engine

import (
	"cmp"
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
	// Among a few crates most waves only walk. A wave of whole regions, or among many, nearly always has a shove.
	const fewCrates = 12
	sparse := metric == level.Moves && r.crates.and(r.floor).count() <= fewCrates && r.shortShoves() && !r.rules.Pull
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
	if s.next = s.next[:0]; cap(s.next) < len(end.waves)*3/2 {
		s.next = make([]wave[W], 0, 2*len(end.waves)) // sooner than have it copied over and over as it fills
	}
	// Waves go through each stage in batches, which keeps the loops tight, and the batches in the cache.
	batch := s.batch()
	if s.metric == level.Moves {
		for waves := range slices.Chunk(end.waves, batch) {
			var breaks []successor[W]
			if s.walk(way, waves); fragile {
				breaks = s.room.breaks(waves...)
			}
			if err := cmp.Or(s.arrive(way, breaks), s.meter.Spend(0)); err != nil {
				return err
			}
		}
	}
	for rest := end.waves; len(rest) > 0 && !s.met; rest = rest[min(batch, len(rest)):] {
		successors := s.room.successors(way, s.ableToShove(way, rest[:min(batch, len(rest))])...)
		if s.pruner != nil {
			successors = s.pruner.sift(way, successors)
		}
		if err := s.arrive(way, successors); err != nil {
			return err
		}
	}
	end.waves, s.next = s.next, end.waves
	return nil
}

// ableToShove drops the waves that have no shove, in place.
func (s *search[W]) ableToShove(way way, waves []wave[W]) []wave[W] {
	if !s.filters[way] {
		return waves
	}
	kept := 0
	for i := range waves {
		w := &waves[i]
		crates, players := w.crates, w.players.and(w.shovers)
		waves[kept].crates, waves[kept].players = crates, players
		kept += oneIf(!players.empty())
	}
	return waves[:kept]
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

// walk takes the players of some waves one step in every direction.
func (s *search[W]) walk(way way, waves []wave[W]) {
	r, n := s.room, len(s.next)
	next := slices.Grow(s.next, len(waves))[:n+len(waves)]
	var met set[W]
	for i := range waves {
		w := &waves[i]
		var fresh set[W]
		if r.special {
			fresh = r.walks(way, w.players, w.crates)
		} else { // as [room.spread] does, which is too long to inline
			left, right := w.players.lower(1).and(r.open[level.Right]), w.players.raise(1).and(r.open[level.Left])
			up, down := w.players.lower(r.row).and(r.open[level.Down]), w.players.raise(r.row).and(r.open[level.Up])
			fresh = left.or(right).or(up.or(down)).minus(w.crates)
		}
		v := &s.layouts.at(w.layout).value
		fresh = fresh.minus(v.seen[way&1])
		v.seen[way&1], v.wave = v.seen[way&1].or(fresh), uint32(n)
		into := &next[n]
		into.crates, into.players, into.shovers, into.layout = w.crates, fresh, w.shovers, w.layout
		n += oneIf(!fresh.empty())
		met = met.or(fresh.and(v.seen[way.other()&1]))
	}
	for i := len(s.next); i < n && !met.empty(); i++ {
		s.meet(next[i].layout)
	}
	s.next = next[:n]
}

// arrive adds the successors that are new to the layer being built.
func (s *search[W]) arrive(way way, successors []successor[W]) error {
	s.layouts.prefetch(successors)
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
		*s.ends[way&1].arrivals.grow() = arrival{layout, to.shove}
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
			var shovers set[W]
			if s.filters[way&1] {
				shovers = s.room.shovers(way, to.crates)
			}
			s.next = append(s.next, wave[W]{to.crates, fresh, shovers, layout})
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

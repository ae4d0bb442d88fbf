package engine

import (
	"slices"

	"cratemill/internal/lurd"
)

// Most of a search in moves is walking. Each stage of it is a small loop with no call, so that it runs in registers.

// walk takes the players of some waves one step in every direction, into the layer being built.
func (s *search[W]) walk(way way, waves []wave[W]) {
	r, before := s.room, len(s.next)
	s.next, s.walked = slices.Grow(s.next, len(waves)), slices.Grow(s.walked[:0], len(waves))[:len(waves)]
	if r.special {
		for i := range waves {
			s.walked[i] = r.walks(way, waves[i].players, waves[i].crates)
		}
	} else {
		r.spreadEach(waves, s.walked)
	}
	if s.keepUnseen(way, waves) {
		for _, w := range s.next[before:] {
			s.meet(w.layout)
		}
	}
}

// spreadEach is [room.walks] for many waves on plain floor.
func (r *room[W]) spreadEach(waves []wave[W], walked []set[W]) {
	fromRight, fromLeft := r.open[lurd.Right], r.open[lurd.Left]
	fromBelow, fromAbove := r.open[lurd.Down], r.open[lurd.Up]
	walked, row := walked[:len(waves)], r.row
	for i := range waves {
		players := waves[i].players
		across := players.lower(1).and(fromRight).or(players.raise(1).and(fromLeft))
		along := players.lower(row).and(fromBelow).or(players.raise(row).and(fromAbove))
		walked[i] = across.or(along).minus(waves[i].crates)
	}
}

// keepUnseen makes a wave of the cells that each has newly walked to, and reports whether the other end has seen any.
func (s *search[W]) keepUnseen(way way, waves []wave[W]) (met bool) {
	next, kept, walked, layouts := s.next[:cap(s.next)], len(s.next), s.walked[:len(waves)], s.layouts.list
	var shared set[W]
	for i := range waves {
		w := &waves[i]
		v := &layouts.at(w.layout).value
		shared = shared.or(walked[i].and(v.seen[way.other()&1]))
		fresh := walked[i].minus(v.seen[way&1])
		v.seen[way&1], v.wave = v.seen[way&1].or(fresh), uint32(kept)
		into := &next[kept]
		into.crates, into.players, into.shovers, into.layout = w.crates, fresh, w.shovers, w.layout
		kept += oneIf(!fresh.empty())
	}
	s.next = s.next[:kept]
	return !shared.empty()
}

// appendShoving cuts some waves down to the players who may have a shove. The list may lie before them in their array.
func appendShoving[W width](shoving, waves []wave[W]) []wave[W] {
	kept := len(shoving)
	shoving = shoving[:kept+len(waves)]
	for i := range waves {
		w := &waves[i]
		crates, players := w.crates, w.players.and(w.shovers)
		shoving[kept].crates, shoving[kept].players = crates, players
		kept += oneIf(!players.empty())
	}
	return shoving[:kept]
}

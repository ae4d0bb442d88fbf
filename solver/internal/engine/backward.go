package engine

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/solver/internal/budget"
)

// A proof searches backward only where a level has one end. The search by runs begins from all the ends that there are,
// so it has moves to undo that a proof never does: falls into holes and pits, and the breaking of fragile floor.

// addEnds makes a stop of every position that wins. Those in which play has changed the least come first.
func (s *runner[W]) addEnds(meter *budget.Meter) (err error) {
	r := s.room
	add := func(layout set[W]) bool {
		before := len(s.stops)
		free := r.floor.minus(layout.or(r.holes(layout)).or(r.pits))
		for !free.empty() {
			var player cell
			player, free = free.pop()
			s.makeBatch([]pull[W]{{crates: layout, player: player}}, 0)
			if last := &s.stops[len(s.stops)-1]; last.crates == layout {
				free = free.minus(last.players)
			}
		}
		err = meter.Spend((len(s.stops) - before) * cost[W](true))
		return err == nil
	}
	if layout, unique := r.end(); unique {
		add(layout)
		return err
	}
	floor := r.crates.minus(r.floor)
	for _, note := range r.colors.notes {
		floor = floor.minus(only[W](note))
	}
	s.eachFloor(floor, r.breakables, r.crates.and(r.floor).count()-r.goals.count(), add)
	return err
}

// eachFloor tries every state that play can leave some breakable cells in, with so many crates to spare. It stops when
// add does.
func (s *runner[W]) eachFloor(layout set[W], breakables []breakable, spare int, add func(set[W]) bool) bool {
	r := s.room
	if len(breakables) == 0 {
		left := make([]int, max(len(r.colors.kinds), 1))
		left[0] = r.crates.and(r.floor).count()
		for kind, k := range r.colors.kinds {
			left[kind] = k.crates.count()
		}
		more := s.eachLayout(layout, r.goals, r.floor, spare, left, add)
		for ; more && spare > 0 && !r.pits.empty(); spare-- {
			more = s.eachLayout(layout, r.goals, r.floor, spare-1, left, add)
		}
		return more
	}
	w, more := breakables[0], s.eachFloor(layout, breakables[1:], spare, add)
	if r.fragile.has(w.at) && layout.has(w.isWhole) {
		layout = r.toggleBroken(layout, w.at)
		more = more && s.eachFloor(layout, breakables[1:], spare, add)
	}
	if more && spare > 0 && layout.has(w.isHole) { // a spare crate may have filled it
		return s.eachFloor(layout.toggle(w.isHole), breakables[1:], spare-1, add)
	}
	return more
}

// eachLayout covers some goals, and puts so many more crates on some cells, in every way. left counts the crates of
// each colour that are yet to be placed.
func (s *runner[W]) eachLayout(layout, goals, cells set[W], more int, left []int, add func(set[W]) bool) bool {
	r := s.room
	put := func(c cell, more int) bool {
		for kind := range left {
			wrongColor := len(left) > 1 && r.goals.minus(r.plainGoals()).has(c) && !r.colors.kinds[kind].goals.has(c)
			if left[kind] == 0 || wrongColor {
				continue
			}
			left[kind]--
			goOn := s.eachLayout(s.withCrate(layout, c, kind), goals, cells, more, left, add)
			left[kind]++
			if !goOn {
				return false
			}
		}
		return true
	}
	var c cell
	switch {
	case !goals.empty():
		c, goals = goals.pop()
		return put(c, more)
	case more == 0:
		return add(layout)
	}
	for cells = cells.minus(layout.or(r.holes(layout)).or(r.pits)); !cells.empty(); {
		c, cells = cells.pop()
		if !put(c, more-1) {
			return false
		}
	}
	return true
}

func (s *runner[W]) withCrate(layout set[W], c cell, kind int) set[W] {
	if s.room.colors.digits == 0 {
		return layout.toggle(c)
	}
	return s.room.restoreCrate(layout, c, kind)
}

// untouched reports whether a layout has all the crates of the start, and the floor as it was then.
func (s *runner[W]) untouched(layout set[W]) bool {
	r := s.room
	return layout.and(r.floor).count() == r.crates.and(r.floor).count() && r.holes(layout) == r.holes(r.crates) &&
		r.whole(r.fragile, layout) == r.whole(r.fragile, r.crates)
}

// undoMoves finds every move that changes the layout, and that could have left the player on one of some cells. The
// result is valid until the room's next.
func (s *runner[W]) undoMoves(layout, players set[W]) []successor[W] {
	r := s.room
	pushes := r.successors(backward, wave[W]{crates: layout, players: players})
	if r.traits.CratesStay {
		return pushes
	}
	s.undone = s.undone[:0]
	for _, push := range pushes {
		if before, stands := s.beforeLeaving(push.crates, push.player); stands {
			s.undone = append(s.undone, successor[W]{before, push.shove})
		}
	}
	if layout.and(r.floor).count() < r.crates.and(r.floor).count() {
		s.undoFalls(layout, players)
	}
	for broken := r.holes(layout).and(r.fragile); !broken.empty(); {
		var origin cell
		origin, broken = broken.pop()
		before := r.toggleBroken(layout, origin)
		walks := r.breaks(wave[W]{crates: before, players: only[W](origin)})
		if slices.ContainsFunc(walks, func(b successor[W]) bool { return players.has(b.player) }) {
			s.undone = append(s.undone, successor[W]{before, shove{player: origin, kind: breaks}})
		}
	}
	return s.undone
}

// undoFalls brings each crate that is gone back out of each pit, and each hole that has been filled.
func (s *runner[W]) undoFalls(layout, players set[W]) {
	r := s.room
	for kind, k := range r.colors.kinds {
		if len(r.colors.kinds) > 1 && s.ofColor(layout, kind).count() == k.crates.count() {
			continue
		}
		for pits := r.pits; !pits.empty(); {
			var pit cell
			pit, pits = pits.pop()
			s.undoFall(layout, players, layout, pit, kind)
		}
		for _, w := range r.breakables {
			if !layout.has(w.at) && !layout.has(w.isHole) && r.whole(only[W](w.at), layout).empty() {
				s.undoFall(layout, players, layout.toggle(w.isHole), w.at, kind)
			}
		}
	}
}

// undoFall tries each push that could have dropped a crate into a cell, given the layout before it but for that
// crate. It checks each by making it.
func (s *runner[W]) undoFall(layout, players, others set[W], landing cell, kind int) {
	r := s.room
	// The player ends where the crate began, unless that is ice.
	begins := players.or(r.ice)
	for d := range lurd.Direction(4) {
		for to := landing; r.accepted[d].has(to) && (to == landing || r.slippery.has(to)); {
			from := r.next(to, d.Opposite())
			to = from
			if others.has(from) {
				break
			}
			if !begins.and(r.entered[d]).has(from) {
				continue
			}
			origin := r.next(from, d.Opposite())
			before, stands := s.beforeLeaving(s.withCrate(others, from, kind), origin)
			var again successor[W]
			if stands && !r.holes(others).has(from) && r.push(&again, before, from, d) && again.crates == layout &&
				again.onto == landing && players.has(again.player) {
				pull := shove{from: landing, onto: from, player: origin, kind: drags}
				s.undone = append(s.undone, successor[W]{before, pull})
			}
		}
	}
}

// beforeLeaving returns a layout as it was before the player left a cell, if the player can have stood there.
func (s *runner[W]) beforeLeaving(layout set[W], origin cell) (before set[W], stands bool) {
	r := s.room
	switch isHole := r.holes(layout).has(origin); {
	case layout.or(r.pits).has(origin):
		return layout, false
	case !r.fragile.has(origin):
		return layout, !isHole
	case isHole:
		return r.toggleBroken(layout, origin), true
	}
	return layout, !layout.has(r.breakable(origin).isWhole) // it was broken and filled
}

// ofColor returns the crates of a layout that have a colour.
func (s *runner[W]) ofColor(layout set[W], kind int) (crates set[W]) {
	left := layout.and(s.room.floor)
	for rank := 0; !left.empty(); rank++ {
		var c cell
		c, left = left.pop()
		crates = crates.withIf(s.room.colors.at(layout, rank) == kind, c)
	}
	return crates
}

// position turns a layout that is untouched, and a player's cell, into a position on the board.
func (s *runner[W]) position(layout set[W], player cell) level.Position {
	r := s.room
	p, at := r.board.Start(), r.crates.and(r.floor)
	move := func(from, to cell) { p, at = p.MoveCrate(s.places[from], s.places[to]), at.toggle(from).toggle(to) }
	// Each crate that is out of place goes where one of its colour is wanted. One that is in its way takes its cell.
	places := make([]set[W], max(len(r.colors.kinds), 1))
	places[0] = at
	for kind, k := range r.colors.kinds {
		places[kind] = k.crates
	}
	for kind := range places {
		wanted := s.ofColor(layout, kind)
		for left, bare := places[kind].minus(wanted), wanted.minus(places[kind]); !left.empty(); {
			var from, to cell
			from, left = left.pop()
			to, bare = bare.pop()
			other := slices.IndexFunc(places[kind+1:], func(crates set[W]) bool { return crates.has(to) })
			if other < 0 {
				move(from, to)
				continue
			}
			aside, _ := r.floor.minus(at).pop()
			move(to, aside)
			move(from, to)
			move(aside, from)
			places[kind+1+other] = places[kind+1+other].toggle(to).toggle(from)
		}
	}
	p.Player = s.places[player]
	return p
}

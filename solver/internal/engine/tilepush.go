package engine

import "cratemill/internal/lurd"

// applyTiles takes the classic shoves that were found, and corrects or drops those that touch special tiles.
func (r *room[W]) applyTiles(way way) {
	kept := 0
	for i := range r.found {
		s := &r.found[i]
		legal := true
		// A push is a classic one unless the crate starts or stops on special floor, or the player leaves fragile
		// floor.
		touched := only[W](s.from).toggle(s.onto).and(r.specialFloor).or(only[W](r.origin(s.shove)).and(r.fragile))
		switch before := s.crates.toggle(s.from).toggle(s.onto); {
		case !touched.empty() && way == forward:
			legal = r.push(s, before, s.from, s.dir)
		case !touched.empty():
			legal = r.undoPush(s, before, only[W](s.onto))
		case r.colors.digits > 0:
			var kind int
			s.crates, kind = r.moveCrate(before, s.from, s.onto)
			legal = r.colors.kinds[kind].live.has(s.onto)
		}
		r.found[kept] = *s
		kept += oneIf(legal)
	}
	r.found = r.found[:kept]
}

// origin returns where the player stood before a shove of the forward search.
func (r *room[W]) origin(s shove) cell { return r.next(s.from, s.dir.Opposite()) }

// push makes a push that walls, arrows and crates allow. It fails if a door is shut, or the crate stops on a dead cell.
func (r *room[W]) push(s *successor[W], layout set[W], crate cell, d lurd.Direction) bool {
	shut, holes, onto := r.shut(layout), r.holes(layout), r.next(crate, d)
	if shut.has(crate) || shut.has(onto) {
		return false
	}
	for free := r.accepted[d].minus(layout.or(shut)); r.slippery.has(onto) && free.has(r.next(onto, d)); {
		onto = r.next(onto, d)
	}
	s.shove = shove{from: crate, onto: onto, dir: d}
	var kind int
	if holes.or(r.pits).has(onto) {
		layout, kind = r.dropCrate(layout, crate)
		s.kind = sinks + shoveKind(kind)
		if holes.has(onto) {
			layout, holes = layout.toggle(r.breakable(onto).isHole), holes.toggle(onto)
		}
	} else {
		layout, kind = r.moveCrate(layout, crate, onto)
	}
	s.player = r.slide(crate, d, layout.or(holes).or(shut))
	if origin := r.origin(s.shove); r.fragile.has(origin) && layout.has(r.breakable(origin).isWhole) {
		layout = r.toggleBroken(layout, origin)
	}
	s.crates = layout
	return r.live.and(r.colors.kinds[kind].live).has(onto)
}

// undoPush fills in the layout of a backward shove, and checks it by making the push: that must bring back the layout,
// with the player on one of the given cells.
func (r *room[W]) undoPush(s *successor[W], layout, players set[W]) bool {
	var kind int
	var again successor[W]
	s.crates, kind = r.moveCrate(layout, s.from, s.onto)
	return r.colors.kinds[kind].live.has(s.onto) && r.push(&again, s.crates, s.onto, s.dir.Opposite()) &&
		again.onto == s.from && players.has(again.player)
}

// findSlidesUndone finds each push that could have left a player where one stands, in a room with ice.
func (r *room[W]) findSlidesUndone(waves []wave[W]) {
	for i := range waves {
		w := &waves[i]
		// Between the player and the crate that it pushed there is only ice, and the crate could go no further.
		var ahead, free [4]set[W]
		track, vacant := r.slippery.minus(w.crates), r.floor.minus(w.crates.or(r.doorways))
		ahead[lurd.Left], ahead[lurd.Up], ahead[lurd.Right], ahead[lurd.Down] = r.along(w.players, track)
		free[lurd.Right], free[lurd.Down], free[lurd.Left], free[lurd.Up] = r.shifts(vacant)
		for d := range lurd.Direction(4) {
			for stopped := ahead[d].and(w.crates).minus(r.slidesOn[d].and(free[d])); !stopped.empty(); {
				var crate cell
				crate, stopped = stopped.pop()
				r.undoSlides(w, crate, d.Opposite())
			}
		}
	}
}

// along returns, for each direction, the cells that a crate could have entered next to some cells, or beyond a track.
func (r *room[W]) along(from, track set[W]) (left, up, right, down set[W]) {
	for l, u, rt, d := from, from, from, from; !l.or(u).or(rt.or(d)).empty(); {
		l, u = l.lower(1).and(r.open[lurd.Right]), u.lower(r.row).and(r.open[lurd.Down])
		rt, d = rt.raise(1).and(r.open[lurd.Left]), d.raise(r.row).and(r.open[lurd.Up])
		left, up, right, down = left.or(l), up.or(u), right.or(rt), down.or(d)
		l, u, rt, d = l.and(track), u.and(track), rt.and(track), d.and(track)
	}
	return left.and(r.accepted[lurd.Left]), up.and(r.accepted[lurd.Up]),
		right.and(r.accepted[lurd.Right]), down.and(r.accepted[lurd.Down])
}

// undoSlides tries each cell from which a crate could have slid to where it is.
func (r *room[W]) undoSlides(w *wave[W], crate cell, back lurd.Direction) {
	for onto := r.next(crate, back); !w.crates.has(onto); onto = r.next(onto, back) {
		if player := r.next(onto, back); r.pullable[back].has(onto) && !w.crates.has(player) {
			r.found = append(r.found, successor[W]{})
			s := &r.found[len(r.found)-1]
			s.crates = w.crates.toggle(crate).toggle(onto)
			s.from, s.onto, s.player, s.dir, s.kind = crate, onto, player, back, drags
			classic := onto == r.next(crate, back) && r.colors.digits == 0 &&
				only[W](crate).toggle(onto).toggle(player).and(r.specialFloor).empty()
			if !classic && !r.undoPush(s, w.crates, w.players) {
				r.found = r.found[:len(r.found)-1]
			}
		}
		if !r.slippery.and(r.open[back]).has(onto) {
			return
		}
	}
}

// undo returns the position from which a search made a shove, given the layout that it left.
func (r *room[W]) undo(way way, layout set[W], s shove) (before set[W], player cell) {
	switch {
	case !r.special:
		return layout.toggle(s.from).toggle(s.onto), r.next(s.player, s.dir.Opposite())
	case way == backward:
		var again successor[W]
		r.push(&again, layout, s.onto, s.dir.Opposite())
		return again.crates, again.player
	}
	player = r.origin(s)
	if r.holes(layout).has(player) {
		layout = r.toggleBroken(layout, player)
	}
	switch {
	case s.kind == pushes:
		layout, _ = r.moveCrate(layout, s.onto, s.from)
	case s.kind >= sinks:
		layout = r.restoreCrate(layout, s.from, int(s.kind-sinks))
		if !r.pits.has(s.onto) {
			layout = layout.toggle(r.breakable(s.onto).isHole)
		}
	}
	return layout, player
}

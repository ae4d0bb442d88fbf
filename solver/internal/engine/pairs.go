package engine

import (
	"slices"

	"cratemill/internal/lurd"
	"cratemill/solver/internal/budget"
)

// pairs knows which positions of two crates can lie on a solution. Taking crates away never makes a classic level
// harder. So if some two, alone in the room, can't get to the far end of the search, then all of them can't.
//
//	#########
//	#@$ $ ..#    each crate could be pushed home, but not with the other there
//	#########
type pairs[W width] struct {
	room  *room[W]
	meter *budget.Meter
	// live lists the live cells, and rank gives each one's place in the list.
	live []cell
	rank []uint16
	// shoves has, for each way, the classic shoves that the floor allows between live cells.
	shoves [2][]shove
	// partners[way][rank of a crate][side of it on which the player stands] holds the cells where another crate
	// makes no dead pair, for the end of the search that goes that way.
	partners [2][][4]set[W]
}

// learn takes the cells from which a crate can get to a goal. With crates to spare, no end comes backward.
func (p *pairs[W]) learn(r *room[W], live set[W], meter *budget.Meter) error {
	if p.rank == nil {
		p.rank = make([]uint16, 64*r.words)
	}
	p.room, p.meter, p.live = r, meter, live.list(p.live[:0])
	for rank, c := range p.live {
		p.rank[c] = uint16(rank)
	}
	p.listShoves(live)
	if err := p.sweep(backward, r.goals, r.floor.minus(r.goals.or(r.barred))); err != nil || !r.traits.CratesNeeded {
		return err
	}
	return p.sweep(forward, r.crates.and(r.floor), only[W](r.player))
}

func (p *pairs[W]) listShoves(live set[W]) {
	r, ahead, back := p.room, p.shoves[forward][:0], p.shoves[backward][:0]
	for _, from := range p.live {
		for d := range lurd.Direction(4) {
			onto := r.next(from, d)
			if r.pushable[d].has(from) && live.has(onto) {
				ahead = append(ahead, shove{from, onto, from, d, pushes})
			}
			if r.open[d].has(from) && r.pullable[d].and(live).has(onto) {
				back = append(back, shove{from, onto, r.next(onto, d), d, drags})
			}
		}
	}
	p.shoves[forward], p.shoves[backward] = ahead, back
}

// partnersAfter returns where the other crates may stand once an end of the search has made a shove.
func (p *pairs[W]) partnersAfter(way way, s shove) set[W] {
	return p.partners[way&1][p.rank[s.onto]][s.side()]
}

// sweep follows each two of the given crates everywhere that they can go one way. The pairs that it doesn't reach are
// dead for the end that comes the other way.
func (p *pairs[W]) sweep(way way, crates, players set[W]) error {
	reached := slices.Grow(p.partners[way.other()][:0], len(p.live))[:len(p.live)]
	clear(reached)
	p.partners[way.other()] = reached
	for !crates.empty() {
		var crate cell
		crate, crates = crates.pop()
		if err := p.reach(reached, crate, crates, players); err != nil {
			return err
		}
	}
	for grew := true; grew; {
		grew = false
		for _, s := range p.shoves[way] {
			// A shove moves one crate a step, in all its pairs at once. Only the pairs that are new need more.
			others := reached[p.rank[s.from]][s.side()].minus(reached[p.rank[s.onto]][s.side()])
			others = others.minus(only[W](s.mustBeFree()))
			if way == forward {
				others = others.and(p.partnersAfter(forward, s)) // the search itself never goes anywhere else
			}
			if others.empty() {
				continue
			}
			if err := p.reach(reached, s.onto, others, only[W](s.player)); err != nil {
				return err
			}
			grew = true
		}
	}
	return nil
}

// reach pairs a crate with each of the others in turn, and records the sides of both to which the players can walk.
func (p *pairs[W]) reach(reached [][4]set[W], crate cell, others, players set[W]) error {
	r := p.room
	for !others.empty() {
		var other cell
		other, others = others.pop()
		var touched [4]set[W]
		region := r.flood(players, r.barred.toggle(crate).toggle(other))
		touched[lurd.Right], touched[lurd.Down], touched[lurd.Left], touched[lurd.Up] = r.shifts(region)
		ofCrate, ofOther := &reached[p.rank[crate]], &reached[p.rank[other]]
		for side := range touched {
			// Where the side is a wall, this may record what no shove will ever look up.
			ofCrate[side] = ofCrate[side].withIf(touched[side].has(crate), other)
			ofOther[side] = ofOther[side].withIf(touched[side].has(other), crate)
		}
	}
	return p.meter.Spend(0)
}

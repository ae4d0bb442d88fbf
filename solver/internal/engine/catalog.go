package engine

import (
	"math/bits"
	"slices"
)

// catalog lists the classic shoves of one way by the player's cell, with the dead pairs worked in. Where a wave has
// only a player or two that can shove, looking theirs up is quicker than finding shoves and then filtering them.
type catalog[W width] struct {
	options [][4]option[W]
}

// option is a shove that is open, and makes no dead pair, in any layout whose only crate on the watched cells is crate.
type option[W width] struct {
	crate, watched set[W]
	// changes holds the two cells that the crate leaves and takes.
	changes set[W]
	shove
}

func (c *catalog[W]) write(p *pairs[W], way way) {
	r := p.room
	c.options = slices.Grow(c.options[:0], 64*r.words)[:64*r.words]
	for i := range c.options {
		for d := range c.options[i] {
			c.options[i][d].crate, c.options[i][d].watched = r.floor, set[W]{} // which no layout matches
		}
	}
	for _, s := range p.shoves[way] {
		o := &c.options[r.next(s.player, s.dir.Opposite())][s.dir]
		o.shove, o.crate = s, only[W](s.from)
		o.changes = o.crate.toggle(s.onto)
		o.watched = r.live.minus(p.partnersAfter(way, s)).or(o.crate).or(only[W](s.mustBeFree()))
	}
}

// find adds the shoves that are open to some waves. It uses the waves up.
func (c *catalog[W]) find(found []successor[W], waves []wave[W]) []successor[W] {
	for len(waves) > 0 {
		n := len(found)
		found = slices.Grow(found, 4*len(waves))
		made, kept := c.takeOneOfEach(found[n:cap(found)], waves)
		found, waves = found[:n+made], waves[:kept]
	}
	return found
}

// takeOneOfEach makes the shoves of one player of each wave, and keeps the waves that have more at the front.
func (c *catalog[W]) takeOneOfEach(found []successor[W], waves []wave[W]) (made, kept int) {
	for i := range waves {
		crates := waves[i].crates
		player, others := waves[i].players.pop()
		waves[kept].crates, waves[kept].players = crates, others
		kept += oneIf(!others.empty())
		o := &c.options[player]
		open := oneIf(crates.and(o[0].watched) == o[0].crate)
		open += 2 * oneIf(crates.and(o[1].watched) == o[1].crate)
		open += 4 * oneIf(crates.and(o[2].watched) == o[2].crate)
		open += 8 * oneIf(crates.and(o[3].watched) == o[3].crate)
		for more := true; more; more = open != 0 {
			first, s := &o[bits.TrailingZeros(uint(open|8))&3], &found[made]
			s.crates = crates.xor(first.changes)
			s.shove = first.shove
			made, open = made+oneIf(open != 0), open&(open-1)
		}
	}
	return made, kept
}

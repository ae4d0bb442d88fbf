package engine

import (
	"math/bits"
	"slices"
)

// literal asks for a plane's bit, or changes it, at a distance in cell numbers from the start of a run.
type literal struct {
	plane  *plane
	offset int
	set    bool
	// or joins it to the next literal. alone is set if it is joined to neither neighbour.
	or, alone bool
	// fixed is set if neither it nor any that it is joined to ever changes, and player if all ask for a player.
	fixed, player bool
}

// require asks that the bit of at least one of some planes be set, or clear. A nil plane is empty.
func (b *builder) require(offset int, set bool, planes ...*plane) {
	if !set && slices.Contains(planes, nil) {
		return
	}
	first, fixed, player := len(b.literals), true, set
	for _, p := range planes {
		if p != nil {
			b.literals = append(b.literals, literal{plane: p, offset: offset, set: set, or: true})
			fixed = fixed && p.fixed
			player = player && p.player
		}
	}
	if len(b.literals) == first {
		b.literals = append(b.literals, literal{plane: b.everywhere, offset: offset}) // which no cell passes
	}
	clause := b.literals[first:]
	for i := range clause {
		clause[i].alone, clause[i].fixed, clause[i].player = len(clause) == 1, fixed, player
	}
	clause[len(clause)-1].or = false
}

func (b *builder) forbid(offset int, planes ...*plane) {
	for _, p := range planes {
		b.require(offset, false, p)
	}
}

// crowd guesses how many bits a plane has set when a rule looks at it.
func crowd(p *plane) (count int) {
	if p.move != 0 {
		return -1 // mostly none at all
	}
	for _, word := range p.words {
		count += bits.OnesCount64(word)
	}
	return count
}

// anchor returns the literal that is best looked at first. Only one that must be set, and can change, will do.
func (b *builder) anchor() literal {
	best := literal{plane: b.everywhere}
	for _, l := range b.literals {
		if l.alone && l.set && !l.fixed && (best.plane == b.everywhere || crowd(l.plane) < crowd(best.plane)) {
			best = l
		}
	}
	return best
}

// finishTest turns the literals so far into a test.
func (b *builder) finishTest() test {
	anchor := b.anchor()
	t := test{anchor: anchor.plane.words, mask: take(&b.spareWords, b.words)}
	terms := take(&b.spareTerms, len(b.literals))[:0]
	for _, l := range b.literals {
		if l.fixed {
			terms = append(terms, b.term(l, anchor.offset))
		}
	}
	for w, cells := range b.everywhere.words {
		t.mask[w] = sift(terms, uint(w), cells)
	}
	t.terms = terms[:0]
	for rank := range 4 {
		for _, l := range b.literals {
			if !l.fixed && l != anchor && l.rank(anchor) == rank {
				t.terms = append(t.terms, b.term(l, anchor.offset))
			}
		}
	}
	b.literals = b.literals[:0]
	return t
}

// rank orders literals by how soon they are likely to end a test, and keeps together those that are joined. What must
// be there is rarer than what mustn't, but whatever moves is mostly the player.
func (l literal) rank(anchor literal) int {
	switch {
	case l.player && l.offset == anchor.offset && anchor.plane.move != 0:
		return 3
	case !l.set:
		return 2
	case !l.alone:
		return 1
	}
	return 0
}

func (b *builder) term(l literal, origin int) term {
	// A shift to the right by 1 to 64 bits is the high word of a product.
	distance := l.offset - origin - 1
	t := term{words: b.bits[l.plane.at+distance>>6:], factor: 1 << (63 - distance&63), or: l.or}
	if !l.set {
		t.flip = ^uint64(0)
	}
	return t
}

func (l literal) edit(origin int) edit {
	distance := l.offset - origin
	e := edit{plane: l.plane, alarm: l.plane.alarm(l.set), factor: 1 << (distance & 63)}
	e.word = uint(l.plane.at + distance>>6)
	if l.set {
		e.fill = ^uint64(0)
	}
	return e
}

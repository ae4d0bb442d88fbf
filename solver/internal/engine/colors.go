package engine

import (
	"math/bits"
	"slices"

	"cratemill/internal/tile"
	"cratemill/level"
)

// colors tells crates apart. A layout notes the colour of its first crate on the ring, of its second, and so on, each
// as a number in a few bits. Having no colour counts as a colour.
type colors[W width] struct {
	// digits is how many bits a colour takes. With none, the crates are alike.
	digits int
	// notes[rank*digits + digit] is a bit of the colour of the crate of that rank.
	notes []cell
	kinds []color[W]
}

type color[W width] struct {
	// crates is where those of this colour start, and goals the ones that no other will cover.
	crates, goals set[W]
	// live holds the cells where one may come to rest.
	live set[W]
}

// crateColors returns the colours of the crates in the player's area, and how many crates there are.
func crateColors(b *level.Board) (names []string, crates int) {
	for _, c := range b.Start().Crates() {
		if !b.Inside(c) {
			continue
		}
		if name := b.Square(c).Color; !slices.Contains(names, name) {
			names = append(names, name)
		}
		crates++
	}
	slices.Sort(names)
	return names, crates
}

func bitsToTell(kinds int) int { return bits.Len(uint(max(kinds, 1) - 1)) }

func (r *room[W]) loadColors(floor []level.Cell, newNote func(bool) cell) {
	names, _ := crateColors(r.board)
	c := &r.colors
	c.digits, c.kinds = bitsToTell(len(names)), make([]color[W], len(names))
	for _, place := range floor {
		s := r.board.Square(place)
		if s.Crate {
			k := &c.kinds[slices.Index(names, s.Color)]
			k.crates, k.live = k.crates.toggle(r.place(place)), r.floor
		}
		if s.Ground != tile.GroundGoal || s.Label == "" {
			continue
		}
		if i := slices.Index(names, s.Label); i >= 0 {
			c.kinds[i].goals = c.kinds[i].goals.toggle(r.place(place))
		} else {
			r.uncoverable = true
		}
	}
	for _, k := range c.kinds {
		r.uncoverable = r.uncoverable || k.crates.count() < k.goals.count()
	}
	for range r.crates.and(r.floor).count() * c.digits {
		c.notes = append(c.notes, newNote(false))
	}
	for i, k := range c.kinds {
		r.crates = r.paint(r.crates, k.crates, i)
	}
}

// rank returns how many crates come before a cell on the ring.
func (r *room[W]) rank(layout set[W], c cell) int { return layout.and(r.floor).countBelow(c) }

func (c *colors[W]) at(layout set[W], rank int) (kind int) {
	for digit, note := range c.notes[rank*c.digits:][:c.digits] {
		kind |= oneIf(layout.has(note)) << digit
	}
	return kind
}

// mix toggles the bits of a colour at a rank. That writes the colour where there was none, or erases it.
func (c *colors[W]) mix(layout set[W], rank, kind int) set[W] {
	for digit, note := range c.notes[rank*c.digits:][:c.digits] {
		layout = layout.toggleIf(kind>>digit&1 != 0, note)
	}
	return layout
}

// paint gives a colour to some crates of a layout, which have none yet.
func (r *room[W]) paint(layout, crates set[W], kind int) set[W] {
	for _, c := range crates.list(nil) {
		layout = r.colors.mix(layout, r.rank(layout, c), kind)
	}
	return layout
}

// reorder carries a colour from one rank to another, past those between.
func (c *colors[W]) reorder(layout set[W], from, to int) set[W] {
	for step := 2*oneIf(to > from) - 1; from != to; from += step {
		for digit := range c.digits {
			a, b := c.notes[from*c.digits+digit], c.notes[(from+step)*c.digits+digit]
			differ := layout.has(a) != layout.has(b)
			layout = layout.toggleIf(differ, a).toggleIf(differ, b)
		}
	}
	return layout
}

// moveCrate returns the layout with a crate moved, and that crate's colour.
func (r *room[W]) moveCrate(layout set[W], from, onto cell) (moved set[W], kind int) {
	moved = layout.toggle(from).toggle(onto)
	if r.colors.digits == 0 {
		return moved, 0
	}
	rank := r.rank(layout, from)
	return r.colors.reorder(moved, rank, r.rank(moved, onto)), r.colors.at(layout, rank)
}

// dropCrate returns the layout without a crate, and that crate's colour.
func (r *room[W]) dropCrate(layout set[W], c cell) (left set[W], kind int) {
	if r.colors.digits > 0 {
		rank := r.rank(layout, c)
		kind = r.colors.at(layout, rank)
		layout = r.colors.reorder(r.colors.mix(layout, rank, kind), rank, layout.and(r.floor).count()-1)
	}
	return layout.toggle(c), kind
}

// restoreCrate undoes dropCrate.
func (r *room[W]) restoreCrate(layout set[W], c cell, kind int) set[W] {
	rank := r.rank(layout, c)
	return r.colors.mix(r.colors.reorder(layout, layout.and(r.floor).count(), rank), rank, kind).toggle(c)
}

// won reports whether a layout covers every goal.
func (r *room[W]) won(layout set[W]) bool {
	return r.goals.minus(layout).empty() && !r.uncoverable && r.colorsMatch(layout)
}

func (r *room[W]) colorsMatch(layout set[W]) bool {
	for kind := range r.colors.kinds {
		for goals := r.colors.kinds[kind].goals; !goals.empty(); {
			var goal cell
			goal, goals = goals.pop()
			if r.colors.at(layout, r.rank(layout, goal)) != kind {
				return false
			}
		}
	}
	return true
}

// plainGoals returns the goals that any crate covers.
func (r *room[W]) plainGoals() set[W] {
	plain := r.goals
	for _, k := range r.colors.kinds {
		plain = plain.minus(k.goals)
	}
	return plain
}

// homes returns the goals on which the crates of a colour may end, if every crate is needed.
func (r *room[W]) homes(k color[W]) set[W] {
	if k.crates.count() > k.goals.count() {
		return k.goals.or(r.plainGoals())
	}
	return k.goals
}

// end returns the layout in which the level is won, if there is only one.
func (r *room[W]) end() (layout set[W], unique bool) {
	if !r.traits.CratesNeeded || !r.fragile.empty() {
		return layout, false
	}
	layout = r.goals.or(r.crates.minus(r.floor))
	for _, note := range r.colors.notes {
		layout = layout.minus(only[W](note))
	}
	for kind, k := range r.colors.kinds {
		if r.homes(k).count() != k.crates.count() {
			return layout, false
		}
		layout = r.paint(layout, r.homes(k), kind)
	}
	return layout, true
}

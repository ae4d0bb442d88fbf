package board

import (
	"image"
	"math/rand/v2"
	"slices"
)

// Changer makes random changes to boards. They tend to keep to its habits, but needn't.
type Changer struct {
	Habits
	// Resizes is set if rows and columns may come and go.
	Resizes bool
	Random  *rand.Rand
}

// Change returns a copy of a board with a change or a few.
func (c *Changer) Change(b Board) Board {
	b = b.Clone()
	for again := true; again; again = c.Random.IntN(3) == 0 {
		switch roll := c.Random.IntN(100); {
		case roll < 38:
			c.move(b)
		case roll < 47:
			c.add(b)
		case roll < 54:
			c.remove(b)
		case roll < 58 && c.Resizes:
			b = c.Resize(b, c.Random.IntN(2) == 0, 1)
		case roll < 62 && c.Resizes:
			b = c.Resize(b, c.Random.IntN(2) == 0, -1)
		case c.Walls:
			c.toggle(b)
		default:
			c.move(b)
		}
	}
	return b
}

// Shrink returns a board with a piece, a row or a column less.
func (c *Changer) Shrink(b Board) Board {
	if c.Resizes && c.Random.IntN(3) > 0 {
		return c.Resize(b, c.Random.IntN(2) == 0, -1)
	}
	b = b.Clone()
	c.remove(b)
	return b
}

// Resize adds or takes out one row, or one column.
func (c *Changer) Resize(b Board, row bool, by int) Board {
	index := b.Height + c.Random.IntN(b.Width)
	if row {
		index = c.Random.IntN(b.Height)
	}
	switch {
	case b.IsBorder(b.Lines()[index]):
		return b
	case by < 0:
		return b.WithoutLine(index)
	}
	return b.repeatLine(index, 2)
}

// toggle turns scenery into floor, or floor into scenery like that beside it.
func (c *Changer) toggle(b Board) {
	const tries = 8
	for range tries {
		i := c.Random.IntN(len(b.Cells))
		cell := &b.Cells[i]
		buried := b.CountAround(i, func(next int) bool { return !b.IsSolid(b.Cells[next].Symbol) }) == 0
		if cell.Drawn != 0 || b.Role(cell.Symbol) != Scenery || buried {
			continue
		}
		next, ok := b.Next(i, steps[c.Random.IntN(len(steps))])
		switch {
		case cell.Symbol != b.Floor:
			cell.Symbol = b.Floor
		case ok && b.IsSolid(b.Cells[next].Symbol) && b.Cells[next].Drawn == 0:
			cell.Symbol = b.Cells[next].Symbol
		default:
			cell.Symbol = b.Wall
		}
		return
	}
}

// pick returns a loose item that fits, mostly with all that is bonded to it. It is nil if there is none.
func (c *Changer) pick(b Board, fits func(kind Symbol) bool) []Item {
	items := slices.DeleteFunc(b.Items(), func(item Item) bool { return b.IsFixed(item.Cell) || !fits(item.Kind) })
	if len(items) == 0 {
		return nil
	}
	group := []Item{items[c.Random.IntN(len(items))]}
	if c.Random.IntN(3) == 0 {
		return group
	}
	for i := 0; i < len(group); i++ {
		for _, n := range c.bonds {
			if n.kind != group[i].Kind || n.neighbour == b.Wall {
				continue
			}
			partner := Item{n.partner(b, group[i].Cell), n.neighbour}
			if partner.Cell >= 0 && !b.IsFixed(partner.Cell) && !slices.Contains(group, partner) {
				group = append(group, partner)
			}
		}
	}
	return group
}

// place puts a group down near where it was, or anywhere, and reports whether it found room.
func (c *Changer) place(b Board, group []Item, near bool) bool {
	const tries = 12
	for range tries {
		shift := b.Point(c.Random.IntN(len(b.Cells))).Sub(b.Point(group[0].Cell))
		if near {
			shift = steps[c.Random.IntN(len(steps))].Add(steps[c.Random.IntN(len(steps))].Mul(c.Random.IntN(2)))
		}
		if shift != (image.Point{}) && b.putAll(group, shift) {
			return true
		}
	}
	return false
}

// putAll puts all of a group, shifted, or none of it.
func (b Board) putAll(group []Item, shift image.Point) bool {
	if len(group) == 0 {
		return true
	}
	cell, ok := b.Next(group[0].Cell, shift)
	item := Item{cell, group[0].Kind}
	if !ok || !b.put(item) {
		return false
	}
	if b.putAll(group[1:], shift) {
		return true
	}
	b.Take(item)
	return false
}

func (c *Changer) move(b Board) {
	group := c.pick(b, func(Symbol) bool { return true })
	for _, item := range group {
		b.Take(item)
	}
	if group != nil && !c.place(b, group, c.Random.IntN(2) == 0) {
		b.putAll(group, image.Point{})
	}
}

// add brings in an item or a group, with as many more as the habits ask for.
func (c *Changer) add(b Board) {
	counts := b.Counts()
	kinds := slices.DeleteFunc(b.Kinds(), func(kind Symbol) bool { return counts[kind] >= c.Counts[kind].Most })
	if len(kinds) == 0 {
		return
	}
	kind := kinds[c.Random.IntN(len(kinds))]
	if group := c.pick(b, func(other Symbol) bool { return other == kind }); group != nil {
		c.place(b, group, c.Random.IntN(3) == 0)
	}
	count := max(counts[kind]+1, c.Counts[kind].Least, b.Counts()[kind])
	for _, each := range append(c.tiedTo(kind), kind) {
		c.setCount(b, each, count)
	}
}

// remove is the reverse of add.
func (c *Changer) remove(b Board) {
	counts := b.Counts()
	group := c.pick(b, func(kind Symbol) bool { return counts[kind] > c.Counts[kind].Least || c.Counts[kind].Optional })
	if group == nil {
		return
	}
	for _, item := range group {
		b.Take(item)
	}
	kind := group[0].Kind
	count := b.Counts()[kind]
	if count < c.Counts[kind].Least {
		count = 0
	}
	for _, each := range append(c.tiedTo(kind), kind) {
		c.setCount(b, each, count)
	}
}

// setCount adds or removes items at random, as far as it can.
func (c *Changer) setCount(b Board, kind Symbol, count int) {
	surplus := b.Counts()[kind] - count
	for range -surplus {
		c.place(b, []Item{{Kind: kind}}, false)
	}
	for range surplus {
		if group := c.pick(b, func(other Symbol) bool { return other == kind }); group != nil {
			b.Take(group[0])
		}
	}
}

package collection

import (
	"slices"

	"cratemill/internal/record"
)

// SetOrder replaces the running order.
func (c *Collection) SetOrder(worlds []record.World) {
	c.Order, c.worldOf = worlds, map[string]int{}
	for i, world := range slices.Backward(worlds) {
		for _, id := range world.Levels {
			c.worldOf[id] = i + 1
		}
	}
}

// WorldOf returns a level's world, from 1, or 0 if it is in none. The running order decides, if there is one.
func (c *Collection) WorldOf(l *record.Level) int {
	if len(c.Order) == 0 {
		return l.World
	}
	return c.worldOf[l.ID]
}

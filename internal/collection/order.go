package collection

import (
	"fmt"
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

func checkOpenPlaces(worlds []record.World) error {
	left := record.MostPlaces
	for _, w := range worlds {
		if w.Open < 0 || w.Open > left {
			return fmt.Errorf(`"open" counts places, from 0 up to %d in all`, record.MostPlaces)
		}
		left -= w.Open
	}
	return nil
}

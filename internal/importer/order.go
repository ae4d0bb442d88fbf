package importer

import (
	"fmt"
	"reflect"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// mergeOrders gives the collection the first running order among the sources, unless it has its own. An order would
// narrow the exports of a collection that had levels which the sources lack, so such a one gets none.
func (r *Report) mergeOrders(c *collection.Collection, sources []Source) {
	for i, source := range sources {
		if len(source.Order) == 0 {
			continue
		}
		worlds, lost := r.orderOf(i, source)
		switch {
		case len(c.Order) == 0 && r.hasOtherLevels(c):
			r.warn("the running order of %s is left out, since the collection has other levels too", source.Name)
		case len(c.Order) == 0:
			c.SetOrder(worlds)
			if lost > 0 {
				r.warn("the running order of %s came along, but %d of its levels did not", source.Name, lost)
			}
		case !reflect.DeepEqual(c.Order, worlds):
			r.warn("%s has another running order, and the collection's stays as it is", source.Name)
		}
	}
}

func (r *Report) hasOtherLevels(c *collection.Collection) bool {
	imported := map[string]bool{}
	for _, in := range r.Levels {
		imported[in.ID] = true
	}
	return slices.ContainsFunc(c.Levels, func(l *record.Level) bool { return !imported[l.ID] })
}

func (r *Report) warn(text string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(text, args...))
}

// orderOf returns a source's order, under the ids that its levels have in the collection. It counts the entries that
// have no level there, or one that is placed already.
func (r *Report) orderOf(index int, source Source) (worlds []record.World, lost int) {
	becomes := map[string]string{}
	for _, in := range slices.Backward(r.Levels) {
		if in.Source == index {
			becomes[in.Level.ID] = in.ID
		}
	}
	placed := map[string]bool{}
	for _, world := range source.Order {
		theirs := world.Levels
		world.Levels = []string{}
		for _, id := range theirs {
			id = becomes[id]
			if id == "" || placed[id] {
				lost++
				continue
			}
			placed[id], world.Levels = true, append(world.Levels, id)
		}
		worlds = append(worlds, world)
	}
	return worlds, lost
}

package collection

import "cratemill/internal/record"

// Run returns the record of a run, which it adds if there is none.
func (c *Collection) Run(recipe record.Recipe, shard record.Shard) (run *record.Run, found bool) {
	for i := range c.Runs {
		if r := &c.Runs[i]; r.Shard == shard && r.Same(recipe) {
			return r, true
		}
	}
	c.Runs = append(c.Runs, record.Run{Recipe: recipe, Shard: shard, Next: shard.FirstSlot()})
	return &c.Runs[len(c.Runs)-1], false
}

// SlotsHeld returns the slots of a recipe whose levels the collection has.
func (c *Collection) SlotsHeld(recipe record.Recipe) map[int]bool {
	held := map[int]bool{}
	for _, l := range c.Levels {
		if l.Origin != nil && l.Origin.Same(recipe) {
			held[l.Origin.Slot] = true
		}
	}
	return held
}

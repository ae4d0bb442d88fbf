package compile

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
)

// chance is a place where the game draws lots.
type chance struct {
	line int
	word string
	// rules are those of a random group, among whose matches chance picks.
	rules []*program.Rule
	// layers are those on which chance puts an object, or gives a direction.
	layers []int
}

// noteChances notes the random objects and directions of a reading.
func (c *compiler) noteChances(r reading, rule *program.Rule) {
	for _, term := range terms(r.right) {
		if term.Word == "random" || term.Word == "randomdir" {
			found := chance{line: rule.Line, word: term.Word}
			for _, object := range c.names[term.Name].objects {
				found.layers = append(found.layers, c.LayerOf[object])
			}
			c.chances = append(c.chances, found)
		}
	}
}

// refuseChance returns an error unless all chance picks mere decoration. It then drops the random groups.
func (c *compiler) refuseChance() error {
	if len(c.chances) == 0 {
		return nil
	}
	var wild []int
	for _, found := range c.chances {
		wild = append(wild, found.layers...)
	}
	slices.Sort(wild)
	bearing := c.ScopeOfAnyLevel(slices.Compact(wild)...).Bearing()
	// Whatever changes in a loop, or above one, has a say in how often that runs.
	lastLoop := 0
	for _, loop := range c.file.Loops {
		lastLoop = loop.End
	}
	bears := func(layer int) bool {
		return slices.ContainsFunc(c.Layers[layer], func(o program.Object) bool { return bearing.Objects[o] })
	}
	dropped := map[*program.Rule]bool{}
	for _, found := range c.chances {
		if found.line < lastLoop || slices.ContainsFunc(found.layers, bears) ||
			slices.ContainsFunc(found.rules, bearing.Has) {
			return syntax.Errorf(found.line, "%q leaves play to chance, so the game's levels have no par", found.word)
		}
		for _, rule := range found.rules {
			dropped[rule] = true
		}
	}
	c.Program = c.Filter(func(rule *program.Rule) bool { return !dropped[rule] })
	return nil
}

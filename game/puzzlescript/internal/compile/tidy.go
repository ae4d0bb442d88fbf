package compile

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
)

// tidy drops each "no" that says nothing new, as PuzzleScript does. That can make two readings alike.
func (c *compiler) tidy(r reading, line int) error {
	for p, pattern := range r.left {
		for i, left := range pattern {
			if len(r.right) > 0 {
				if err := c.checkNos(r.right[p][i], line); err != nil {
					return err
				}
				r.right[p][i] = withoutRepeatedNos(r.right[p][i], left)
			}
			pattern[i] = slices.DeleteFunc(slices.Clone(left), func(term syntax.Term) bool {
				return term.Word == "no" && c.crowdedOut(term.Name, left)
			})
		}
	}
	return nil
}

// isObject tells an object's own name from a synonym.
func (c *compiler) isObject(name string) bool {
	m := c.names[name]
	return m != nil && c.Objects[m.objects[0]] == name
}

func (c *compiler) checkNos(right syntax.Cell, line int) error {
	for _, no := range right {
		if no.Word != "no" {
			continue
		}
		for _, term := range right {
			if term.Word != "no" && c.isObject(term.Name) &&
				slices.Contains(c.names[no.Name].objects, c.names[term.Name].objects[0]) {
				return syntax.Errorf(line, "a cell can't be left with both %q and no %q", term.Name, no.Name)
			}
		}
	}
	return nil
}

// withoutRepeatedNos drops a "no" after the arrow that stands before it too, but never two in a row.
func withoutRepeatedNos(right, left syntax.Cell) (kept syntax.Cell) {
	dropped := false
	for _, term := range right {
		dropped = !dropped && term.Word == "no" && slices.Contains(left, term)
		if !dropped {
			kept = append(kept, term)
		}
	}
	return kept
}

// crowdedOut reports whether a cell's other objects take up the layers of all that a name stands for.
func (c *compiler) crowdedOut(name string, cell syntax.Cell) bool {
	var present []program.Object
	for _, term := range cell {
		m := c.names[term.Name]
		if term.Word == "no" || m == nil {
			continue
		}
		if c.isObject(term.Name) || m.kind == aggregate || m.kind == property && m.layer >= 0 {
			present = append(present, m.objects...)
		}
	}
	for _, object := range c.names[name].objects {
		sharesLayer := func(other program.Object) bool { return c.LayerOf[other] == c.LayerOf[object] }
		if slices.Contains(present, object) || !slices.ContainsFunc(present, sharesLayer) {
			return false
		}
	}
	return c.names[name].kind != aggregate
}

package compile

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
)

// compileTest compiles a cell before the arrow.
func (c *compiler) compileTest(left syntax.Cell, line int) (cell program.Cell, err error) {
	for _, term := range left {
		m := c.names[term.Name]
		switch term.Word {
		case "random":
			return cell, syntax.Errorf(line, `"random" can stand in a cell only after the arrow`)
		case "randomdir":
			return cell, errNeverMatches
		case "no":
			cell.Lacks = append(cell.Lacks, m.objects...)
		default:
			cell.Needs = append(cell.Needs, program.Need{
				Layer: m.layer, OneOf: m.objects, Move: moves[term.Word], Still: term.Word == "stationary",
			})
		}
	}
	for _, need := range cell.Needs {
		if len(need.OneOf) == 1 && slices.Contains(cell.Lacks, need.OneOf[0]) {
			return cell, errNeverMatches
		}
	}
	return cell, nil
}

func (c *compiler) findOverlap(cell program.Cell, line int) error {
	for i, need := range cell.Needs {
		for _, other := range cell.Needs[:i] {
			if need.Layer == other.Layer {
				return overlap{c.sharedLayer(c.Objects[other.OneOf[0]], c.Objects[need.OneOf[0]], line)}
			}
		}
	}
	return nil
}

func (c *compiler) sharedLayer(one, other string, line int) error {
	return syntax.Errorf(line, "%q and %q share a collision layer, so no cell can hold both", one, other)
}

// compileChange adds what stands after the arrow to a compiled test.
func (c *compiler) compileChange(cell *program.Cell, right syntax.Cell, written syntax.Rule) error {
	holders := map[int]string{}
	var drawn []program.Object
	for _, term := range right {
		m := c.names[term.Name]
		switch term.Word {
		case "no":
			cell.Removes = append(cell.Removes, m.objects...)
		case "random":
			drawn = append(drawn, m.objects...)
		default:
			if other, taken := holders[m.layer]; taken {
				return c.sharedLayer(other, term.Name, written.Line)
			}
			holders[m.layer] = term.Name
			cell.Puts = append(cell.Puts, c.put(cell, term, written.Late))
		}
	}
	for _, need := range cell.Needs {
		if holders[need.Layer] == "" {
			cell.Puts = append(cell.Puts, program.Put{
				Layer: need.Layer, Replace: true, Object: program.None, Stop: program.AnyMove, Claims: true,
			})
		}
	}
	// Chance is allowed only where it picks decoration, so any pick will do.
	if len(drawn) > 0 && holders[c.LayerOf[drawn[0]]] == "" {
		layer := c.LayerOf[drawn[0]]
		cell.Puts = slices.DeleteFunc(cell.Puts, func(put program.Put) bool { return put.Layer == layer })
		cell.Puts = append(cell.Puts, program.Put{Layer: layer, Replace: true, Object: drawn[0], Stop: program.AnyMove})
	}
	return nil
}

// put compiles one term after the arrow. A property there leaves the object that it matched in place.
func (c *compiler) put(cell *program.Cell, term syntax.Term, late bool) program.Put {
	m := c.names[term.Name]
	put := program.Put{Layer: m.layer, Object: program.None, Move: moves[term.Word]}
	if m.kind == single {
		put.Replace, put.Object = true, m.objects[0]
	}
	// An object inherits the movement of its layer only if the test speaks of that layer, if only with "no".
	inherits := late || slices.ContainsFunc(cell.Lacks, func(o program.Object) bool { return c.LayerOf[o] == m.layer })
	for _, need := range cell.Needs {
		if need.Layer == m.layer {
			inherits = true
			put.Stop = need.Move
		}
	}
	if term.Word != "" || !inherits {
		put.Stop, put.Claims = program.AnyMove, true
	}
	return put
}

package program

import "slices"

// Effect is the changes that a rule can make to a cell, less those that its own test shows to be made already.
type Effect struct {
	Gains, Loses []Object
	Steers       []Steer
}

// Steer takes some movements from a layer, and gives it one or none.
type Steer struct {
	Layer      int
	Stop, Move Move
	// Of are the objects that may get the movement.
	Of []Object
}

func (c *Cell) need(layer int) *Need {
	for i := range c.Needs {
		if c.Needs[i].Layer == layer {
			return &c.Needs[i]
		}
	}
	return nil
}

// FindEffects fills in the effects of a rule's cells.
func (p *Program) FindEffects(rule *Rule) {
	// Two patterns may match one cell. The test of the later one then says nothing of what the earlier has changed.
	var earlier []*Cell
	for _, pattern := range rule.Patterns {
		var changers []*Cell
		for _, run := range pattern {
			for i := range run {
				cell := &run[i]
				cell.Effect = p.effect(cell, slices.DeleteFunc(slices.Clone(earlier), cell.excludes))
				if len(cell.Effect.Gains)+len(cell.Effect.Loses)+len(cell.Effect.Steers) > 0 {
					changers = append(changers, cell)
				}
			}
		}
		earlier = append(earlier, changers...)
	}
}

// excludes reports whether two tests plainly can't hold for the same cell.
func (c *Cell) excludes(other *Cell) bool {
	forbids := func(lacker *Cell, need Need) bool {
		rival := lacker.need(need.Layer)
		return !slices.ContainsFunc(need.OneOf, func(o Object) bool {
			return !slices.Contains(lacker.Lacks, o) && (rival == nil || slices.Contains(rival.OneOf, o))
		})
	}
	return slices.ContainsFunc(c.Needs, func(need Need) bool { return forbids(other, need) }) ||
		slices.ContainsFunc(other.Needs, func(need Need) bool { return forbids(c, need) })
}

// effect returns the effect on a cell that some other cells of the rule may have changed since it was tested.
func (p *Program) effect(cell *Cell, others []*Cell) (e Effect) {
	var gained []Object
	steered := map[int]bool{}
	mayBeLost := func(object Object) bool {
		return slices.ContainsFunc(others, func(c *Cell) bool { return slices.Contains(c.Effect.Loses, object) })
	}
	for _, other := range others {
		gained = append(gained, other.Effect.Gains...)
		for _, steer := range other.Effect.Steers {
			steered[steer.Layer] = true
		}
	}
	mayHold := func(object Object) bool {
		need := cell.need(p.LayerOf[object])
		return slices.Contains(gained, object) ||
			!slices.Contains(cell.Lacks, object) && (need == nil || slices.Contains(need.OneOf, object))
	}
	e.Loses = slices.Clone(cell.Removes)
	for _, put := range cell.Puts {
		need := cell.need(put.Layer)
		steer := Steer{Layer: put.Layer, Stop: put.Stop &^ put.Move, Move: put.Move, Of: []Object{put.Object}}
		if put.Replace {
			e.Loses = append(e.Loses, p.Layers[put.Layer]...)
			e.Loses = slices.DeleteFunc(e.Loses, func(object Object) bool { return object == put.Object })
			held := need != nil && slices.Equal(need.OneOf, []Object{put.Object}) && !mayBeLost(put.Object)
			if put.Object != None && !held {
				e.Gains = append(e.Gains, put.Object)
			}
		} else {
			steer.Of = need.OneOf
		}
		if need != nil && (need.Still || need.Move != 0) && !steered[put.Layer] {
			steer.Stop &= need.Move
			steer.Move &^= need.Move
		}
		if steer.Stop|steer.Move != 0 {
			e.Steers = append(e.Steers, steer)
		}
	}
	e.Loses = slices.DeleteFunc(e.Loses, func(object Object) bool { return !mayHold(object) })
	slices.Sort(e.Loses)
	e.Loses = slices.Clone(slices.Compact(e.Loses))
	return e
}

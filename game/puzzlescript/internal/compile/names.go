package compile

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
	"cratemill/game/puzzlescript/internal/syntax"
)

type kind int

const (
	single    kind = iota // an object, or a synonym of one
	property              // any of several objects
	aggregate             // all of several objects
)

// meaning is what a name stands for.
type meaning struct {
	kind    kind
	line    int
	objects []program.Object
	// layer is the one that all the objects are on, or -1.
	layer int
}

func (m *meaning) selector() program.Selector {
	return program.Selector{Objects: m.objects, All: m.kind == aggregate}
}

// defineNames gives the objects their layers, and each name its meaning.
func (c *compiler) defineNames() error {
	if len(c.file.Objects) > maxObjects {
		return syntax.Errorf(c.file.Objects[maxObjects].Line, "the game passes the limit of %d objects", maxObjects)
	}
	if len(c.file.Layers) > maxLayers {
		return syntax.Errorf(c.file.Layers[maxLayers].Line, "the game passes the limit of %d layers", maxLayers)
	}
	// The layers decide the objects' numbers, but may name them through the legend. So names are defined twice:
	// first with the objects numbered as they are declared.
	for i, object := range c.file.Objects {
		if len(object.Colours) == 0 {
			return syntax.Errorf(object.Line, "%q needs a colour, on the line below its name", object.Name)
		}
		c.names[object.Name] = &meaning{line: object.Line, objects: []program.Object{program.Object(i)}}
	}
	if err := c.defineLegend(); err != nil {
		return err
	}
	if err := c.fillLayers(); err != nil {
		return err
	}
	if err := c.defineLegend(); err != nil {
		return err
	}
	return c.placeNames()
}

func (c *compiler) defineLegend() error {
	members := 0
	for _, d := range c.file.Legend {
		m := &meaning{line: d.Line, kind: c.names[d.Of[0]].kind}
		switch d.Joint {
		case "or":
			m.kind = property
		case "and":
			m.kind = aggregate
		}
		for _, name := range d.Of {
			part := c.names[name]
			if part.kind != single && part.kind != m.kind {
				return syntax.Errorf(d.Line, `%q is defined with %q, so it can't be built on %q, which isn't`,
					d.Name, d.Joint, name)
			}
			m.objects = append(m.objects, part.objects...)
			members += len(part.objects)
			if members > maxTerms {
				return syntax.Errorf(d.Line, "the legend spells out to more than the limit of %d names", maxTerms)
			}
		}
		c.names[d.Name] = m
	}
	return nil
}

// fillLayers numbers the objects by layer. One that is listed twice belongs where it is listed last.
func (c *compiler) fillLayers() error {
	type place struct{ layer, order int }
	places := map[program.Object]place{}
	order := 0
	for layer, line := range c.file.Layers {
		for _, name := range line.Names {
			if c.names[name].kind == aggregate {
				return syntax.Errorf(line.Line, `%q is defined with "and", so it can't be in one collision layer`, name)
			}
			for _, object := range c.names[name].objects {
				order++
				places[object] = place{layer, order}
			}
			if order > maxTerms {
				return syntax.Errorf(line.Line, "the layers spell out to more than the limit of %d names", maxTerms)
			}
		}
	}
	declared := make([]program.Object, len(c.file.Objects))
	for i, object := range c.file.Objects {
		declared[i] = program.Object(i)
		if places[declared[i]].order == 0 {
			return syntax.Errorf(object.Line, "%q is in no collision layer", object.Name)
		}
	}
	slices.SortFunc(declared, func(a, b program.Object) int { return places[a].order - places[b].order })
	c.Layers = make([][]program.Object, len(c.file.Layers))
	for number, i := range declared {
		name, layer := c.file.Objects[i].Name, places[i].layer
		c.Objects = append(c.Objects, name)
		c.LayerOf = append(c.LayerOf, layer)
		c.Layers[layer] = append(c.Layers[layer], program.Object(number))
		c.names[name].objects[0] = program.Object(number)
	}
	return nil
}

// placeNames finds the layer of each name.
func (c *compiler) placeNames() error {
	for _, m := range c.names {
		m.layer = c.LayerOf[m.objects[0]]
		if slices.ContainsFunc(m.objects, func(o program.Object) bool { return c.LayerOf[o] != m.layer }) {
			m.layer = -1
		}
	}
	for _, d := range c.file.Legend {
		if d.Joint != "and" {
			continue
		}
		holders := map[int]string{}
		for _, object := range c.names[d.Name].objects {
			if other, taken := holders[c.LayerOf[object]]; taken {
				return syntax.Errorf(d.Line, "%q and %q share a collision layer, so no cell can hold both",
					other, c.Objects[object])
			}
			holders[c.LayerOf[object]] = c.Objects[object]
		}
	}
	return nil
}

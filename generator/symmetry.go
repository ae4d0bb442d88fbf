package generator

import "fmt"

// symmetry lists the reflections, other than none at all, that leave a room's walls as they are.
type symmetry []struct{ acrossX, acrossY bool }

var symmetries = map[string]symmetry{
	"":       nil,
	"mirror": {{true, false}},
	"flip":   {{false, true}},
	"rotate": {{true, true}},
	"both":   {{true, false}, {false, true}, {true, true}},
}

func checkSymmetry(name string) error {
	if _, known := symmetries[name]; !known {
		return fmt.Errorf("the symmetry is mirror, flip, rotate, both or none, not %q", name)
	}
	return nil
}

// images returns a cell and the cells that must be walls exactly when it is. Some may be the same.
func (s symmetry) images(d draft, cell int) []int {
	cells := append(make([]int, 0, 4), cell)
	for _, reflection := range s {
		x, y := cell%d.width, cell/d.width
		if reflection.acrossX {
			x = d.width - 1 - x
		}
		if reflection.acrossY {
			y = d.height() - 1 - y
		}
		cells = append(cells, y*d.width+x)
	}
	return cells
}

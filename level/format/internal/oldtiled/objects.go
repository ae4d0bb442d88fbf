package tiled

import (
	"cmp"
	"errors"
	"image"
	"math"
	"path"
	"strings"
)

// offset is in pixels.
type offset struct{ x, y float64 }

func (f *flattener) inCells(o offset) (x, y float64) {
	width, height := float64(max(f.stored.TileWidth, 1)), float64(max(f.stored.TileHeight, 1))
	if f.stored.Orientation == "isometric" {
		width = height // there, both axes are measured in tile heights
	}
	return o.x / width, o.y / height
}

func cellAt(x, y float64) (image.Point, error) {
	if !(math.Abs(x) < maxOffset && math.Abs(y) < maxOffset) { // so that NaN fails too
		return image.Point{}, errors.New("something in it lies too far away")
	}
	return image.Pt(int(math.Floor(x)), int(math.Floor(y))), nil
}

// objects puts each object in the cell that its middle is in. A plain rectangle fills all the cells that it covers.
func (f *flattener) objects(stored []object, shift offset) (things []Thing, err error) {
	for _, o := range stored {
		if o.Text != nil {
			continue
		}
		thing := newThing(image.Point{}, o.GID)
		_, template := path.Split(o.Template)
		thing.Name = cmp.Or(o.Type, o.Class, o.Name, strings.TrimSuffix(template, path.Ext(template)))
		thing.quarters = int(math.Round(math.Mod(o.Rotation, 360)/90)) & 3
		area, err := f.covered(o, shift, thing.quarters)
		if err = cmp.Or(err, f.spend(area.Dx(), area.Dy())); err != nil {
			return nil, err
		}
		for i := range area.Dx() * area.Dy() {
			thing.At = area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
			things = append(things, thing)
		}
	}
	return things, nil
}

func (f *flattener) covered(o object, shift offset, quarters int) (image.Rectangle, error) {
	size := offset{o.Width, o.Height}
	toMiddle := offset{size.x / 2, size.y / 2}
	if o.GID != 0 {
		size = offset{cmp.Or(o.Width, float64(f.stored.TileWidth)), cmp.Or(o.Height, float64(f.stored.TileHeight))}
		anchor := f.anchor(o.GID & idBits)
		toMiddle = offset{size.x * (0.5 - anchor.x), size.y * (0.5 - anchor.y)}
	}
	for range quarters {
		size, toMiddle = offset{size.y, size.x}, offset{-toMiddle.y, toMiddle.x}
	}
	x, y := f.inCells(offset{shift.x + o.X + toMiddle.x, shift.y + o.Y + toMiddle.y})
	across, down := 1.0, 1.0
	if o.GID == 0 {
		across, down = f.inCells(size)
		across, down = max(math.Round(across), 1), max(math.Round(down), 1)
	}
	corner, err := cellAt(x-(across-1)/2, y-(down-1)/2)
	extent, tooFar := cellAt(across, down)
	return image.Rectangle{Min: corner, Max: corner.Add(extent)}, cmp.Or(err, tooFar)
}

// anchor returns the point of a tile that its object's position refers to, from (0, 0) at the top left to (1, 1).
func (f *flattener) anchor(id uint32) offset {
	alignment := ""
	for _, set := range f.stored.Tilesets {
		if set.FirstID <= id {
			alignment = set.Alignment
		}
	}
	if alignment == "" || alignment == "unspecified" {
		if f.stored.Orientation == "isometric" {
			return offset{1, 1} // the bottom of the diamond
		}
		alignment = "bottomleft"
	}
	along := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return offset{along("left", "right"), along("top", "bottom")}
}

package mapfile

import (
	"cmp"
	"errors"
	"image"
	"math"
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
		thing, set := f.applyTemplate(&o)
		f.Inner = append(f.Inner, o.Properties.under(cmp.Or(o.Name, o.class()))...)
		if o.Text != nil {
			continue
		}
		if set.isMissing {
			f.miss(set.Source)
		}
		thing.Class, thing.IsOutline = o.class(), o.Polygon != nil || o.Polyline != nil
		if thing.Class == "" {
			thing.Name = o.Name
		}
		if o.Rotation != nil {
			thing.quarters = int(math.Round(math.Mod(*o.Rotation, 360)/90)) & 3
		}
		area, err := f.covered(o, set, shift, thing.quarters)
		if err != nil {
			return nil, err
		}
		if err := f.spend(area.Dx(), area.Dy()); err != nil {
			return nil, err
		}
		for i := range area.Dx() * area.Dy() {
			thing.At = area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
			things = append(things, thing)
		}
	}
	return things, nil
}

func (f *flattener) covered(o object, set *tileset, shift offset, quarters int) (image.Rectangle, error) {
	size := offset{o.Width, o.Height}
	toMiddle := offset{size.x / 2, size.y / 2}
	if o.GID != 0 {
		toMiddle = f.toMiddleOfTile(o, set)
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

// toMiddleOfTile returns the way from a tile object's position to its middle, which its tileset's alignment decides.
func (f *flattener) toMiddleOfTile(o object, set *tileset) offset {
	isIsometric := f.stored.Orientation == "isometric"
	alignment := set.Alignment
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
		if isIsometric {
			alignment = "bottom"
		}
	}
	toMiddle := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0.5
		case strings.Contains(alignment, high):
			return -0.5
		}
		return 0
	}
	right, down := toMiddle("left", "right"), toMiddle("top", "bottom")
	width, height := float64(f.stored.TileWidth), float64(f.stored.TileHeight)
	if isIsometric { // the picture stands upright on a cell that is a diamond
		return offset{(down + right) * height, (down - right) * height}
	}
	return offset{right * cmp.Or(o.Width, width), down * cmp.Or(o.Height, height)}
}

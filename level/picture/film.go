package picture

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
)

// film gathers the frames of a GIF. Each holds only what differs from the one before, which keeps the file small.
type film struct {
	gif.GIF
	inks     color.Palette
	nearest  map[color.RGBA]uint8
	previous *image.RGBA
}

// newFilm takes its palette from the commonest colours of some frames. The last entry is for what hasn't changed.
func newFilm(samples ...*image.RGBA) *film {
	uses := map[uint32]int{}
	for _, sample := range samples {
		for pixel := range slices.Chunk(sample.Pix, 4) {
			uses[uint32(pixel[0])<<16|uint32(pixel[1])<<8|uint32(pixel[2])]++
		}
	}
	byUse := func(a, b uint32) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) }
	common := slices.SortedFunc(maps.Keys(uses), byUse)
	f := &film{nearest: map[color.RGBA]uint8{}}
	for _, hex := range common[:min(len(common), 255)] {
		f.inks = append(f.inks, rgb(hex))
	}
	size := samples[0].Rect.Size()
	f.Config = image.Config{ColorModel: append(slices.Clone(f.inks), color.RGBA{}), Width: size.X, Height: size.Y}
	return f
}

func (f *film) add(frame *image.RGBA, delay int) {
	area := frame.Rect
	if f.previous != nil {
		area = changedArea(f.previous, frame)
	}
	patch := image.NewPaletted(area, f.Config.ColorModel.(color.Palette))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			index := uint8(len(f.inks))
			if ink := frame.RGBAAt(x, y); f.previous == nil || ink != f.previous.RGBAAt(x, y) {
				index = f.index(ink)
			}
			patch.SetColorIndex(x, y, index)
		}
	}
	f.Image, f.Delay, f.Disposal = append(f.Image, patch), append(f.Delay, delay), append(f.Disposal, gif.DisposalNone)
	f.previous = frame
}

func (f *film) index(ink color.RGBA) uint8 {
	index, known := f.nearest[ink]
	if !known {
		index = uint8(f.inks.Index(ink))
		f.nearest[ink] = index
	}
	return index
}

// changedArea returns the box around the pixels that differ. It is never empty, since a frame can't be.
func changedArea(before, after *image.RGBA) image.Rectangle {
	var area image.Rectangle
	for i := range after.Pix {
		if before.Pix[i] != after.Pix[i] {
			x, y := i%after.Stride/4, i/after.Stride
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return cmp.Or(area, image.Rect(0, 0, 1, 1))
}

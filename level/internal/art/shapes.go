package art

import (
	"image"
	"image/color"
	"math"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/level"
	"cratemill/level/internal/badge"
)

// A shape reports whether it covers a point of a tile, whose middle is (0, 0) and whose side is 1.
type shape func(x, y float64) bool

// The conversions forbid a fused multiply-add, so that every processor draws the same pixels.
func within(x, y, radius float64) bool { return float64(x*x)+float64(y*y) <= radius*radius }

func roundedBox(left, top, right, bottom, radius float64) shape {
	return func(x, y float64) bool {
		return within(max(left+radius-x, x-right+radius, 0), max(top+radius-y, y-bottom+radius, 0), radius)
	}
}

func square(half, radius float64) shape { return roundedBox(-half, -half, half, half, radius) }

func disc(centreX, centreY, radius float64) shape {
	return func(x, y float64) bool { return within(x-centreX, y-centreY, radius) }
}

func ring(inner, outer float64) shape {
	return func(x, y float64) bool { return within(x, y, outer) && !within(x, y, inner) }
}

// polygon takes the x and the y of each corner in turn.
func polygon(corners ...float64) shape {
	return func(x, y float64) (inside bool) {
		x0, y0 := corners[len(corners)-2], corners[len(corners)-1]
		for corner := range slices.Chunk(corners, 2) {
			x1, y1 := corner[0], corner[1]
			if (y0 > y) != (y1 > y) && x < x0+(y-y0)*(x1-x0)/(y1-y0) {
				inside = !inside
			}
			x0, y0 = x1, y1
		}
		return inside
	}
}

// stroke is a line through points, given as for [polygon].
func stroke(halfWidth float64, points ...float64) shape {
	return func(x, y float64) bool {
		for i := 0; i+3 < len(points); i += 2 {
			px, py, dx, dy := x-points[i], y-points[i+1], points[i+2]-points[i], points[i+3]-points[i+1]
			along := min(max((float64(px*dx)+float64(py*dy))/(float64(dx*dx)+float64(dy*dy)), 0), 1)
			if within(px-float64(along*dx), py-float64(along*dy), halfWidth) {
				return true
			}
		}
		return false
	}
}

func (s shape) or(other shape) shape {
	return func(x, y float64) bool { return s(x, y) || other(x, y) }
}

func (s shape) scaled(by float64) shape {
	return func(x, y float64) bool { return s(x/by, y/by) }
}

func (s shape) moved(dx, dy float64) shape {
	return func(x, y float64) bool { return s(x-dx, y-dy) }
}

// mirrored repeats the lower right quarter in the other three.
func (s shape) mirrored() shape {
	return func(x, y float64) bool { return s(math.Abs(x), math.Abs(y)) }
}

// facing turns a shape that points right.
func (s shape) facing(d lurd.Direction) shape {
	way := level.Cell{}.Next(d)
	dx, dy := float64(way.X), float64(way.Y)
	return func(x, y float64) bool { return s(float64(x*dx)+float64(y*dy), float64(y*dx)-float64(x*dy)) }
}

// marks tell the badges apart without their inks. Each is about 2 across.
var marks = [badge.Count]shape{
	polygon(0, -1.05, 1.05, 0.8, -1.05, 0.8),
	polygon(0, -1.15, 1, 0, 0, 1.15, -1, 0),
	roundedBox(-1, -0.33, 1, 0.33, 0).or(roundedBox(-0.33, -1, 0.33, 1, 0)),
	polygon(0, -1.15, 0.33, -0.36, 1.15, -0.3, 0.52, 0.26, 0.72, 1.05,
		0, 0.62, -0.72, 1.05, -0.52, 0.26, -1.15, -0.3, -0.33, -0.36),
	square(0.8, 0),
	stroke(0.3, 0, 0, 0.7, 0.7).mirrored(),
	roundedBox(-1.05, -0.36, 1.05, 0.36, 0),
	disc(0, 0, 0.7),
}

type layer struct {
	shape
	ink color.RGBA
}

// render paints layers, the last on top, and smooths their edges by sampling each pixel many times.
func render(side int, layers ...layer) *image.RGBA {
	const across = 4
	sprite := image.NewRGBA(image.Rect(0, 0, side, side))
	for pixel := range side * side {
		var sum [4]int
		for sample := range across * across {
			x := (float64(pixel%side*across+sample%across)+0.5)/float64(side*across) - 0.5
			y := (float64(pixel/side*across+sample/across)+0.5)/float64(side*across) - 0.5
			var ink color.RGBA
			for _, l := range slices.Backward(layers) {
				if l.shape(x, y) {
					ink = l.ink
					break
				}
			}
			sum = [4]int{sum[0] + int(ink.R), sum[1] + int(ink.G), sum[2] + int(ink.B), sum[3] + int(ink.A)}
		}
		for channel, total := range sum {
			sprite.Pix[4*pixel+channel] = uint8(total / (across * across))
		}
	}
	return sprite
}

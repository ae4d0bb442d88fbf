package picture

import (
	"image"
	"image/color"
	"math"
	"slices"

	"cratemill/level"
)

var (
	pageInk    = rgb(0xf4f2ed)
	cardInk    = rgb(0xffffff)
	ruleInk    = rgb(0xdfdbd1)
	titleInk   = rgb(0x1f2530)
	captionInk = rgb(0x616875)
	floorInk   = rgb(0xefe9dc)
	chequerInk = rgb(0xe9e2d2)
	wallInk    = rgb(0x55617a)
	wallFace   = rgb(0x3a4459)
	goalInk    = rgb(0x1f9d68)
	playerInk  = rgb(0x2f6fe4)
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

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

type sprites struct {
	side                       int
	floors                     [2]*image.RGBA
	goal, goalBeneath          *image.RGBA
	crate, placedCrate, player *image.RGBA
	walls                      map[wallJoins]*image.RGBA
}

func newSprites(side int) sprites {
	brace := func(x, y float64) bool { return math.Abs(math.Abs(x)-math.Abs(y)) < 0.055 && math.Abs(x) < 0.27 }
	// A crate in place differs by its mark too, for those who can't tell the colours apart.
	tick := func(x, y float64) bool {
		return math.Abs(y-0.12+math.Abs(x+0.05)) < 0.065 && y-x < 0.26 && x-y < 0.33 && y+x > -0.24
	}
	return sprites{
		side:        side,
		floors:      [2]*image.RGBA{render(side, layer{square(0.5, 0), floorInk}), render(side, layer{square(0.5, 0), chequerInk})},
		goal:        render(side, layer{disc(0, 0, 0.24), rgb(0xc8e6d3)}, layer{ring(0.17, 0.24), goalInk}, layer{disc(0, 0, 0.07), goalInk}),
		goalBeneath: render(side, layer{ring(0.41, 0.49), goalInk}),
		crate: render(side, layer{square(0.42, 0.11), rgb(0xb8741f)}, layer{square(0.35, 0.06), rgb(0xf0b254)},
			layer{square(0.27, 0.02), rgb(0xdb9736)}, layer{brace, rgb(0xf0b254)}),
		placedCrate: render(side, layer{square(0.42, 0.11), rgb(0x15754c)}, layer{square(0.35, 0.06), rgb(0x35b67f)}, layer{tick, cardInk}),
		player: render(side, layer{disc(0, 0, 0.37), rgb(0x1c4aa6)}, layer{disc(0, 0, 0.32), playerInk},
			layer{disc(-0.12, -0.05, 0.09), cardInk}, layer{disc(0.12, -0.05, 0.09), cardInk},
			layer{disc(-0.11, -0.04, 0.045), titleInk}, layer{disc(0.11, -0.04, 0.045), titleInk}),
		walls: map[wallJoins]*image.RGBA{},
	}
}

// wallJoins says in which directions a wall goes on.
type wallJoins [4]bool

// wall is rounded at its free corners, and shows its face where nothing stands in front.
func (s sprites) wall(joins wallJoins) *image.RGBA {
	if s.walls[joins] == nil {
		var reach [4]float64
		for d, joined := range joins {
			if reach[d] = 0.5; joined {
				reach[d] = 1
			}
		}
		const radius, face = 0.16, 0.14
		left, top, right, bottom := -reach[level.Left], -reach[level.Up], reach[level.Right], reach[level.Down]
		s.walls[joins] = render(s.side,
			layer{roundedBox(left, top, right, bottom, radius), wallFace},
			layer{roundedBox(left, top, right, bottom-face, radius), wallInk})
	}
	return s.walls[joins]
}

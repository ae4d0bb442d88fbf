package art

import (
	"image"
	"image/color"
	"math"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level/internal/badge"
)

var (
	white      = rgb(0xffffff)
	black      = rgb(0x1f2530)
	floorInk   = rgb(0xefe9dc)
	chequerInk = rgb(0xe9e2d2)
	wallInk    = rgb(0x55617a)
	wallFace   = rgb(0x3a4459)
	goalInk    = rgb(0x1f9d68)
	playerInk  = rgb(0x2f6fe4)
	iceInk     = rgb(0xb5def5)
	signInk    = rgb(0x55617a)
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// mix returns an ink with some percent of another in it.
func mix(ink, other color.RGBA, percent int) color.RGBA {
	blend := func(a, b uint8) uint8 { return uint8((int(a)*(100-percent) + int(b)*percent) / 100) }
	return color.RGBA{blend(ink.R, other.R), blend(ink.G, other.G), blend(ink.B, other.B), 0xff}
}

// emblem returns the mark and the ink of a standard name.
func emblem(name string) (shape, color.RGBA) {
	b := badge.Of(name)
	return marks[b], rgb(b.Ink())
}

// floorLayers draws what lies on a floor. A door is drawn as its posts alone when it is open.
func floorLayers(s tile.Square, open bool) []layer {
	switch s.Ground {
	case tile.GroundGoal:
		if s.Label == "" {
			return []layer{{disc(0, 0, 0.24), rgb(0xc8e6d3)}, {ring(0.17, 0.24), goalInk}, {disc(0, 0, 0.07), goalInk}}
		}
		mark, ink := emblem(s.Label)
		return []layer{
			{disc(0, 0, 0.38), ink}, {disc(0, 0, 0.31), mix(ink, white, 85)}, {mark.scaled(0.18), mix(ink, black, 20)},
		}
	case tile.GroundIce:
		glints := stroke(0.035, -0.3, 0.1, 0.1, -0.3).or(stroke(0.035, 0, 0.28, 0.28, 0))
		return []layer{{square(0.5, 0), iceInk}, {glints, white}}
	case tile.GroundCrateIce:
		glint := stroke(0.035, -0.15, 0.15, 0.15, -0.15)
		return []layer{{square(0.37, 0.1), rgb(0x5d9fcb)}, {square(0.32, 0.06), iceInk}, {glint, white}}
	case tile.GroundHole:
		return []layer{{square(0.42, 0.08), rgb(0x8a6a48)}, {roundedBox(-0.42, -0.22, 0.42, 0.42, 0.08), rgb(0x46321f)}}
	case tile.GroundPit:
		teeth := square(0.335, 0).or(polygon(0, -0.47, 0.47, 0, 0, 0.47, -0.47, 0))
		return []layer{{teeth, rgb(0x767c8a)}, {disc(0, 0, 0.32), rgb(0x0c0e13)}}
	case tile.GroundFragile:
		crack := stroke(0.03, -0.42, -0.2, -0.14, -0.08, 0.02, -0.2, 0.1, 0.1, 0.42, 0.22).
			or(stroke(0.025, 0.1, 0.1, -0.12, 0.22, -0.16, 0.42))
		return []layer{{square(0.46, 0.04), rgb(0xd6c09b)}, {crack, rgb(0x6b5436)}}
	case tile.GroundArrow:
		return []layer{{polygon(-0.22, -0.28, 0.3, 0, -0.22, 0.28).facing(s.Dir), signInk}}
	case tile.GroundGate:
		posts := roundedBox(-0.4, 0.35, 0.4, 0.47, 0.05).mirrored()
		return []layer{{posts.or(stroke(0.055, -0.12, -0.19, 0.12, 0, -0.12, 0.19)).facing(s.Dir), signInk}}
	case tile.GroundPlate:
		mark, ink := emblem(s.Label)
		return []layer{{square(0.36, 0.06), rgb(0x7d8494)}, {roundedBox(-0.31, -0.31, 0.31, 0.26, 0.03), rgb(0xe3e6ec)},
			{mark.scaled(0.18).moved(0, -0.02), mix(ink, black, 15)}}
	case tile.GroundDoor:
		return doorLayers(s.Label, open)
	}
	return nil
}

func doorLayers(name string, open bool) []layer {
	mark, ink := emblem(name)
	posts := layer{roundedBox(0.37, -0.48, 0.5, 0.48, 0.03).mirrored(), mix(ink, black, 30)}
	if open {
		return []layer{posts, {mark.scaled(0.17), mix(ink, floorInk, 45)}}
	}
	bars := roundedBox(-0.05, -0.46, 0.05, 0.46, 0).or(roundedBox(0.17, 0, 0.27, 0.46, 0)).
		or(roundedBox(0, 0.36, 0.4, 0.46, 0)).mirrored()
	return []layer{
		{square(0.46, 0), mix(ink, white, 70)}, {bars, ink}, posts,
		{disc(0, 0, 0.3), posts.ink}, {mark.scaled(0.2), white},
	}
}

// pieceLayers draws a piece, and a sign of the floor that it hides.
func pieceLayers(s tile.Square) []layer {
	if s.Crate {
		return append(crateLayers(s), cornerSign(s)...)
	}
	layers := []layer{
		{disc(0, 0, 0.37), rgb(0x1c4aa6)}, {disc(0, 0, 0.32), playerInk},
		{disc(-0.12, -0.05, 0.09).or(disc(0.12, -0.05, 0.09)), white},
		{disc(-0.11, -0.04, 0.045).or(disc(0.11, -0.04, 0.045)), black},
	}
	if s.Ground == tile.GroundGoal && s.Label == "" {
		layers = append(layers, layer{ring(0.41, 0.49), goalInk})
	}
	return append(layers, cornerSign(s)...)
}

func crateLayers(s tile.Square) []layer {
	// A crate in place differs by its mark too, for those who can't tell the colours apart.
	tick := stroke(0.048, -0.19, 0, -0.05, 0.14, 0.19, -0.13)
	switch {
	case s.Color != "":
		mark, ink := emblem(s.Color)
		layers := []layer{{square(0.42, 0.11), mix(ink, black, 35)}, {square(0.35, 0.06), ink}}
		if s.Covered() {
			layers = append(layers, layer{square(0.35, 0.06), white}, layer{square(0.28, 0.03), ink})
		}
		return append(layers, layer{mark.scaled(0.18), white})
	case s.Covered():
		return []layer{{square(0.42, 0.11), rgb(0x15754c)}, {square(0.35, 0.06), rgb(0x35b67f)}, {tick, white}}
	}
	brace := func(x, y float64) bool { return math.Abs(math.Abs(x)-math.Abs(y)) < 0.055 && math.Abs(x) < 0.27 }
	return []layer{
		{square(0.42, 0.11), rgb(0xb8741f)}, {square(0.35, 0.06), rgb(0xf0b254)},
		{square(0.27, 0.02), rgb(0xdb9736)}, {brace, rgb(0xf0b254)},
	}
}

// cornerSign repeats, small and in a corner, a floor that a piece would hide.
func cornerSign(s tile.Square) []layer {
	if s.Bare().Classic() || s.Ground == tile.GroundIce && s.Player || s.Covered() {
		return nil // it shows around the piece, or in the piece's own look
	}
	small := func(figure shape) shape { return figure.scaled(0.46).moved(0.27, 0.27) }
	layers := []layer{{small(square(0.5, 0.14)), white}}
	for _, l := range floorLayers(s, false) {
		layers = append(layers, layer{small(l.shape), l.ink})
	}
	return layers
}

// wallJoins says in which directions a wall goes on.
type wallJoins [4]bool

// wallLayers draws a wall rounded at its free corners, which shows its face where nothing stands in front.
func wallLayers(joins wallJoins) []layer {
	var reach [4]float64
	for d, joined := range joins {
		reach[d] = 0.5
		if joined {
			reach[d] = 1
		}
	}
	const radius, face = 0.16, 0.14
	left, top, right, bottom := -reach[lurd.Left], -reach[lurd.Up], reach[lurd.Right], reach[lurd.Down]
	return []layer{
		{roundedBox(left, top, right, bottom, radius), wallFace},
		{roundedBox(left, top, right, bottom-face, radius), wallInk},
	}
}

// look is all that decides a sprite. Its square has standard names, and is drawn as its piece if it has one.
type look struct {
	tile.Square
	open  bool
	joins wallJoins
	// fallen is how far a crate has shrunk in its fall, in percent.
	fallen int
}

func (l look) render(side int) *image.RGBA {
	switch {
	case l.Ground == tile.GroundWall:
		return render(side, wallLayers(l.joins)...)
	case !l.Player && !l.Crate:
		return render(side, floorLayers(l.Square, l.open)...)
	}
	layers := pieceLayers(l.Square)
	for i := range layers {
		layers[i].shape = layers[i].scaled(float64(100-l.fallen) / 100)
	}
	return render(side, layers...)
}

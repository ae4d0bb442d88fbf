package picture

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// labelHeight is the room that a title and a caption take.
const labelHeight = 44

// labeller writes with the Go fonts, which cover Latin, Greek and Cyrillic.
type labeller struct{ title, caption font.Face }

func newLabeller() (labeller, error) {
	title, err := newFace(gomedium.TTF, 16)
	if err != nil {
		return labeller{}, err
	}
	caption, err := newFace(goregular.TTF, 13)
	return labeller{title, caption}, err
}

func newFace(ttf []byte, size float64) (font.Face, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
}

// drawLabel writes a card's text at the top left of an area.
func (l labeller) drawLabel(dst draw.Image, area image.Rectangle, card Card) {
	drawText(dst, l.title, titleInk, area.Min.Add(image.Pt(0, 18)), area.Dx(), card.Title)
	drawText(dst, l.caption, captionInk, area.Min.Add(image.Pt(0, 38)), area.Dx(), card.Caption)
}

// drawText writes one line from the left end of its baseline, cut short if it is wider than width.
func drawText(dst draw.Image, face font.Face, ink color.Color, at image.Point, width int, text string) {
	chars := []rune(strings.Map(func(char rune) rune {
		if !unicode.IsGraphic(char) {
			return ' '
		}
		return char
	}, text))
	chars = chars[:min(len(chars), width)]
	for text = string(chars); len(chars) > 0 && font.MeasureString(face, text).Ceil() > width; {
		chars = chars[:len(chars)-1]
		text = string(chars) + "…"
	}
	pen := font.Drawer{Dst: dst, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(at.X, at.Y)}
	pen.DrawString(text)
}

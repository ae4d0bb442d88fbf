package picture

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"

	"cratemill/level/internal/art"
)

// maxCards keeps a sheet to a size that viewers will open.
const maxCards = 1000

// The measures of a sheet, in pixels.
const (
	sheetBoard = 240
	sheetTile  = 30
	padding    = 16
	gutter     = 14
	cardWidth  = sheetBoard + 2*padding
	cardHeight = sheetBoard + labelHeight + 2*padding + 4
)

// WriteSheet writes a contact sheet of up to 1,000 cards as PNG. With 0 columns it picks a shape to suit a screen.
func WriteSheet(ctx context.Context, w io.Writer, cards []Card, columns int) error {
	if len(cards) == 0 || len(cards) > maxCards {
		return fmt.Errorf("a contact sheet holds from 1 to %d levels, not %d", maxCards, len(cards))
	}
	labels, err := newLabeller()
	if err != nil {
		return err
	}
	if columns < 1 {
		columns = int(math.Ceil(math.Sqrt(1.25 * float64(len(cards)))))
	}
	columns = min(columns, len(cards))
	corner := func(column, row int) image.Point {
		return image.Pt(gutter+column*(cardWidth+gutter), gutter+row*(cardHeight+gutter))
	}
	sheet := image.NewRGBA(image.Rectangle{Max: corner(columns, (len(cards)+columns-1)/columns)})
	fill(sheet, sheet.Rect, pageInk)
	sprites := art.Sprites{}
	for i, card := range cards {
		if err := ctx.Err(); err != nil {
			return err
		}
		start, err := newScene(card.Board, "", sprites)
		if err != nil {
			return err
		}
		area := image.Rect(0, 0, cardWidth, cardHeight).Add(corner(i%columns, i/columns))
		drawCard(sheet, area, start)
		area = area.Inset(padding)
		area.Min.Y = area.Max.Y + 4 - labelHeight
		labels.drawLabel(sheet, area, card)
	}
	return png.Encode(w, sheet)
}

// drawCard cuts off the sides of a level that has more cells across than the card has pixels.
func drawCard(sheet *image.RGBA, area image.Rectangle, start scene) {
	fill(sheet, area, ruleInk)
	fill(sheet, area.Inset(1), cardInk)
	tile := tileToFit(start, sheetBoard, sheetTile)
	window := image.Rect(0, 0, sheetBoard, sheetBoard).Add(area.Inset(padding).Min)
	origin := window.Min.Add(window.Size().Sub(start.Size().Mul(tile)).Div(2))
	start.Draw(sheet.SubImage(window).(*image.RGBA), origin, tile, 0, 0)
}

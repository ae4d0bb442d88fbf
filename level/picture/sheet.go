package picture

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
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

var errNoBoard = errors.New("a card has no board to draw")

// WriteSheet writes a contact sheet of up to 1,000 cards as PNG. With 0 columns it picks a shape to suit a screen.
func WriteSheet(ctx context.Context, w io.Writer, cards []Card, columns int) error {
	if len(cards) == 0 || len(cards) > maxCards {
		return fmt.Errorf("a contact sheet holds from 1 to %d levels, not %d", maxCards, len(cards))
	}
	if slices.ContainsFunc(cards, func(card Card) bool { return card.Board == nil }) {
		return errNoBoard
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
	painters := map[int]*painter{}
	for i, card := range cards {
		if err := ctx.Err(); err != nil {
			return err
		}
		tile := tileToFit(card.Board, sheetBoard, sheetTile)
		if painters[tile] == nil {
			painters[tile] = newPainter(tile)
		}
		painters[tile].drawCard(sheet, corner(i%columns, i/columns), card, labels)
	}
	return png.Encode(w, sheet)
}

func (p *painter) drawCard(sheet *image.RGBA, at image.Point, card Card, labels labeller) {
	area := image.Rect(0, 0, cardWidth, cardHeight).Add(at)
	fill(sheet, area, ruleInk)
	fill(sheet, area.Inset(1), cardInk)
	area = area.Inset(padding)
	origin := area.Min.Add(image.Pt(sheetBoard, sheetBoard).Sub(p.size(card.Board)).Div(2))
	p.drawRoom(sheet, origin, card.Board)
	p.drawPieces(sheet, origin, card.Board)
	area.Min.Y = area.Max.Y + 4 - labelHeight
	labels.drawLabel(sheet, area, card)
}

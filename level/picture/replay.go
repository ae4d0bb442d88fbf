package picture

import (
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"

	"cratemill/level"
)

const (
	// maxMoves bounds the memory for frames. Up to smoothMoves, pieces glide from cell to cell.
	maxMoves    = 2000
	smoothMoves = 250

	// Measures, in pixels.
	replayBoard    = 432
	replayTile     = 48
	replayMinWidth = 280
	barHeight      = 4

	// Delays, in hundredths of a second.
	moveDelay  = 15
	startDelay = 120
	endDelay   = 220
)

// WriteReplay writes an animated GIF of up to 2,000 moves on a card's board. It fails if a move is illegal.
func WriteReplay(ctx context.Context, w io.Writer, card Card, rules level.Rules, moves string) error {
	if card.Board == nil {
		return errNoBoard
	}
	if len(moves) > maxMoves {
		return fmt.Errorf("an animation holds up to %d moves, not %d", maxMoves, len(moves))
	}
	play, err := rules.Replay(card.Board, moves)
	if err != nil {
		return err
	}
	s, err := newStage(card)
	if err != nil {
		return err
	}
	total, parts := len(play.Moves), 3
	if total > smoothMoves {
		parts = 1
	}
	first := s.frame(still(play.Positions[0]), 0, 1)
	film := newFilm(first, s.frame(still(play.End()), 1, 1))
	film.add(first, startDelay)
	for i := range total * parts {
		if err := ctx.Err(); err != nil {
			return err
		}
		m := motion{play.Positions[i/parts], play.Positions[i/parts+1], i%parts + 1, parts}
		film.add(s.frame(m, i+1, total*parts), moveDelay/parts)
	}
	film.Delay[len(film.Delay)-1] = endDelay
	return gif.EncodeAll(w, &film.GIF)
}

// stage is all that the frames of a replay share.
type stage struct {
	*painter
	board    *level.Board
	backdrop *image.RGBA
	origin   image.Point
	bar      image.Rectangle
}

func newStage(card Card) (stage, error) {
	labels, err := newLabeller()
	if err != nil {
		return stage{}, err
	}
	s := stage{painter: newPainter(tileToFit(card.Board, replayBoard, replayTile)), board: card.Board}
	size := s.size(card.Board)
	width := max(size.X, replayMinWidth)
	s.origin = image.Pt(padding+(width-size.X)/2, padding)
	s.bar = image.Rect(0, 0, width, barHeight).Add(image.Pt(padding, size.Y+2*padding))
	label := image.Rect(0, 0, width, labelHeight).Add(image.Pt(padding, s.bar.Max.Y+6))
	s.backdrop = image.NewRGBA(image.Rect(0, 0, width+2*padding, label.Max.Y+padding-4))
	fill(s.backdrop, s.backdrop.Rect, cardInk)
	fill(s.backdrop, s.bar, ruleInk)
	s.drawRoom(s.backdrop, s.origin, card.Board)
	labels.drawLabel(s.backdrop, label, card)
	return s, nil
}

// frame draws one moment, with the bar filled by done out of total.
func (s stage) frame(m motion, done, total int) *image.RGBA {
	frame := image.NewRGBA(s.backdrop.Rect)
	copy(frame.Pix, s.backdrop.Pix)
	s.drawPieces(frame, s.origin, s.board, m)
	s.bar.Max.X = s.bar.Min.X + s.bar.Dx()*done/total
	fill(frame, s.bar, playerInk)
	return frame
}

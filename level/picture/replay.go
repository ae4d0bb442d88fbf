package picture

import (
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"

	"cratemill/level"
	"cratemill/level/internal/art"
)

const (
	// maxMoves bounds the memory for frames. Pieces glide if that takes no more than smoothFrames, and else jump.
	maxMoves     = 2000
	smoothFrames = 400 * art.FramesPerCell
	// paletteSamples is how many stretches of the play each lend a frame to the choice of colours.
	paletteSamples = 8

	// Measures, in pixels.
	replayBoard    = 432
	replayTile     = 48
	replayMinWidth = 280
	barHeight      = 4

	// Delays, in hundredths of a second.
	moveDelay  = 15
	slideDelay = 3
	startDelay = 120
	endDelay   = 220
)

// WriteReplay writes an animated GIF of up to 2,000 moves on a card's level. It fails if a move is illegal. The rules
// are for a [*level.Board], as in [level.Rules.Apply].
func WriteReplay(ctx context.Context, w io.Writer, card Card, rules level.Rules, moves string) error {
	if isNil(card.Board) {
		return errNoLevel
	}
	if len(moves) > maxMoves {
		return fmt.Errorf("an animation holds up to %d moves, not %d", maxMoves, len(moves))
	}
	puzzle, err := rules.Apply(card.Board)
	if err != nil {
		return err
	}
	played, err := newScene(puzzle, moves, art.Sprites{})
	if err != nil {
		return err
	}
	s, err := newStage(card, played)
	if err != nil {
		return err
	}
	film, err := s.shoot(ctx)
	if err != nil {
		return err
	}
	return gif.EncodeAll(w, &film.GIF)
}

// stage is all that the frames of a replay share.
type stage struct {
	scene
	tile     int
	backdrop *image.RGBA
	origin   image.Point
	bar      image.Rectangle
}

func newStage(card Card, played scene) (stage, error) {
	labels, err := newLabeller()
	if err != nil {
		return stage{}, err
	}
	s := stage{scene: played, tile: tileToFit(played, replayBoard, replayTile)}
	size := s.Size().Mul(s.tile)
	width := max(size.X, replayMinWidth)
	s.origin = image.Pt(padding+(width-size.X)/2, padding)
	s.bar = image.Rect(0, 0, width, barHeight).Add(image.Pt(padding, size.Y+2*padding))
	label := image.Rect(0, 0, width, labelHeight).Add(image.Pt(padding, s.bar.Max.Y+6))
	s.backdrop = image.NewRGBA(image.Rect(0, 0, width+2*padding, label.Max.Y+padding-4))
	fill(s.backdrop, s.backdrop.Rect, cardInk)
	fill(s.backdrop, s.bar, ruleInk)
	labels.drawLabel(s.backdrop, label, card)
	return s, nil
}

func (s stage) shoot(ctx context.Context) (*film, error) {
	var samples []*image.RGBA
	for i := range paletteSamples + 1 {
		samples = append(samples, s.frame(s.Turns()*i/paletteSamples, 0))
	}
	allFrames := 0
	for turn := range s.Turns() {
		allFrames += s.Frames(turn)
	}
	film := newFilm(samples...)
	film.add(samples[0], startDelay)
	for turn := range s.Turns() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frames := s.Frames(turn)
		if allFrames > smoothFrames {
			frames = 1
		}
		delay := moveDelay / min(frames, art.FramesPerCell)
		for frame := 1; frame < frames; frame++ {
			film.add(s.frame(turn, frame), delay)
			if frame == art.FramesPerCell {
				delay = slideDelay
			}
		}
		film.add(s.frame(turn+1, 0), delay)
	}
	film.Delay[len(film.Delay)-1] = endDelay
	return film, nil
}

// frame draws the level after so many turns and frames, above a bar that shows how far the play has got.
func (s stage) frame(turn, frame int) *image.RGBA {
	drawn := image.NewRGBA(s.backdrop.Rect)
	copy(drawn.Pix, s.backdrop.Pix)
	s.Draw(drawn, s.origin, s.tile, turn, frame)
	s.bar.Max.X = s.bar.Min.X + s.bar.Dx()*turn/max(s.Turns(), 1)
	fill(drawn, s.bar, barInk)
	return drawn
}

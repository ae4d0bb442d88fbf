package picture

import (
	"context"
	"fmt"
	"image"
	"image/gif"
	"io"
	"slices"

	"cratemill/level"
	"cratemill/level/internal/badge"
)

const (
	// maxMoves bounds the memory for frames. Pieces glide if they cover no more than smoothCells, and else jump.
	maxMoves      = 2000
	smoothCells   = 400
	framesPerCell = 3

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
	scenes := scenesOf(card.Board, rules, play)
	first, last := s.still(card.Board, 0, 1), s.still(card.Board.At(play.End()), 1, 1)
	cells := 0
	for _, scene := range scenes {
		cells += scene.length()
	}
	film := newFilm(first, last)
	film.add(first, startDelay)
	for i, scene := range scenes {
		if err := ctx.Err(); err != nil {
			return err
		}
		delay := moveDelay
		if cells <= smoothCells {
			delay /= framesPerCell
			for frame := 1; frame < scene.length()*framesPerCell; frame++ {
				film.add(s.moving(scene, frame, i, len(scenes)), delay)
				if frame == framesPerCell {
					delay = slideDelay
				}
			}
		}
		film.add(s.still(scene.after, i+1, len(scenes)), delay)
	}
	film.Delay[len(film.Delay)-1] = endDelay
	return gif.EncodeAll(w, &film.GIF)
}

// scene is one move.
type scene struct {
	level.Motion
	before, after *level.Board
}

func scenesOf(b *level.Board, rules level.Rules, play level.Play) []scene {
	scenes := make([]scene, len(play.Moves))
	for i := range scenes {
		from, step := play.Positions[i], level.Step{Move: level.Move(play.Moves[i]), To: play.Positions[i+1]}
		scenes[i] = scene{rules.Motion(b, from, step), b.At(from), b.At(step.To)}
	}
	return scenes
}

// length is how long the move takes, in the time that a piece needs for one cell. A fall takes as long.
func (s scene) length() int {
	longest := max(len(s.Player)-1, 1)
	for i, path := range s.Crates {
		if longest = max(longest, len(path)-1); s.falls(i) {
			longest = max(longest, len(path))
		}
	}
	return longest
}

func (s scene) falls(crate int) bool { return s.Fell && crate == len(s.Crates)-1 }

// stage is all that the frames of a replay share.
type stage struct {
	*painter
	backdrop *image.RGBA
	origin   image.Point
	bar      image.Rectangle
}

func newStage(card Card) (stage, error) {
	labels, err := newLabeller()
	if err != nil {
		return stage{}, err
	}
	s := stage{painter: newPainter(tileToFit(card.Board, replayBoard, replayTile))}
	size := s.size(card.Board)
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

// room draws a frame with no pieces, and with the bar filled by done out of total.
func (s stage) room(b *level.Board, done, total int) *image.RGBA {
	frame := image.NewRGBA(s.backdrop.Rect)
	copy(frame.Pix, s.backdrop.Pix)
	s.drawRoom(frame, s.origin, b)
	s.bar.Max.X = s.bar.Min.X + s.bar.Dx()*done/total
	fill(frame, s.bar, playerInk)
	return frame
}

func (s stage) still(b *level.Board, done, total int) *image.RGBA {
	frame := s.room(b, done, total)
	s.drawPieces(frame, s.origin, b)
	return frame
}

// moving draws a frame within a move. The floor changes only once the move is over.
func (s stage) moving(move scene, at, done, total int) *image.RGBA {
	paths := append(slices.Clone(move.Crates), move.Player)
	starts := make([]level.Cell, len(paths))
	for i, path := range paths {
		starts[i] = path[0]
	}
	frame, squares := s.room(move.before, done, total), badge.Squares(&move.before.Grid)
	s.drawPieces(frame, s.origin, move.before, starts...)
	for i, path := range paths {
		start := squares[path[0].Y][path[0].X]
		piece := look{Square: level.Square{Player: start.Player, Crate: start.Crate, Color: start.Color}}
		if move.falls(i) {
			piece.fallen = max(at-(len(path)-1)*framesPerCell, 0) * 100 / framesPerCell
		}
		if piece.fallen < 100 {
			s.stamp(frame, s.origin.Add(s.along(path, at)), piece)
		}
	}
	return frame
}

// along returns where a piece is after so many frames on its path.
func (p *painter) along(path level.Path, frames int) image.Point {
	cell, part := frames/framesPerCell, frames%framesPerCell
	if cell >= len(path)-1 {
		return p.corner(path[len(path)-1])
	}
	return p.corner(path[cell]).Mul(framesPerCell - part).Add(p.corner(path[cell+1]).Mul(part)).Div(framesPerCell)
}

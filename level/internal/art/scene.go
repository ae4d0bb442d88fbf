package art

import (
	"image"
	"slices"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/internal/badge"
)

// FramesPerCell is how many frames a piece takes to glide over one cell, or to fall.
const FramesPerCell = 3

// Scene is a board and some moves on it.
type Scene struct {
	board     *level.Board
	positions []level.Position
	motions   []level.Motion
	sprites   Sprites
}

// NewScene fails if a move is illegal.
func NewScene(b *level.Board, rules level.Rules, moves string, sprites Sprites) (*Scene, error) {
	play, err := rules.Replay(b, moves)
	if err != nil {
		return nil, err
	}
	s := &Scene{board: b, positions: play.Positions, sprites: sprites}
	for i, move := range []lurd.Move(play.Moves) {
		step := level.Step{Move: move, To: play.Positions[i+1]}
		s.motions = append(s.motions, rules.Motion(b, play.Positions[i], step))
	}
	return s, nil
}

// Size returns the columns and the rows.
func (s *Scene) Size() image.Point { return image.Pt(s.board.Width(), s.board.Height()) }

// Turns returns the number of moves.
func (s *Scene) Turns() int { return len(s.motions) }

// Frames returns how many frames a move takes, if its pieces glide.
func (s *Scene) Frames(turn int) int {
	motion := s.motions[turn]
	cells := max(len(motion.Player)-1, 1)
	for i, path := range motion.Crates {
		cells = max(cells, len(path)-1)
		if falls(motion, i) {
			cells = max(cells, len(path))
		}
	}
	return cells * FramesPerCell
}

func falls(motion level.Motion, crate int) bool { return motion.Fell && crate == len(motion.Crates)-1 }

// Draw draws the board after so many moves, and so many frames into the next. The floor changes only once a move is
// over.
func (s *Scene) Draw(dst *image.RGBA, origin image.Point, side, turn, frame int) {
	p, now := painter{side, s.sprites}, s.board.At(s.positions[turn])
	p.drawRoom(dst, origin, now)
	if frame == 0 {
		p.drawPieces(dst, origin, now)
		return
	}
	motion := s.motions[turn]
	paths := append(slices.Clone(motion.Crates), motion.Player)
	starts := make([]level.Cell, len(paths))
	for i, path := range paths {
		starts[i] = path[0]
	}
	p.drawPieces(dst, origin, now, starts...)
	squares := badge.Squares(&now.Grid)
	for i, path := range paths {
		start := squares[path[0].Y][path[0].X]
		piece := look{Square: tile.Square{Player: start.Player, Crate: start.Crate, Color: start.Color}}
		if falls(motion, i) {
			piece.fallen = max(frame-(len(path)-1)*FramesPerCell, 0) * 100 / FramesPerCell
		}
		if piece.fallen < 100 {
			p.stamp(dst, origin.Add(p.along(path, frame)), piece)
		}
	}
}

// along returns where a piece is after so many frames on its path.
func (p *painter) along(path []level.Cell, frames int) image.Point {
	cell, part := frames/FramesPerCell, frames%FramesPerCell
	if cell >= len(path)-1 {
		return p.corner(path[len(path)-1])
	}
	return p.corner(path[cell]).Mul(FramesPerCell - part).Add(p.corner(path[cell+1]).Mul(part)).Div(FramesPerCell)
}

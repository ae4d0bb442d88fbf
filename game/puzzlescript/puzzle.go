package puzzlescript

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"image"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/engine"
	"cratemill/game/puzzlescript/internal/program"
)

// puzzle is a level. It builds its machine when it is first played, since many are loaded only to be compared.
type puzzle struct {
	game *Game
	// program is the game's, or that less a rule.
	program *program.Program
	level   program.Board
	rows    []string

	machine *engine.Machine
	start   game.Turn
}

var moves = [256]program.Move{
	'l': program.Left, 'u': program.Up, 'r': program.Right, 'd': program.Down, 'x': program.Action,
}

func (p *puzzle) engine() *engine.Machine {
	if p.machine == nil {
		machine, start, outcome := engine.Begin(p.program, p.level)
		p.machine, p.start = machine, turnOf(start, outcome)
	}
	return p.machine
}

func turnOf(to []byte, outcome program.Outcome) game.Turn {
	return game.Turn{
		To:      to,
		Won:     outcome == program.Won,
		Endless: outcome == program.Endless || outcome == program.TooLong,
		TooLong: outcome == program.TooLong,
	}
}

func (p *puzzle) Game() game.Game { return p.game }

func (p *puzzle) Drawing() game.Drawing { return game.Drawing{Rows: p.rows} }

func (p *puzzle) Keys() []game.Key { return p.game.keys }

func (p *puzzle) Begin() game.Turn {
	p.engine()
	start := p.start
	start.To = append(game.State(nil), start.To...)
	return start
}

func (p *puzzle) Step(dst, from game.State, key game.Key) game.Turn {
	if moves[key] == 0 || key == 'x' && len(p.game.keys) == 4 {
		return game.Turn{Refused: true}
	}
	return turnOf(p.engine().Step(dst[:0], from, moves[key]))
}

func (p *puzzle) Frame(state game.State) game.Frame {
	board := p.engine().Position(state).Board
	frame := make(game.Frame, board.Height)
	for y := range frame {
		frame[y] = make([][]string, board.Width)
		for x := range frame[y] {
			frame[y][x] = p.game.names(board.At(board.Index(x, y)))
		}
	}
	return frame
}

func (p *puzzle) Fingerprint() string {
	var least string
	var text []byte
	for _, symmetry := range p.game.symmetries() {
		board := symmetry.Board(p.level)
		text = binary.AppendUvarint(text[:0], uint64(board.Height))
		for _, object := range board.Objects {
			text = binary.AppendUvarint(text, uint64(object-program.None))
		}
		if least == "" || string(text) < least {
			least = string(text)
		}
	}
	sum := sha256.Sum256([]byte(least))
	return hex.EncodeToString(sum[:])
}

func (p *puzzle) Reduced(from game.State) game.Puzzle {
	reduced := *p
	machine, start := p.engine().Reduced(from)
	reduced.machine, reduced.start = machine, game.Turn{To: start}
	return &reduced
}

func (p *puzzle) Estimate(state game.State) int { return p.engine().Estimate(state) }

func (p *puzzle) Players(dst []image.Point, state game.State) []image.Point {
	return p.engine().Players(dst, state)
}

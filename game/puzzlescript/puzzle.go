package puzzlescript

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"image"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/engine"
	"cratemill/game/puzzlescript/internal/program"
)

// puzzle is a level. It builds its machine when it is first played, since many are only compared, or reduced.
type puzzle struct {
	game *Game
	// program is the game's, or that less a rule.
	program *program.Program
	level   program.Board
	rows    []string

	machine *engine.Machine
	// start is how the rules that run before the first key have ended.
	start program.Outcome
}

var moves = [256]program.Move{
	'l': program.Left, 'u': program.Up, 'r': program.Right, 'd': program.Down, 'x': program.Action,
}

func (p *puzzle) engine() *engine.Machine {
	if p.machine == nil {
		p.machine, p.start = engine.Begin(p.program, p.level)
	}
	return p.machine
}

func (p *puzzle) position(state game.State) program.Position {
	if p.machine == nil && !p.program.RulesAtStart && bytes.Equal(state, engine.Start()) {
		return program.Position{Board: p.level, Saved: p.level}
	}
	return p.engine().Position(state)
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
	if p.program.RulesAtStart {
		p.engine()
	}
	return turnOf(engine.Start(), p.start)
}

func (p *puzzle) Step(dst, from game.State, key game.Key) game.Turn {
	if moves[key] == 0 || key == 'x' && len(p.game.keys) == 4 {
		return game.Turn{Refused: true}
	}
	return turnOf(p.engine().Step(dst[:0], from, moves[key]))
}

func (p *puzzle) Frame(state game.State) game.Frame {
	board := p.position(state).Board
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
	reduced.machine, reduced.start = engine.Reduced(p.program, p.position(from)), program.Settled
	return &reduced
}

func (p *puzzle) Estimate(state game.State) int { return p.engine().Estimate(state) }

func (p *puzzle) Players(dst []image.Point, state game.State) []image.Point {
	return p.engine().Players(dst, state)
}

// Work says what the last turn cost, in a unit that is the same on any machine.
func (p *puzzle) Work() int { return p.engine().Work() }

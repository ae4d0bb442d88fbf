package level

import (
	"strings"
	"unicode"

	"cratemill/game"
	"cratemill/internal/lurd"
	"cratemill/internal/tile"
)

// Play is a sequence of legal moves from the start of a board.
type Play struct {
	// Moves has one letter a move, in the case that tells a walk from a push.
	Moves string
	// Positions has the start, and then the position after each move.
	Positions []Position
}

// End returns the position after the last move.
func (p Play) End() Position { return p.Positions[len(p.Positions)-1] }

// Replay makes the moves from the start of b. It skips white space, and forgives the case of a letter, since the
// board decides whether a step pushes. At an illegal move it returns the play so far and a [*game.MoveError].
func (r Rules) Replay(b *Board, moves string) (Play, error) {
	at := b.Start()
	positions := append(make([]Position, 0, len(moves)+1), at)
	if err := r.Check(); err != nil {
		return Play{Positions: positions}, err
	}
	made, steps, read := make([]byte, 0, len(moves)), make([]Step, 0, 2), 0
	for _, letter := range moves {
		read++
		if unicode.IsSpace(letter) {
			continue
		}
		steps = r.stepsToward(steps[:0], b, at, lurd.Move(letter).Direction())
		step := stepCalled(steps, letter)
		if step == nil {
			fault := &game.MoveError{Position: read, Letter: letter, Cause: r.whyIllegal(b, at, letter)}
			return Play{string(made), positions}, fault
		}
		at = step.To
		made, positions = append(made, byte(step.Move)), append(positions, at)
	}
	return Play{string(made), positions}, nil
}

// stepCalled returns the step that has a letter, or failing that the same letter in the other case, or nil.
func stepCalled(steps []Step, letter rune) *Step {
	for i := range steps {
		if rune(steps[i].Move) == letter && letter <= unicode.MaxASCII {
			return &steps[i]
		}
	}
	for i := range steps {
		if unicode.ToLower(rune(steps[i].Move)) == unicode.ToLower(letter) && letter <= unicode.MaxASCII {
			return &steps[i]
		}
	}
	return nil
}

// obstacles says why each kind of floor may keep the player out.
var obstacles = map[tile.Ground]string{
	tile.GroundHole:  "a hole is in the way",
	tile.GroundPit:   "a pit is in the way",
	tile.GroundArrow: "the arrow points another way",
	tile.GroundGate:  "the gate points another way",
	tile.GroundDoor:  "the door is shut",
}

func (r Rules) whyIllegal(b *Board, p Position, letter rune) string {
	if letter > unicode.MaxASCII || !strings.ContainsRune(lurd.Pushes+lurd.Pulls, unicode.ToUpper(letter)) {
		if r.Pull {
			return "moves are l, u, r and d, and pulls are W, N, E and S"
		}
		return "moves are l, u, r and d"
	}
	move := lurd.Move(unicode.ToUpper(letter))
	ahead := p.Player.Next(move.Direction())
	switch {
	case move.IsPull() && !r.Pull:
		return "that is a pull, and the rules have none"
	case !b.Inside(ahead):
		return "a wall is in the way"
	case !b.admitsPlayer(p.layout, p.layout, ahead, move.Direction()):
		return obstacles[b.spotAt(p.layout, ahead).ground]
	case move.IsPull() && p.HasCrate(ahead):
		return "a crate is in the way of the pull"
	case move.IsPull():
		return "there is no crate behind the player to pull"
	}
	return "the crate is blocked"
}

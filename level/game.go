package level

import (
	"errors"
	"fmt"

	"cratemill/game"
	"cratemill/internal/lurd"
)

// ErrOwnRules is a puzzle that has rules of its own, when it is asked to play by others.
var ErrOwnRules = errors.New("the game has rules of its own")

// Name identifies the rules as a [game.Game].
func (r Rules) Name() string { return "Sokoban (" + r.String() + ")" }

// Load reads a level as [Rules.Parse] does, and returns it as a puzzle that keeps to these rules.
func (r Rules) Load(d game.Drawing) (game.Puzzle, error) {
	b, err := r.Parse(d.Rows, d.Legend)
	if err != nil {
		return nil, err
	}
	return r.Apply(b)
}

// Apply returns p as it is played under r. A [*Board] has no rules of its own, so it takes these and keeps to them from
// then on. Any other puzzle has its own. With one of those, r must be zero, or else its own rules in either metric, and
// any other rules give [ErrOwnRules].
func (r Rules) Apply(p game.Puzzle) (game.Puzzle, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	if b, bare := p.(*Board); bare {
		return &puzzle{b, r}, nil
	}
	b, own, isSokoban := Sokoban(p)
	switch {
	case r.Equal(Rules{}), isSokoban && r.sameSteps(own) && r.Metric == own.Metric:
		return p, nil
	case isSokoban && r.sameSteps(own):
		own.Metric = r.Metric
		return &puzzle{b, own}, nil
	}
	return nil, fmt.Errorf("%w, so it can't be played as %s", ErrOwnRules, r.Name())
}

func (r Rules) sameSteps(other Rules) bool {
	r.Metric, r.SpareCrates = other.Metric, other.SpareCrates
	return r.Equal(other)
}

// Sokoban returns the board and the rules of a puzzle that is Sokoban. That is a [*Board], whose rules are classic, or
// any puzzle with the method
//
//	Sokoban() (*Board, Rules, bool)
//
// by which it promises that the same keys win it and that board.
func Sokoban(p game.Puzzle) (*Board, Rules, bool) {
	switch p := p.(type) {
	case *Board:
		return p, Rules{}, p != nil
	case interface{ Sokoban() (*Board, Rules, bool) }:
		return p.Sokoban()
	}
	return nil, Rules{}, false
}

// Game returns the classic rules. A board is a [game.Puzzle] under those, and [Rules.Apply] makes it one under others.
func (b *Board) Game() game.Game { return Rules{} }

// Drawing returns [Grid.Rows] and [Grid.Legend].
func (b *Board) Drawing() game.Drawing { return game.Drawing{Rows: b.Rows(), Legend: b.Legend()} }

// Keys returns l, u, r and d.
func (b *Board) Keys() []game.Key { return []game.Key(lurd.Walks) }

// Begin returns [Grid.Start], packed.
func (b *Board) Begin() game.Turn { return game.Turn{To: b.Start().pack(nil), Won: b.Won(b.Start())} }

// Step plays one key under the classic rules.
func (b *Board) Step(dst, from game.State, key game.Key) game.Turn {
	return (&puzzle{Board: b}).Step(dst, from, key)
}

// WhyRefused says why a move is illegal under the classic rules.
func (b *Board) WhyRefused(at game.State, letter rune) string {
	return Rules{}.whyIllegal(b, unpack(at), letter)
}

// Fingerprint returns [Board.Canonical].
func (b *Board) Fingerprint() string { return b.Canonical() }

// puzzle is a board with its rules. It has no scratch memory, so goroutines may share it.
type puzzle struct {
	*Board
	rules Rules
}

func (p *puzzle) Game() game.Game { return p.rules }

func (p *puzzle) Sokoban() (*Board, Rules, bool) { return p.Board, p.rules, true }

func (p *puzzle) Keys() []game.Key {
	if p.rules.Pull {
		return []game.Key("lwunreds") // as in Rules.Steps, each walk comes before its pull
	}
	return p.Board.Keys()
}

func (p *puzzle) Step(dst, from game.State, key game.Key) game.Turn {
	var both [2]Step
	steps := p.rules.stepsToward(both[:0], p.Board, unpack(from), lurd.Move(key).Direction())
	for _, step := range steps {
		if game.Key(step.Move.Key()) == key {
			return game.Turn{To: step.To.pack(dst[:0]), Won: p.Won(step.To), Letter: game.Key(step.Move)}
		}
	}
	return game.Turn{Refused: true}
}

func (p *puzzle) WhyRefused(at game.State, letter rune) string {
	return p.rules.whyIllegal(p.Board, unpack(at), letter)
}

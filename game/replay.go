package game

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Play is a sequence of turns from the start of a puzzle.
type Play struct {
	// Moves has one letter a turn, as a solution spells it.
	Moves string
	// States has the start, and then the position after each turn.
	States []State
	// Won is set if the last turn won, or the start is a win.
	Won bool
}

// End returns the position after the last turn.
func (p Play) End() State { return p.States[len(p.States)-1] }

// MoveError says which move of a string could not be made.
type MoveError struct {
	Position int // in the string, counting characters from 1
	Letter   rune
	Cause    string
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("illegal move %q at position %d: %s", e.Letter, e.Position, e.Cause)
}

// Replay plays moves from the start of p, and stops at a win. It skips white space, and reads keys in either case. At a
// key that can't be played, it returns the play so far and a [*MoveError]. To give that error its own cause, a puzzle
// may have the method WhyRefused(State, rune) string.
func Replay(p Puzzle, moves string) (Play, error) {
	start, keys := p.Begin(), p.Keys()
	play := Play{States: append(make([]State, 0, len(moves)+1), slices.Clone(start.To)), Won: start.Won}
	made := make([]byte, 0, len(moves))
	var scratch, kept State
	var err error
	for i, letter := range []rune(moves) {
		if play.Won {
			break
		}
		if unicode.IsSpace(letter) {
			continue
		}
		key, turn := Key(unicode.ToLower(letter)), Turn{Refused: true}
		if start.Endless {
			turn = start
		} else if letter <= unicode.MaxASCII && slices.Contains(keys, key) {
			turn = p.Step(scratch, play.End(), key)
		}
		if turn.Refused || turn.Endless {
			err = &MoveError{Position: i + 1, Letter: letter, Cause: whyNot(p, play.End(), letter, turn)}
			break
		}
		scratch, kept = turn.To, append(kept, turn.To...) // one buffer for all, to spare allocations
		play.States = append(play.States, slices.Clip(kept[len(kept)-len(turn.To):]))
		play.Won = turn.Won
		made = append(made, turn.Spell(key))
	}
	play.Moves = string(made)
	return play, err
}

// Spell returns the letter that a solution has for this turn of a key.
func (t Turn) Spell(key Key) byte {
	if t.Letter != 0 {
		return byte(t.Letter)
	}
	return byte(key)
}

func whyNot(p Puzzle, at State, letter rune, turn Turn) string {
	if turn.TooLong {
		return "the turn takes more work than the limit allows"
	}
	if turn.Endless {
		return "the turn never settles"
	}
	if explainer, ok := p.(interface{ WhyRefused(State, rune) string }); ok {
		return explainer.WhyRefused(at, letter)
	}
	var keys []string
	for _, key := range p.Keys() {
		keys = append(keys, string(rune(key)))
	}
	if slices.Contains(keys, strings.ToLower(string(letter))) {
		return "the rules don't allow it here"
	}
	return "the keys of this game are " + strings.Join(keys, ", ")
}

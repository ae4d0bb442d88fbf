package playtest

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
)

const undo = 'z'

// replay sets Won, or says which letter can't have been played.
func replay(a *record.Attempt, b *level.Board, rules level.Rules) error {
	positions := []level.Position{b.Start()}
	var steps []level.Step
	for i, letter := range a.Moves {
		last := len(positions) - 1
		if b.Won(positions[last]) {
			return fmt.Errorf("move %d comes after the win", i+1)
		}
		if letter == undo && last > 0 {
			positions = positions[:last]
			continue
		}
		steps = rules.Steps(steps[:0], b, positions[last])
		at := slices.IndexFunc(steps, func(s level.Step) bool { return rune(s.Move) == letter })
		if at < 0 {
			return fmt.Errorf("move %d, %q, is illegal", i+1, letter)
		}
		positions = append(positions, steps[at].To)
	}
	a.Won = b.Won(positions[len(positions)-1])
	return nil
}

// lines yields the moves that stood whenever the tester began to undo, and last those that stood at the end.
// A line is good only until the next is asked for.
func lines(a record.Attempt) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var made []byte
		for i := range len(a.Moves) {
			if a.Moves[i] != undo {
				made = append(made, a.Moves[i])
			} else if len(made) > 0 {
				if a.Moves[i-1] != undo && !yield(made) {
					return
				}
				made = made[:len(made)-1]
			}
		}
		yield(made)
	}
}

// Standing returns the moves that were never taken back.
func Standing(a record.Attempt) string {
	var last []byte
	for last = range lines(a) {
	}
	return string(last)
}

// Summary is a play in figures. Seconds, Restarts and Undos count up to the first win, since whatever follows it is
// no longer fresh.
type Summary struct {
	// Tried is set if the tester made a move or skipped the level. One who only looked at it has not given up.
	Tried    bool    `json:"tried"`
	Solved   bool    `json:"solved"`
	Seconds  float64 `json:"seconds"`
	Restarts int     `json:"restarts"`
	Undos    int     `json:"undos"`
	// Moves is the length of the shortest win, as par counts it.
	Moves int `json:"moves"`
}

// Summarize returns a play's figures.
func Summarize(p record.Play) (s Summary) {
	s.Tried = p.Skipped
	for i, attempt := range p.Attempts {
		s.Tried = s.Tried || attempt.Moves != ""
		if !s.Solved {
			s.Seconds, s.Restarts = s.Seconds+attempt.Seconds, i
			s.Undos += strings.Count(attempt.Moves, string(undo))
		}
		if moves := p.Rules.Metric.Count(Standing(attempt)); attempt.Won && (!s.Solved || moves < s.Moves) {
			s.Solved, s.Moves = true, moves
		}
	}
	return s
}

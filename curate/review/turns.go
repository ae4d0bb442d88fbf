package review

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"cratemill/game"
	"cratemill/internal/record"
)

// The page has no engine for a game's own rules, so it asks what each key does. An answer also tells what may come
// next, so that the page has it before the key is pressed.
const (
	// anyKeysAhead is how many keys ahead every sequence is played.
	anyKeysAhead = 2
	// heldKeyAhead is how far each key is played as if it were held down. Keys repeat about 30 times a second.
	heldKeyAhead = 8
)

type turnsQuestion struct {
	drawing
	// Game is the stamp of the rules that the page shows.
	Game string `json:"game"`
	// Moves lead to the position that is asked about, and Keys are to be played from there.
	Moves string `json:"moves"`
	Keys  string `json:"keys"`
}

type turnsAnswer struct {
	// Start has every cell of the first position. It is given if there are no moves.
	Start *turn  `json:"start,omitempty"`
	Turns []turn `json:"turns"`
}

// turn is the effect of one key.
type turn struct {
	// From is 0 for the position that was asked about, and n for the one after the answer's nth turn.
	From int    `json:"from"`
	Key  string `json:"key"`
	// Letter stands for the turn in a solution.
	Letter  string       `json:"letter"`
	Changes []cellChange `json:"changes"`
	Won     bool         `json:"won,omitempty"`
	// Idle is set if the key did nothing.
	Idle    bool `json:"idle,omitempty"`
	Endless bool `json:"endless,omitempty"`
}

type cellChange struct {
	X       int      `json:"x"`
	Y       int      `json:"y"`
	Objects []string `json:"objects"`
}

func (s *server) turns(_ *http.Request, q turnsQuestion) (any, error) {
	p, err := s.load(question{drawing: q.drawing})
	if err != nil {
		return nil, err
	}
	if q.Game != "" && q.Game != record.GameID(p.own) {
		return nil, conflict(errors.New("the rules were changed elsewhere"))
	}
	if len(q.Keys) > maxMoves {
		return nil, badRequest(fmt.Errorf("a play is at most %d moves", maxMoves))
	}
	play, err := p.replay(q.Moves)
	if err != nil {
		return nil, err
	}
	tree := turnTree{puzzle: p.Puzzle}
	at := position{state: play.End(), frame: p.Frame(play.End()), isOver: play.Won}
	if q.Moves == "" {
		tree.Start = &turn{Changes: changesBetween(nil, at.frame), Won: play.Won}
	}
	for _, key := range []game.Key(q.Keys) {
		if at.isOver || !slices.Contains(p.Keys(), key) {
			break
		}
		at = tree.play(at, key)
	}
	tree.lookAhead(at, "")
	return tree.turnsAnswer, nil
}

// turnTree gathers an answer.
type turnTree struct {
	puzzle game.Puzzle
	// isSlow is set once a turn has run into the game's limit on work. Only the very next keys are played then.
	isSlow bool
	turnsAnswer
}

type position struct {
	// number is what a turn from here has as its From.
	number int
	state  game.State
	frame  game.Frame
	isOver bool
}

// play records a turn, and returns the position after it. That is the same one if the key did nothing.
func (t *turnTree) play(from position, key game.Key) position {
	step := t.puzzle.Step(nil, from.state, key)
	played := turn{From: from.number, Key: string(key), Letter: string(step.Spell(key))}
	to := position{number: len(t.Turns) + 1, isOver: step.Won || step.Endless}
	switch {
	case step.Endless:
		played.Endless = true
		t.isSlow = t.isSlow || step.TooLong
	case step.Refused || !step.Won && bytes.Equal(step.To, from.state):
		played.Idle = true
		to = from
	default:
		to.state, to.frame = step.To, t.puzzle.Frame(step.To)
		played.Won, played.Changes = step.Won, changesBetween(from.frame, to.frame)
	}
	t.Turns = append(t.Turns, played)
	return to
}

// lookAhead plays the keys that may follow a position, to which some keys have led.
func (t *turnTree) lookAhead(from position, led string) {
	if from.isOver || t.isSlow && led != "" {
		return
	}
	var keys []game.Key
	var next []position
	for _, key := range t.puzzle.Keys() {
		isHeld := strings.Trim(led, string(key)) == "" && len(led) < heldKeyAhead
		if len(led) < anyKeysAhead || isHeld {
			keys, next = append(keys, key), append(next, t.play(from, key))
		}
	}
	for i, to := range next {
		if to.number != from.number {
			t.lookAhead(to, led+string(keys[i]))
		}
	}
}

// changesBetween returns the cells of a frame that differ from an earlier one, which may be nil.
func changesBetween(before, after game.Frame) []cellChange {
	var changes []cellChange
	for y, row := range after {
		for x, objects := range row {
			if before == nil || !slices.Equal(before[y][x], objects) {
				changes = append(changes, cellChange{x, y, objects})
			}
		}
	}
	return changes
}

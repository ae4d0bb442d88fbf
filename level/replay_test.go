package level_test

import (
	"errors"
	"testing"

	"cratemill/game"
	"cratemill/level"
)

const replayRoom = "#######|#     #|#@$ . #|#     #|#######"

func TestReplayWritesMovesAsTheyWereMade(t *testing.T) {
	for _, c := range []struct {
		name        string
		rules       level.Rules
		typed, made string
		won         bool
	}{
		{"no moves", classic, "", "", false},
		{"a solution", classic, "RR", "RR", true},
		{"the board decides the case", classic, "UDrr", "udRR", true},
		{"white space", classic, " R\r\n\tR\u00a0", "RR", true},
		{"a crate pushed across its goal", classic, "RRR", "RRR", false},
		{"pulls", pull, "urrdeE", "urrdEE", true},
		{"a walk is not taken for a pull", pull, "urrdR", "urrdr", false},
	} {
		b := parse(t, replayRoom)
		play, err := c.rules.Replay(b, c.typed)
		if err != nil || play.Moves != c.made || len(play.Positions) != len(c.made)+1 || b.Won(play.End()) != c.won {
			t.Errorf("%s: made %q, ending at %s, error %v", c.name, play.Moves, drawn(b.At(play.End())), err)
		}
	}
}

func TestReplayStopsAtAnIllegalMove(t *testing.T) {
	for _, c := range []struct {
		rules             level.Rules
		typed, made, want string
	}{
		{classic, "l", "", "illegal move 'l' at position 1: a wall is in the way"},
		{classic, "RRRR", "RRR", "illegal move 'R' at position 4: the crate is blocked"},
		{classic, "u\u00a0 x", "u", "illegal move 'x' at position 4: moves are l, u, r and d"},
		{classic, "RŒ", "R", "illegal move 'Œ' at position 2: moves are l, u, r and d"},
		{classic, "RW", "R", "illegal move 'W' at position 2: that is a pull, and the rules have none"},
		{pull, "N", "", "illegal move 'N' at position 1: there is no crate behind the player to pull"},
		{pull, "E", "", "illegal move 'E' at position 1: a crate is in the way of the pull"},
		{pull, "W", "", "illegal move 'W' at position 1: a wall is in the way"},
		{pull, "Rſ", "R", "illegal move 'ſ' at position 2: moves are l, u, r and d, and pulls are W, N, E and S"},
	} {
		play, err := c.rules.Replay(parse(t, replayRoom), c.typed)
		if fault, ok := errors.AsType[*game.MoveError](err); !ok || fault.Error() != c.want || play.Moves != c.made {
			t.Errorf("%q: made %q, then %v; want %q, then %s", c.typed, play.Moves, err, c.made, c.want)
		}
	}
}

package solver_test

import (
	"fmt"
	"slices"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

func TestStuckCratesAndWhy(t *testing.T) {
	const (
		corner = "######|#$   #|#  +$#|#  . #|######"
		pair   = "########|#. $$ .#|#   @  #|#      #|########"
		block  = "########|#..  ..#|#      #|#  $$  #|#  $$  #|#     @#|#      #|########"
	)
	for _, c := range []struct {
		name, rows string
		rules      level.Rules
		want       string
	}{
		{"a corner, and a wall with no goal", corner, level.Rules{}, "[{1,1 corner} {4,2 dead-cell}]"},
		{"pulling frees both", corner, level.Rules{Pull: true}, "[]"},
		{"no room to pull", "####|#$ #|#@.#|####", level.Rules{Pull: true}, "[{1,1 corner}]"},
		{"a corner that is a goal", "#####|#*@ #|#####", level.Rules{}, "[]"},
		{"a pair against a wall", pair, level.Rules{}, "[{3,1 frozen} {4,1 frozen}]"},
		{"sliding doesn't free a pair", pair, level.Rules{Slide: true}, "[{3,1 frozen} {4,1 frozen}]"},
		{"a chain does", pair, level.Rules{Chain: 2}, "[]"},
		{"three are too many for it", "#########|#. $$$..#|#   @   #|#########", level.Rules{Chain: 2}, "[{3,1 frozen} {4,1 frozen} {5,1 frozen}]"},
		{"a block in the open", block, level.Rules{}, "[{3,3 frozen} {4,3 frozen} {3,4 frozen} {4,4 frozen}]"},
		{"a block can be pulled apart", block, level.Rules{Pull: true}, "[]"},
		{"held by a crate on its goal", "#######|# *$ .#|#  @  #|#######", level.Rules{}, "[{3,1 frozen}]"},
		{"free only onto dead cells", "#######|#     #|#*$  .#|#    @#|#######", level.Rules{}, "[{2,2 frozen}]"},
		{"out of the player's reach", "####  $|#@.#|####", level.Rules{Pull: true}, "[{6,0 corner}]"},
	} {
		b := boardtest.Parse(t, c.rows)
		if got := fmt.Sprint(solver.NewDeadlockCheck(b, c.rules).Stuck(b.Start())); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestDeadlockCheckNeverFlagsAWinnablePosition(t *testing.T) {
	boards := slices.AppendSeq([]*level.Board{
		boardtest.Parse(t, "########|#@$$ ..#|#      #|########"), // random boards seldom need a chain
		boardtest.Parse(t, "#########|#@$$$...#|#     ###|#######"),
	}, smallBoards(200, 30+rounds(10)))
	for _, rules := range boardtest.AllRules() {
		if rules.Metric != level.Moves {
			continue
		}
		flagged := map[solver.Deadlock]int{}
		for _, b := range boards {
			check := solver.NewDeadlockCheck(b, rules)
			deadCells := check.DeadCells()
			positions, left := stepsLeft(b, rules)
			for _, p := range positions {
				stuck := check.Stuck(p)
				for _, crate := range stuck {
					flagged[crate.Reason]++
				}
				if onDeadCell := slices.ContainsFunc(deadCells, p.HasCrate); left[p] != lost && (len(stuck) > 0 || onDeadCell) {
					t.Fatalf("under %v: stuck %v, dead cells %v, but this can be won\n%v", rules, stuck, deadCells, b.At(p))
				}
			}
		}
		if len(flagged) == 0 || !rules.Pull && len(flagged) != 3 {
			t.Errorf("under %v, the sample flagged only %v", rules, flagged)
		}
	}
}

func BenchmarkDeadlockCheck(b *testing.B) {
	board := boardtest.Parse(b, "##########|#        #|# $$  .. #|#   @    #|#  $  .. #|#   $    #|#        #|##########")
	check := solver.NewDeadlockCheck(board, level.Rules{})
	for b.Loop() {
		check.Stuck(board.Start())
	}
}

func TestNothingIsPlayedOrFlaggedUnderAStoredCustomRule(t *testing.T) {
	var rules level.Rules
	if err := rules.UnmarshalJSON([]byte(`{"custom": "teleports"}`)); err != nil {
		t.Fatal(err)
	}
	b := boardtest.Parse(t, "#####|#$@.#|#####")
	if stuck := solver.NewDeadlockCheck(b, rules).Stuck(b.Start()); stuck != nil {
		t.Errorf("flagged %v", stuck)
	}
	if play, err := rules.Replay(b, "r"); err == nil {
		t.Errorf("played %q", play.Moves)
	}
}

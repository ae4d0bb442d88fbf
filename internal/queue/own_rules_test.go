package queue_test

import (
	"slices"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/internal/queue"
	"cratemill/internal/record"
)

func TestAPuzzleOfOwnRulesRanksAboveAWalk(t *testing.T) {
	puzzle := queue.Rank(&record.Level{Par: new(20), Measures: record.Measures{
		Moves: new(20), Events: new(12), Lines: new(9), DeadPct: new(70),
		Needs: []game.Rule{{Line: 7}, {Line: 9}}, Idle: []game.Piece{},
	}})
	walk := queue.Rank(&record.Level{Par: new(40), Measures: record.Measures{
		Moves: new(40), Events: new(2), Lines: new(2), DeadPct: new(0), Needs: []game.Rule{}, Idle: []game.Piece{{}},
	}})
	if puzzle.Promise <= walk.Promise {
		t.Errorf("the puzzle has %d, and the walk %d", puzzle.Promise, walk.Promise)
	}
	reasons := strings.Join(slices.Concat(puzzle.Reasons, walk.Reasons), "; ")
	const want = "needs the rules on lines 7, 9; 12 turns do more than walk; little walking; " +
		"70% of its positions are lost; " +
		"needs no rule; little happens; a lot of walking; hardly any move can lose it; a piece is idle"
	if reasons != want {
		t.Errorf("got %q, want %q", reasons, want)
	}
}

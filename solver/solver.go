// Package solver answers questions about one level, exactly: its par, the best next move, why it is lost, how a
// search explores it, and how hard it is. [Verify] proves many levels at once.
//
// Every answer depends only on the board and the [Options]: never on the clock, the machine or the number of workers.
package solver

import (
	"fmt"

	"cratemill/level"
)

// Status is the outcome of a search.
type Status string

const (
	// Solved comes with the true par and a solution.
	Solved Status = "solved"
	// Unsolvable means that no solution exists.
	Unsolvable Status = "unsolvable"
	// OverBudget means that the search gave up, and says nothing about the level.
	OverBudget Status = "over-budget"
	// Invalid means that the input was not a level.
	Invalid Status = "invalid"
)

// DefaultBudget is the budget of a search whose [Options] name none.
const DefaultBudget = 5_000_000

// Options are the terms of a search. The zero value asks for classic rules, least moves and the default budget.
type Options struct {
	Rules level.Rules
	// Budget is the most positions that the search may store. 0 means [DefaultBudget].
	Budget int
}

func (o Options) budget() int {
	if o.Budget == 0 {
		return DefaultBudget
	}
	return o.Budget
}

func (o Options) check() error {
	if o.Budget < 0 {
		return fmt.Errorf("a budget is a positive number of positions, not %d", o.Budget)
	}
	return o.Rules.Check()
}

// Result is the answer to "what is this level's par?".
type Result struct {
	Status Status
	// Par is the least number of moves or pushes, and Solution replays in that many. Both are set only if Solved.
	Par      int
	Solution string
	// States is how many positions the search stored.
	States int
}

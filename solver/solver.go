// Package solver answers questions about one level, exactly: its par, the best next move, why it is lost, how a
// search explores it, and how hard it is. [VerifyEach] proves many levels at once. A level is a [game.Puzzle] of
// any game. Sokoban has a tuned engine, and all other games share one general search.
//
// Every answer depends only on the level and the [Options]: never on the clock, the machine or the number of workers.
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
	// Solvable comes with a solution and a lower bound, but no par. It is given only under [Options.Bounds].
	Solvable Status = "solvable"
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
	// Rules are those that a [*level.Board] is played by. Any other puzzle has its own, and rules that differ from them
	// are an error: see [level.Rules.Apply].
	Rules level.Rules
	// Budget is the most positions that the search may store. 0 means [DefaultBudget].
	Budget int
	// Bounds settles for [Solvable] where the exact search gives up. The solution is Known, or else comes from a
	// best-first search, which has the budget to itself. It serves classic Sokoban, and any [game.Estimator].
	Bounds bool
	// Known is a solution from elsewhere, such as a file or a player. Under Bounds it proves the level solvable if it
	// replays to a win under the Rules. Otherwise it is ignored.
	Known string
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
	// Par is the fewest keys that win, or pushes if the rules count those. It is set only if Solved.
	Par int
	// Solution replays to a win: in Par if Solved, and in Best if Solvable.
	Solution string
	// States is how many positions the search stored.
	States int
	// Endless counts the turns that it tried which never settle. Each is a dead end.
	Endless int
	// TooLong is set if the search gave up at a turn that ran into the game's own limit. No budget helps with that.
	TooLong bool
	// Best and AtLeast are set only if Solvable. The par is unknown, but AtLeast ≤ par ≤ Best, and AtLeast < Best.
	Best, AtLeast int
}

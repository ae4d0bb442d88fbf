package solver

import (
	"context"
	"errors"
	"slices"

	"cratemill/game"
	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver/internal/plain"
)

// Textbook finds what [Solve] finds, by the plain breadth-first search that games ship: one step at a time, with
// nothing pruned. It is the oracle of the tests and the baseline of the benchmarks.
func Textbook(ctx context.Context, p game.Puzzle, opts Options) (Result, error) {
	b, opts, err := opts.resolve(p)
	switch {
	case errors.Is(err, errInvalid):
		return Result{Status: Invalid}, nil
	case err != nil:
		return Result{}, err
	case b == nil:
		search := keySearch{puzzle: p}
		tree, err := search.run(ctx, opts, false)
		if err != nil {
			return Result{}, err
		}
		result := resultOfTree(tree)
		result.Par, result.Endless, result.TooLong = len(result.Solution), search.endless, search.tooLong
		return result, nil
	}
	search := textbookSearch(b, opts)
	search.FewestPushes = opts.Rules.Metric == level.Pushes
	tree, err := search.Run(ctx)
	if err != nil {
		return Result{}, err
	}
	result := resultOfTree(tree)
	result.Par = opts.Rules.Metric.Count(result.Solution)
	return result, nil
}

// resultOfTree leaves the par to be counted.
func resultOfTree[P comparable](tree *plain.Tree[P]) Result {
	result := Result{Status: statusOfTree(tree), States: tree.Stored}
	if result.Status == Solved {
		result.Solution = tree.Path(tree.Goal)
	}
	return result
}

// plainBudget returns how many positions the plain search may store, when each lists some crates or broken cells. A
// position counts once more for each 64 of those, so that a budget bounds memory on any board.
func plainBudget(opts Options, listed int) int {
	return max(opts.budget()/(1+listed/64), 1)
}

func fragileCells(g *level.Grid) int {
	if !g.Has(tile.GroundFragile) {
		return 0
	}
	isOther := func(s tile.Square) bool { return s.Ground != tile.GroundFragile }
	return len(slices.DeleteFunc(slices.Concat(g.Squares()...), isOther))
}

// textbookSearch is the breadth-first search for the least moves.
func textbookSearch(b *level.Board, opts Options) plain.Search[level.Position] {
	return plain.Search[level.Position]{
		Start: b.Start(),
		Steps: plain.Sokoban(func(steps []level.Step, from level.Position) []level.Step {
			return opts.Rules.Steps(steps, b, from)
		}),
		IsGoal: b.Won,
		Budget: plainBudget(opts, len(b.Start().Crates())+fragileCells(&b.Grid)),
	}
}

// arrival is a position of any game, and whether the turn that led to it won.
type arrival struct {
	state string
	won   bool
}

// keySearch is the textbook search for the fewest keys, in any game.
type keySearch struct {
	puzzle game.Puzzle
	// endless counts the turns that never settle. After one that is tooLong, nothing more can be proven.
	endless int
	tooLong bool
}

func (k *keySearch) run(ctx context.Context, opts Options, depthFirst bool) (*plain.Tree[arrival], error) {
	const bytesListed = 3 // of a crate, as plainBudget counts them
	start := k.puzzle.Begin()
	search := plain.Search[arrival]{
		Start:      arrival{string(start.To), start.Won},
		Steps:      k.steps,
		IsGoal:     func(a arrival) bool { return a.won },
		Budget:     plainBudget(opts, len(start.To)/bytesListed),
		DepthFirst: depthFirst,
	}
	if !k.settles(start) {
		search.Steps = func(none []plain.Step[arrival], _ arrival) []plain.Step[arrival] { return none }
	}
	tree, err := search.Run(ctx)
	tree.OverBudget = tree.OverBudget || k.tooLong
	return tree, err
}

func (k *keySearch) steps(steps []plain.Step[arrival], from arrival) []plain.Step[arrival] {
	for _, key := range k.puzzle.Keys() {
		if k.tooLong {
			break
		}
		turn := k.puzzle.Step(nil, game.State(from.state), key)
		if !turn.Refused && k.settles(turn) {
			to := arrival{string(turn.To), turn.Won}
			steps = append(steps, plain.Step[arrival]{Move: lurd.Move(turn.Spell(key)), To: to})
		}
	}
	return steps
}

// settles takes note of a turn that doesn't.
func (k *keySearch) settles(turn game.Turn) bool {
	if turn.TooLong {
		k.tooLong = true
	} else if turn.Endless {
		k.endless++
	}
	return !turn.Endless
}

func statusOfTree[P comparable](tree *plain.Tree[P]) Status {
	switch {
	case tree.OverBudget:
		return OverBudget
	case tree.Goal == plain.None:
		return Unsolvable
	}
	return Solved
}

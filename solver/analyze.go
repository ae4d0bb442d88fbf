package solver

import (
	"cmp"
	"context"
	"errors"

	"cratemill/game"
	"cratemill/internal/tier"
	"cratemill/level"
	"cratemill/solver/internal/budget"
	"cratemill/solver/internal/engine"
	"cratemill/solver/internal/measure"
	"cratemill/solver/internal/measure/graph"
)

// Analysis is a level's proof and its measures.
type Analysis struct {
	Result
	Measures
}

// The reasons why a measure may be missing.
const (
	whyOverBudget = "over budget"
	whyUnsolvable = "the level is unsolvable"
	whyPull       = "no meaning where a pull can take a push back"
	whyOneWay     = "no meaning where a walk can't be taken back"
	whySpare      = "no meaning where a crate needn't reach a goal"
)

// Analyze proves p as [Solve] does, and measures it. Each measure has the budget to itself, and one that is over
// budget leaves the others standing. An invalid level has no measures.
func Analyze(ctx context.Context, p game.Puzzle, opts Options) (Analysis, error) {
	result, err := Solve(ctx, p, opts)
	if err != nil {
		return Analysis{Result: result}, err
	}
	return Measure(ctx, p, opts, result)
}

// Measure is [Analyze] for a puzzle that [Solve] has already given a result for, under the same options.
func Measure(ctx context.Context, p game.Puzzle, opts Options, result Result) (Analysis, error) {
	if result.Status == Invalid {
		return Analysis{Result: result}, nil
	}
	b, opts, err := opts.resolve(p)
	if err != nil {
		return Analysis{}, err
	}
	opts.Bounds = false
	if b == nil {
		return measureGeneral(ctx, p, opts, result)
	}
	a := analyst{board: b, opts: opts, traits: opts.Rules.Traits(b)}
	a.record(opts.Rules.Metric, result)
	if result.Status != Solvable { // or else every exact search would be over budget
		err = a.measure(ctx)
	}
	if err != nil {
		return Analysis{}, err
	}
	if a.unsolvable {
		result.Status = Unsolvable // a later search may prove it where the first was over budget
	}
	a.explainTheRest()
	return Analysis{result, a.Measures}, nil
}

// analyst gathers the measures of one level.
type analyst struct {
	Measures
	board  *level.Board
	opts   Options
	traits level.Traits
	// solution is the first that was found, which is in the other metric only if the one asked for is over budget.
	solution   *string
	unsolvable bool
	// searched says, for each metric, whether a search has been made or is of no more use.
	searched [2]bool
}

func (a *analyst) record(metric level.Metric, result Result) {
	a.searched[metric], a.unsolvable = true, result.Status == Unsolvable
	if result.Status != Solved {
		return
	}
	if metric == level.Pushes {
		a.Pushes = &result.Par
	} else {
		a.Moves = &result.Par
	}
	if a.solution == nil {
		a.solution = &result.Solution
	}
}

// findBothPars makes whichever search is still wanted.
func (a *analyst) findBothPars(ctx context.Context) error {
	for _, metric := range [...]level.Metric{level.Moves, level.Pushes} {
		if a.searched[metric] || a.unsolvable {
			continue
		}
		opts := a.opts
		opts.Rules.Metric = metric
		result, err := Solve(ctx, a.board, opts)
		if err != nil {
			return err
		}
		a.record(metric, result)
	}
	return nil
}

func (a *analyst) measure(ctx context.Context) error {
	useful := a.board.Inside
	if deadlocks := engine.NewDeadlocks(a.board, a.opts.Rules); deadlocks != nil {
		useful = deadlocks.Useful
	}
	floor, err := measure.NewFloor(ctx, a.board, a.opts.Rules, useful, a.opts.budget())
	if err != nil {
		return err
	}
	if openings, known := floor.Openings(); known {
		a.Openings = &openings
	}
	path, err := a.measureSolution(ctx, floor)
	if err == nil && !a.unsolvable && a.Openings != nil {
		err = a.explore(ctx, floor, func(g *graph.Graph) error { return a.measureGraph(ctx, floor, g, path) })
	}
	if err != nil {
		return err
	}
	if err := a.findBothPars(ctx); err != nil {
		return err
	}
	switch {
	case a.unsolvable:
		a.DeadPct = new(100)
		if a.Openings != nil {
			a.LosingOpenings = new(*a.Openings)
		}
	case a.Difficulty == nil && path != nil:
		a.grade(measure.Estimate, floor.Terms(*cmp.Or(a.Pushes, new(path.Pushes()))))
		a.Estimated = true
	}
	return nil
}

// explore lends the graph of pushes to use, unless it is over budget.
func (a *analyst) explore(ctx context.Context, floor *measure.Floor, use func(*graph.Graph) error) error {
	err := engine.Explore(ctx, a.board, a.opts.Rules, a.opts.budget(), use)
	if errors.Is(err, engine.ErrTooLarge) {
		err = floor.Explore(ctx, a.opts.budget(), use)
	}
	if errors.Is(err, budget.ErrSpent) {
		return nil
	}
	return err
}

// measureSolution takes the measures that need only one solution. The path is nil if none can be found.
func (a *analyst) measureSolution(ctx context.Context, floor *measure.Floor) (*measure.Path, error) {
	if a.solution == nil {
		if err := a.findBothPars(ctx); err != nil || a.solution == nil {
			return nil, err
		}
	}
	path, err := floor.Follow(*a.solution)
	if err != nil {
		return nil, err
	}
	a.Lines, a.AwayPushes, a.IdleCrates = new(path.Lines()), new(path.AwayPushes()), new(path.IdleCrates())
	return path, nil
}

// measureGraph takes the measures that need the whole graph of pushes.
func (a *analyst) measureGraph(ctx context.Context, floor *measure.Floor, g *graph.Graph, path *measure.Path) error {
	space, err := measure.NewSpace(ctx, floor, g)
	if err != nil {
		return err
	}
	a.unsolvable = !space.Solvable()
	if a.unsolvable {
		return nil
	}
	a.Pushes, a.searched[level.Pushes] = new(space.Pushes()), true
	a.DeadPct, a.LosingOpenings = new(space.DeadPct()), new(*a.Openings-space.WinningOpenings())
	if path != nil && a.traits.WalksUndo {
		decisions, err := space.Decisions(path)
		if err != nil {
			return err
		}
		a.ForcedRun, a.LatePct = new(decisions.ForcedRun()), new(decisions.LatePct())
	}
	return a.measureDepth(ctx, space)
}

// measureDepth takes the measures that range over all solutions.
func (a *analyst) measureDepth(ctx context.Context, space *measure.Space) error {
	changes, err := space.Changes(ctx)
	if err != nil {
		return err
	}
	terms, err := space.Terms(ctx, changes)
	if err != nil {
		return err
	}
	a.Changes = &changes
	a.grade(measure.Full, terms)
	a.Motifs, err = motifsOf(ctx, space, a.opts.budget())
	if err != nil {
		return err
	}
	weave, ok, err := space.Weave(ctx, a.opts.budget())
	if ok {
		a.Weave = &weave
	}
	return err
}

func (a *analyst) grade(model measure.Model, terms []int64) {
	tenths := model.Tenths(terms)
	a.Difficulty, a.Tier = new(float64(tenths)/10), tier.Of(tenths)
}

// explainTheRest withdraws the measures that mean nothing here, and gives every unknown one its reason.
func (a *analyst) explainTheRest() {
	withdrawTraps := func(reason string) {
		a.DeadPct, a.ForcedRun, a.LatePct = nil, nil, nil
		explain(&a.Measures, reason, "dead_pct", "forced_run", "late_pct")
	}
	if a.opts.Rules.Pull {
		withdrawTraps(whyPull)
	}
	if !a.traits.WalksUndo {
		withdrawTraps(whyOneWay)
	}
	if !a.traits.CratesNeeded {
		a.AwayPushes, a.LatePct = nil, nil
		explain(&a.Measures, whySpare, "away_pushes", "late_pct")
	}
	if a.unsolvable {
		explain(&a.Measures, whyUnsolvable)
	} else {
		explain(&a.Measures, whyOverBudget)
	}
}

package solver

import (
	"context"

	"cratemill/level"
	"cratemill/solver/internal/engine"
	"cratemill/solver/internal/measure"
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
	whyCustom     = "no meaning under a custom rule"
	whyPull       = "no meaning where a pull can take a push back"
)

// Analyze proves b as [Solve] does, and measures it. Each measure has the budget to itself, and one that is over
// budget leaves the others standing. An invalid level has no measures.
func Analyze(ctx context.Context, b *level.Board, opts Options) (Analysis, error) {
	result, err := Solve(ctx, b, opts)
	if err != nil || result.Status == Invalid {
		return Analysis{Result: result}, err
	}
	a := analyst{board: b, opts: opts}
	a.record(opts.Rules.Metric, result)
	if opts.Rules.Custom != nil {
		err = a.measureCustom(ctx)
	} else {
		err = a.measureBuiltIn(ctx)
	}
	if err != nil {
		return Analysis{}, err
	}
	if a.unsolvable {
		a.explain(whyUnsolvable)
	} else {
		a.explain(whyOverBudget)
	}
	return Analysis{result, a.Measures}, nil
}

// analyst gathers the measures of one level.
type analyst struct {
	Measures
	board *level.Board
	opts  Options
	// solution is the first that was found, which is in the other metric only if the one asked for is over budget.
	solution   *string
	unsolvable bool
}

func (a *analyst) par(metric level.Metric) **int {
	if metric == level.Pushes {
		return &a.Pushes
	}
	return &a.Moves
}

func (a *analyst) record(metric level.Metric, result Result) {
	a.unsolvable = result.Status == Unsolvable
	if result.Status == Solved {
		*a.par(metric) = new(result.Par)
		if a.solution == nil {
			a.solution = new(result.Solution)
		}
	}
}

// solveOtherMetric searches in the metric that was not asked for, if there is anything left to learn by it.
func (a *analyst) solveOtherMetric(ctx context.Context) error {
	opts := a.opts
	opts.Rules.Metric = level.Pushes
	if a.opts.Rules.Metric == level.Pushes {
		opts.Rules.Metric = level.Moves
	}
	if a.unsolvable || *a.par(opts.Rules.Metric) != nil && a.solution != nil {
		return nil
	}
	result, err := Solve(ctx, a.board, opts)
	a.record(opts.Rules.Metric, result)
	return err
}

func (a *analyst) measureCustom(ctx context.Context) error {
	err := a.solveOtherMetric(ctx)
	if !a.unsolvable {
		a.explain(whyOverBudget, "moves", "pushes")
		a.explain(whyCustom)
	}
	return err
}

func (a *analyst) measureBuiltIn(ctx context.Context) error {
	floor := measure.NewFloor(a.board, a.opts.Rules)
	a.Openings = new(floor.Openings())
	space, err := a.explore(ctx, floor)
	if err != nil {
		return err
	}
	if space != nil {
		if err := a.measureSpace(ctx, space); err != nil {
			return err
		}
	}
	if err := a.solveOtherMetric(ctx); err != nil {
		return err
	}
	if a.unsolvable {
		a.LosingOpenings, a.DeadPct = new(*a.Openings), new(100)
	} else if a.solution != nil {
		err = a.measureSolution(floor, space)
	}
	if a.opts.Rules.Pull {
		a.DeadPct, a.ForcedRun, a.LatePct = nil, nil, nil
		a.explain(whyPull, "dead_pct", "forced_run", "late_pct")
	}
	return err
}

// explore returns the graph of pushes, or nil if that is over budget or the level is unsolvable.
func (a *analyst) explore(ctx context.Context, floor *measure.Floor) (*measure.Space, error) {
	if a.unsolvable {
		return nil, nil
	}
	graph, complete, err := engine.Explore(ctx, a.board, a.opts.Rules, a.opts.budget())
	if !complete {
		return nil, err
	}
	space, err := measure.NewSpace(ctx, floor, graph)
	if a.unsolvable = err == nil && !space.Solvable(); a.unsolvable {
		return nil, nil
	}
	return space, err
}

// measureSpace takes the measures that range over all solutions.
func (a *analyst) measureSpace(ctx context.Context, space *measure.Space) error {
	changes, err := space.Changes(ctx)
	if err != nil {
		return err
	}
	a.Pushes, a.Changes, a.DeadPct = new(space.Pushes()), new(changes), new(space.DeadPct())
	a.LosingOpenings = new(*a.Openings - space.WinningOpenings())
	terms, err := space.Terms(ctx, changes)
	if err != nil {
		return err
	}
	a.grade(measure.Full, terms)
	weave, ok, err := space.Weave(ctx, a.opts.budget())
	if ok {
		a.Weave = new(weave)
	}
	return err
}

// measureSolution takes the measures of the one solution, and makes do without the graph if space is nil.
func (a *analyst) measureSolution(floor *measure.Floor, space *measure.Space) error {
	path, err := floor.Follow(*a.solution)
	if err != nil {
		return err
	}
	a.Lines, a.AwayPushes, a.IdleCrates = new(path.Lines()), new(path.AwayPushes()), new(path.IdleCrates())
	if space == nil {
		pushes := level.Pushes.Count(*a.solution)
		if a.Pushes != nil {
			pushes = *a.Pushes
		}
		a.grade(measure.Estimate, floor.Terms(pushes))
		a.Estimated = true
		return nil
	}
	decisions, err := space.Decisions(path)
	a.ForcedRun, a.LatePct = new(decisions.ForcedRun()), new(decisions.LatePct())
	return err
}

func (a *analyst) grade(model measure.Model, terms []int64) {
	tenths := model.Tenths(terms)
	a.Difficulty, a.Tier = new(float64(tenths)/10), tierOf(tenths)
}

package solver

import (
	"cmp"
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
		result.Status = Unsolvable // a later search may prove it where the first was over budget
	}
	a.explainTheRest()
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

func (a *analyst) measureCustom(ctx context.Context) error {
	err := a.findBothPars(ctx)
	if !a.unsolvable {
		a.explain(whyOverBudget, "moves", "pushes")
		a.explain(whyCustom)
	}
	return err
}

func (a *analyst) measureBuiltIn(ctx context.Context) error {
	floor := measure.NewFloor(a.board, a.opts.Rules)
	a.Openings = new(floor.Openings())
	path, err := a.measureSolution(ctx, floor)
	if err == nil && !a.unsolvable {
		err = engine.Explore(ctx, a.board, a.opts.Rules, a.opts.budget(), func(graph *engine.Graph) error {
			return a.measureGraph(ctx, floor, graph, path)
		})
	}
	if err != nil {
		return err
	}
	if err := a.findBothPars(ctx); err != nil {
		return err
	}
	switch {
	case a.unsolvable:
		a.LosingOpenings, a.DeadPct = new(*a.Openings), new(100)
	case a.Difficulty == nil && path != nil:
		a.grade(measure.Estimate, floor.Terms(*cmp.Or(a.Pushes, new(path.Pushes()))))
		a.Estimated = true
	}
	return nil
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
func (a *analyst) measureGraph(ctx context.Context, floor *measure.Floor, graph *engine.Graph, path *measure.Path) error {
	space, err := measure.NewSpace(ctx, floor, graph)
	if err != nil {
		return err
	}
	if a.unsolvable = !space.Solvable(); a.unsolvable {
		return nil
	}
	a.Pushes, a.searched[level.Pushes] = new(space.Pushes()), true
	a.DeadPct, a.LosingOpenings = new(space.DeadPct()), new(*a.Openings-space.WinningOpenings())
	if path != nil {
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
	if a.Motifs, err = motifsOf(ctx, space, a.opts.budget()); err != nil {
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
	a.Difficulty, a.Tier = new(float64(tenths)/10), tierOf(tenths)
}

// explainTheRest withdraws the measures that mean nothing under the rules, and gives every unknown one its reason.
func (a *analyst) explainTheRest() {
	if a.opts.Rules.Pull {
		a.DeadPct, a.ForcedRun, a.LatePct = nil, nil, nil
		a.explain(whyPull, "dead_pct", "forced_run", "late_pct")
	}
	if a.unsolvable {
		a.explain(whyUnsolvable)
	} else {
		a.explain(whyOverBudget)
	}
}

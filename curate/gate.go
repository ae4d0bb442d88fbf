package curate

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// Gate says what a level must meet, besides being valid, solvable, unique and right about what it claims.
type Gate struct {
	Options
	// NeedsPar fails a level that claims no par.
	NeedsPar bool
	// GameBudget, if set, fails a level that an unpruned search can't solve within so many positions.
	GameBudget int
}

// Finding is what the gate found out about one level. The level passes if there are no faults.
type Finding struct {
	Level  format.Level
	Result solver.Result
	Faults []Fault
}

// Fault is one reason why a level fails the gate.
type Fault struct {
	// Kind is "invalid", "unsolvable", "over-budget", "duplicate", "duplicate-id", "no-par", "par-too-high",
	// "par-too-low", "bad-solution" or "over-game-budget".
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// Check proves the levels, which may come from any file or from [Collection.Entries], and yields a finding for each,
// in their order.
func (g Gate) Check(ctx context.Context, levels []format.Level) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		if err := g.Rules.Check(); err != nil {
			yield(Finding{}, err)
			return
		}
		twins, done := newTwins(levels), 0
		for finding, err := range solver.Parallel(ctx, g.Workers, slices.Values(levels), g.check) {
			if err == nil {
				finding.Faults = append(finding.Faults, twins.faults(done)...)
			}
			if done++; !yield(finding, err) {
				return
			}
			g.report(done, len(levels))
		}
	}
}

func (g Gate) check(ctx context.Context, l format.Level) (Finding, error) {
	found, err := g.prove(ctx, solveOnly, l.Board, historyOf(l).Budget)
	finding := Finding{Level: l, Result: found.Result}
	if err != nil {
		return finding, err
	}
	if found.Status != solver.Solved {
		finding.Faults = []Fault{{string(found.Status), whyUnproven(found.Result, l.Err)}}
		return finding, nil
	}
	finding.Faults = falseClaims(l, found.Par, g.Rules)
	if l.Par == nil && g.NeedsPar {
		finding.Faults = append(finding.Faults, Fault{"no-par", fmt.Sprintf("has no par, and it is %d", found.Par)})
	}
	if g.GameBudget > 0 {
		var status solver.Status
		_, status, err = solver.GameStates(ctx, l.Board, solver.Options{Rules: g.Rules, Budget: g.GameBudget})
		if status != solver.Solved {
			message := fmt.Sprintf("over the game's budget: an unpruned search needs more than %d positions", g.GameBudget)
			finding.Faults = append(finding.Faults, Fault{"over-game-budget", message})
		}
	}
	return finding, err
}

func whyUnproven(result solver.Result, invalid error) string {
	switch {
	case result.Status == solver.OverBudget:
		return fmt.Sprintf("over budget after %d positions", result.States)
	case invalid != nil:
		return "invalid: " + invalid.Error()
	}
	return string(result.Status)
}

// falseClaims compares the par and the solution that a file gives with the true par.
func falseClaims(l format.Level, par int, rules level.Rules) (faults []Fault) {
	claimed := par
	if l.Par != nil {
		claimed = *l.Par
	}
	if claimed > par {
		faults = append(faults, Fault{"par-too-high", fmt.Sprintf("par %d is too high: it is %d", claimed, par)})
	} else if claimed < par {
		faults = append(faults, Fault{"par-too-low", fmt.Sprintf("par %d is too low: it is %d", claimed, par)})
	}
	if l.Solution == "" {
		return faults
	}
	play, err := rules.Replay(l.Board, l.Solution)
	var why string
	switch length := rules.Metric.Count(play.Moves); {
	case err != nil:
		why = "doesn't replay: " + err.Error()
	case !l.Board.Won(play.End()):
		why = "doesn't replay to a win"
	case length != par && length != claimed: // a solution as long as a false par is the same fault
		why = fmt.Sprintf("doesn't replay in par: it takes %d %s, not %d", length, rules.Metric, par)
	default:
		return faults
	}
	return append(faults, Fault{"bad-solution", "the solution " + why})
}

// history is what a level from one of our own files remembers.
type history struct {
	Budget  int        `json:"budget"`
	Earlier [][]string `json:"earlier"`
}

func historyOf(l format.Level) (h history) {
	_ = json.Unmarshal(l.Object, &h, decodeOptions) // other files have none, and the proof doesn't rest on it
	return h
}

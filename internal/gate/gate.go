// Package gate holds all that a file claims about its levels against what a search finds.
package gate

import (
	"context"
	"fmt"
	"iter"

	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/solver"
)

// Gate says what a level must meet, besides being valid, solvable, unique and right about what it claims.
type Gate struct {
	prove.Options
	// NeedsPar fails a level that claims no par, unless [prove.Options.Bounds] lets it settle for bounds.
	NeedsPar bool
	// GameBudget, if set, fails a level that an unpruned search can't solve within so many positions.
	GameBudget int
}

// Finding is what the gate found out about one level. The level passes if there are no faults.
type Finding struct {
	Level  record.Level
	Result solver.Result
	Faults []Fault
	// Remarks point out what is odd, but may be meant.
	Remarks []string
}

// Fault is one reason why a level fails the gate.
type Fault struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
}

// Kind says what a [Fault] is about.
type Kind string

// The kinds of fault.
const (
	Invalid             = Kind(solver.Invalid)
	Unsolvable          = Kind(solver.Unsolvable)
	OverBudget          = Kind(solver.OverBudget)
	Duplicate      Kind = "duplicate"
	DuplicateID    Kind = "duplicate-id"
	NoPar          Kind = "no-par"
	ParTooHigh     Kind = "par-too-high"
	ParTooLow      Kind = "par-too-low"
	OtherRules     Kind = "other-rules" // the file states its par under other rules than the gate's
	BadSolution    Kind = "bad-solution"
	BadBounds      Kind = "bad-bounds"
	LimitTooLow    Kind = "limit-too-low"
	OverGameBudget Kind = "over-game-budget"
)

func faultOf(kind Kind, message string, args ...any) Fault {
	return Fault{kind, fmt.Sprintf(message, args...)}
}

// Check proves the levels of any packs, and yields a finding for each, in their order.
func (g Gate) Check(ctx context.Context, levels []record.Level) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		seen, done := newDuplicates(g.Game, levels), 0
		for finding, err := range prove.Each(ctx, g.Options, levels, prove.JobOf, g.judge) {
			if err == nil {
				repeats := seen.faults(done)
				finding.Faults = append(finding.Faults, repeats...)
				if repeats == nil {
					finding.Remarks = append(finding.Remarks, seen.nearCopy(done, g.Rules, finding.Result.Solution)...)
				}
			}
			done++
			if !yield(finding, err) {
				return
			}
		}
	}
}

// Shippable is [Gate.Check] for an export. A level with no fault may ship, and is given as it should be written: with
// a solution, and with bounds in place of a par that could only be bounded. Being a duplicate is no fault here.
// Only a search can tell that a par is true: a hand edit may open a shortcut and leave the old solution working.
func (g Gate) Shippable(ctx context.Context, levels []record.Level) iter.Seq2[Finding, error] {
	g.NeedsPar = true
	jobOf := func(l record.Level) prove.Job {
		if l.Par == nil && !g.Bounds {
			return prove.Job{} // no search could let it ship
		}
		return g.JobToCopy(l)
	}
	return prove.Each(ctx, g.Options, levels, jobOf, g.judgeToShip)
}

func (g Gate) judgeToShip(ctx context.Context, l record.Level, job prove.Job, found prove.Proof) (Finding, error) {
	if l.Par == nil && !g.Bounds {
		return Finding{Level: l, Faults: []Fault{{NoPar, "it has no par"}}}, nil
	}
	finding, err := g.judge(ctx, l, job, found)
	switch shipped := &finding.Level; {
	case len(finding.Faults) > 0:
	case found.Status == solver.Solvable:
		shipped.Par, shipped.Solution, shipped.Best, shipped.AtLeast = nil, found.Solution, found.Best, found.AtLeast
	case shipped.Solution == "":
		shipped.Solution = found.Solution
	}
	return finding, err
}

func (g Gate) judge(ctx context.Context, l record.Level, _ prove.Job, found prove.Proof) (Finding, error) {
	finding := Finding{Level: l, Result: found.Result}
	if !found.Won() {
		finding.Faults = []Fault{{Kind(found.Status), whyUnproven(found.Result, l.Err)}}
		return finding, nil
	}
	if found.Solution == "" {
		finding.Remarks = append(finding.Remarks, "it is won before the first move")
	}
	finding.Faults = FalseClaims(l, found.Result, g.Rules)
	hasBounds := g.Bounds && l.Best > 0 || found.Status == solver.Solvable
	if l.Par == nil && g.NeedsPar && !hasBounds {
		finding.Faults = append(finding.Faults, faultOf(NoPar, "has no par, and it is %d", found.Par))
	}
	if g.GameBudget == 0 {
		return finding, nil
	}
	_, status, err := solver.GameStates(ctx, l.Puzzle, solver.Options{Rules: g.Rules, Budget: g.GameBudget})
	if status != solver.Solved {
		finding.Faults = append(finding.Faults, faultOf(OverGameBudget,
			"over the game's budget: an unpruned search needs more than %d positions", g.GameBudget))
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

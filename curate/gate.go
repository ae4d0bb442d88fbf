package curate

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// Gate says what a level must meet, besides being valid, solvable, unique and right about what it claims.
type Gate struct {
	Options
	// NeedsPar fails a level that claims no par, unless [Options.Bounds] lets it settle for bounds.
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
	// Kind is one of the constants whose names begin with Fault.
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// The kinds of [Fault].
const (
	FaultInvalid        = string(solver.Invalid)
	FaultUnsolvable     = string(solver.Unsolvable)
	FaultOverBudget     = string(solver.OverBudget)
	FaultDuplicate      = "duplicate"
	FaultDuplicateID    = "duplicate-id"
	FaultNoPar          = "no-par"
	FaultParTooHigh     = "par-too-high"
	FaultParTooLow      = "par-too-low"
	FaultOtherRules     = "other-rules" // the file states its par under other rules than the gate's
	FaultBadSolution    = "bad-solution"
	FaultBadBounds      = "bad-bounds"
	FaultOverGameBudget = "over-game-budget"
)

// Check proves the levels, which may come from any files or from [Collection.Entries], and yields a finding for each,
// in their order.
func (g Gate) Check(ctx context.Context, levels []format.Level) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		levels := slices.Clone(levels)
		for i, l := range levels {
			levels[i] = g.reread(l)
		}
		twins, done := newTwins(levels), 0
		for finding, err := range proveEach(ctx, g.Options, levels, questionOf, g.judge) {
			if err == nil {
				finding.Faults = append(finding.Faults, twins.faults(done)...)
			}
			if done++; !yield(finding, err) {
				return
			}
		}
	}
}

// Shippable is [Gate.Check] for an export. A level with no fault may ship, and is given as it should be written: with
// a solution, and with bounds in place of a par that could only be bounded. Being a duplicate is no fault here.
// Only a search can tell that a par is true: a hand edit may open a shortcut and leave the old solution working.
func (g Gate) Shippable(ctx context.Context, levels []format.Level) iter.Seq2[Finding, error] {
	g.NeedsPar = true
	ask := func(l format.Level) question {
		if l.Par == nil && !g.Bounds {
			return question{} // no search could let it ship
		}
		return g.askToKeep(l)
	}
	return proveEach(ctx, g.Options, levels, ask, func(ctx context.Context, l format.Level, q question, found proof) (Finding, error) {
		if l.Par == nil && !g.Bounds {
			return Finding{Level: l, Faults: []Fault{{FaultNoPar, "it has no par"}}}, nil
		}
		finding, err := g.judge(ctx, l, q, found)
		switch shipped := &finding.Level; {
		case len(finding.Faults) > 0:
		case found.Status == solver.Solvable:
			shipped.Par, shipped.Solution, shipped.Best, shipped.AtLeast = nil, found.Solution, found.Best, found.AtLeast
		case shipped.Solution == "":
			shipped.Solution = found.Solution
		}
		return finding, err
	})
}

// reread gives a level the board that it has on these terms, which may not be those that it was read on.
func (o Options) reread(l format.Level) format.Level {
	read := drawing{l.Rows, l.Legend}
	if l.Object != nil {
		if d := read.redefined(o.Legend); !maps.Equal(d.legend, l.Legend) || l.Board == nil {
			if b, err := (storedLevel{text: l.Object, line: l.Line}).parse(d, o.Rules); err == nil || l.Board != nil {
				l.Legend, l.Board, l.Err = d.legend, b, err
			}
		}
	}
	if l.Board != nil {
		if err := o.Rules.CheckBoard(l.Board); err != nil {
			l.Board, l.Err = nil, faultAt(l.Line, "%v", err)
		}
	}
	return l
}

func questionOf(l format.Level) question {
	q := question{board: l.Board, solution: l.Solution}
	if l.Best == 0 {
		q.recorded = historyOf(l).Budget
	}
	return q
}

// askToKeep is questionOf for a level that is to be copied. A small budget must not turn its proven par into bounds.
func (o Options) askToKeep(l format.Level) question {
	q := questionOf(l)
	q.proven = o.Bounds && l.Par != nil && q.recorded > 0
	return q
}

func (g Gate) judge(ctx context.Context, l format.Level, _ question, found proof) (finding Finding, err error) {
	finding = Finding{Level: l, Result: found.Result}
	if !isWon(found.Status) {
		finding.Faults = []Fault{{string(found.Status), whyUnproven(found.Result, l.Err)}}
		return finding, nil
	}
	finding.Faults = falseClaims(l, found.Result, g.Rules)
	if settles := g.Bounds && l.Best > 0 || found.Status == solver.Solvable; l.Par == nil && g.NeedsPar && !settles {
		finding.Faults = append(finding.Faults, Fault{FaultNoPar, fmt.Sprintf("has no par, and it is %d", found.Par)})
	}
	if g.GameBudget > 0 {
		var status solver.Status
		_, status, err = solver.GameStates(ctx, l.Board, solver.Options{Rules: g.Rules, Budget: g.GameBudget})
		if status != solver.Solved {
			message := fmt.Sprintf("over the game's budget: an unpruned search needs more than %d positions", g.GameBudget)
			finding.Faults = append(finding.Faults, Fault{FaultOverGameBudget, message})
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

// history is what a level from one of our own files remembers.
type history struct {
	Budget         int            `json:"budget"`
	Earlier        [][]string     `json:"earlier"`
	EarlierLegends []level.Legend `json:"earlierLegends"`
}

func historyOf(l format.Level) (h history) {
	_ = json.Unmarshal(l.Object, &h, decodeOptions) // other files have none, and the proof doesn't rest on it
	return h
}

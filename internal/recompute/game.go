package recompute

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"

	"cratemill/internal/gate"
	"cratemill/internal/prove"
	"cratemill/internal/safefile"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// GameFile is a file in which a game keeps its levels, and a place for their pars.
type GameFile struct {
	Path   string
	Layout format.Layout
	DryRun bool
}

// Recompute corrects the file's pars, and changes no other byte. A level without a proof keeps what it had, since the
// game may not survive a null. A file that can't take pars gives [format.ErrNoPlaceForPar], before any search.
func (f GameFile) Recompute(ctx context.Context, opts prove.Options) ([]Change, error) {
	before, err := os.ReadFile(f.Path)
	if err != nil {
		return nil, err
	}
	after, changes, err := f.withTruePars(ctx, before, opts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	if f.DryRun || bytes.Equal(before, after) {
		return changes, nil
	}
	if now, err := os.ReadFile(f.Path); err != nil || !bytes.Equal(now, before) {
		return nil, fmt.Errorf("%s changed while its levels were being solved, so nothing was written: try again",
			f.Path)
	}
	return changes, safefile.Replace(f.Path, after)
}

func (f GameFile) withTruePars(ctx context.Context, text []byte, opts prove.Options) ([]byte, []Change, error) {
	if _, err := f.Layout.SetPars(text, nil); err != nil {
		return nil, nil, err
	}
	pack, err := f.Layout.Read(bytes.NewReader(text))
	if err != nil {
		return nil, nil, err
	}
	pack.PlayBy(opts.Rules, nil)
	opts.Game = pack.Game
	var changes []Change
	pars := map[int]int{}
	for found, err := range (gate.Gate{Options: opts}).Check(ctx, pack.Levels) {
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes,
			Change{Level: found.Level, Result: found.Result, Remark: stillWrong(found, opts.Rules)})
		if found.Result.Status == solver.Solved {
			pars[found.Level.Index] = found.Result.Par
		}
	}
	text, err = f.Layout.SetPars(text, pars)
	return text, changes, err
}

// stillWrong says what is wrong with a level once the pars are written, if anything.
func stillWrong(found gate.Finding, rules level.Rules) string {
	l := found.Level
	has := func(kind gate.Kind) bool {
		return slices.ContainsFunc(found.Faults, func(fault gate.Fault) bool { return fault.Kind == kind })
	}
	switch {
	case found.Result.Status != solver.Solved && l.Par != nil:
		return fmt.Sprintf("it has no proof, and its par of %d is left as it was", *l.Par)
	case found.Result.Status != solver.Solved:
		return ""
	case l.Solution != "" && (rules.Metric.Count(l.Solution) != found.Result.Par || has(gate.BadSolution)):
		return "only pars are written, so its solution is still wrong; a right one is " + found.Result.Solution
	case has(gate.LimitTooLow):
		return fmt.Sprintf("only pars are written, so its limit of %d is still below par", slices.Min(l.Limits))
	}
	return ""
}

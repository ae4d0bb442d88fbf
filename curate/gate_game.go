package curate

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// RecomputeGame corrects the pars in a game's own JSON or source code, and changes no other byte. A level without a
// proof keeps what it had, since the game may not survive a null. A file that can't take pars gives
// [format.ErrNoPlaceForPar], before any search.
func RecomputeGame(ctx context.Context, path string, layout format.Layout, opts Options, dryRun bool) ([]Change, error) {
	before, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	after, changes, err := withTruePars(ctx, before, layout, opts)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if dryRun || bytes.Equal(before, after) {
		return changes, nil
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, before) {
		return nil, fmt.Errorf("%s changed while its levels were being solved, so nothing was written: run recompute again", path)
	}
	return changes, WriteFile(path, after)
}

func withTruePars(ctx context.Context, text []byte, layout format.Layout, opts Options) (_ []byte, changes []Change, err error) {
	if _, err := layout.SetPars(text, nil); err != nil {
		return nil, nil, err
	}
	pack, err := layout.Read(bytes.NewReader(text))
	if err != nil {
		return nil, nil, err
	}
	pars := map[int]int{}
	for found, err := range (Gate{Options: opts}).Check(ctx, pack.Levels) {
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes, Change{found.Level, found.Result, leftAsItWas(found, opts.Rules)})
		if found.Result.Status == solver.Solved {
			pars[found.Level.Index] = found.Result.Par
		}
	}
	text, err = layout.SetPars(text, pars)
	return text, changes, err
}

// leftAsItWas says what is still wrong with a level once the pars are written, if anything.
func leftAsItWas(found Finding, rules level.Rules) string {
	l := found.Level
	switch {
	case found.Result.Status != solver.Solved && l.Par != nil:
		return fmt.Sprintf("it has no proof, and its par of %d is left as it was", *l.Par)
	case found.Result.Status != solver.Solved || l.Solution == "":
		return ""
	case rules.Metric.Count(l.Solution) != found.Result.Par,
		slices.ContainsFunc(found.Faults, func(fault Fault) bool { return fault.Kind == FaultBadSolution }):
		return "only pars are written, so its solution is still wrong; a right one is " + found.Result.Solution
	}
	return ""
}

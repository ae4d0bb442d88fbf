package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/curate"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// This file holds what verify and recompute do with a game's own JSON.

// needsPars reports whether a level without a par fails the gate. In a game's file it does if another has one, or if
// --par-key is given. Otherwise the user is told, since the pars may be under a key that wasn't looked at.
func (in *input) needsPars(cmd *cobra.Command, file levelFile) bool {
	if file.Format != format.JSON {
		return file.ours()
	}
	if in.layout.ParKey != "" || slices.ContainsFunc(file.Levels, hasPar) {
		return true
	}
	cmd.PrintErrf("%s: found no par, so levels are only checked to be solvable (--par-key names another key)\n", plain(file.name))
	return false
}

func hasPar(l format.Level) bool { return l.Par != nil }

// recomputeGame corrects the pars of a game's JSON in place. A level without a proof keeps what it had, since the
// game may not survive a null.
func (c *recomputeCommand) recomputeGame(cmd *cobra.Command, file levelFile) ([]curate.Change, error) {
	before, err := c.gameText(file)
	if err != nil {
		return nil, err
	}
	c.opts.Rules = c.rules.over(file.Rules)
	var changes []curate.Change
	pars := map[int]int{}
	for found, err := range (curate.Gate{Options: c.opts}).Check(cmd.Context(), file.Levels) {
		if err != nil {
			return nil, err
		}
		changes = append(changes, curate.Change{Level: found.Level, Result: found.Result})
		if found.Result.Status == solver.Solved {
			pars[found.Level.Index] = found.Result.Par
		}
		if remark := leftAsItWas(found, c.opts.Rules); remark != "" {
			c.remarks = append(c.remarks, file.where(found.Level)+": "+remark)
		}
	}
	after, err := c.input.layout.SetPars(before, pars)
	if err != nil {
		return nil, inFile(file.name, err)
	}
	if len(pars) > 0 && c.input.layout.ParKey == "" && !slices.ContainsFunc(file.Levels, hasPar) {
		c.remarks = append(c.remarks, plain(file.name)+": found no par, so each is a new one (if the game has its own, --par-key names the key)")
	}
	if !c.opts.Rules.Equal(file.Rules) {
		c.remarks = append(c.remarks, fmt.Sprintf("%s has no place for the rules (%s): give verify the same flags", plain(file.name), c.opts.Rules))
	}
	if c.dryRun || bytes.Equal(before, after) {
		return changes, nil
	}
	return changes, replaceUnchanged(file.name, before, after)
}

// gameText returns the bytes of a file whose pars can be written in place, and reads its levels from those very bytes.
func (c *recomputeCommand) gameText(file levelFile) ([]byte, error) {
	const instead = "'cratemill import' brings its levels into a collection"
	if info, err := os.Stat(file.name); file.Format != format.JSON || err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s can't be rewritten in place; %s", file.name, instead)
	}
	text, err := os.ReadFile(file.name)
	if err == nil {
		_, err = c.input.layout.SetPars(text, nil)
	}
	if errors.Is(err, format.ErrNoPlaceForPar) {
		return nil, fmt.Errorf("%s: %w; %s", file.name, err, instead)
	}
	if err != nil {
		return nil, inFile(file.name, err)
	}
	pack, err := c.input.layout.Read(bytes.NewReader(text))
	if err != nil {
		return nil, inFile(file.name, err)
	}
	file.Levels = pack.Levels
	return text, nil
}

// leftAsItWas says what is still wrong with a level once the pars are written, if anything.
func leftAsItWas(found curate.Finding, rules level.Rules) string {
	l := found.Level
	switch {
	case found.Result.Status != solver.Solved && hasPar(l):
		return fmt.Sprintf("it has no proof, and its par of %d is left as it was", *l.Par)
	case found.Result.Status != solver.Solved || l.Solution == "":
		return ""
	case rules.Metric.Count(l.Solution) != found.Result.Par,
		slices.ContainsFunc(found.Faults, func(fault curate.Fault) bool { return fault.Kind == "bad-solution" }):
		return "only pars are written, so its solution is still wrong; a right one is " + found.Result.Solution
	}
	return ""
}

// replaceUnchanged writes a file, unless someone has saved it since it was read.
func replaceUnchanged(path string, before, after []byte) error {
	now, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(now, before) {
		return fmt.Errorf("%s changed while its levels were being solved, so nothing was written: run recompute again", path)
	}
	return curate.WriteFile(path, after)
}

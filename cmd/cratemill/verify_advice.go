package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cratemill/internal/gate"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// This file has what verify suggests when it fails, and the flag for what can't be mended.

// adviceOn says what would mend a fault, if that is known.
func (r *gateReport) adviceOn(file levelFile, f gate.Finding, fault gate.Fault) string {
	l, rules := f.Level, r.rules
	isOfPar := fault.Kind != gate.OtherRules && fault.Kind != gate.Duplicate && fault.Kind != gate.LimitTooLow
	if f.Result.Status == solver.Solvable && !file.IsOurs() && isOfPar {
		return "a par that can only be bounded must be corrected by hand"
	}
	switch fault.Kind {
	case gate.OtherRules:
		return "to check the par as it is stated, give " + flagsFor(*l.ParRules, rules)
	case gate.OverBudget:
		opts := solver.Options{Rules: rules, Bounds: r.bounds}
		return cmp.Or(adviceOnLongTurn(f.Result.TooLong), overBudgetAdvice(l.Board(), opts))
	case gate.Unsolvable, gate.Invalid:
		if l.Par == nil || !file.IsOurs() {
			return ""
		}
	case gate.Duplicate, gate.OverGameBudget, gate.LimitTooLow:
		return ""
	case gate.ParTooLow:
		if !file.IsOurs() && rules.Metric == level.Moves && l.Solution != "" &&
			level.Pushes.Count(l.Solution) == *l.Par {
			return "if the pars count pushes, give --metric pushes"
		}
	}
	if file.Format != format.Collection && !file.hasPlaceForPars() {
		return ""
	}
	return remedy(r.cmd, r.name) + " writes the true pars"
}

// flagsFor returns the flags that turn the rules in use into those wanted.
func flagsFor(wanted, inUse level.Rules) string {
	var flags []string
	if wanted.Metric != inUse.Metric {
		flags = append(flags, fmt.Sprint("--metric ", wanted.Metric))
	}
	if chain := max(wanted.Chain, 1); chain != max(inUse.Chain, 1) {
		flags = append(flags, fmt.Sprint("--chain ", chain))
	}
	toggle := func(name string, wanted, inUse bool) {
		if wanted != inUse {
			flags = append(flags, strings.TrimSuffix(fmt.Sprintf("--%s=%t", name, wanted), "=true"))
		}
	}
	toggle("pull", wanted.Pull, inUse.Pull)
	toggle("slide", wanted.Slide, inUse.Slide)
	toggle("spare-crates", wanted.SpareCrates, inUse.SpareCrates)
	if flags == nil {
		return "those rules to a Go program"
	}
	return strings.Join(flags, " ")
}

// remedy names the command that recomputes the files as they were verified.
func remedy(cmd *cobra.Command, name string) string {
	command := "'cratemill recompute'"
	switch {
	case cmd.Flags().NArg() > 1:
		command += " on the same files"
	case name != defaultCollection && name != "standard input" &&
		(cmd.Flags().NArg() == 1 || givenByHand(cmd, "levels")):
		command = "'cratemill recompute " + shellWord(name) + "'"
	}
	beside := []string{"levels", "level", "status", "budget", "game-budget", "workers", "json", "annotate", "vouch"}
	matters := false
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		matters = matters || givenByHand(cmd, flag.Name) && !slices.Contains(beside, flag.Name)
	})
	if matters {
		command += ", with the same rule and layout flags,"
	}
	return command
}

// vouchFlag is --vouch: the kinds of doubt that the owner has looked into, and found harmless.
type vouchFlag []record.DoubtKind

var vouchAdvice = map[record.DoubtKind]string{
	record.OtherRules: "if the game's own rules change no par, say so with --vouch rules",
	record.Unread:     "if what was not read is no level and no par, say so with --vouch unread",
}

func (v *vouchFlag) addTo(cmd *cobra.Command) {
	const usage = "take as harmless a file's own rules, or what was not read: `rules|unread`, or both"
	cmd.Flags().Func("vouch", usage, func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			kind, known := map[string]record.DoubtKind{"rules": record.OtherRules, "unread": record.Unread}[word]
			if !known {
				return errors.New("expected rules, unread, or rules,unread")
			}
			*v = append(*v, kind)
		}
		return nil
	})
}

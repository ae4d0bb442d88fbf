package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cratemill/level"
	"cratemill/solver"
)

// The flags in this file mean the same in every command that has them.

// positive is a flag that takes a whole number from 1 up. It stays 0 if not given.
type positive int

func (p *positive) String() string { return strconv.Itoa(int(*p)) }

func (*positive) Type() string { return "N" }

func (p *positive) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return errors.New("expected a whole number from 1 up")
	}
	*p = positive(n)
	return nil
}

func addPositiveFlag(cmd *cobra.Command, value *int, name, usage string) {
	cmd.Flags().Var((*positive)(value), name, usage)
}

// mostWorkers is far above any machine's cores. Each worker costs memory, even with nothing to do.
const mostWorkers = 4096

func addWorkersFlag(cmd *cobra.Command, workers *int) {
	cmd.Flags().Func("workers", "work on `N` levels at once (default all cores)", func(text string) error {
		err := (*positive)(workers).Set(text)
		*workers = min(*workers, mostWorkers)
		return err
	})
}

func addBudgetFlag(cmd *cobra.Command, budget *int) {
	addPositiveFlag(cmd, budget, "budget", fmt.Sprintf("most positions that one search may store (default %d)", solver.DefaultBudget))
}

func addJSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print JSON, one object a line")
}

const defaultCollection = "levels.json"

func addLevelsFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "levels", defaultCollection, "the collection's `PATH`")
}

// hasOnlyFlags reports whether the command was given no flag by hand but the named ones.
func hasOnlyFlags(cmd *cobra.Command, names ...string) bool {
	only := true
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		only = only && (slices.Contains(names, flag.Name) || flag.Name == "config" || !givenByHand(cmd, flag.Name))
	})
	return only
}

// ruleFlags are --metric, --chain, --pull, --slide and --spare-crates.
type ruleFlags struct {
	cmd   *cobra.Command
	given level.Rules
}

func (r *ruleFlags) addTo(cmd *cobra.Command) {
	r.cmd = cmd
	cmd.Flags().Func("metric", "what par counts: `moves|pushes` (default the file's, or moves)", func(text string) error {
		return r.given.Metric.UnmarshalText([]byte(text))
	})
	addPositiveFlag(cmd, &r.given.Chain, "chain", "crates in a row that one push may move (default the file's, or 1)")
	cmd.Flags().BoolVar(&r.given.Pull, "pull", false, "a step may drag the crate behind the player")
	cmd.Flags().BoolVar(&r.given.Slide, "slide", false, "a pushed crate slides until something stops it")
	cmd.Flags().BoolVar(&r.given.SpareCrates, "spare-crates", false, "there may be more crates than goals")
}

// over returns a file's rules, with each one that a flag names overridden.
func (r *ruleFlags) over(rules level.Rules) level.Rules {
	changed := r.cmd.Flags().Changed
	if changed("metric") {
		rules.Metric = r.given.Metric
	}
	if changed("chain") {
		rules.Chain = r.given.Chain
	}
	if changed("pull") {
		rules.Pull = r.given.Pull
	}
	if changed("slide") {
		rules.Slide = r.given.Slide
	}
	if changed("spare-crates") {
		rules.SpareCrates = r.given.SpareCrates
	}
	return rules
}

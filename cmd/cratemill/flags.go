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
	addPositiveFlag(cmd, budget, "budget",
		fmt.Sprintf("most positions that one search may store (default %d)", solver.DefaultBudget))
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
type ruleFlags struct{ cmd *cobra.Command }

func (r *ruleFlags) addTo(cmd *cobra.Command) {
	r.cmd = cmd
	cmd.Flags().Var(new(metricFlag), "metric", "what par counts: `moves|pushes` (default the file's, or moves)")
	addPositiveFlag(cmd, new(int), "chain", "crates in a row that one push may move (default the file's, or 1)")
	cmd.Flags().Bool("pull", false, "a step may drag the crate behind the player")
	cmd.Flags().Bool("slide", false, "a pushed crate slides until something stops it")
	cmd.Flags().Bool("spare-crates", false, "there may be more crates than goals")
}

// over returns a file's rules, with each one that a flag names overridden.
func (r *ruleFlags) over(rules level.Rules) level.Rules { return rulesOver(r.cmd, rules) }

// rulesOver changes nothing for a command without those flags.
func rulesOver(cmd *cobra.Command, rules level.Rules) level.Rules {
	flags := cmd.Flags()
	if flags.Changed("metric") {
		rules.Metric = flags.Lookup("metric").Value.(*metricFlag).Metric
	}
	if flags.Changed("chain") {
		rules.Chain = int(*flags.Lookup("chain").Value.(*positive))
	}
	switches := map[string]*bool{"pull": &rules.Pull, "slide": &rules.Slide, "spare-crates": &rules.SpareCrates}
	for name, rule := range switches {
		if flags.Changed(name) {
			*rule, _ = flags.GetBool(name) // it is one
		}
	}
	return rules
}

type metricFlag struct{ level.Metric }

func (*metricFlag) Type() string { return "metric" }

// String keeps the help from giving a default, which is the file's.
func (*metricFlag) String() string { return "" }

func (m *metricFlag) Set(text string) error { return m.UnmarshalText([]byte(text)) }

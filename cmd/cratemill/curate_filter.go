package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/curate"
	"cratemill/solver"
)

// statusFlag is --status: verdicts separated by commas, or "all". It is nil if not given.
type statusFlag []curate.Status

func (s *statusFlag) addTo(cmd *cobra.Command, byDefault string) {
	usage := "only levels with this `STATUS`: pending, accepted, rejected, several with commas, or all (default " + byDefault + ")"
	cmd.Flags().Func("status", usage, func(text string) error {
		if text == "all" {
			text = "pending,accepted,rejected"
		}
		return appendEach((*[]curate.Status)(s), text, curate.ParseStatus)
	})
}

func appendEach[T any](list *[]T, names string, parse func(string) (T, error)) error {
	for name := range strings.SplitSeq(names, ",") {
		value, err := parse(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		*list = append(*list, value)
	}
	return nil
}

// queueFilter narrows the queue to the levels that match all its flags.
type queueFilter struct {
	statuses                      statusFlag
	tiers                         []solver.Tier
	minPar, maxPar, crates, limit int
	changed                       bool
}

func (f *queueFilter) addTo(cmd *cobra.Command, defaultStatuses string) {
	f.statuses.addTo(cmd, defaultStatuses)
	cmd.Flags().Func("difficulty", "only levels of this `TIER`: easy, medium, hard, expert, or several with commas", func(text string) error {
		return appendEach(&f.tiers, text, solver.ParseTier)
	})
	addPositiveFlag(cmd, &f.minPar, "min-par", "only levels with at least this par")
	addPositiveFlag(cmd, &f.maxPar, "max-par", "only levels with at most this par")
	addPositiveFlag(cmd, &f.crates, "crates", "only levels with this many crates")
	cmd.Flags().BoolVar(&f.changed, "changed", false, "only levels that have changed since they were accepted")
}

func (f *queueFilter) addLimitFlag(cmd *cobra.Command) {
	addPositiveFlag(cmd, &f.limit, "limit", "only the first so many that match")
}

func (f *queueFilter) given() bool {
	return f.statuses != nil || f.tiers != nil || f.changed || max(f.minPar, f.maxPar, f.crates, f.limit) > 0
}

func (f *queueFilter) apply(queue []curate.Ranked) []curate.Ranked {
	return slices.DeleteFunc(queue, func(r curate.Ranked) bool { return !f.matches(r.Level) })
}

func (f *queueFilter) first(queue []curate.Ranked) []curate.Ranked {
	if f.limit > 0 && f.limit < len(queue) {
		return queue[:f.limit]
	}
	return queue
}

func (f *queueFilter) matches(l *curate.Level) bool {
	return (f.statuses == nil || slices.Contains(f.statuses, l.Status)) &&
		(f.tiers == nil || slices.Contains(f.tiers, l.Measures.Tier)) &&
		(f.minPar == 0 || l.Par != nil && *l.Par >= f.minPar) &&
		(f.maxPar == 0 || l.Par != nil && *l.Par <= f.maxPar) &&
		(f.crates == 0 || cratesIn(l.Rows) == f.crates) &&
		(!f.changed || l.Changed)
}

func cratesIn(rows []string) (crates int) {
	for _, row := range rows {
		crates += strings.Count(row, "$") + strings.Count(row, "*")
	}
	return crates
}

package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/tier"
)

// statusFlag is --status: verdicts separated by commas, or "all". It is nil if not given.
type statusFlag []record.Status

func (s *statusFlag) addTo(cmd *cobra.Command, byDefault string) {
	usage := "only levels with this `STATUS`: pending, accepted, rejected, several with commas, or all (default " +
		byDefault + ")"
	cmd.Flags().Func("status", usage, func(text string) error {
		if text == "all" {
			text = "pending,accepted,rejected"
		}
		return appendEach((*[]record.Status)(s), text, record.ParseStatus)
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

const ownMotifs = ", or a rule of your own, by its name, its line or words in it"

// queueFilter is the flags that narrow the queue.
type queueFilter struct {
	queue.Filter
	limit int
}

func (f *queueFilter) addTo(cmd *cobra.Command, defaultStatuses string) {
	(*statusFlag)(&f.Statuses).addTo(cmd, defaultStatuses)
	cmd.Flags().Func("difficulty", "only levels of this `TIER`: easy, medium, hard, expert, or several with commas",
		func(text string) error {
			return appendEach(&f.Tiers, text, tier.Parse)
		})
	motifUsage := "only levels that need this `MOTIF`, or all of several with commas: " +
		namesOf(motif.All()) + ownMotifs
	cmd.Flags().Func("motif", motifUsage, func(text string) error {
		// What is a motif depends on the game, so the filter is checked once the collection is read.
		return appendEach(&f.Motifs, text, func(name string) (motif.Motif, error) { return motif.Motif(name), nil })
	})
	addPositiveFlag(cmd, &f.MinPar, "min-par", "only levels with at least this par")
	addPositiveFlag(cmd, &f.MaxPar, "max-par", "only levels with at most this par")
	addPositiveFlag(cmd, &f.Crates, "crates", "only levels with this many crates")
	cmd.Flags().BoolVar(&f.Changed, "changed", false, "only levels that have changed since they were accepted")
}

func namesOf[Name ~string](names []Name) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}

// addQueueFlags adds those that pack lacks, where they would be taken for --count and --worlds.
func (f *queueFilter) addQueueFlags(cmd *cobra.Command) {
	addPositiveFlag(cmd, &f.World, "world", "only the levels of this world")
	addPositiveFlag(cmd, &f.limit, "limit", "only the first so many that match")
}

// filtersByHand reports whether the command line has a filter, or one of some other flags. A project's defaults don't
// count: they neither clash with ids, nor make a bare "accept" judge anything.
func filtersByHand(cmd *cobra.Command, others ...string) bool {
	names := append([]string{"status", "difficulty", "motif", "min-par", "max-par",
		"crates", "changed", "world", "limit"}, others...)
	return slices.ContainsFunc(names, func(name string) bool { return givenByHand(cmd, name) })
}

func (f *queueFilter) apply(pool *collection.Collection) ([]queue.Ranked, error) {
	if err := f.Check(pool); err != nil {
		return nil, fmt.Errorf("--motif: %w", err)
	}
	return slices.DeleteFunc(queue.Of(pool), func(r queue.Ranked) bool { return !f.Matches(pool, r.Level) }), nil
}

func (f *queueFilter) first(ranked []queue.Ranked) []queue.Ranked {
	if f.limit > 0 && f.limit < len(ranked) {
		return ranked[:f.limit]
	}
	return ranked
}

// warnOfUnknownMotifs points out the proven levels that were never measured for motifs, as those of earlier releases.
func warnOfUnknownMotifs(cmd *cobra.Command, pool *collection.Collection) {
	unknown := 0
	for _, l := range pool.Levels {
		if l.Par != nil && l.Measures.Motifs == nil && l.Measures.Missing["motifs"] == "" {
			unknown++
		}
	}
	if unknown > 0 {
		cmd.PrintErrf("warning: no motifs are recorded for %s; recompute finds them\n", counted(unknown, "level"))
	}
}

package main

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cratemill/generator"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level/format"
	"cratemill/solver"
)

// addCompletions teaches the shells the values of flags and arguments. It goes by the names that the help gives
// them, so that a new flag needs nothing here.
func addCompletions(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, flagCompletion(flag)) // fails only if the flag has its own
	})
	switch {
	case cmd.ValidArgsFunction != nil || cmd.HasSubCommands() || strings.Contains(cmd.Use, "PATH") || strings.Contains(cmd.Use, "FILE"):
	case strings.Contains(cmd.Use, "ID"):
		cmd.ValidArgsFunction = completeLevel
	default:
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	for _, sub := range cmd.Commands() {
		addCompletions(sub)
	}
}

// listedChoices matches a usage that ends like ": mirror, flip or none".
var listedChoices = regexp.MustCompile(`: ((?:\w+, )+\w+) or (\w+)(?: \(|$)`)

func flagCompletion(flag *pflag.Flag) cobra.CompletionFunc {
	listed := listedChoices.FindStringSubmatch(flag.Usage)
	switch value, _ := pflag.UnquoteUsage(flag); {
	case flag.Name == "level" || flag.Name == "lead-up":
		return completeLevel
	case flag.Name == "status":
		return oneOf(record.Pending, record.Accepted, record.Rejected, "all")
	case flag.Name == "like":
		return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			ids, directive := completeLevel(cmd, args, typed)
			return append([]string{string(record.Accepted)}, ids...), directive
		}
	case flag.Name == "tiles":
		return oneOf(generator.TileKinds()...)
	case flag.Name == "style":
		return oneOf(generator.Styles()...)
	case flag.Name == "motif":
		return oneOf(solver.Motifs()...)
	case flag.Name == "sort":
		return oneOf(queue.Orders()...)
	case flag.Name == "difficulty":
		return oneOf(solver.Tiers()...)
	case strings.Contains(value, "|"):
		return oneOf(strings.Split(value, "|")...)
	case listed != nil:
		return oneOf(append(strings.Split(listed[1], ", "), listed[2])...)
	case value == "PATH" || value == "FILE":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.NoFileCompletions
}

func oneOf[Name ~string](names ...Name) cobra.CompletionFunc {
	choices := make([]string, len(names))
	for i, name := range names {
		choices[i] = string(name)
	}
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveKeepOrder)
}

// completeLevel offers the levels of the command's FILE, or else of the collection, each with its title.
func completeLevel(cmd *cobra.Command, args []string, _ string) (choices []string, _ cobra.ShellCompDirective) {
	var levels []format.Level
	if strings.Contains(cmd.Use, "FILE") && len(args) > 0 && args[0] != "-" {
		if file, err := new(input).read(cmd, args[0]); err == nil {
			levels = file.Levels
		}
	} else if path := cmd.Flags().Lookup("levels"); path != nil {
		if pool, err := store.Load(path.Value.String()); err == nil {
			levels = pool.Pack().Levels
		}
	}
	for _, l := range levels {
		name := strconv.Itoa(l.Index)
		if simpleID.MatchString(l.ID) {
			name = l.ID
		}
		choices = append(choices, cobra.CompletionWithDesc(name, plain(strings.TrimSpace(string(l.Status)+" "+l.Title))))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// simpleID matches the ids that are safe to put on a command line.
var simpleID = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cratemill/generator"
	"cratemill/internal/motif"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/internal/tier"
	"cratemill/level/format"
	"cratemill/solver"
)

// addCompletions teaches the shells the values of flags and arguments.
func addCompletions(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, flagCompletion(flag.Name)) // fails only if the flag has its own
	})
	if takesLevels(cmd) {
		cmd.ValidArgsFunction = completeLevel
	}
	for _, sub := range cmd.Commands() {
		addCompletions(sub)
	}
}

// takesLevels reports whether a command's arguments are levels of the collection. Those of any other are files.
func takesLevels(cmd *cobra.Command) bool { return cmd.HasParent() && cmd.Parent().Name() == "curate" }

func flagCompletion(name string) cobra.CompletionFunc {
	switch name {
	case "level", "lead-up":
		return completeLevel
	case "like":
		return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			ids, directive := completeLevel(cmd, args, typed)
			return append([]string{string(record.Accepted)}, ids...), directive
		}
	case "status":
		return oneOf(record.Pending, record.Accepted, record.Rejected, "all")
	case "tiles":
		return oneOf(generator.TileKinds()...)
	case "style":
		return oneOf(generator.Styles()...)
	case "symmetry":
		return oneOf("mirror", "flip", "rotate", "both", "none")
	case "goals":
		return oneOf("figure", "scattered", "mixed")
	case "motif":
		return oneOf(motif.All()...)
	case "sort":
		return oneOf(queue.Orders()...)
	case "difficulty":
		return oneOf(tier.All()...)
	case "metric":
		return oneOf("moves", "pushes")
	case "algorithm":
		return oneOf(solver.BFS, solver.DFS)
	case "vouch":
		return oneOf("rules", "unread")
	}
	if name == "config" || name == "room" || slices.Contains(pathFlags, name) {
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
	if !takesLevels(cmd) && len(args) > 0 && args[0] != "-" {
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
		choices = append(choices,
			cobra.CompletionWithDesc(name, plain(strings.TrimSpace(string(l.Status)+" "+l.Title))))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// simpleID matches the ids that are safe to put on a command line.
var simpleID = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "cratemill",
		Short:         "Make Sokoban levels, prove their par and queue them for review",
		Example:       "  cratemill generate --count 100 --seed 1\n  cratemill review\n  cratemill export --out pack.xsb",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})
	// Making and keeping levels.
	root.AddCommand(newGenerateCommand(), newVerifyCommand(), newRecomputeCommand(), newImportCommand(), newCurateCommand())

	// Reviewing them.
	root.AddCommand(newReviewCommand())

	// Moving them in and out.
	root.AddCommand(newSolveCommand(), newExportCommand())

	// Questions about one level.
	root.AddCommand(newHintCommand(), newTraceCommand())

	// Measures.
	root.AddCommand(newAnalyzeCommand())

	addCompletions(root)
	return root
}

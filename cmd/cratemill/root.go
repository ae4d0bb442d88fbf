package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "cratemill",
		Short: "Make puzzle levels, prove their par and queue them for review",
		Example: "  cratemill generate --count 100 --seed 1\n  cratemill review\n" +
			"  cratemill export --out pack.xsb",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		newGenerateCommand(), newVerifyCommand(), newRecomputeCommand(), newCurateCommand(), newReviewCommand(),
		newImportCommand(), newExportCommand(), newSolveCommand(), newHintCommand(), newTraceCommand(),
		newAnalyzeCommand(), newReplayCommand(), newInitCommand(),
	)
	addConfig(root)
	addCompletions(root)
	return root
}

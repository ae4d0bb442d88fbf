package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/curate"
	"cratemill/level/format"
	"cratemill/solver"
)

type verifyCommand struct {
	input    input
	rules    ruleFlags
	gate     curate.Gate
	path     string
	statuses statusFlag
	asJSON   bool
}

func newVerifyCommand() *cobra.Command {
	var c verifyCommand
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Prove every level and its par, and fail if any is wrong",
		Long: `Prove every level that isn't rejected, and its par. Nothing is written.

FILE is any known format, or - for standard input; without it, the collection is
checked. The exit code is 1 if a level is invalid, unsolvable, over budget or a
duplicate, or if its par or its stored solution is wrong.`,
		Example: "  cratemill verify\n  cratemill verify --status accepted --game-budget 200000\n  cratemill verify game/levels.json",
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	c.statuses.addTo(cmd, "pending and accepted")
	c.input.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	addWorkersFlag(cmd, &c.gate.Workers)
	addBudgetFlag(cmd, &c.gate.Budget)
	addGameBudgetFlag(cmd, &c.gate.GameBudget)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *verifyCommand) run(cmd *cobra.Command, args []string) error {
	path, err := fileOrCollection(cmd, args, c.path)
	if err != nil {
		return err
	}
	file, _, err := c.input.readWhole(cmd, path)
	if err != nil {
		return err
	}
	if c.statuses != nil && !file.ours() {
		return fmt.Errorf("%s has no verdicts, so --status can't narrow it", file.name)
	}
	c.gate.Rules, c.gate.NeedsPar = c.rules.over(file.Rules), c.input.needsPars(cmd, file)
	return c.check(cmd, file, slices.DeleteFunc(file.Levels, c.leavesOut))
}

func (c *verifyCommand) leavesOut(l format.Level) bool {
	status := curate.Status(cmp.Or(l.Status, string(curate.Pending)))
	if c.statuses == nil {
		return status == curate.Rejected && c.input.pick == ""
	}
	return !slices.Contains(c.statuses, status)
}

func (c *verifyCommand) check(cmd *cobra.Command, file levelFile, levels []format.Level) error {
	bar := &progress{what: "verifying"}
	bar.show(0, len(levels))
	defer bar.clear()
	c.gate.Progress = bar.show
	failed, stale := 0, false
	for finding, err := range c.gate.Check(cmd.Context(), levels) {
		if err != nil {
			return err
		}
		if len(finding.Faults) > 0 {
			failed++
			stale = stale || isStale(finding)
		}
		if len(finding.Faults) > 0 || c.asJSON {
			bar.clear()
			if err := c.print(cmd.OutOrStdout(), file, finding); err != nil {
				return err
			}
		}
	}
	bar.clear()
	switch {
	case stale && (file.Format == format.Collection || file.Format == format.JSON):
		return fellShort("%d of %s failed; %s writes the true pars", failed, counted(len(levels), "level"), remedy(cmd, file))
	case failed > 0:
		return fellShort("%d of %s failed", failed, counted(len(levels), "level"))
	case c.asJSON:
		return nil
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s: %s verified (%s)\n", plain(file.name), counted(len(levels), "level"), c.gate.Rules)
	return err
}

// isStale reports whether the file claims something that recompute would put right.
func isStale(f curate.Finding) bool {
	return slices.ContainsFunc(f.Faults, func(fault curate.Fault) bool {
		switch fault.Kind {
		case "no-par", "par-too-high", "par-too-low", "bad-solution", "duplicate-id":
			return true
		case "unsolvable", "invalid":
			return f.Level.Par != nil
		}
		return false
	})
}

// remedy names the command that recomputes the file as it was verified.
func remedy(cmd *cobra.Command, file levelFile) string {
	command := "'cratemill recompute'"
	if file.name != defaultCollection && file.name != "standard input" {
		command = "'cratemill recompute " + shellWord(file.name) + "'"
	}
	if !hasOnlyFlags(cmd, "levels", "level", "status", "budget", "game-budget", "workers", "json") {
		command += ", with the same rule and layout flags,"
	}
	return command
}

// verifyLine is one line of "verify --json".
type verifyLine struct {
	Index   int            `json:"index"`
	ID      string         `json:"id,omitempty"`
	Title   string         `json:"title,omitempty"`
	OK      bool           `json:"ok"`
	Status  solver.Status  `json:"status"`
	Par     *int           `json:"par"`
	Claimed *int           `json:"claimedPar"`
	Faults  []curate.Fault `json:"faults,omitempty"`
}

func (c *verifyCommand) print(w io.Writer, file levelFile, f curate.Finding) error {
	l := f.Level
	if c.asJSON {
		return printJSON(w, verifyLine{l.Index, l.ID, l.Title, len(f.Faults) == 0, f.Result.Status, provenPar(f.Result), l.Par, f.Faults})
	}
	for _, fault := range f.Faults {
		line := file.where(l) + ": " + plain(fault.Message)
		if fault.Kind == string(solver.Invalid) {
			line = file.whyInvalid(l) + " (invalid)"
		}
		if _, err := fmt.Fprintln(w, line); err != nil {
			return err
		}
	}
	return nil
}

// provenPar returns nil for a result that has no par.
func provenPar(result solver.Result) *int {
	if result.Status != solver.Solved {
		return nil
	}
	return &result.Par
}

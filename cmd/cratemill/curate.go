package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/collection"
	"cratemill/internal/record"
)

func newCurateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "curate",
		Short: "Judge levels, and arrange them into a game, from a shell",
		Example: "  cratemill curate list --status pending --limit 5 --boards\n" +
			"  cratemill curate accept k3f9x2qa7m\n  cratemill curate arrange --count 40 --worlds 4",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		newListCommand(),
		newVerdictCommand("accept", record.Accepted, "Accept levels, so that they ship",
			"--difficulty hard --limit 10"),
		newVerdictCommand("reject", record.Rejected, "Reject levels, so that they are not proposed again",
			`--max-par 15 --note "too short"`),
		newVerdictCommand("reopen", record.Pending, "Put levels back in the queue", "--status rejected"),
		newArrangeCommand(),
		newOrderCommand(),
		newAddCommand(),
		newMoveCommand(),
		newSwapCommand(),
		newReplaceCommand(),
		newRemoveCommand(),
		newNameCommand(),
		newPackCommand(),
		newEarlierCommand(),
		newRestoreCommand(),
	)
	return cmd
}

type verdictCommand struct {
	verdict     record.Status
	filter      queueFilter
	path, note  string
	all, asJSON bool
}

func newVerdictCommand(name string, verdict record.Status, short, example string) *cobra.Command {
	c := verdictCommand{verdict: verdict}
	cmd := &cobra.Command{
		Use:   name + " [ID...]",
		Short: short,
		Long: short + `: those named, or all that match a filter.

A filter turns no accepted level into a rejected one, or the other way round,
unless --status or --changed says so. If an id is unknown, nothing is changed.`,
		Example: fmt.Sprintf("  cratemill curate %s k3f9x2qa7m b71qq0zc4e\n  cratemill curate %[1]s %s", name, example),
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	cmd.Flags().StringVar(&c.note, "note", "", "add this `TEXT` to each level's note")
	cmd.Flags().BoolVar(&c.all, "all", false, "the filter that every level matches")
	if verdict == record.Pending {
		c.filter.addTo(cmd, "accepted and rejected")
	} else {
		c.filter.addTo(cmd, "pending")
	}
	c.filter.addQueueFlags(cmd)
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *verdictCommand) run(cmd *cobra.Command, ids []string) error {
	if filtered := c.all && givenByHand(cmd, "all") || filtersByHand(cmd); filtered == (len(ids) > 0) {
		return fmt.Errorf("%s takes either ids, or a filter such as --difficulty or --all\nSee '%s --help'",
			cmd.Name(), cmd.CommandPath())
	}
	if err := checkExists(c.path); err != nil {
		return err
	}
	var judged []*record.Level
	err := fileAt(cmd, c.path).Update(cmd.Context(), func(pool *collection.Collection) (err error) {
		judged, err = c.choose(pool, ids)
		for _, l := range judged {
			l.Judge(c.verdict)
			l.Note = withNote(l.Note, c.note)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, l := range judged {
		if l.Par == nil && c.verdict == record.Accepted {
			cmd.PrintErrf("warning: %s has no par, so it fails the gate until recompute proves it\n", plain(l.ID))
		}
	}
	return c.print(cmd.OutOrStdout(), judged)
}

func (c *verdictCommand) choose(pool *collection.Collection, ids []string) (chosen []*record.Level, err error) {
	if len(ids) > 0 {
		return findAll(pool, ids)
	}
	switch {
	case c.filter.Statuses != nil || c.filter.Changed:
	case c.verdict == record.Pending:
		c.filter.Statuses = statusFlag{record.Accepted, record.Rejected}
	default:
		c.filter.Statuses = statusFlag{record.Pending}
	}
	ranked, err := c.filter.apply(pool)
	for _, r := range c.filter.first(ranked) {
		chosen = append(chosen, r.Level)
	}
	return chosen, err
}

// findAll returns the levels with the given ids, each once, in the order given.
func findAll(pool *collection.Collection, ids []string) (levels []*record.Level, err error) {
	seen := map[string]bool{}
	for _, id := range ids {
		l, err := pool.Find(id)
		if err != nil {
			return nil, err
		}
		if !seen[id] {
			seen[id], levels = true, append(levels, l)
		}
	}
	return levels, nil
}

// withNote adds a line to a note, since replacing it would lose what a person wrote.
func withNote(note, line string) string {
	switch {
	case note == "":
		return line
	case line == "" || strings.Contains("\n"+note+"\n", "\n"+line+"\n"):
		return note
	}
	return note + "\n" + line
}

func (c *verdictCommand) print(w io.Writer, judged []*record.Level) error {
	if !c.asJSON {
		_, err := fmt.Fprintf(w, "%s now %s\n", counted(len(judged), "level"), c.verdict)
		return err
	}
	for _, l := range judged {
		if err := printJSON(w, l); err != nil {
			return err
		}
	}
	return nil
}

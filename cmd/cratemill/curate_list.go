package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/curate"
)

type listCommand struct {
	filter                  queueFilter
	path, sort              string
	reverse, boards, asJSON bool
}

func newListCommand() *cobra.Command {
	var c listCommand
	cmd := &cobra.Command{
		Use:     "list [ID...]",
		Short:   "List the levels in order of promise, with the reasons",
		Example: "  cratemill curate list --status pending --limit 5 --boards\n  cratemill curate list --changed --sort par --json",
		RunE:    c.run,
	}
	addLevelsFlag(cmd, &c.path)
	c.filter.addTo(cmd, "all")
	c.filter.addLimitFlag(cmd)
	cmd.Flags().StringVar(&c.sort, "sort", "promise", "the `ORDER`: "+namesOf(curate.Orders()))
	cmd.Flags().BoolVar(&c.reverse, "reverse", false, "turn the order round")
	cmd.Flags().BoolVar(&c.boards, "boards", false, "show each board")
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *listCommand) run(cmd *cobra.Command, ids []string) error {
	order, err := curate.ParseOrder(c.sort)
	if err != nil {
		return fmt.Errorf("--sort: %w", err)
	}
	collection, err := loadCollection(c.path)
	if err != nil {
		return err
	}
	if _, err := findAll(collection, ids); err != nil {
		return err
	}
	queue := slices.DeleteFunc(c.filter.apply(collection.Queue()), func(r curate.Ranked) bool {
		return len(ids) > 0 && !slices.Contains(ids, r.ID)
	})
	index := make(map[*curate.Level]int, len(collection.Levels))
	for i, l := range collection.Levels {
		index[l] = i + 1
	}
	learned, err := collection.Sort(queue, order)
	if err != nil {
		return err
	}
	if learned != "" {
		cmd.PrintErrln(learned)
	}
	if c.reverse {
		slices.Reverse(queue)
	}
	queue = c.filter.first(queue)

	w := bufio.NewWriter(cmd.OutOrStdout())
	if c.asJSON {
		err = printQueueJSON(w, queue, index)
	} else {
		printQueue(w, queue, c.boards)
	}
	if err := cmp.Or(err, w.Flush()); err != nil {
		return err
	}
	if !c.asJSON {
		cmd.PrintErrf("%d of %s\n", len(queue), counted(len(collection.Levels), "level"))
	}
	return nil
}

func printQueueJSON(w io.Writer, queue []curate.Ranked, index map[*curate.Level]int) error {
	type line struct {
		Index int `json:"index"`
		curate.Ranked
	}
	for _, r := range queue {
		if err := printJSON(w, line{index[r.Level], r}); err != nil {
			return err
		}
	}
	return nil
}

// printQueue prints a table. Its writer keeps any error for Flush.
func printQueue(w *bufio.Writer, queue []curate.Ranked, boards bool) {
	const columns = "%-10s  %-8s  %4s  %-11s  %7v  %s\n"
	if len(queue) > 0 {
		fmt.Fprintf(w, columns, "ID", "STATUS", "PAR", "DIFFICULTY", "PROMISE", "WHY")
	}
	for _, r := range queue {
		fmt.Fprintf(w, columns, plain(r.ID), r.Status, parInWords(r.Par), difficultyInWords(r.Level), r.Promise, plain(remarksInQueue(r)))
		if boards {
			fmt.Fprintf(w, "\n%s\n\n", indentedBoard(r.Rows))
		}
	}
}

func difficultyInWords(l *curate.Level) string {
	if l.Measures.Difficulty == nil {
		return "unknown"
	}
	return fmt.Sprintf("%4.1f %s", *l.Measures.Difficulty, plain(string(l.Measures.Tier)))
}

func remarksInQueue(r curate.Ranked) string {
	var remarks []string
	if r.Title != "" {
		remarks = append(remarks, `"`+r.Title+`"`)
	}
	if r.Changed {
		remarks = append(remarks, "changed since accepted")
	}
	if len(r.Measures.Motifs) > 0 {
		remarks = append(remarks, "needs: "+motifsInWords(r.Measures.Motifs))
	}
	remarks = append(remarks, r.Reasons...)
	if r.Note != "" {
		remarks = append(remarks, "note: "+r.Note)
	}
	return strings.Join(remarks, "; ")
}

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/curate"
	"cratemill/level"
)

type listCommand struct {
	filter                  queueFilter
	path, sort              string
	reverse, boards, asJSON bool
}

func newListCommand() *cobra.Command {
	var c listCommand
	cmd := &cobra.Command{
		Use:   "list [ID...]",
		Short: "List the levels in order of promise, with the reasons",
		Long: `List the levels that are named, or all that match a filter.

--sort taste learns from the verdicts so far, and puts first the levels most like
those accepted. The orders solved, time, restarts and rating go by the playtests,
and put trouble first.`,
		Example: "  cratemill curate list --status pending --limit 5 --boards\n  cratemill curate list --motif parking --sort taste\n" +
			"  cratemill curate list --changed --sort par --json",
		RunE: c.run,
	}
	addLevelsFlag(cmd, &c.path)
	c.filter.addTo(cmd, "all")
	c.filter.addQueueFlags(cmd)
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
	if len(ids) > 0 && !filtersByHand(cmd) {
		c.filter = queueFilter{}
	}
	if c.filter.Motifs != nil {
		warnOfUnknownMotifs(cmd, collection)
	}
	queue := slices.DeleteFunc(c.filter.apply(collection.Queue()), func(r curate.Ranked) bool {
		return len(ids) > 0 && !slices.Contains(ids, r.ID)
	})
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
		err = printQueueJSON(w, collection, queue)
	} else {
		printQueue(w, collection, queue, c.boards)
	}
	if err := cmp.Or(err, w.Flush()); err != nil {
		return err
	}
	if !c.asJSON {
		cmd.PrintErrf("%d of %s\n", len(queue), counted(len(collection.Levels), "level"))
	}
	return nil
}

func printQueueJSON(w io.Writer, collection *curate.Collection, queue []curate.Ranked) error {
	type line struct {
		Index int `json:"index"`
		curate.Ranked
		Figures curate.PlaytestFigures `json:"playtestFigures,omitzero"`
	}
	index := make(map[*curate.Level]int, len(collection.Levels))
	for i, l := range collection.Levels {
		index[l] = i + 1
	}
	for _, r := range queue {
		if err := printJSON(w, line{index[r.Level], r, collection.PlaytestFigures(r.Level)}); err != nil {
			return err
		}
	}
	return nil
}

// printQueue prints a table. Its writer keeps any error for Flush.
func printQueue(w *bufio.Writer, collection *curate.Collection, queue []curate.Ranked, boards bool) {
	const columns = "%-10s  %-8s  %4s  %-11s  %7v  %s\n"
	if len(queue) > 0 {
		fmt.Fprintf(w, columns, "ID", "STATUS", "PAR", "DIFFICULTY", "PROMISE", "WHY")
	}
	for _, r := range queue {
		remarks := remarksInQueue(r, collection.PlaytestFigures(r.Level))
		fmt.Fprintf(w, columns, plain(r.ID), r.Status, parInWords(r.Par), difficultyInWords(r.Level), r.Promise, plain(remarks))
		if boards {
			b, _ := r.Board() // the remarks say if it is none
			fmt.Fprintf(w, "\n%s\n\n", boardWithLegend(r.Rows, b))
		}
	}
}

// boardWithLegend shows some rows, and the meaning of their symbols if they make a board with special tiles.
func boardWithLegend(rows []string, b *level.Board) string {
	if b == nil || b.Classic() {
		return indentedBoard(rows)
	}
	legend := b.Legend()
	var meanings []string
	for _, symbol := range slices.Sorted(maps.Keys(legend)) {
		meanings = append(meanings, symbol+" "+legend[symbol])
	}
	return indentedBoard(append(slices.Clip(rows), strings.Join(meanings, ", ")))
}

func difficultyInWords(l *curate.Level) string {
	if l.Measures.Difficulty == nil {
		return "unknown"
	}
	return fmt.Sprintf("%4.1f %s", *l.Measures.Difficulty, plain(string(l.Measures.Tier)))
}

func remarksInQueue(r curate.Ranked, figures curate.PlaytestFigures) string {
	var remarks []string
	if r.Title != "" {
		remarks = append(remarks, `"`+r.Title+`"`)
	}
	if r.World > 0 {
		remarks = append(remarks, fmt.Sprintf("world %d", r.World))
	}
	if r.Changed {
		remarks = append(remarks, "changed since accepted")
	}
	if played := figures.String(); played != "" {
		remarks = append(remarks, "playtests: "+played)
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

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

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
	"cratemill/internal/queue"
	"cratemill/internal/record"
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
		Example: "  cratemill curate list --status pending --limit 5 --boards\n" +
			"  cratemill curate list --motif parking --sort taste\n" +
			"  cratemill curate list --changed --sort par --json",
		RunE: c.run,
	}
	addLevelsFlag(cmd, &c.path)
	c.filter.addTo(cmd, "all")
	c.filter.addQueueFlags(cmd)
	cmd.Flags().StringVar(&c.sort, "sort", "promise", "the `ORDER`: "+namesOf(queue.Orders()))
	cmd.Flags().BoolVar(&c.reverse, "reverse", false, "turn the order round")
	cmd.Flags().BoolVar(&c.boards, "boards", false, "show each board")
	addJSONFlag(cmd, &c.asJSON)
	return cmd
}

func (c *listCommand) run(cmd *cobra.Command, ids []string) error {
	order, err := queue.ParseOrder(c.sort)
	if err != nil {
		return fmt.Errorf("--sort: %w", err)
	}
	pool, err := loadCollection(c.path)
	if err != nil {
		return err
	}
	if _, err := findAll(pool, ids); err != nil {
		return err
	}
	if len(ids) > 0 && !filtersByHand(cmd) {
		c.filter = queueFilter{}
	}
	if c.filter.Motifs != nil {
		warnOfUnknownMotifs(cmd, pool)
	}
	ranked, err := c.filter.apply(pool)
	if err != nil {
		return err
	}
	ranked = slices.DeleteFunc(ranked, func(r queue.Ranked) bool {
		return len(ids) > 0 && !slices.Contains(ids, r.ID)
	})
	learned, err := queue.Sort(pool, ranked, order)
	if err != nil {
		return err
	}
	if learned != "" {
		cmd.PrintErrln(learned)
	}
	if c.reverse {
		slices.Reverse(ranked)
	}
	ranked = c.filter.first(ranked)
	for _, r := range ranked {
		r.World = pool.WorldOf(r.Level) // only to show it: the collection is not written
	}

	w := bufio.NewWriter(cmd.OutOrStdout())
	if c.asJSON {
		err = printQueueJSON(w, pool, ranked)
	} else {
		printQueue(w, pool, ranked, c.boards)
	}
	if err := cmp.Or(err, w.Flush()); err != nil {
		return err
	}
	if !c.asJSON {
		cmd.PrintErrf("%d of %s\n", len(ranked), counted(len(pool.Levels), "level"))
	}
	return nil
}

func printQueueJSON(w io.Writer, pool *collection.Collection, ranked []queue.Ranked) error {
	type line struct {
		Index int `json:"index"`
		queue.Ranked
		Figures playtest.Figures `json:"playtestFigures,omitzero"`
	}
	index := make(map[*record.Level]int, len(pool.Levels))
	for i, l := range pool.Levels {
		index[l] = i + 1
	}
	for _, r := range ranked {
		if err := printJSON(w, line{index[r.Level], r, playtest.FiguresOf(pool, r.Level)}); err != nil {
			return err
		}
	}
	return nil
}

// printQueue prints a table. Its writer keeps any error for Flush.
func printQueue(w *bufio.Writer, pool *collection.Collection, ranked []queue.Ranked, boards bool) {
	const columns = "%-10s  %-8s  %4s  %-11s  %7v  %s\n"
	if len(ranked) > 0 {
		fmt.Fprintf(w, columns, "ID", "STATUS", "PAR", "DIFFICULTY", "PROMISE", "WHY")
	}
	for _, r := range ranked {
		remarks := remarksInQueue(r, playtest.FiguresOf(pool, r.Level))
		fmt.Fprintf(w, columns, plain(r.ID), r.Status, parInWords(r.Par),
			difficultyInWords(r.Level), r.Promise, plain(remarks))
		if boards {
			p, _ := pool.Load(r.Level)
			b := record.BoardOf(p) // the remarks say if it is none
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

func difficultyInWords(l *record.Level) string {
	if l.Measures.Difficulty == nil {
		return "unknown"
	}
	return fmt.Sprintf("%4.1f %s", *l.Measures.Difficulty, plain(string(l.Measures.Tier)))
}

func remarksInQueue(r queue.Ranked, figures playtest.Figures) string {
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
	if len(r.Measures.Motifs) > 0 && r.Measures.Needs == nil { // the reasons give a game's own rules
		remarks = append(remarks, "needs: "+motifsInWords(r.Measures.Motifs))
	}
	remarks = append(remarks, r.Reasons...)
	if r.Note != "" {
		remarks = append(remarks, "note: "+r.Note)
	}
	return strings.Join(remarks, "; ")
}

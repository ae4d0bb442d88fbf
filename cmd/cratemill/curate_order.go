package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/arrange"
	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/order"
	"cratemill/internal/record"
)

// orderFlags are those of every command that works on the running order.
type orderFlags struct {
	path   string
	asJSON bool
}

func (f *orderFlags) addTo(cmd *cobra.Command) {
	addLevelsFlag(cmd, &f.path)
	addJSONFlag(cmd, &f.asJSON)
}

func (f *orderFlags) load() (*order.Order, error) {
	pool, err := loadCollection(f.path)
	if err != nil {
		return nil, err
	}
	return order.Of(pool), nil
}

// edit changes the running order in the file, and returns the new one. If change fails, nothing is written.
func (f *orderFlags) edit(cmd *cobra.Command, change func(*order.Order) error) (o *order.Order, err error) {
	if err := checkExists(f.path); err != nil {
		return nil, err
	}
	err = fileAt(cmd, f.path).UpdateSome(cmd.Context(), func(pool *collection.Collection) ([]*record.Level, error) {
		o = order.Of(pool)
		if err := change(o); err != nil {
			return nil, err
		}
		return o.Save(), nil
	})
	return o, err
}

func newOrderCommand() *cobra.Command {
	var flags orderFlags
	var view orderView
	cmd := &cobra.Command{
		Use:   "order",
		Short: "Show the game's running order, and where it may trouble a player",
		Long: `Show the game's running order. A line that starts with ! marks a leap, an idea that
is used before its lesson, a level too like another, or one where testers gave up.`,
		Example: "  cratemill curate order\n  cratemill curate order --world 2 --boards",
		Args:    noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o, err := flags.load()
			switch {
			case err != nil:
				return err
			case len(o.Worlds) == 0:
				cmd.PrintErrf("%s has no running order; 'cratemill curate arrange' makes one\n", plain(flags.path))
				return nil
			case view.world > 0:
				if _, err := o.World(view.world); err != nil {
					return err
				}
			}
			view.asJSON, view.marks, view.showsMarks = flags.asJSON, arrange.Marks(o), true
			return view.print(cmd.OutOrStdout(), o)
		},
	}
	flags.addTo(cmd)
	addPositiveFlag(cmd, &view.world, "world", "only this world")
	cmd.Flags().BoolVar(&view.boards, "boards", false, "show each board")
	return cmd
}

// orderView prints a running order.
type orderView struct {
	asJSON, boards, withoutWorlds bool
	// marks has those of each place. As text they get lines of their own only if showsMarks is set.
	marks      [][]arrange.Mark
	showsMarks bool
	// world is the only one to show, or 0.
	world int
	// fresh has the ids of the levels that have just been placed.
	fresh map[string]bool
}

// placeLine is one line of "curate order --json".
type placeLine struct {
	Number    int    `json:"number,omitempty"`
	World     int    `json:"world,omitempty"`
	Place     int    `json:"place,omitempty"`
	WorldName string `json:"worldName,omitempty"`
	Theme     string `json:"theme,omitempty"`

	ID         string         `json:"id"`
	Title      string         `json:"title,omitempty"`
	Status     record.Status  `json:"status,omitempty"`
	Par        *int           `json:"par"`
	Difficulty *float64       `json:"difficulty,omitempty"`
	Motifs     []motif.Motif  `json:"motifs,omitempty"`
	New        bool           `json:"new,omitempty"`
	Marks      []arrange.Mark `json:"marks,omitempty"`
}

// lineOf describes a place, or with only an id and a level, one that has none.
func lineOf(o *order.Order, p order.Place) placeLine {
	line := placeLine{Number: p.Number, World: p.World, Place: p.Index, ID: p.ID}
	if world, err := o.World(p.World); err == nil {
		line.WorldName, line.Theme = world.Name, world.Theme
	}
	if l := p.Level; l != nil {
		line.Title, line.Status, line.Par = l.Title, l.Status, l.Par
		line.Difficulty, line.Motifs = l.Measures.Difficulty, l.Measures.Motifs
	}
	return line
}

func (v orderView) print(out io.Writer, o *order.Order) error {
	w, places := bufio.NewWriter(out), o.Places()
	for i, world := range o.Worlds {
		own := places[:len(world.Levels)]
		places = places[len(own):]
		if v.world > 0 && v.world != i+1 {
			continue
		}
		if !v.asJSON && !v.withoutWorlds {
			fmt.Fprintln(w, worldHeading(i+1, world))
		}
		for _, p := range own {
			line := lineOf(o, p)
			line.New, line.Marks = v.fresh[p.ID], v.marks[p.Number-1]
			if !v.asJSON {
				// Where all are new, the word would tell nothing.
				line.New = line.New && len(v.fresh) < len(v.marks)
				fmt.Fprint(w, v.text(o, p, line))
			} else if err := printJSON(w, line); err != nil {
				return err
			}
		}
	}
	return w.Flush()
}

func worldHeading(number int, world record.World) string {
	heading := fmt.Sprint("World ", number)
	if world.Name != "" {
		heading += ": " + world.Name
	}
	if world.Theme != "" {
		heading += " (" + world.Theme + ")"
	}
	switch {
	case world.Open > 0:
		heading += ", with " + counted(world.Open, "place") + " open"
	case len(world.Levels) == 0:
		heading += ", empty"
	}
	return plain(heading)
}

// text returns the lines about one place.
func (v orderView) text(o *order.Order, p order.Place, line placeLine) string {
	text := levelInLine(p, line.New) + "\n"
	for _, mark := range line.Marks {
		if v.showsMarks {
			text += "     ! " + plain(mark.Text) + "\n"
		}
	}
	if v.boards && p.Level != nil {
		puzzle, _ := o.Collection.Load(p.Level) // a broken board is shown as it is
		text += "\n" + boardWithLegend(p.Level.Rows, record.BoardOf(puzzle)) + "\n\n"
	}
	return text
}

func levelInLine(p order.Place, isNew bool) string {
	l := cmp.Or(p.Level, new(record.Level))
	var remarks []string
	if isNew {
		remarks = append(remarks, "new")
	}
	if l.Title != "" {
		remarks = append(remarks, `"`+l.Title+`"`)
	}
	if len(l.Measures.Motifs) > 0 {
		remarks = append(remarks, motifsInWords(l.Measures.Motifs))
	}
	difficulty := fmt.Sprintf("%-11s  ", difficultyInWords(l))
	if l.Measures.Difficulty == nil && l.Measures.Needs != nil {
		difficulty = "" // a game with its own rules has none
	}
	line := fmt.Sprintf("%3d  %-10s  %spar %-4s %s",
		p.Number, plain(p.ID), difficulty, parInWords(l.Par), plain(strings.Join(remarks, "; ")))
	return strings.TrimRight(line, " ")
}

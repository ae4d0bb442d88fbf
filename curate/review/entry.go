package review

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// entry is a level as the page sees it.
type entry struct {
	proof
	ID      string        `json:"id"`
	Title   string        `json:"title"`
	Author  string        `json:"author,omitempty"`
	Note    string        `json:"note"`
	Status  record.Status `json:"status"`
	Changed bool          `json:"changed"`
	World   int           `json:"world,omitempty"`
	Testers int           `json:"testers,omitempty"`
	// Played sums up the playtests in words.
	Played  string    `json:"played,omitempty"`
	Stamp   string    `json:"stamp,omitempty"`
	Earlier []drawing `json:"earlier,omitempty"`
	Reasons []string  `json:"reasons,omitempty"`
}

// briefEntryOf has what a thumbnail needs, since there may be many thousands.
func briefEntryOf(c *collection.Collection, l *record.Level) entry {
	known := proof{drawing: drawingOf(c, l), Par: l.Par, Unproven: solver.Status(l.Unproven)}
	known.Measures = solver.Measures{Difficulty: l.Measures.Difficulty, Tier: l.Measures.Tier, Motifs: l.Measures.Motifs}
	if l.Par == nil {
		known.Best, known.AtLeast = l.Best, l.AtLeast
	}
	if _, err := c.Load(l); err != nil {
		known = noLevel(known.drawing, err)
	}
	e := entry{
		proof: known, ID: l.ID, Title: l.Title, Author: l.Author, Note: l.Note,
		Status: l.Status, Changed: l.Changed, World: l.World, Testers: len(l.Playtests),
	}
	if e.Testers > 0 {
		e.Played = playtest.FiguresOf(c, l).String()
	}
	return e
}

func entryOf(c *collection.Collection, l *record.Level) entry {
	e := briefEntryOf(c, l)
	e.Stamp = stampOf(c, l)
	if e.Error == "" {
		e.Solution, e.Measures = l.Solution, l.Measures
	}
	for i, rows := range l.Earlier {
		if p, err := c.LoadEarlier(l, i); err == nil {
			e.Earlier = append(e.Earlier, drawing{p.Drawing().Rows, p.Drawing().Legend})
		} else {
			e.Earlier = append(e.Earlier, drawing{append([]string{}, rows...), e.Legend})
		}
	}
	return e
}

// drawingOf returns a level's rows, even if they are no board, with the meaning of each symbol that they use.
func drawingOf(c *collection.Collection, l *record.Level) drawing {
	legend := level.Legend{}
	maps.Copy(legend, c.Legend)
	maps.Copy(legend, l.Legend)
	maps.DeleteFunc(legend, func(symbol, _ string) bool {
		return !slices.ContainsFunc(l.Rows, func(row string) bool { return strings.Contains(row, symbol) })
	})
	return drawing{append([]string{}, l.Rows...), legend} // never null, though a hand edit may leave no rows
}

// stampOf stands for what a verdict is given on: the board, its par and the rules.
func stampOf(c *collection.Collection, l *record.Level) string {
	par := -1
	if l.Par != nil {
		par = *l.Par
	}
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q %d %s", drawingOf(c, l), par, c.Rules)
	return strconv.FormatUint(hash.Sum64(), 36)
}

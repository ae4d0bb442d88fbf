package review

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

// shownLevel is a level's record, with what the page can't work out from it.
type shownLevel struct {
	record.Level
	// Error says why the rows are no level, and Fault is set if one cell is to blame.
	Error string      `json:"error,omitempty"`
	Fault *level.Cell `json:"fault,omitempty"`
	// Holder is the id of the level that has these rows, or once had them.
	Holder  string `json:"holder,omitempty"`
	Testers int    `json:"testers,omitempty"`
	// Played sums up the playtests in words.
	Played  string   `json:"played,omitempty"`
	Stamp   string   `json:"stamp,omitempty"`
	Reasons []string `json:"reasons,omitempty"`
}

// showBriefly has what a thumbnail needs, since there may be many thousands.
func showBriefly(c *collection.Collection, l *record.Level) shownLevel {
	d, m := drawingOf(c, l), l.Measures
	shown := shownLevel{Testers: len(l.Playtests), Played: playtest.FiguresOf(c, l).String()}
	shown.Level = record.Level{
		ID: l.ID, Title: l.Title, Author: l.Author, Note: l.Note, Status: l.Status, Changed: l.Changed,
		World: c.WorldOf(l), Rows: d.Rows, Legend: d.Legend, Par: l.Par, Unproven: l.Unproven,
		Measures: record.Measures{Difficulty: m.Difficulty, Tier: m.Tier, Motifs: m.Motifs, Needs: m.Needs},
	}
	if l.Par == nil {
		shown.Best, shown.AtLeast = l.Best, l.AtLeast
	}
	if _, err := rulebookOf(c).load(d); err != nil {
		shown.invalidate(err)
	}
	return shown
}

func show(c *collection.Collection, l *record.Level) shownLevel {
	shown := showBriefly(c, l)
	shown.Stamp = stampOf(c, l)
	if shown.Error == "" {
		shown.Solution, shown.Measures = l.Solution, l.Measures
	}
	for _, d := range c.EarlierDrawings(l) {
		shown.Earlier = append(shown.Earlier, d.Rows)
		shown.EarlierLegends = append(shown.EarlierLegends, d.Legend)
	}
	return shown
}

// invalidate replaces all that is claimed of the rows by the reason why they are no level.
func (l *shownLevel) invalidate(cause error) {
	l.Par, l.Best, l.AtLeast = nil, 0, 0
	l.Solution, l.Measures = "", record.Measures{}
	l.Unproven, l.Error = string(solver.Invalid), cause.Error()
	if bad, ok := errors.AsType[*level.Error](cause); ok && bad.Column > 0 {
		l.Fault = &level.Cell{X: bad.Column - 1, Y: bad.Row - 1}
	}
}

// drawingOf returns a level's rows, even if they are invalid, with the meaning of each symbol that they use.
func drawingOf(c *collection.Collection, l *record.Level) drawing {
	if c.Game != nil {
		return drawing{Rows: rectangle(l.Rows)}
	}
	legend := maps.Clone(c.Drawing(l).Legend)
	maps.DeleteFunc(legend, func(symbol, _ string) bool {
		return !slices.ContainsFunc(l.Rows, func(row string) bool { return strings.Contains(row, symbol) })
	})
	return drawing{l.Rows, legend}
}

// stampOf stands for what a verdict is given on: the rows, their par and the rules.
func stampOf(c *collection.Collection, l *record.Level) string {
	par := -1
	if l.Par != nil {
		par = *l.Par
	}
	return record.Hash(fmt.Sprintf("%q %d %s", drawingOf(c, l), par, rulebookOf(c))).ID()
}

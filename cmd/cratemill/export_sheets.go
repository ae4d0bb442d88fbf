package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"cratemill/curate"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/level/picture"
	"cratemill/solver"
)

// writeReviewSheet writes one row of CSV a level, with a column for each measure.
func writeReviewSheet(w io.Writer, pack *format.Pack, collection *curate.Collection) error {
	measureNames, _ := measureColumns(solver.Measures{})
	records := [][]string{append(append(
		[]string{"index", "id", "title", "author", "source", "status", "rules", "width", "height", "crates", "par"},
		measureNames...), "note", "solution")}
	for _, l := range pack.Levels {
		stored := collection.Levels[l.Index-1]
		_, measures := measureColumns(stored.Measures)
		records = append(records, append(append([]string{
			strconv.Itoa(l.Index), asText(l.ID), asText(l.Title), asText(cmp.Or(l.Author, pack.Author)), asText(stored.Source),
			l.Status, pack.Rules.String(), strconv.Itoa(l.Board.Width()), strconv.Itoa(l.Board.Height()),
			strconv.Itoa(len(l.Board.Start().Crates())), strconv.Itoa(*l.Par),
		}, measures...), asText(stored.Note), asText(l.Solution)))
	}
	return csv.NewWriter(w).WriteAll(records)
}

// measureColumns returns the JSON name and the value of each measure. One that is unknown is empty.
func measureColumns(measures solver.Measures) (names, values []string) {
	for field, value := range reflect.ValueOf(measures).Fields() {
		if value.Kind() == reflect.Map {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		text := ""
		if !value.IsZero() {
			text = asText(fmt.Sprint(reflect.Indirect(value)))
		}
		names, values = append(names, name), append(values, text)
	}
	return names, values
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(text string) string {
	text = plainLines(text)
	if start := strings.TrimSpace(text); start != "" && strings.ContainsAny(start[:1], "=+-@") {
		return "'" + text
	}
	return text
}

func (c *exportCommand) draw(ctx context.Context, w io.Writer, pack *format.Pack, collection *curate.Collection) error {
	cards := make([]picture.Card, len(pack.Levels))
	for i, l := range pack.Levels {
		cards[i] = picture.Card{
			Board:   l.Board,
			Title:   fmt.Sprintf("#%d  %s", l.Index, cmp.Or(l.Title, l.ID)),
			Caption: caption(*l.Par, pack.Rules, collection.Levels[l.Index-1].Measures.Tier, cmp.Or(l.Author, pack.Author)),
		}
	}
	if c.format == "gif" {
		return picture.WriteReplay(ctx, w, cards[0], pack.Rules, pack.Levels[0].Solution)
	}
	return picture.WriteSheet(ctx, w, cards, c.columns)
}

// caption returns "33 moves, pull · medium · by Ann".
func caption(par int, rules level.Rules, tier solver.Tier, author string) string {
	text := countedIn(rules.Metric, par) + strings.TrimPrefix(rules.String(), rules.Metric.String())
	if tier != "" {
		text += " · " + string(tier)
	}
	if author != "" {
		text += " · by " + author
	}
	return text
}

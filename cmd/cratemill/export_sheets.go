package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/internal/collection"
	"cratemill/internal/playtest"
	"cratemill/level/format"
	"cratemill/level/picture"
	"cratemill/solver"
)

// sheetRow is the cells of one level, and the names of their columns.
type sheetRow struct{ names, cells []string }

// add leaves the cell empty for a nil or a zero that stands for "none".
func (r *sheetRow) add(name string, value any, showZero bool) {
	text := ""
	if v := reflect.ValueOf(value); showZero || !v.IsZero() {
		if text = fmt.Sprint(reflect.Indirect(v)); v.Kind() == reflect.Slice {
			text = strings.Trim(text, "[]")
		}
	}
	r.names, r.cells = append(r.names, name), append(r.cells, asText(text))
}

// addFields adds a column for each field of a struct, under its JSON name.
func (r *sheetRow) addFields(prefix string, fields any, showZero func(name string) bool) {
	for field, value := range reflect.ValueOf(fields).Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); value.Kind() != reflect.Map && name != "needs" && name != "idle" {
			r.add(prefix+name, value.Interface(), showZero(name))
		}
	}
}

func (r *sheetRow) moveToEnd(name string) {
	at := slices.Index(r.names, name)
	cell := r.cells[at]
	r.names, r.cells = append(slices.Delete(r.names, at, at+1), name), append(slices.Delete(r.cells, at, at+1), cell)
}

func newSheetRow(l format.Level, pack *format.Pack, pool *collection.Collection) (r sheetRow) {
	type column struct {
		name  string
		value any
	}
	add := func(columns ...column) {
		for _, c := range columns {
			r.add(c.name, c.value, false)
		}
	}
	stored := pool.Levels[l.Index-1]
	add(column{"index", l.Index}, column{"id", l.ID}, column{"title", l.Title}, column{"author", cmp.Or(l.Author, pack.Author)},
		column{"source", stored.Source}, column{"status", l.Status}, column{"rules", pack.Rules.String()},
		column{"width", l.Board().Width()}, column{"height", l.Board().Height()}, column{"crates", len(l.Board().Start().Crates())}, column{"par", l.Par})
	r.addFields("", stored.Measures, func(string) bool { return false })
	add(column{"note", stored.Note}, column{"solution", l.Solution})
	r.moveToEnd("motifs") // every column keeps its place from release to release
	add(column{"best", l.Best}, column{"at_least", l.AtLeast}, column{"world", l.World}, column{"copyright", l.Copyright}, column{"comment", l.Comment})
	figures := playtest.FiguresOf(pool, stored)
	r.addFields("playtest_", figures, func(name string) bool {
		return figures.Testers > 0 && name != "seconds" && name != "moves" && name != "rating" // which are 0 for want of a win or a rating
	})
	return r
}

// writeReviewSheet writes one row of CSV a level, as RFC 4180 has it.
func writeReviewSheet(w io.Writer, pack *format.Pack, pool *collection.Collection) error {
	var text strings.Builder
	sheet := csv.NewWriter(&text)
	sheet.UseCRLF = true
	for i, l := range pack.Levels {
		row := newSheetRow(l, pack, pool)
		if i == 0 {
			_ = sheet.Write(row.names) // a Builder doesn't fail
		}
		_ = sheet.Write(row.cells)
	}
	sheet.Flush()
	// Without a byte-order mark Excel takes UTF-8 for a legacy encoding. ASCII needs none, which suits other programs.
	mark := ""
	if utf8.RuneCountInString(text.String()) < text.Len() {
		mark = "\ufeff"
	}
	_, err := io.WriteString(w, mark+text.String())
	return err
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(text string) string {
	text = plainLines(text)
	if start := strings.TrimSpace(text); start != "" && strings.ContainsAny(start[:1], "=+-@") {
		return "'" + text
	}
	return text
}

func (c *exportCommand) draw(ctx context.Context, w io.Writer, pack *format.Pack, pool *collection.Collection) error {
	cards := make([]picture.Card, len(pack.Levels))
	for i, l := range pack.Levels {
		cards[i] = picture.Card{
			Board:   l.Board(),
			Title:   fmt.Sprintf("#%d  %s", l.Index, cmp.Or(l.Title, l.ID)),
			Caption: caption(l, pack, pool.Levels[l.Index-1].Measures.Tier),
		}
	}
	if c.format == "gif" {
		return picture.WriteReplay(ctx, w, cards[0], pack.Rules, pack.Levels[0].Solution)
	}
	return picture.WriteSheet(ctx, w, cards, c.columns)
}

// caption returns "world 2 · 33 moves, pull · medium · by Ann", with "142 to 310 moves" for bounds.
func caption(l format.Level, pack *format.Pack, tier solver.Tier) string {
	var parts []string
	if l.World > 0 {
		parts = append(parts, fmt.Sprint("world ", l.World))
	}
	length := fmt.Sprintf("%d to %s", l.AtLeast, countedIn(pack.Rules.Metric, l.Best))
	if l.Par != nil {
		length = countedIn(pack.Rules.Metric, *l.Par)
	}
	parts = append(parts, length+strings.TrimPrefix(pack.Rules.String(), pack.Rules.Metric.String()))
	if tier != "" {
		parts = append(parts, string(tier))
	}
	if author := cmp.Or(l.Author, pack.Author); author != "" {
		parts = append(parts, "by "+author)
	}
	return strings.Join(parts, " · ")
}

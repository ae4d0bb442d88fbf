package gamefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/plain"
	"cratemill/level/format/internal/tiled"
	"cratemill/level/format/internal/tree"
)

// add adds the level at v, and doubts what it has and is not read.
func (r *Reader) add(v *tree.Value, at position, e *entry) error {
	if e.isPack || e.isMap {
		return r.addEmbedded(v, e)
	}
	l := record.Level{Line: r.line(v), Title: r.titleByKey(v, at, e)}
	g, fault := r.gridOf(e)
	fault = cmp.Or(e.fault, fault)
	if v.Kind == tree.Code {
		l.Line = g.Line()
	}
	if r.isLoneStranger(at, e, g) {
		r.b.DoubtGrid(g)
		return nil
	}
	where := place{level: v}
	if e.fields != nil && v.Kind != tree.Code {
		r.describe(&l, v, e)
		var claimFault *record.Error
		where.par, claimFault = r.readClaims(&l, e)
		fault, l.Own = cmp.Or(fault, claimFault), r.ownKeys(v, "", e)
	}
	if fault != nil {
		l.Err = fault
	}
	r.account(&l, v, e, g)
	r.places = append(r.places, where)
	return r.b.AddGrid(l, g)
}

// addEmbedded hands a value that is a whole file of another format to that format's reader.
func (r *Reader) addEmbedded(v *tree.Value, e *entry) (err error) {
	r.covered, r.hasMaps = append(r.covered, v), r.hasMaps || e.isMap
	if e.isMap {
		err = tiled.Read(r.b, v.AppendJSON(nil), r.line(v))
	} else {
		err = plain.Read(r.b, v.Text, r.line(v))
	}
	r.places = append(r.places, make([]place, len(r.b.Levels)-len(r.places))...)
	return err
}

// isLoneStranger reports whether a bare board in source code, which is in no series, is mostly unknown symbols. It may
// be a picture as well as a level, so that a doubt suits it better than an error.
func (r *Reader) isLoneStranger(at position, e *entry, g grid.Grid) bool {
	isOnlyBoard := r.b.Layout.Legend.Empty() && len(r.found) == 1
	if !r.isSource() || at.inSeries || e.fields != nil || len(g.Layers) == 0 || isOnlyBoard {
		return false
	}
	c := g.Layers[0].Census(r.b.Layout.Legend)
	return 2*c.Unknown > c.Cells
}

func (r *Reader) gridOf(e *entry) (g grid.Grid, fault *record.Error) {
	g = grid.Grid{Lists: e.lists, Legend: e.legend.Legend, Names: e.legend.names, Size: e.size}
	if g.Size == (level.Cell{}) {
		g.Size = level.Cell{X: e.fields.count(widthKeys...), Y: e.fields.count("height", "rows", "h")}
	}
	layers := e.boards
	if len(layers) == 1 && e.fields != nil {
		layers = layersOf(layers[0])
	} else if len(layers) > 1 {
		g.LayerKeys = layers.paths()
	}
	if len(layers) > draft.MaxNesting {
		return g, record.ErrorAt(r.line(layers[0].Value), "the board has more than %d layers", draft.MaxNesting)
	}
	for _, layer := range layers {
		rows, rowsFault := r.rowsOf(layer.Value, e.notation)
		if rows == nil && len(layer.Children) > 0 {
			rowsFault = record.ErrorAt(r.line(layer.Value), "this layer is not rows of cells")
		}
		g.Layers, fault = append(g.Layers, rows), cmp.Or(fault, rowsFault)
		if r.isSource() {
			r.covered = append(r.covered, layer.Value)
		}
	}
	return g, fault
}

// titleByKey returns the key under which an object has a level, or its board. The name of a variable or of an XML
// element is no title, and nor is a key that only says what it holds.
func (r *Reader) titleByKey(v *tree.Value, at position, e *entry) string {
	key := ""
	switch {
	case r.file.Syntax == tree.XML:
	case at.parent != nil && at.parent.Kind == tree.Object:
		key = v.Key
	case v.Kind == tree.Object && !at.inSeries && len(e.boards) == 1 && r.b.Layout.BoardKey == "" && len(e.lists) == 0:
		key = e.boards[0].key
	}
	if draft.IsAmong(key, namelessKeys) {
		return ""
	}
	return key
}

var namelessKeys = slices.Concat(partKeys, draft.Layout{}.BoardKeys(), []string{"level", "levels", "cells"})

// describe reads the words about a level.
func (r *Reader) describe(l *record.Level, v *tree.Value, e *entry) {
	about := e.fields
	for _, f := range about {
		if r.isSource() && r.isWords(f) {
			r.covered = append(r.covered, f.Value)
		}
		if v.Kind == tree.List && f.Kind == tree.String && l.Title == "" &&
			!e.read.has(f.Value) && grid.HasWord(f.Text) {
			l.Title = f.Text
		}
	}
	if titles := about.at(r.b.Layout.TitleKeys()...); len(titles) > 0 && titles[0].IsScalar() {
		l.Title, e.read = cmp.Or(strings.TrimSpace(titles[0].Text), l.Title), append(e.read, titles[0])
	}
	l.ID, l.Author, l.World = about.text("id"), about.text("author"), about.count("world")
	l.Copyright, l.Comment = about.text("copyright"), about.text("comment")
	// A game may spell its solutions in a way of its own, which is no claim that can be checked.
	if solution := about.text("solution"); solution != "" && strings.Trim(solution, "lurdLURD") == "" {
		l.Solution, e.read = solution, append(e.read, about.under("solution")...)
	}
	for _, f := range about.under("id", "author", "copyright", "comment", "world") {
		if f.Kind == tree.String && !draft.Fits(f.key, "world") || l.World > 0 && draft.Fits(f.key, "world") {
			e.read = append(e.read, f)
		}
	}
}

// ownKeys returns what an object says beyond the level's record, as JSON, so that it can travel with the level.
func (r *Reader) ownKeys(object *tree.Value, path string, e *entry) (own []byte) {
	for i := range min(len(object.Children), mostFields) {
		v := &object.Children[i]
		if v.Key == "" || draft.IsAmong(v.Key, shapeKeys) || r.isSource() && !isData(v) || r.holders[v] {
			continue
		}
		if slices.ContainsFunc(object.Children[:i], func(earlier tree.Value) bool { return earlier.Key == v.Key }) {
			continue // JSON may have a key twice, and a collection may not
		}
		var value []byte
		switch {
		case !e.read.anyIn(v) || r.b.Layout.IsLimitKey(path+v.Key):
			value = v.AppendJSON(nil)
		case v.Kind == tree.Object && !e.read.has(v):
			value = r.ownKeys(v, path+v.Key+".", e) // "meta" has more than the par
		}
		if value != nil {
			own, _ = jsontext.AppendQuote(append(own, ','), v.Key) // it replaces bad UTF-8, and goes on
			own = append(append(own, ':'), value...)
		}
	}
	if own == nil {
		return nil
	}
	own[0] = '{'
	return append(own, '}')
}

// shapeKeys are about the board as this file stores it, and would be wrong beside its rows in another.
var shapeKeys = slices.Concat(widthKeys, strings.Fields("height h rows legend rules playerY playerRow startY startRow"))

// isData reports whether a value in source code is all literals.
func isData(v *tree.Value) bool {
	switch v.Kind {
	case tree.Code:
		return false
	case tree.Name:
		return v.Text == "true" || v.Text == "false"
	}
	return !isCall(v) && !slices.ContainsFunc(v.Children, func(child tree.Value) bool { return !isData(&child) })
}

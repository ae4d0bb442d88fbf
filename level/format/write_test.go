package format_test

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cratemill/level"
	"cratemill/level/format"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "5") // the command line, which is parsed later, overrides it
	os.Exit(m.Run())
}

var awkwardTexts = []string{
	"Plain", "#####", "#@$.#\n#####", "5#|#@$.#|5#", "</L></Level><!--", "</script><b>", `"A" & 'B'`, "=1+1", "Title: x",
	"Comment:", "Comment-End:", "Solution", "lurdlurdlurd", "; x", ":: x", "LEVELS", "LEGEND", "[{", "a\u2028#####", "\x1b[2J", "倉庫番",
}

func anyBoard(t *rapid.T) *level.Board {
	width, height := rapid.IntRange(3, 12).Draw(t, "width"), rapid.IntRange(1, 10).Draw(t, "height")
	pieces := rapid.SampledFrom([]string{"@$.", "+$*", "@* "}).Draw(t, "pieces")
	rest := rapid.SliceOfN(rapid.SampledFrom([]byte("   #*")), width*height-3, width*height-3).Draw(t, "rest")
	cells := string(rapid.Permutation(append(rest, pieces...)).Draw(t, "cells"))
	indent := strings.Repeat(" ", rapid.IntRange(0, 2).Draw(t, "indent"))
	rows := []string{indent + strings.Repeat("#", width+2)}
	for y := range height {
		rows = append(rows, indent+"#"+cells[y*width:][:width]+"#")
	}
	rows = append(append(rows, rows[0]), rapid.SampledFrom([][]string{nil, {"", " ***"}, {"# #"}}).Draw(t, "decoration")...)
	b, err := level.Parse(rows)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	const everyTile = "wall=1,floor=0,goal=2,crate=3,player=4,crate-on-goal=5,player-on-goal=6"
	for name, c := range map[string]struct {
		format format.Format
		layout format.Layout
	}{
		"xsb": {format: format.XSB}, "sok": {format: format.SOK}, "slc": {format: format.SLC},
		"boxoban": {format: format.Boxoban}, "json": {format: format.JSON},
		"own keys": {format.JSON, format.Layout{LevelsKey: "a", BoardKey: "b", ParKey: "c", TitleKey: "d", Legend: legend(t, everyTile)}},
		"numbers":  {format.JSON, format.Layout{Cells: true, Legend: legend(t, everyTile)}},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			text := rapid.SampledFrom(awkwardTexts)
			pack := &format.Pack{Format: c.format, Title: text.Draw(t, "pack")}
			for range rapid.IntRange(1, 4).Draw(t, "levels") {
				pack.Levels = append(pack.Levels, format.Level{
					Board: anyBoard(t), Title: text.Draw(t, "title"), Author: text.Draw(t, "author"), Par: new(2), Solution: "rR",
				})
			}
			var file bytes.Buffer
			if _, err := c.layout.Write(&file, pack); err != nil {
				t.Fatal(err)
			}
			if written := file.String(); strings.ContainsAny(written, "\x1b\u2028") || c.format == format.JSON && strings.Contains(written, "<") {
				t.Fatalf("unsafe text in %q", written)
			}
			back, err := c.layout.Read(&file)
			if err != nil || len(back.Levels) != len(pack.Levels) {
				t.Fatalf("read %+v, %v", back, err)
			}
			for i, l := range pack.Levels {
				checkSameLevel(t, c.format, l, back.Levels[i])
			}
		}))
	}
}

func checkSameLevel(t *rapid.T, kind format.Format, want, got format.Level) {
	if got.Err != nil || got.Board.Canonical() != want.Board.Canonical() {
		t.Fatalf("read %q (%v), want\n%s", got.Rows, got.Err, want.Board)
	}
	flat := strings.NewReplacer("\n", " ", "\u2028", " ", "\x1b", "").Replace
	if kind == format.Boxoban {
		if !strings.Contains(got.Title, flat(want.Title)) || !strings.Contains(got.Title, flat(want.Author)) {
			t.Fatalf("the credit %q lacks %q or %q", got.Title, want.Title, want.Author)
		}
		return
	}
	if got.Board.String() != want.Board.String() || flat(got.Title) != flat(want.Title) || flat(got.Author) != flat(want.Author) {
		t.Fatalf("read %q by %q:\n%s", got.Title, got.Author, got.Board)
	}
	if kind != format.SLC && (got.Par == nil || *got.Par != *want.Par) || kind == format.SOK && got.Solution != want.Solution {
		t.Fatalf("read the par %v and the solution %q", got.Par, got.Solution)
	}
}

func TestOtherRulesAreNeverPassedOffAsClassic(t *testing.T) {
	for _, kind := range []format.Format{format.XSB, format.SOK, format.SLC, format.Boxoban, format.JSON, format.JS} {
		pack := read(t, drawn("[]/Par: 1/Solution: R"))
		pack.Format, pack.Rules = kind, level.Rules{Slide: true}
		var file strings.Builder
		warnings, err := format.Write(&file, pack)
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "no place for the rules (moves, slide)") {
			t.Errorf("%s: warnings %q, %v", kind, warnings, err)
		}
		if kind == format.SOK {
			if l := read(t, file.String()).Levels[0]; l.Par != nil || l.Solution != "" {
				t.Errorf("classic claims in\n%s", file.String())
			}
		}
	}
}

package puzzlescript

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"cratemill/game"
)

func TestAFaultIsNamedWithItsLine(t *testing.T) {
	sound := script("title Faults", push, "all Target on Crate") + "pct\n"
	many := func(format string, count int) (text string) {
		for i := range count {
			text += strings.ReplaceAll(format, "N", fmt.Sprint(i))
		}
		return text
	}
	// The fault is on the last line of what is put in.
	for _, c := range []struct{ old, new, want string }{
		{"title Faults", "titel Faults", "is no setting"},
		{"title Faults", "title", "needs a value"},
		{"title Faults", "realtime_interval 0.1", "by a clock"},
		{"title Faults", "color_palette neon", "no colour palette"},
		{"title Faults", "background_color #12", "neither the name of a colour"},
		{"title Faults", "(title Faults", "never closes"},
		{"orange", "mauve", "expected a colour"},
		{"orange", "orange\n00100", "uses colour 1"},
		{"orange", "orange\n00x00", "only digits and dots"},
		{"Ball b", "Crate b", "already in use"},
		{"Dust d\nbrown", "Dust d\nbrown\nLoose", "needs a colour"},
		{"Hero = Player", "Hero = Nobody", "neither an object nor defined"},
		{"Hero = Player", "Hero = Player or", "must read"},
		{"Hero = Player", "Hero = Player or Twin and Ball", "can't mix"},
		{"Lit = Mark and Spark", "Lit = Mark and Piece", "can't be built on"},
		{"Lit = Mark and Spark", "Lit = Mark and Dust", "share a collision layer"},
		{"SOUNDS", "SOUNDS\nCrate jump 123", "expected a sound"},
		{"SOUNDS", "SOUNDS\nHome move 123", "can't have a sound"},
		{"SOUNDS\n\nCOLLISIONLAYERS", "COLLISIONLAYERS", "SOUNDS must come before"},
		{"Background\nGround", "Background Ground", "a collision layer to itself"},
		{"Mark, Dust", "Mark, Dust, Home", "can't be in one collision layer"},
		{push, "[ Player ]", "needs an arrow"},
		{push, "[ Player (me) ] -> [ ]", "a line of its own"},
		{push, "startloop (spread)", "a line of its own"},
		{push, "[ Ghost ] -> [ ]", `"ghost" is neither`},
		{push, "[ Player | ] -> [ ]", "2 cells before the arrow, and 1 after"},
		{push, "[ > ] -> [ ]", "must be followed by an object"},
		{push, "[ > no Player ] -> [ ]", "only one such word"},
		{push, "[ Player Crate ] -> [ ]", "share a collision layer"},
		{push, "[ Player ] -> [ Player Crate ]", "share a collision layer"},
		{push, "[ Player ] -> [ Crate no Piece ]", "can't be left with both"},
		{push, "[ Player ] -> [ Piece ]", `"piece" after the arrow is unclear`},
		{push, "[ Player ] -> [ moving Player ]", `"moving" after the arrow is unclear`},
		{push, "[ no Home ] -> [ ]", `can't follow "no"`},
		{push, "[ ... | Player ] -> [ ... | ]", "can't start or end"},
		{push, "[ Player | ... | ] -> [ Player | | ]", "on both sides"},
		{push, "late " + push, "a late rule can't have a movement"},
		{push, "late rigid [ Crate ] -> [ ]", "can't be rigid"},
		{push, "moving " + push, "can't stand before"},
		{push, "[ Crate ] win -> [ ]", "belongs at the end"},
		{push, "[ Crate ] -> [ ] -> [ ]", "only one arrow"},
		{push, "[ Crate [ Ball ] -> [ ]", "opens before"},
		{push, "[ Crate Crate ] -> [ ]", "named twice"},
		{push, "[ random Piece ] -> [ ]", "only after the arrow"},
		{push, "[ Crate | ... Ball | ] -> win", "its cell to itself"},
		{push, "startloop\nstartloop", "inside another"},
		{push, "+ " + push, "no rule above it"},
		{push, "endloop", "has no startloop"},
		{push + "\n", push + "\nstartloop", "has no endloop"},
		{push, "startloop\n" + push + "\nendloop\n+ " + push, "can't join rules across"},
		{push, strings.TrimSpace(many("rigid "+push+"\n", 31)), "more than 30 groups"},
		{push, "[ Crate ] -> [ randomDir Crate ]", "chance"},
		{push, "[ Ice ] -> [ random Piece ]", "chance"},
		{push, "random [ Crate ] -> [ ]", "chance"},
		{push, "[ up Spark ] -> win\n[ Spark ] -> [ randomDir Spark ]", "chance"},
		{push, "[ Player ] -> again\n[ Ice ] -> [ Ice random Shiny ]", "chance"},
		{push, strings.Repeat("[ Crate ] ", 65) + "-> win", "the limit of 64 patterns"},
		{push, "[" + many(" no Crate", 1000) + "] -> win", "the limit of 2000 words"},
		{push, "[" + many(" moving Solid |", 40) + "] -> win", "the limit of 50000 rules"},
		{push, "[" + many(" Any2 |", 40) + "] -> win", "the limit of 50000 rules"},
		{"all Target on Crate", "every Target on Crate", "a win condition must read"},
		{"all Target on Crate", ") all Target on Crate", "a win condition must read"},
		{"SOUNDS", "SOUNDS\n=== ===", "only a comment may follow"},
		{"pct", "pct\npzt", `"z" is no symbol`},
	} {
		before, after, _ := strings.Cut(sound, c.old)
		if strings.HasSuffix(c.old, "\n") {
			after = "\n" + after
		}
		_, err := Compile(before + c.new + after)
		var fault *Error
		if !errors.As(err, &fault) || fault.Line != strings.Count(before+c.new, "\n")+1 ||
			!strings.Contains(fault.Cause, c.want) {
			t.Errorf("%.60q: got %v, want %q on line %d", c.new, err, c.want, strings.Count(before+c.new, "\n")+1)
		}
	}
	for want, source := range map[string]string{
		"no Player":                strings.ReplaceAll(sound, "Player", "Me"),
		"in no collision layer":    strings.Replace(sound, "Mark, Dust", "Mark", 1),
		"without the section":      strings.Split(sound, "RULES")[0],
		"limit of 1000 objects":    strings.Replace(sound, "LEGEND", many("ObjectN\nred\n", 1000)+"LEGEND", 1),
		"limit of 200 layers":      strings.Replace(sound, "RULES", many("Dust\n", 200)+"RULES", 1),
		"the limit of 16 MiB":      sound + strings.Repeat("\n", 16<<20),
		"the legend spells out to": strings.Replace(sound, "SOUNDS", doublings(40)+"SOUNDS", 1),
	} {
		if _, err := Compile(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func doublings(count int) string {
	legend := "Many0 = Piece\n"
	for i := range count {
		legend += fmt.Sprintf("Many%d = Many%d or Many%[2]d\n", i+1, i)
	}
	return legend
}

func TestChanceMayPickDecoration(t *testing.T) {
	rules := push + "; [ Wall no Shiny ] -> [ Wall random Shiny ]; " +
		"random [ Ice ] -> [ Ice Mark ]; [ Dust ] -> [ randomDir Dust ]"
	if got := par(mustLoad(t, mustCompile(t, script("", rules, "all Target on Crate")), "#pcit")); got != "2" {
		t.Errorf("got the par %s", got)
	}
}

func TestRowsThatAreNoLevel(t *testing.T) {
	g := mustCompile(t, script("", push, ""))
	for want, rows := range map[string][]string{
		"at least one row":         nil,
		"a symbol in each":         {"p", ""},
		`row 2: "z" is no symbol`:  {"p", "pz"},
		"the limit of 65536 cells": {strings.Repeat("p", 1<<16+1)},
	} {
		if _, err := g.Load(game.Drawing{Rows: rows}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAHugeLevelOfAHugeGameIsRefused(t *testing.T) {
	g := mustCompile(t, script("", "["+strings.Repeat(" Any2 |", 8)+"] -> win", ""))
	mustLoad(t, g, strings.Repeat("p", 1000))
	if _, err := g.Load(game.Drawing{Rows: []string{strings.Repeat("p", 60_000)}}); err == nil {
		t.Error("got no error")
	}
}

func FuzzCompile(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		f.Add(readFile(f, path))
	}
	for _, c := range plays {
		f.Add(script(c.prelude, c.rules, c.wins) + "message Hi\n(Par: 3)\n" + strings.ReplaceAll(c.rows, "/", "\n"))
	}
	f.Fuzz(func(t *testing.T, source string) {
		Detect(source)
		g, err := Compile(source)
		var fault *Error
		if err != nil {
			if !errors.As(err, &fault) {
				t.Fatalf("%v is no *Error", err)
			}
			return
		}
		g.Palette()
		levels := g.Levels()
		for _, rewritten := range []string{g.WithPars(map[int]int{0: 7}), g.WithLevels(levels)} {
			if got := mustCompile(t, rewritten).Levels(); rowsOf(got) != rowsOf(levels) {
				t.Fatalf("the levels have changed in:\n%s", rewritten)
			}
		}
		if bare := g.WithLevels(nil); len(mustCompile(t, bare).Levels()) > 0 {
			t.Fatalf("a level is left in:\n%s", bare)
		}
		for _, l := range levels[:min(1, len(levels))] {
			p := mustLoad(t, g, l.Rows...)
			p.Sokoban()
			p.Pieces()
			p.Fingerprint()
			_, _ = game.Replay(p.Reduced(p.Begin().To), "rx")
		}
	})
}

func rowsOf(levels []Level) (rows string) {
	for _, l := range levels {
		rows += strings.Join(l.Rows, "/") + " "
	}
	return rows
}

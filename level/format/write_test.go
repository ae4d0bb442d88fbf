package format_test

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cratemill/internal/tile"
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

var specialTiles = strings.Fields(`ice ice:crates hole pit fragile arrow:left arrow:down gate:left gate:up gate:right plate:a plate:Tür
	crate-on-ice crate:red-on-goal:red crate:zinc-on-goal:zinc crate:b-on-goal crate-on-gate:down crate-on-plate:a door:a`)

// anyBoard may have special tiles, with symbols that mean something else in some format.
func anyBoard(t *rapid.T, special bool) *level.Board {
	width, height := rapid.IntRange(5, 12).Draw(t, "width"), rapid.IntRange(1, 10).Draw(t, "height")
	pieces, tiles, legend := []rune(rapid.SampledFrom([]string{"@$.", "+$*", "@* "}).Draw(t, "pieces")), []rune("   #*"), level.Legend{}
	if special && rapid.Bool().Draw(t, "special") {
		symbols := rapid.Permutation([]rune("pPbBW:=()<&\"\\'~!lurdé倉/[{ox")).Draw(t, "symbols")
		symbols[0] = rapid.SampledFrom([]rune("a3|;,-")).Draw(t, "sign")
		for i, name := range specialTiles {
			legend[string(symbols[i])] = name
		}
		tiles = append(tiles, symbols[:len(specialTiles)]...)
		pieces = append(pieces, symbols[slices.Index(specialTiles, "plate:a")])
	}
	free := width*height - len(pieces)
	cells := rapid.Permutation(append(rapid.SliceOfN(rapid.SampledFrom(tiles), free, free).Draw(t, "rest"), pieces...)).Draw(t, "cells")
	indent := strings.Repeat(" ", rapid.IntRange(0, 2).Draw(t, "indent"))
	rows := []string{indent + strings.Repeat("#", width+2)}
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, indent+"#"+string(row)+"#")
	}
	rows = append(append(rows, rows[0]), rapid.SampledFrom([][]string{nil, {"", " ***"}, {"# #"}}).Draw(t, "decoration")...)
	b, err := level.Rules{}.Parse(rows, legend)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// writtenFiles returns the files of a pack that hold levels, in order.
func writtenFiles(layout format.Layout, pack *format.Pack) (files []string, err error) {
	if pack.Format != format.Tiled {
		var file strings.Builder
		_, err := layout.Write(&file, pack)
		return []string{file.String()}, err
	}
	folder, _, err := layout.TiledFiles(pack)
	for _, name := range slices.Sorted(maps.Keys(folder)) {
		if strings.HasSuffix(name, ".tmx") {
			files = append(files, string(folder[name]))
		}
	}
	return files, err
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	numbers := "wall=1,floor=0,goal=2,crate=3,player=4,crate-on-goal=5,player-on-goal=6"
	everyTile := numbers
	for i, name := range specialTiles {
		everyTile += fmt.Sprintf(",%s=%d", name, 7+i)
	}
	for name, c := range map[string]struct {
		format  format.Format
		layout  format.Layout
		classic bool
	}{
		"xsb": {format: format.XSB}, "sok": {format: format.SOK}, "puzzlescript": {format: format.PuzzleScript}, "tmx": {format: format.Tiled},
		"slc": {format: format.SLC, classic: true}, "boxoban": {format: format.Boxoban, classic: true},
		"json": {format: format.JSON, layout: format.Layout{Solutions: true}}, "js": {format: format.JS},
		"own keys":       {format.JSON, format.Layout{LevelsKey: "a", BoardKey: "b", ParKey: "c", TitleKey: "d", Legend: legend(t, numbers)}, true},
		"layers":         {format.JSON, format.Layout{BoardKey: "a,b", Cells: true, Legend: legend(t, numbers)}, true},
		"cells":          {format: format.JSON, layout: format.Layout{Cells: true}},
		"numbers":        {format: format.JSON, layout: format.Layout{Cells: true, Legend: legend(t, everyTile)}},
		"text in digits": {format.XSB, format.Layout{Legend: legend(t, numbers)}, true},
		"text in cells":  {format: format.XSB, layout: format.Layout{Legend: legend(t, everyTile)}},
		"own ids":        {format: format.Tiled, layout: format.Layout{Legend: legend(t, everyTile)}},
	} {
		t.Run(name, func(t *testing.T) {
			rounds := 10
			if os.Getenv("CRATEMILL_SLOW") != "" {
				rounds = 60
			}
			for seed := range rounds {
				checkRoundTrip(t, c.layout, anyPack(c.format, !c.classic).Example(seed))
			}
		})
	}
}

func anyPack(kind format.Format, special bool) *rapid.Generator[*format.Pack] {
	text, terms := rapid.SampledFrom(awkwardTexts), rapid.SampledFrom([]string{"", "CC BY", "CC BY\n#####\nComment-End:", "CC BY\n#@$.#"})
	return rapid.Custom(func(t *rapid.T) *format.Pack {
		pack := &format.Pack{Format: kind, Title: text.Draw(t, "pack")}
		for i := range rapid.IntRange(1, 4).Draw(t, "levels") {
			pack.Levels = append(pack.Levels, format.Level{
				Puzzle: anyBoard(t, special), Title: text.Draw(t, "title"), Author: text.Draw(t, "author"), Par: new(2), Solution: "rR",
				World: i, Copyright: rapid.SampledFrom([]string{"", "(c) <Ann>"}).Draw(t, "copyright"), Comment: terms.Draw(t, "comment"),
			})
		}
		return pack
	})
}

func checkRoundTrip(t *testing.T, layout format.Layout, pack *format.Pack) {
	files, err := writtenFiles(layout, pack)
	if err != nil {
		t.Fatal(err)
	}
	var levels []format.Level
	for _, file := range files {
		if strings.ContainsAny(file, "\x1b\u2028") || pack.Format == format.JSON && strings.Contains(file, "<") {
			t.Fatalf("unsafe text in %q", file)
		}
		back, err := layout.Read(strings.NewReader(file))
		if err != nil || back.Warnings != nil {
			t.Fatalf("read %+v, %v, from\n%s", back, err, file)
		}
		levels = append(levels, back.Levels...)
	}
	if len(levels) != len(pack.Levels) {
		t.Fatalf("read %d levels, want %d, from\n%s", len(levels), len(pack.Levels), files)
	}
	for i, l := range pack.Levels {
		checkSameLevel(t, pack.Format, l, levels[i])
		if (pack.Format == format.SOK || layout.Solutions) && levels[i].Solution != l.Solution {
			t.Fatalf("read the solution %q", levels[i].Solution)
		}
	}
}

func checkSameLevel(t *testing.T, kind format.Format, want, got format.Level) {
	if kind == format.PuzzleScript && got.Err == nil && want.Board().Won(want.Board().Start()) {
		return // that engine looks for a win only after a key, so it is another puzzle there
	}
	if board, _, ok := level.Sokoban(got.Puzzle); ok {
		got.Puzzle = board
	}
	if got.Board() == nil || got.Board().Canonical() != want.Board().Canonical() {
		t.Fatalf("read %q (%v), want\n%s", got.Rows, got.Err, want.Board())
	}
	if kind == format.Boxoban {
		return
	}
	if !slices.Equal(got.Board().Find(tile.Tile.HasCrate), want.Board().Find(tile.Tile.HasCrate)) || got.Board().Height() != want.Board().Height() {
		t.Fatalf("the board has moved:\n%s", got.Board())
	}
	flat := strings.NewReplacer("\n", " ", "\u2028", " ", "\x1b", "").Replace
	if flat(got.Title) != flat(want.Title) || flat(got.Author) != flat(want.Author) || got.Copyright != want.Copyright || got.Comment != want.Comment {
		t.Fatalf("read %q by %q, with the terms %q and %q", got.Title, got.Author, got.Copyright, got.Comment)
	}
	if kind != format.SLC && (got.Par == nil || *got.Par != *want.Par || got.World != want.World) {
		t.Fatalf("read the par %v and the world %d", got.Par, got.World)
	}
}

// written returns the one level of a sketch in a format, after a change to its pack.
func written(t *testing.T, kind format.Format, sketch string, change func(*format.Pack)) string {
	t.Helper()
	pack := read(t, drawn(sketch))
	pack.Format = kind
	change(pack)
	files, err := writtenFiles(format.Layout{}, pack)
	if err != nil {
		t.Fatal(err)
	}
	return files[0]
}

func TestABoundIsNeverWrittenAsAPar(t *testing.T) {
	bound := func(pack *format.Pack) { pack.Levels[0].AtLeast, pack.Levels[0].Best = 142, 310 }
	for _, kind := range []format.Format{format.XSB, format.SOK, format.JSON, format.JS, format.PuzzleScript, format.Tiled} {
		file := written(t, kind, "[]", bound)
		if l := read(t, file).Levels[0]; l.Par != nil || l.AtLeast != 142 || l.Best != 310 {
			t.Errorf("read the par %v and the bounds %d to %d from\n%s", l.Par, l.AtLeast, l.Best, file)
		}
	}
	pack := read(t, drawn("[]"))
	pack.Format = format.JSON
	bound(pack)
	if _, err := (format.Layout{ParKey: "best"}).Write(io.Discard, pack); err == nil {
		t.Error("wrote a bound under the key of the par")
	}
}

func TestSLCKeepsToItsSchema(t *testing.T) {
	file := written(t, format.SLC, "[]/-/###", func(*format.Pack) {})
	for _, required := range []string{"</Title>\n  <Description></Description>\n  <LevelCollection Copyright=\"Unknown\"", "<L> </L>"} {
		if !strings.Contains(file, required) {
			t.Errorf("no %q in\n%s", required, file)
		}
	}
	if author := read(t, file).Levels[0].Author; author != "" {
		t.Errorf("read the author %q", author)
	}
}

func TestSOKHasNoLoneNoteAboveABoard(t *testing.T) {
	file := written(t, format.SOK, "[]/Par: 1//[]//[]", func(pack *format.Pack) { pack.Title = "Mine" })
	board := strings.ReplaceAll(tiny, "|", "\n") + "\n"
	if want := "Collection: Mine\n\nLevel 1\n\n" + board + "Par: 1\n\nLevel 2\n\n" + board + "\n" + board; file != want {
		t.Errorf("got\n%s\nwant\n%s", file, want)
	}
}

func TestALevelThatDoesNotFitIsNamed(t *testing.T) {
	pack := read(t, drawn("[]//######/#@$~.#/######/Title: Rink/Legend: ice=~"))
	for _, c := range []struct {
		format       format.Format
		legend, want string
	}{
		{format.SLC, "", "slc can't hold the tile ice"},
		{format.Boxoban, "", "boxoban can't hold the tile ice"},
		{format.JSON, "crate=B", "the legend has no symbol for ice"},
		{format.Tiled, "wall=1,goal=2,crate=3,player=4", "the legend has no symbol for ice"},
	} {
		pack.Format = c.format
		if _, err := writtenFiles(format.Layout{Legend: legend(t, c.legend)}, pack); err == nil || err.Error() != "level 2 (Rink): "+c.want {
			t.Errorf("%s: got %v, want %q", c.format, err, c.want)
		}
	}
}

func TestOtherRulesAreNeverPassedOffAsClassic(t *testing.T) {
	for _, kind := range []format.Format{format.XSB, format.SOK, format.SLC, format.Boxoban, format.JSON, format.JS} {
		pack := read(t, drawn("[]/Par: 1/Solution: R"))
		pack.Format, pack.Rules = kind, level.Rules{Slide: true}
		var file strings.Builder
		warnings, err := format.Write(&file, pack)
		if err != nil || len(warnings) == 0 || !strings.Contains(warnings[0], "no place for the rules (moves, slide)") {
			t.Errorf("%s: warnings %q, %v", kind, warnings, err)
		}
		if kind == format.SOK {
			if l := read(t, file.String()).Levels[0]; l.ParRules == nil || !l.ParRules.Slide || l.Solution != "" {
				t.Errorf("classic claims in\n%s", file.String())
			}
		}
	}
}

func TestAGamesRulesGoWithItsBoards(t *testing.T) {
	source := written(t, format.PuzzleScript, "[]/Par: 1", func(pack *format.Pack) { pack.Rules.Chain = 2 })
	pack := read(t, source)
	for _, pack.Format = range []format.Format{format.JSON, format.PuzzleScript} {
		var file strings.Builder
		if _, err := format.Write(&file, pack); err != nil || !strings.Contains(file.String(), "#p*o#") {
			t.Errorf("%s is not in the game's symbols: %v\n%s", pack.Format, err, file.String())
		}
	}
	pack.Format, pack.Rules = format.XSB, level.Rules{}
	var file strings.Builder
	warnings, err := format.Write(&file, pack)
	if err != nil || len(warnings) != 1 || !strings.Contains(file.String(), "Par: 1 (moves, chain 2)") {
		t.Errorf("%q, %v, and\n%s", warnings, err, file.String())
	}
}

package format_test

import (
	"strconv"
	"strings"
	"testing"

	"cratemill/level/format"
)

const tiny = "#####|#@$.#|#####"

// drawn turns "One/[]//Two/[]" into a file: / ends a line, and [] is a tiny board.
func drawn(sketch string) string {
	return strings.NewReplacer("/", "\n", "[]", strings.ReplaceAll(tiny, "|", "\n")).Replace(sketch)
}

func TestTitlesGoToTheRightBoard(t *testing.T) {
	for sketch, want := range map[string]string{
		"One//[]//Two//[]":                                     "One|Two",
		"; Pack//; 1//[]//; 2//[]//; The end":                  "1|2",
		"; Pack//[]/; One//[]/; Two":                           "One|Two",
		"; Pack//[]//; 1//[]//; 2":                             "1|2",
		"[]/One/[]/Two":                                        "One|Two",
		"[]/; One//[]":                                         "One|",
		"One//[]/a remark//Two//[]/another":                    "One|Two",
		"; Pack/; 1/[]//; 2/'Motto'//[]":                       "1|2",
		"; One/; Go left first./[]//; Two/; Or not./[]":        "One|Two",
		"Some prose/that runs on.//[]":                         "",
		"Title: Pack//[]/Title: One//[]/Title: Two":            "One|Two",
		"Title: Pack/[]/Title: One//[]":                        "One|",
		"Title: Pack//[]//[]":                                  "|",
		"Title: Pack//Title: One/[]//Title: Two/[]":            "One|Two",
		"Title: One//[]//Title: Two//[]":                       "One|Two",
		";Level 1/[]/Title: One//;Level 2/[]":                  "One|Level 2",
		"Part 1: Cellar/[]//Part 2: Loft/[]":                   "Part 1: Cellar|Part 2: Loft",
		"# Level 1/[]//### Level 2 ###/[]":                     "Level 1|Level 2",
		"#1/[]/#2 (3)/[]":                                      "#1|#2 (3)",
		"Dull//[]//Solution//[]//B/[]":                         "Dull|Solution|B",
		"[]//Solution 1|1/R//[]//rlrlrlrlrlrlR//[]":            "||",
		"[]//Saved game/r//[]":                                 "|",
		"[My pack]//[]":                                        "[My pack]",
		"<< Mine >>/[]":                                        "<< Mine >>",
		"## One//```text/[]/```//## Two/```/[]/```":            "One|Two",
		"Legend/# = wall/@ = player//Levels//One/[]":           "One",
		"########/#      #/# Mine #/#      #/########//One/[]": "One",
		"; One//Par: 1//[]//; Two//Par: 1//[]":                 "One|Two",
		"```/[]/```":                                           "",
		"[]/Comment: short//Two/[]/Comment:/[]/Comment-End:":   "|Two",
	} {
		pack := read(t, drawn(sketch))
		if got := titles(pack); got != want || strings.ReplaceAll(boards(pack), tiny, "") != strings.Repeat(" / ", len(pack.Levels)-1) {
			t.Errorf("%s: titles %q, want %q; boards %s", sketch, got, want, boards(pack))
		}
	}
}

func TestBoardsAreCutOutOfText(t *testing.T) {
	for sketch, want := range map[string]string{
		"-----/[]/-----/[]/-----":            tiny + " / " + tiny,
		"##########//[]//* * *//[]":          tiny + " / " + tiny,
		"######/# Mine #/######//[]":         tiny,
		"5#|#@$.#|5#/5#|#pb.#|5#":            tiny + " / " + tiny,
		"3-#|/3-|/5#|/#@$.#|/5#":             "   #||" + tiny,
		"[CODE=text]#####\n#@$.#\n#####[tt]": tiny,
		"##### ; top/#@$.#/#####":            tiny,
		"\ufeff[]//\ufeff[]":                 tiny + " / " + tiny,
		"######/#@\u2007$.\u200b#/######":    "######|#@ $.#|######",
		"#######/#@$\t.#/#######":            "#######|#@$ .#|#######",

		"##x##/#@$.#/#####//[]":       `line 1: row 1, column 3: 'x' is not a tile (tiles are # @ + $ * . and space) / ` + tiny,
		"#####/#@$.#x/#####":          `line 2: row 2, column 6: 'x' is not a tile (tiles are # @ + $ * . and space)`,
		"5#|#@x.#|5#":                 `line 1: row 2, column 3: 'x' is not a tile (tiles are # @ + $ * . and space)`,
		"#####/#@$.# the start/#####": `line 2: row 2, column 7: 't' is not a tile (tiles are # @ + $ * . and space)`,
		"[]//#####":                   tiny + " / line 5: there is no player (@ or +)",
		"[]/[]":                       "line 5: row 5, column 2: there are 2 players, and a level has one",
		"5#|#@$.#|2(#":                "line 1: the brackets of the run-length code don't match",
		"99999999999999999999#//[]":   "line 1: the run-length code stands for more than 1000000 characters / " + tiny,
	} {
		if got := boards(read(t, drawn(sketch))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", sketch, got, want)
		}
	}
}

func TestRoomsComeThroughAsRows(t *testing.T) {
	for sketch, want := range map[string]string{"####/#  #/####": "####|#  #|####", "@": "@", "@--/-#-": "@  | # ", "@/-/-": "@| | ", `["@  ", "   "]`: "@  |   "} {
		l := read(t, drawn(sketch)).Levels[0]
		if got := strings.Join(l.Rows, "|"); got != want || l.Board() != nil || l.Err == nil {
			t.Errorf("%s: rows %q and error %v, want %q and an error", sketch, got, l.Err, want)
		}
	}
}

func TestSolutionsAreClaims(t *testing.T) {
	for sketch, want := range map[string]string{
		"[]/Solution: rR":                   "rR",
		"[]/solution:/rl/R":                 "rlR",
		"[]//Solution 3|1//2(r l)*R":        "rlrlR",
		"[]//Solution/rl1/0r":               "rlrrrrrrrrrr",
		"[]//Best solution (1 move): R":     "R",
		"[]//Solution/R//Solution/rlR":      "R",
		"[]//SaveGame/rl//Solution/R":       "R",
		"[]/Solution: push it to the right": "",
		"[]//llllllllllll":                  "",
		"[]//R":                             "R",
		"[]//Solution (in reverse)/[r]L":    "",
	} {
		if got := read(t, drawn(sketch)).Levels[0].Solution; got != want {
			t.Errorf("%s: solution %q, want %q", sketch, got, want)
		}
	}
}

func TestParsGoToTheRightBoard(t *testing.T) {
	for sketch, want := range map[string]string{
		"par=1/[]//par 2/[]":                  "1|2",
		"Par: 1/[]":                           "1",
		"Par: 1/[]//Par: 2/[]":                "1|2",
		"; One/; Par: 1/[]/; Two/; Par: 2/[]": "1|2",
		"One//Author: Ann/Par: 1//[]//Two//Author: Bo/Par: 2//[]": "1|2",
		"[]/Par: 1/[]/Par: 2": "1|2",
		"[]/Par: 1//[]":       "1|none",
	} {
		got := joined(read(t, drawn(sketch)), "|", func(l format.Level) string {
			if l.Par == nil {
				return "none"
			}
			return strconv.Itoa(*l.Par)
		})
		if got != want {
			t.Errorf("%s: pars %s, want %s", sketch, got, want)
		}
	}
}

func TestOneBadLevelInSLCHidesNoOther(t *testing.T) {
	pack := read(t, "<Level><L>#####\n<L>#@$.#</L></Level><Level><Title>Two</Title><L>#####</L><L>#@$.#</L><L>#####</L></Level>")
	if got, want := boards(pack), "line 2: the row <L> before this one is still open / "+tiny; got != want || titles(pack) != "|Two" {
		t.Errorf("read %q: %s", titles(pack), got)
	}
}

func TestCreditsAreKept(t *testing.T) {
	for _, c := range []struct{ text, pack, authors string }{
		{drawn("; Mine//; Copyright: Ann/;/; 1//[]//; 2//[]/Author: Bo"), "Mine", "Ann|Bo"},
		{drawn("Collection: Mine/Author: Ann//[]/Title: One/Author: Bo//[]"), "Mine", "Bo|Ann"},
		{drawn("Title: Mine//Title: 1/Author: Ann/[]//Author: Bo/Title: 2/[]"), "Mine", "Ann|Bo"},
		{drawn("Author: Ann/[]//Author: Bo/[]"), "", "Ann|Bo"},
		{drawn("Mine/Author: Cy//1//Author: Ann//[]//2//Author: Bo//[]"), "Mine", "Ann|Bo"},
		{drawn("Author: Ann//[]/Author: Bo//[]"), "", "Bo|Ann"},
		{drawn("Author: Ann//[]//Title: 1/Author: Bo//[]//Title: 2"), "", "Bo|Ann"},
		{"<Level><Author>Ann</Author><L>#</L></Level>", "", "Ann"},
		{`<SokobanLevels><Title>R & D&eacute;</Title><LevelCollection Copyright="Ann"><Level Id="1"/><Level Copyright="Bo"/>
			</LevelCollection></SokobanLevels>`, "R & Dé", "Ann|Bo"},
		{"<?xml version='1.0' encoding='windows-1251'?><Level Copyright='\xc0\xed\xff'/>", "", "Аня"},
		{withRows(`{"name": "Mine", "author": "Ann", "levels": [{"map": ROWS}, {"map": ROWS, "author": "Bo"}]}`), "Mine", "Ann|Bo"},
	} {
		pack := read(t, c.text)
		if authors := joined(pack, "|", func(l format.Level) string { return l.Author }); pack.Title != c.pack || authors != c.authors {
			t.Errorf("%s: read %q by %q, want %q by %q", c.text, pack.Title, authors, c.pack, c.authors)
		}
	}
}

func TestHeadingsPartBoardsInUnknownSymbols(t *testing.T) {
	for _, board := range []string{"111111\n140321\n111111\n", "1 1 1 1 1\n1 4 3 2 1\n1 1 1 1 1\n"} {
		for _, heading := range []string{"L01", "= A =", "5 3 1", "------------"} {
			text := strings.Repeat(heading+"\n"+board, 3)
			grids := format.Layout{}.Grids(strings.NewReader(text))
			if len(grids) != 3 || len(grids[2].Layers[0]) != 3 {
				t.Errorf("%s: found %v", text, grids)
			}
		}
	}
}

package format_test

import (
	"errors"
	"strings"
	"testing"

	"cratemill/level"
	"cratemill/level/format"
)

// withRows puts the rows of a tiny board in place of each ROWS.
func withRows(text string) string {
	return strings.ReplaceAll(text, "ROWS", `["#####","#@$.#","#####"]`)
}

func legend(t testing.TB, text string) (l format.Legend) {
	t.Helper()
	if err := l.UnmarshalText([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return l
}

func TestShapesOfAGamesJSON(t *testing.T) {
	numbers := format.Layout{Legend: legend(t, "floor=0,wall=1,wall=10,goal=2,crate=3,player=4")}
	for _, c := range []struct {
		text   string
		layout format.Layout
		titles string
	}{
		{text: `ROWS`},
		{text: `[ROWS, ROWS]`, titles: "|"},
		{text: `["#####\r\n#@$.#\r\n#####\r\n", "#####|#@$.#|#####"]`, titles: "|"},
		{text: `{"name": "a", "grid": ROWS, "rows": 3, "map": "cave.png"}`, titles: "a"},
		{text: `{"levels": {"b": {"lines": ROWS}, "a": ROWS}}`, titles: "b|a"},
		{text: `{"version": 2, "tags": ["x", "y"], "sound": {"on": true}, "a": {"map": ROWS, "title": "A"}, "b": ROWS}`, titles: "A|b"},
		{text: `[["#","#","#","#","#"], ["#","@","$",".","#"], ["#","#","#","#","#"]]`},
		{text: `[{"name": "World", "levels": [ROWS]}, {"levels": {"b": {"map": ROWS}}}]`, titles: "|b"},
		{text: `{"levels": {"easy": [{"map": ROWS}], "hard": [ {"map": ROWS}, {"map": ROWS}]}}`, titles: "||"},
		{text: `{"palette": [[255,0,0], [0,128,0], [0,0,255]], "a": ROWS}`, titles: "a"},
		{text: `{"width": 5, "map": "######@$.######"}`},
		{text: `{"cols": 5, "map": ["#","#","#","#","#", "#","@","$",".","#", "#","#","#","#","#"]}`},
		{text: `{"rows": ROWS, "rules": "Push the crate."}`},
		{`[{"n": 7, "tiles": ROWS}]`, format.Layout{BoardKey: "tiles", TitleKey: "n"}, "7"},
		{`{"worlds": [{"stages": [ROWS]}, {"stages": [ROWS]}]}`, format.Layout{LevelsKey: "worlds.stages"}, "|"},
		{`[{"map": ["=====", "=P,o=", "====="]}]`, format.Layout{Legend: legend(t, "wall==,box=,,player=P,target=o")}, ""},
		{`[[1,1,1,1,1], [10,4,3,2,1], [1,1,1,1,1]]`, numbers, ""},
		{`{"a": [[1,1,1,1,1], [1,4,3,2,1], [1,1,1,1,1]], "b": ["11111", "14321", "11111"]}`, numbers, "a|b"},
		{`{"width": 5, "grid": [1,1,1,1,1, 1,4,3,2,1, 1,1,1,1,1]}`, numbers, ""},
	} {
		pack, err := c.layout.Read(strings.NewReader(withRows(c.text)))
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
		} else if want := tiny + strings.Repeat(" / "+tiny, strings.Count(c.titles, "|")); boards(pack) != want || titles(pack) != c.titles {
			t.Errorf("%s: read %q: %s", c.text, titles(pack), boards(pack))
		}
	}
}

func TestOneBadLevelInJSONHidesNoOther(t *testing.T) {
	for text, want := range map[string]string{
		"[{\"map\": ROWS},\nnull]":                          `line 2: the level has no board`,
		"[ROWS, [\"#####\",\n\"#@x.#\"]]":                   `line 2: row 2, column 3: 'x' is not a tile (tiles are # @ + $ * . and space)`,
		"[ROWS, [\"#####\",\n\"#@$. \", \"#####\"]]":        "line 2: row 2, column 5: the player's area is not enclosed by walls",
		"{\"v1\": 0, \"level1\": ROWS,\n\"level2\": {}}":    `line 2: the level has no board`,
		"[ROWS, [\"#####\",\n7]]":                           "line 2: row 2 is neither a string nor an array of cells",
		"[{\"map\": ROWS}, {\"map\": ROWS,\n\"par\": 1.5}]": `line 2: "par" must be a whole number, not 1.5`,
	} {
		if got := boards(read(t, withRows(text))); got != tiny+" / "+want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestStreamKeepsRulesAndClaims(t *testing.T) {
	const line = `{"id":"a1","rows":ROWS,"par":1,"solution":"R","status":"pending","rules":{"metric":"pushes","pull":true}}`
	pack := read(t, withRows("{\"rows\":ROWS,\"rules\":{\"pull\":true,\"metric\":\"pushes\"}}\n{\"id\":\n\n"+line+"\n"))
	if len(pack.Levels) != 3 || pack.Levels[1].Err == nil || !pack.Rules.Equal(level.Rules{Metric: level.Pushes, Pull: true}) {
		t.Fatalf("read %s under %s", boards(pack), pack.Rules)
	}
	if l := pack.Levels[2]; l.Line != 4 || l.ID != "a1" || *l.Par != 1 || l.Solution != "R" || l.Status != "pending" {
		t.Errorf("read %+v", l)
	}
}

func TestSetParsChangesNothingElse(t *testing.T) {
	for before, want := range map[string]string{
		`[{"par" :  9 , "big": 9007199254740993, "x": 1.0, "map": ROWS}]`: `[{"par" :  1 , "big": 9007199254740993, "x": 1.0, "map": ROWS}]`,
		`[{"map": ROWS, "par": 1.0, "boss": {"par": 9}}]`:                 `[{"map": ROWS, "par": 1.0, "boss": {"par": 9}}]`,
		`{"map": ROWS, "p\u0061r": null}`:                                 `{"map": ROWS, "p\u0061r": 1}`,
		`{"map": ROWS, "par": "9"}`:                                       `{"map": ROWS, "par": "1"}`,
		`{"map":ROWS}`:                                                    `{"map":ROWS,"par":1}`,
		`{"map": ROWS}`:                                                   `{"map": ROWS, "par": 1}`,
		"{\"é\": {\n\t\t\"map\": ROWS\n\t}}":                              "{\"é\": {\n\t\t\"map\": ROWS,\n\t\t\"par\": 1\n\t}}",
		`[{"map": ROWS}, {"map": ROWS, "parMoves": 9}]`:                   `[{"map": ROWS, "parMoves": 1}, {"map": ROWS, "parMoves": 9}]`,
	} {
		for way, save := range waysToSave {
			if way == "trailing spaces" {
				continue // no program would add these to a new line
			}
			got, err := format.Layout{}.SetPars([]byte(save(withRows(before))), map[int]int{1: 1})
			if err != nil || string(got) != save(withRows(want)) {
				t.Errorf("%s, %s: got %q, %v", before, way, got, err)
			}
		}
	}
}

func TestSetParsRefusesFilesWithNoPlaceForOne(t *testing.T) {
	for _, text := range []string{`[ROWS]`, `{"1": ROWS}`, drawn("[]"), `{"format": "cratemill", "levels": [{"rows": ROWS}]}`} {
		if _, err := (format.Layout{}).SetPars([]byte(withRows(text)), nil); !errors.Is(err, format.ErrNoPlaceForPar) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

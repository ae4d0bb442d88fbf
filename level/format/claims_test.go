package format_test

import (
	"fmt"
	"strings"
	"testing"

	"cratemill/level/format"
)

// claims shows the first level's par and limits, and then the key that would settle each doubt.
func claims(t *testing.T, layout format.Layout, text string) string {
	t.Helper()
	pack, err := layout.Read(strings.NewReader(text))
	if err != nil || pack.Levels[0].Err != nil {
		t.Fatalf("%s: read %+v, %v", text, pack, err)
	}
	var found []string
	if par := pack.Levels[0].Par; par != nil {
		found = append(found, fmt.Sprint("par ", *par))
	}
	if limits := pack.Levels[0].Limits; limits != nil {
		found = append(found, fmt.Sprint("limits ", limits))
	}
	for _, doubt := range pack.Doubts {
		key := ""
		if len(doubt.Fixes) > 0 {
			key = doubt.Fixes[0].Value
		}
		found = append(found, key+"?")
	}
	return strings.Join(found, ", ")
}

const slcRows = "<L>#####</L><L>#@$.#</L><L>#####</L>"

func TestANumberThatMayBeAParIsReadByItsKey(t *testing.T) {
	for text, key := range map[string]string{
		drawn("[]/Moves: 9"):                                        "moves",
		drawn("[]/minMoves=9"):                                      "minMoves",
		drawn("[]/Optimal 9"):                                       "Optimal",
		drawn("[]/Par (moves): 9"):                                  "Par (moves)",
		drawn("[]/Pra: 9"):                                          "Pra",
		drawn("[]/Züge: 9"):                                         "Züge",
		drawn("[]/Solution: 9 moves"):                               "solution",
		drawn("[]/Comment: it takes 9 moves"):                       "moves",
		drawn("; Level 1 (9 steps)/[]"):                             "steps",
		drawn("It can be done in 9 moves./Good luck.//[]"):          "moves",
		drawn("Best: 9/[]//Best: 8/[]"):                             "Best",
		drawn("##### ; 9 moves/#@$.#/#####"):                        "moves",
		"#;#;#;#;#\n#;@;$;.;#\n#;#;#;#;#\nmoves;9;;;":               "moves",
		"name;Best;map\nOne;9;" + tiny:                              "Best",
		"One,9," + tiny:                                             "2",
		`<Level Id="1" Width="5" Moves="9">` + slcRows + "</Level>": "Moves",
		"<Level><Record>9</Record>" + slcRows + "</Level>":          "Record",
		"<Level><!-- 9 moves -->" + slcRows + "</Level>":            "moves",
	} {
		if got := claims(t, format.Layout{}, text); got != key+"?" {
			t.Errorf("%s: got %q, want a doubt about %s", text, got, key)
		}
		if got := claims(t, format.Layout{ParKey: key}, text); got != "par 9" {
			t.Errorf("%s: got %q under the key %s", text, got, key)
		}
		if got := claims(t, format.Layout{LimitKey: key}, text); got != "limits [9]" {
			t.Errorf("%s: got %q under the limit's key %s", text, got, key)
		}
	}
}

func TestWhichNumbersAreDoubted(t *testing.T) {
	for text, want := range map[string]string{
		drawn("Level 7/[]/Difficulty: 4/Date: 2020/ID: 77/World: 3"): "",
		drawn("Step 2/[]/Copyright: 2005"):                           "",
		drawn("[]/Par: ?"):                                           "",
		drawn("[]/Par: nine"):                                        "?",
		drawn("[]/Par: ９"):                                           "?",
		drawn("[]/Par: 9/Moves: 9"):                                  "par 9",
		drawn("[]/Par: 9/Moves: 8"):                                  "par 9, moves?",
		drawn("[]/Par: 9/Par: 8"):                                    "par 9, ?",
		drawn("[]/Par: 9/Comment: Ann took 12 moves"):                "par 9",
		drawn("Level 1 - par 9/[]"):                                  "par 9",
		drawn("Moves: 9//One/[]//Two/[]"):                            "?",
		"id,world,music,map\n7,2,3," + tiny:                          "",
		"name,par,map\nOne,9.0," + tiny + "\nTotal,9,":               "par 9, ?",
	} {
		if got := claims(t, format.Layout{}, text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatMayChangeThePlayBelowABoardIsDoubted(t *testing.T) {
	for text, want := range map[string]string{
		"[]//XXXXXXX/XA o CX/XXXXXXX": "?",
		"[]/wall 4 1":                 "?",
		"[]//Boxes (2, 1) (3, 1)":     "?",
		"[]/; wall 4 1":               "",
		"Wall 4/[]":                   "",
	} {
		if got := claims(t, format.Layout{}, drawn(text)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestATableHasALevelInEachRow(t *testing.T) {
	for _, text := range []string{
		"name,par,stars,map\nOne,1,\"[1,2]\",\"LINES\"\n,,,\nTwo [b,1,,\"LINES\"\n",
		"sep=;\nMy levels;;;\nName;Par;stars;Board\n;moves;;\nOne;1,0;[1,2];5#|#@$.#|5#\nTwo [b;1;;" + tiny,
		"map\tname\tpar\tstars\n" + strings.ReplaceAll(tiny, "|", `\n`) + "\tOne\t1\t[1,2]\n" + tiny + "\tTwo [b\t1",
		"name, par, stars, map\nOne, 1, \"[1,2]\", \"LINES\"\nTwo [b, 1, , \"LINES\"",
	} {
		checkTiny(t, format.Layout{}, text, "One|Two [b")
		if l := read(t, withBoards(text)).Levels[0]; l.Par == nil || *l.Par != 1 || string(l.Own) != `{"stars":[1,2]}` {
			t.Errorf("%s: read the par %v and %s", text, l.Par, l.Own)
		}
	}
	layers := "ground,things\n#####|#--.#|#####,-----|-@$--|-----"
	checkTiny(t, format.Layout{BoardKey: "ground,things"}, layers, "")
	if _, err := format.Read(strings.NewReader("a,b\n" + tiny + "," + tiny)); !asksFor(err, "BoardKey") {
		t.Errorf("two boards in a row: %v", err)
	}
}

func TestAnEmptyCellIsFloor(t *testing.T) {
	const sheet = "Porch,,,,,\n1,1,1,1,1,1\n1,4,,3,2,1\n1,,,,,1\n1,1,1,1,1,1\n"
	layout := format.Layout{Legend: legend(t, digitLegend)}
	for _, separator := range []string{",", ";", "\t"} {
		pack, err := layout.Read(strings.NewReader(strings.ReplaceAll("sep=,\n"+sheet+",,,,,\n"+sheet, ",", separator)))
		const want = "######|#@ $.#|#    #|######"
		if err != nil || boards(pack) != want+" / "+want || titles(pack) != "Porch|Porch" || pack.Warnings != nil {
			t.Errorf("with %q: read %+v, %v", separator, pack, err)
		}
	}
	layout.EdgeIsWall = true
	for text, want := range map[string]string{
		"4,,3,2\n,,,\n,1,,": "", "4,0,3,2,\n0,0,0,0,": "",
		"4,,3,2,\n,1,,,": "?", "4,,3,2\n,1,,\n,,,": "?", ",,,\n4,,3,2": "?",
	} {
		if got := claims(t, layout, text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

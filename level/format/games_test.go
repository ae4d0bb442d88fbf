package format_test

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format"
)

const digitLegend = "floor=0,wall=1,goal=2,crate=3,player=4"

// withBoards puts a tiny board in place of each ROWS, GRID and LINES.
func withBoards(text string) string {
	return strings.NewReplacer("GRID", "[[1,1,1,1,1], [1,4,3,2,1], [1,1,1,1,1]]", "LINES", drawn("[]")).Replace(withRows(text))
}

// checkTiny holds a text to be as many tiny boards as there are titles, with nothing in doubt.
func checkTiny(t *testing.T, layout format.Layout, text, wantTitles string) {
	t.Helper()
	for way, save := range map[string]func(string) string{"LF": ended("\n"), "CRLF": ended("\r\n")} {
		pack, err := layout.Read(strings.NewReader(save(withBoards(text))))
		if err != nil {
			t.Errorf("%s (%s): %v", text, way, err)
		} else if want := tiny + strings.Repeat(" / "+tiny, strings.Count(wantTitles, "|")); boards(pack) != want || titles(pack) != wantTitles || pack.Warnings != nil {
			t.Errorf("%s (%s): read %q: %s %q", text, way, titles(pack), boards(pack), pack.Warnings)
		}
	}
}

func TestTextInAGamesOwnSymbols(t *testing.T) {
	for _, c := range [][3]string{
		{digitLegend, "5 3/11111/14321/11111", ""},
		{digitLegend, "1/11111/14321/11111/2/11111/14321/11111", "1|2"},
		{digitLegend, "3 5 1/1 1 1 1 1/1 4 3 2 1/1 1 1 1 1", ""},
		{digitLegend, "Level 11/1,1,1,1,1,/1,4,3,2,1,/1,1,1,1,1,/,,,,/Level 12/1, 1, 1, 1, 1/1, 4, 3, 2, 1/1, 1, 1, 1, 1", "Level 11|Level 12"},
		{digitLegend, "(1, 1, 1, 1, 1)/(1, 4, 3, 2, 1)/(1, 1, 1, 1, 1)", ""},
		{digitLegend, "1;1;1;1;1/1;4;3;2;1/1;1;1;1;1", ""},
		{digitLegend, "1\t1\t1\t1\t1/1\t4\t3\t2\t1/1\t1\t1\t1\t1", ""},
		{digitLegend, "11111/14321/11111/=====/11111/14321/11111/-----/11111|14321|11111", "||"},
		{"wall=10,floor=0,goal=2,crate=3,player=-1", "10 10 10 10 10/10 -1  3  2 10/10 10 10 10 10", ""},
		{"wall=wall,goal=dock,crate=box,player=man", "wall wall wall wall wall/wall man box dock wall/wall wall wall wall wall", ""},
		{"player=1", "1 5 3/#####/#1$.#/#####/2 5 3/#####/#1$.#/#####", "|"},
		{"wall=X,crate=*,goal=p", "Exit/XXXXX/X@*pX/XXXXX", "Exit"},
		{"wall=|,wall=-,crate=,,goal=;", "-----/|@,;|/-----", ""},
		{"wall=🧱,player=🙂,crate=📦,goal=⭕️", "🧱🧱🧱🧱🧱/🧱🙂📦⭕️🧱/🧱🧱🧱🧱🧱", ""},
		{"ice=~", "5#|#@$.#|5#", ""},
		{"", "#,#,#,#,#/#,@,$,.,#/#,#,#,#,#", ""},
		{"", "5W|Wpb.W|5W", ""},
		{"", "#####;#@$.#;#####/#####;#@$.#;#####;", "|"},
		{"", "#####/#@$.# ; push; then; done/#####", ""},
		{"wall=w,player=m,crate=b,goal=o", "wwwww;wmbow;wwwww;", ""},
		{"wall=wall,goal=dock,crate=box,player=man", "wall;wall;wall;wall;wall/wall;man;box;dock;wall/wall;wall;wall;wall;wall", ""},
	} {
		checkTiny(t, format.Layout{Legend: legend(t, c[0])}, drawn(c[1]), c[2])
	}
	checkTiny(t, format.Layout{Legend: legend(t, digitLegend), Width: 5}, "111111432111111\nM02:111111432111111", "|")
}

func TestLevelsInSourceCode(t *testing.T) {
	for text, want := range map[string]string{
		"function load() {\n  const dirs = [[0, 1], [1, 0], [0, -1]], re = /[(\"]/;\n  return [ROWS, ROWS];\n}":      "|",
		"const CELLAR = ROWS;\nexport default [{ name: 'It\\'s', map: CELLAR }, { name: \"b\", layout: ROWS }];":     "It's|b",
		"// [\"#####\", \"#@$.#\", \"#####\"]\n/*\nLINES\n*/\nlevels['7'] = `\nLINES\n`.trim();":                     "",
		"class Game {\n  #levels = [{ title: 'a', rows: ROWS.map(r => r.split('')) }] as const\n}":                   "a",
		"const a = {map: `\n    #####\n    #@$.#\n    #####\n  `, id: 1};":                                           "",
		"const PACK = `\n; One\nLINES\n\n; Two\nLINES\n`;":                                                           "One|Two",
		"<p>Bob's game</p><style>#a { color: #fff }</style><script>\nvar m = ROWS;</script>":                         "",
		"import os\nHALF = (W // 2, H // 2)\n# #####\n# #@$.#\n# #####\ndef f():\n    return [Level('Porch', ROWS)]": "Porch",
		"L = [dict(name='a', rows='''\\\nLINES'''), dict(name='b', rows=(\"#####\\n\"\n \"#@$.#\\n\"\n \"#####\"))]": "a|b",
		"-- it's Lua\nreturn {\n  [[\nLINES]],\n  { name = 'b'; '#####', '#@$.#', '#####' }, --[[ ROWS ]]\n}":        "|b",
		"extends Node\nconst MAPS := {\n\t\"one\": PackedStringArray(ROWS),\n\t\"two\": ROWS,\n}":                    "one|two",
		"m = [\n'#','#','#','#','#',\n'#','@','$','.','#',\n'#','#','#','#','#']":                                    "",
		"[['#####', '#@$.#', '#####']]":            "",
		"a = '#####;#@$.#;#####'":                  "",
		"a = `\n#####\\n  \n#@$.#\\n\n#####\\n\n`": "",
		"#include <a.h>\nstatic const char *one[3] = { \"#####\", \"#@$.#\", \"#####\" };":                               "",
		"auto a = R\"(\nLINES\n)\";\nchar b[] = \"#####\"\n \"#@$.#\"\n \"#####\";":                                      "|",
		"fn f<'a>() { let a = vec![r#\"\nLINES\"#, \"\nLINES\"]; }":                                                      "|",
		"var levels = []Level{{Name: \"a\", Rows: []string{\"#####\", \"#@$.#\", \"#####\"}}}":                           "a",
		"class A { string a = @\"\nLINES\"; String b = \"#####\\n\" +\n \"#@$.#\\n\" +\n \"#####\"; }":                   "|",
		"x = [{walls: [[0,0],[1,0],[2,0],[3,0],[4,0],[0,1],[4,1],[0,2],[1,2],[2,2],[3,2],[4,2]], " + listedPieces + "}]": "",
	} {
		checkTiny(t, format.Layout{}, text, want)
	}
	for text, want := range map[string]string{
		"const sprite = [[1,1,1],[1,0,1],[1,1,1]], wins = [[0,1,2],[3,4,5],[6,7,8]], a: Array<Array<number>> = GRID": "",
		"int[][] a = new int[][] {{1,1,1,1,1}, {1,4,3,2,1}, {1,1,1,1,1}};":                                           "",
		"a = [[[1],[1],[1],[1],[1]], [[1],[4],[3],[2],[1]], [[1],[1],[1],[1],[1]]]":                                  "",
		"int a[15] = {\n 1,1,1,1,1,\n 1,4,3,0x02,1,\n 1,1,1,1,1 };":                                                  "",
		"a = np.array(GRID)\nb = {'w': 5, 'name': 'B', 'cells': [1,1,1,1,1,1,4,3,2,1,1,1,1,1,1]}":                    "|B",
		"let map = [[1,1,1,1,1], [1,0,3,2,1], [1,1,1,1,1]];\nlet player = { x: 1, y: 1 };":                           "",
	} {
		checkTiny(t, format.Layout{Legend: legend(t, digitLegend)}, text, want)
	}
	checkTiny(t, format.Layout{Legend: legend(t, "wall=W,player=P,crate=T.C,goal=G")}, "a = [[T.W,T.W,T.W,T.W,T.W], [T.W,T::P,T.C,G,W], [W,W,W,W,W]]", "")
	checkTiny(t, format.Layout{LevelsKey: "b"}, "a = [ROWS]; b = [ROWS, ROWS]", "|")
}

const listedPieces = `"player": [1, 1], "boxes": [[2, 1]], "targets": [{"x": 3, "y": 1}]`

func TestQuotesInATextDontMakeItSourceCode(t *testing.T) {
	checkTiny(t, format.Layout{}, drawn("Bob`s/[]//Ann`s (2/[]//'''/[]"), "Bob`s|Ann`s (2|")
}

func TestPiecesByCoordinates(t *testing.T) {
	const room = `"map": ["#####", "#   #", "#####"], `
	for text, layout := range map[string]format.Layout{
		`{` + room + listedPieces + `}`:                   {},
		`{"map": ROWS, "player": [1, 1], "boxes": 1}`:     {},
		`{` + room + `"objects": {` + listedPieces + `}}`: {},
		`{` + room + `"playerX": 1, "playerY": 1, "crates": ["2,1"], "goal_positions": [{"row": 1, "col": 3}]}`:                                              {},
		`{` + room + `"all": [{"type": "player", "x": 1, "y": 1}, {"type": "box", "x": 2, "y": 1}, {"type": "goal", "x": 3, "y": 1}]}`:                       {},
		`{` + room + `"all": [{"Type": 0, "PosX": 1, "PosY": 1}, {"Type": 2, "PosX": 2, "PosY": 1}, {"Type": 4, "PosX": 3, "PosY": 1}]}`:                     {ListKeys: legend(t, "player=0,crate=2,goal=4")},
		`{"map": [{"type": "player", "x": 0, "y": 0}, {"type": "tile", "x": 1, "y": 0}, {"type": "box", "x": 1, "y": 0}, {"type": "goal", "x": 2, "y": 0}]}`: {EdgeIsWall: true},
		`{"map": "5#|#@$.#|5#"}`: {},
		`{` + room + `"start": [2, 2], "boxes": [[2, 3]], "goals": [[2, 4]]}`:                                                                                       {RowFirst: true, FromOne: true},
		`{"width": 5, "map": "######   ######", "me": 6, "c": [7], "g": [8]}`:                                                                                       {ListKeys: legend(t, "player=me,crate=c,goal=g")},
		`{"map": [[["#","#","#","#","#"], ["#","","",".","#"], ["#","#","#","#","#"]], [[], [null, "@", "$"]]]}`:                                                    {},
		`{"a": [[1,1,1,1,1], [1,0,0,2,1], [1,1,1,1,1]], "b": [[], [0,2,1]]}`:                                                                                        {BoardKey: "a,b", Legend: legend(t, "wall=1,floor=0,goal=2,crate=b:1,player=b:2")},
		`{` + room + `"all": [{"type": "player", "id": [1, 1]}, {"type": "floor", "id": [1, 1]}, {"type": "box", "id": [2, 1]}, {"type": "target", "id": [3, 1]}]}`: {},
		`{"width": 3, "height": 1, "player": [0, 0], "boxes": [[1, 0]], "goals": [[2, 0]]}`:                                                                         {EdgeIsWall: true},
	} {
		checkTiny(t, layout, text, "")
	}
}

func TestPiecesInPartsOfALevel(t *testing.T) {
	const walls = `[[0,0],[1,0],[2,0],[3,0],[4,0],[0,1],[4,1],[0,2],[1,2],[2,2],[3,2],[4,2]]`
	for text, layout := range map[string]format.Layout{
		`{"width": 5, "height": 3, "walls": [0,1,2,3,4,5,9,10,11,12,13,14], "crates": [7], "targets": [8], "player": 6}`:                                                               {},
		`{"tiles": {"Walls": ` + walls + `, "Boxes": [{"coord": {"x": 2, "y": 1}}], "Targets": [[3, 1]]}, "start": [1, 1]}`:                                                            {},
		`x = [{entities: {walls: ` + walls + `, ` + listedPieces + `}}]`:                                                                                                               {},
		`{"field": {"width": 5, "cells": "######   ######"}, ` + listedPieces + `}`:                                                                                                    {BoardKey: "field.cells"},
		`{"walls": ` + strings.NewReplacer("0", "-16", "1", "16", "2", "48", "3", "80", "4", "112").Replace(walls) + `, "player": [16, 16], "boxes": [[48, 16]], "goals": [[80, 16]]}`: {},
		`{"map": [["ww","ww","ww","ww","ww"], ["ww","p1","b1","g1","ww"], ["ww","ww","ww","ww","ww"]]}`:                                                                                {Legend: legend(t, "wall=ww,player=p1,crate=b1,goal=g1")},
		`{"map": ` + strings.NewReplacer("1", `{"type": "W"}`, "2", `{"type": "."}`, "3", `{"type": "$"}`, "4", `{"type": "@"}`).Replace(withBoards("GRID")) + `}`:                     {Legend: legend(t, "wall=W")},
	} {
		checkTiny(t, layout, text, "")
	}
	l := read(t, `{"map": ["######", "#   .#", "######"], "player": [1, 1], "boxes": [[2, 1]], "targetBoxes": [[3, 1]]}`).Levels[0]
	if got := strings.Join(l.Rows, "|"); got != "######|#@$*.#|######" {
		t.Errorf("read %s: %v", got, l.Err)
	}
}

func TestAPatternForALayerFitsOneKey(t *testing.T) {
	const room, things = `["#####", "#  .#", "#####"]`, `["     ", " @$  ", "     "]`
	layout := format.Layout{BoardKey: "room*,things*"}
	checkTiny(t, layout, "room7 = "+room+"\nthings7 = "+things, "")
	pack, err := layout.Read(strings.NewReader(`{"room1": ` + room + `, "room2": ` + room + `, "things1": ` + things + `}`))
	if err != nil || !strings.Contains(boards(pack), `both "room1" and "room2"`) {
		t.Errorf("read %+v, %v", pack, err)
	}
}

func TestListsDontHideTheGridBesideThem(t *testing.T) {
	text := `x = [{ground: [["q","q","q","q","q"], ["q","f","q","f","q"], ["q","q","q","q","q"]], ` + listedPieces + `}]`
	if pack, err := (format.Layout{EdgeIsWall: true}).Read(strings.NewReader(text)); !strings.Contains(withFixes(err), "Legend") {
		t.Errorf("read %+v, %v", pack, err)
	}
}

func TestAGamesOwnXML(t *testing.T) {
	const rows = "<row>#####</row><row>#   #</row><row>#####</row>"
	for text, want := range map[string]string{
		"<levels>\n<level name='A &amp; B'>\nLINES\n</level>\n<level name='C'>\nLINES\n</level></levels>":                                      "A & B|C",
		`<?xml version="1.0"?><level name="A">` + rows + `<player x="1" y="1"/><box x="2" y="1"/><goal><x>3</x><y>1</y></goal></level>`:        "A",
		`<level name="A"><map>` + rows + `</map><start x="1" y="1"/><boxes><box x="2" y="1"/></boxes><goals><at x="3" y="1"/></goals></level>`: "A",
		`<level name="A"><row y="0">#####</row><row y="1">#@$.#</row><row y="2">#####</row><!-- #@$.# --></level>`:                             "A",
	} {
		checkTiny(t, format.Layout{}, text, want)
	}
	text := []byte(withBoards("<level par='9'>\nLINES\n</level>"))
	if par := read(t, string(text)).Levels[0].Par; par == nil || *par != 9 {
		t.Errorf("par %v", par)
	}
	if got, err := (format.Layout{}).SetPars(text, map[int]int{1: 1}); err == nil {
		t.Errorf("XML was edited as source code: %s", got)
	}
}

func TestCoordinatesInText(t *testing.T) {
	const room = "#####\n#   #\n#####\n"
	for text, want := range map[string]string{
		room + "player 1 1\nbox 2 1\ngoal 3 1\n": "",
		"name: A\n" + room + "\nPlayer: (1, 1)\nBoxes: (2, 1)\nTargets: (3, 1)\n\nname: B\n" + room + "1,1,player\n2,1,box\n3,1,goal":   "A|B",
		"5,3\nwalls 0 0 1 0 2 0 3 0 4 0 0 1 4 1\n\nwalls 0 2 1 2 2 2 3 2 4 2\nfloor,1,1\nplayer,1,1\n\"crate\",\"2\",\"1\"\ntarget,3,1": "",
	} {
		checkTiny(t, format.Layout{}, text, want)
	}
	checkTiny(t, format.Layout{EdgeIsWall: true, ListKeys: legend(t, "player=P,crate=C,goal=G")}, "size 3 1\nP 0 0\nC 1 0\nG 2 0", "")
	for _, special := range []string{"ice 2 1", "ice,2,1,slow"} {
		if pack := read(t, room+"player 1 1\nbox 2 1\ngoal 3 1\n"+special); len(pack.Doubts) != 1 && pack.Levels[0].Err == nil {
			t.Errorf("%s is passed over", special)
		}
	}
}

func TestNoParOrPieceIsPassedOver(t *testing.T) {
	const listed = "#####\n#   #\n#####\nplayer 1 1\nbox 2 1\ngoal 3 1\n"
	for _, text := range []string{
		listed + "par 9", listed + "; par: 9", listed + "; box 1 1\npar = 9",
		"<level xmlns:g='game' g:par='9'>\nLINES\n</level>", "<level><map>LINES</map><par>\n    9\n  </par></level>",
	} {
		if l := read(t, withBoards(text)).Levels[0]; l.Board() == nil || l.Par == nil || *l.Par != 9 {
			t.Errorf("%q: par %v, %v", text, l.Par, l.Err)
		}
	}
	for _, more := range []string{"box 1", "box -1 1", "box 1.5 1", "\nXXXXX\nXacXX\nXXXXX"} {
		if pack := read(t, listed+more); pack.Doubts == nil && pack.Levels[len(pack.Levels)-1].Err == nil {
			t.Errorf("%q is passed over", more)
		}
	}
}

func TestPixelsDontMoveTheEdge(t *testing.T) {
	const text = `{"width": 320, "height": 320, "player": [64, 96], "boxes": [[96, 96]], "goals": [[128, 96]],
		"walls": [[64,64],[96,64],[128,64],[160,64],[64,128],[96,128],[128,128],[160,128]]}`
	if pack, err := (format.Layout{EdgeIsWall: true}).Read(strings.NewReader(text)); err != nil || pack.Levels[0].Board() != nil {
		t.Errorf("the field is cut down to %s, %v", boards(pack), err)
	}
}

func TestTheEdgeIsAsFarAsTheFloorGoes(t *testing.T) {
	pack, err := format.Layout{EdgeIsWall: true}.Read(strings.NewReader("----------\n    \n@$. \n    \n\n" + drawn("[]")))
	if want := "######|#    #|#@$. #|#    #|###### / " + tiny; err != nil || boards(pack) != want {
		t.Errorf("read %s, %v", boards(pack), err)
	}
}

func TestLegendsInFiles(t *testing.T) {
	want := level.Legend{"~": "ice", "R": "crate:red", "r": "goal:red"}
	const rows = `["######", "#@R~r#", "######"]`
	for _, text := range []string{
		drawn("######/#@R~r#/######/Legend: ice=~,crate:red=R,goal:red=r//Solution/R//######/#@R~r#/######/Legend: hole=~,crate=R,goal=r"),
		drawn("Legend: ice=~,crate:red=R,goal:red=r//######/#@R~r#/######"),
		`{"legend": {"~": "ice", "R": "crate:red", "r": "pit"}, "levels": [{"rows": ` + rows + `, "legend": {"r": "goal:red"}}]}`,
		`{"format": "cratemill", "version": 2, "legend": {"~": "ice", "R": "crate:red", "r": "goal:red"}, "levels": [{"rows": ` + rows + `}]}`,
		`export const levels = [{rows: ` + rows + `, legend: {"~": "ice", R: "crate:red", r: "goal:red"}}];`,
	} {
		l := read(t, text).Levels[0]
		if l.Board() == nil || strings.Join(l.Rows, "|") != "######|#@R~r#|######" || len(l.Legend) != len(want) || l.Legend["r"] != want["r"] || l.Legend["~"] != want["~"] {
			t.Errorf("%s: read %q with %v: %v", text, l.Rows, l.Legend, l.Err)
		}
	}
}

// withFixes shows an error with the settings that it names.
func withFixes(err error) string {
	if fault, ok := errors.AsType[*format.Error](err); ok {
		return fmt.Sprint(err, fault.Fixes)
	}
	return fmt.Sprint(err)
}

func TestErrorsPointToTheCure(t *testing.T) {
	for text, want := range map[string]string{
		"@$.\n # ":               "EdgeIsWall",
		"######\n#@$$.#\n######": "SpareCrates",
		"XXXXX\nXacoX\nXXXXX":    "line 1: this looks like a board in other symbols",
		"a = GRID":               "Legend",
		`{"map": ["#####", "#   #", "#####"], "player": [1, 1], "boxes": [[1, 2]], "goals": [[1, 3]]}`: "RowFirst",
		`{"map": [1,1,1,1,1, 1,4,3,2,1, 1,1,1,1,1]}`:                                                   "Width 5",
		`{"map": ["#####", "#@$~#", "#####"], "legend": {"~": "icy"}}`:                                 `the file calls it "icy"`,
		`{"map": ROWS, "legend": {"~": "ice", "~": "pit"}}`:                                            "two meanings",
		"######\n#@$D.#\n######\nLegend: door:a=D":                                                     "the door has no plate",
		"LINES\nLegend: lava=~":                                                                        `line 4: the legend's symbol "~" is not a tile`,
		"[gd_scene format=3]\n[node name=\"Map\"]\ntile_data = PackedInt32Array(0, 1, 2)":              "a Godot scene or resource, and an engine's own files aren't read: have the game print",
		"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n":                                                  "a Unity scene",
		"\x00\x01\x00\x02\x00\x00\x00\x07":                                                             "have the game print",
		`{"format": "cratemill", "levels": [{"rows": ROWS, "status": "Accepted"}]}`:                    `not "Accepted"`,
		`{"rows": ROWS, "rules": {}, "status": "x"}`:                                                   "the status is",
	} {
		pack, err := format.Read(strings.NewReader(withBoards(text)))
		if err == nil {
			err = pack.Levels[0].Err
		}
		if got := withFixes(err); !strings.Contains(got, want) {
			t.Errorf("%q: got %v, want %q", text, got, want)
		}
	}
}

func TestWhatIsNotReadIsADoubt(t *testing.T) {
	for text, wantLine := range map[string]int{
		"LINES\n\nXXXXX\nXacoX\nXXXXX":                                   5,
		"LINES\n\nXXXXX;XacoX;XXXXX":                                     5,
		"LINES\n\n11111\n14321\n11111":                                   5,
		"LINES\n\nx####x\nx @$. x\nx####x\nx####x":                       5,
		"[{\"map\": ROWS,\n\"bonus\": ROWS}]":                            2,
		"[{\"map\": ROWS,\n\"meta\": {\"par\": 9}}]":                     2,
		"map = ROWS\npar = 9":                                            2,
		"a = [ROWS]\nPARS = [9]":                                         2,
		"a = [{map: ROWS},\n make(2)]":                                   2,
		"{\"map\": ROWS, \"start\": [1, 1],\n\"rocks\": [[2, 1]]}":       2,
		"LINES\nPar: about 3":                                            4,
		"LINES\nPar: 1\nPar: 2":                                          5,
		"a = [ROWS]\nb.add(\"#####\")\nb.add(\"#@$.#\")":                 3,
		"a = [ROWS, ROWS,\n mirrored(a[0], true) || b]":                  2,
		"a = [ROWS, ROWS,\n":                                             1,
		"a = [{map: ROWS,\n par: BASE + 1}]":                             2,
		"{\"map\": ROWS,\n\"holes\": [[2, 1]]}":                          2,
		"<all><level>LINES</level>\n<level><row>###</row></level></all>": 4,
	} {
		if got := read(t, withBoards(text)).Doubts; len(got) != 1 || got[0].Line != wantLine || got[0].Kind != record.Unread {
			t.Errorf("%q: doubts %v, want one at line %d", text, got, wantLine)
		}
	}
	for _, text := range []string{"a = [ROWS, ['#####', '#   #', '#####']]", "a = [{map: ROWS}, {mpa: 'lost'}]",
		"<all><level>LINES</level><level file='b.txt'/></all>",
		"a = ROWS; b = [['#'] * 5, ['#', '@', '$', '.', '#'], Array(5).fill('#')]"} {
		if levels := read(t, withBoards(text)).Levels; len(levels) != 2 || levels[1].Err == nil {
			t.Errorf("%q: a faulty level is not reported", text)
		}
	}
}

func TestNotesAndTerms(t *testing.T) {
	for _, l := range read(t, string(sample(t, "misread/solution-notes.sok"))).Levels {
		if l.Author != "Pack author" {
			t.Errorf("%s is by %s", l.Title, l.Author)
		}
	}
	if got := joined(read(t, string(sample(t, "misread/bare-solutions.sok"))), " ", func(l format.Level) string { return l.Solution }); got != "R rR rrR" {
		t.Errorf("solutions %s", got)
	}
	if l := read(t, string(sample(t, "misread/terms.sok"))).Levels[0]; l.Copyright != "CC BY 4.0, keep this notice" || l.Comment != "not for commercial use" {
		t.Errorf("terms %q and %q", l.Copyright, l.Comment)
	}
	if l := read(t, string(sample(t, "misread/par-with-rules.xsb"))).Levels[0]; *l.Par != 999 || !l.ParRules.Equal(level.Rules{Pull: true}) {
		t.Errorf("par %d under %v", *l.Par, l.ParRules)
	}
	l := read(t, drawn("Comment: Free//[]/World: 2/Bounds: 3 to 9/Comment:/Title: not this//one/Comment-End:")).Levels[0]
	if l.World != 2 || l.AtLeast != 3 || l.Best != 9 || l.Title != "" || l.Comment != "Free\nTitle: not this\n\none" {
		t.Errorf("read %+v", l)
	}
}

func TestSetParsInSourceCode(t *testing.T) {
	for before, want := range map[string]string{
		"// par: 9\na = [{ par: 9 /* 9 */, map: `\nLINES` }, { map: ROWS, par: '9' }]": "// par: 9\na = [{ par: 1 /* 9 */, map: `\nLINES` }, { map: ROWS, par: '1' }]",
		"a = [dict(Par=9, map=ROWS), {'map': ROWS}]":                                   "a = [dict(Par=1, map=ROWS), {'Par': 1, 'map': ROWS}]",
		"a = { {par = 9, map = 'LINE'}, {\n  map = 'LINE',\n} }":                       "a = { {par = 1, map = 'LINE'}, {\n  par = 1,\n  map = 'LINE',\n} }",
	} {
		spell := func(text string) string { return strings.ReplaceAll(withBoards(text), "LINE", tiny) }
		if got, err := (format.Layout{}).SetPars([]byte(spell(before)), map[int]int{1: 1, 2: 1}); err != nil || string(got) != spell(want) {
			t.Errorf("%s: got %q, %v", before, got, err)
		}
	}
	for _, text := range []string{"a = [ROWS]", "a = [{map: ROWS}]", "a = [{map: ROWS, par: f(9)}]"} {
		if got, err := (format.Layout{}).SetPars([]byte(withBoards(text)), map[int]int{1: 1}); !errors.Is(err, format.ErrNoPlaceForPar) {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
}

func TestHugeBoardsAreRefusedInLittleMemory(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("with the race detector, a slice that grows is allocated twice")
	}
	const size = 4 << 20
	for name, text := range map[string]string{
		"lines of #":      strings.Repeat("#\n", size/2),
		"a line of tabs":  strings.Repeat("\t", size) + "#",
		"a line of #":     strings.Repeat("#", size),
		"rows on a line":  strings.Repeat("#|", size/2),
		"JSON cells":      `{"map": [` + strings.Repeat("1,", size/2) + "1]}",
		"cells in source": "a = [" + strings.Repeat("1,", size/2) + "]",
		"a line of cells": strings.Repeat("#,", size/2),
		"a JSON row":      `{"map": ["` + strings.Repeat("#", size) + `"]}`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		pack, err := format.Read(strings.NewReader(text))
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) / size; err == nil && pack.Levels[0].Err == nil || spent > 12 {
			t.Errorf("%s: %v, after allocating %d times the size", name, err, spent)
		}
	}
}

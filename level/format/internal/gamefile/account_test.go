package gamefile_test

import (
	"fmt"
	"strings"
	"testing"

	"cratemill/level/format"
)

const tiny = "#####|#@$.#|#####"

// read puts a tiny board in place of each ROWS, and a corridor in place of each WIDE.
func read(t *testing.T, layout format.Layout, text string) *format.Pack {
	t.Helper()
	boards := strings.NewReplacer("ROWS", `["#####","#@$.#","#####"]`, "WIDE", `["#######","#@ $ .#","#     #","#######"]`)
	pack, err := layout.Read(strings.NewReader(boards.Replace(text)))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return pack
}

func TestWhatIsNotReadNamesItsSetting(t *testing.T) {
	for text, want := range map[string]string{
		`[{"map": ROWS, "minMoves": 9}]`:                                                    "{ParKey minMoves} {LimitKey minMoves}",
		`[{"map": ROWS, "par": 1, "move_limit": "9"}]`:                                      "LimitKey move_limit",
		`[{"map": ROWS, "parr": 1}]`:                                                        "ParKey parr",
		`[{"map": ROWS, "pra": 9}]`:                                                         "ParKey pra",
		`[{"map": ROWS, "zuege": 9}]`:                                                       "ParKey zuege",
		`[{"map": ROWS, "target": 9}]`:                                                      "ParKey target",
		`[{"map": ROWS, "par": 1, "stars": [4, 6]}]`:                                        "LimitKey stars",
		`[{"map": ROWS, "par": 1, "medals": {"a": 4, "b": 6}}]`:                             "LimitKey medals",
		`[{"map": ROWS, "meta": {"author": "Ann", "best": 9}}]`:                             "ParKey meta.best",
		`[{"map": ROWS, "par": 1, "ranks": [{"name": "A", "moves": 9}]}]`:                   "LimitKey ranks.1.moves",
		`{"maxMoves": 9, "levels": [ROWS]}`:                                                 "LimitKey maxMoves",
		`<levels><level best="9"><map>#####|#@$.#|#####</map></level></levels>`:             "ParKey best",
		`a = [Level("Porch", ROWS, 9)]`:                                                     "ParKey 3",
		"A = ROWS\nb = [('Porch', A, 9)]":                                                   "ParKey 3",
		"a = [ROWS, ROWS]\nMOVE_LIMITS = [9, 9]":                                            "LimitKey MOVE_LIMITS",
		"a = [{map: ROWS, maxMoves: BASE + 1}]":                                             "LimitKey maxMoves",
		"a = [{map: ROWS, maxMoves: LIMIT}]":                                                "LimitKey maxMoves",
		`[{"map": ROWS, "minMoves": "9 moves"}]`:                                            "ParKey minMoves",
		`[{"map": ROWS, "par": 1, "blocked": [7, 8, 9]}]`:                                   "blocked",
		`[{"map": WIDE, "par": 3, "blocks": [[4, 1, "stone"]]}]`:                            "TILE=blocks",
		`[{"map": WIDE, "walls": "4,1;4,2"}]`:                                               "TILE=walls",
		`[{"map": WIDE, "par": 3, "overlay": ["", "    #"]}]`:                               "BoardKey map,overlay",
		"import B from './b';\nconst A = ROWS, more = [ROWS];\nall = [ROWS, A, ...more, B]": "among the levels",
		`[{"map": WIDE, "rocks": [[4, 1]]}]`:                                                "ListKeys TILE=rocks",
		`[{"map": WIDE, "exit": {"x": 4, "y": 1}}]`:                                         "ListKeys TILE=exit",
		`[{"map": WIDE, "exitX": 4, "exitY": 1}]`:                                           "ListKeys TILE=exit",
		`[{"map": WIDE, "ice": [11, 12, 13]}]`:                                              "ListKeys TILE=ice",
		`[{"map": WIDE, "walls": [[4, 1], null]}]`:                                          "ListKeys TILE=walls",
		`[{"map": WIDE, "extra": {"lockedDoors": ["4,1"]}}]`:                                "ListKeys TILE=lockedDoors",
		`[{"map": WIDE, "things": [{"type": "rock", "x": 4, "y": 1}]}]`:                     "ListKeys TILE=rock",
		`[{"map": ROWS, "overlay": [[0,0,0,0,0], [0,0,7,0,0], [0,0,0,0,0]]}]`:               "BoardKey map,overlay",
		`[{"map": ROWS, "overlay": [0,0,0,0,0, 0,0,7,0,0, 0,0,0,0,0], "par": 1}]`:           "BoardKey map,overlay",
		"a = [WIDE, ROWS]\nROCKS = [[[4, 1]], []]":                                          "lists cells",
		"a = [ROWS]\na.append(mirrored(a[0]))":                                              "changes the levels",
		"const a = [{map: WIDE}];\na[0].map[1][4] = WALL;":                                  "changes the levels",
		"a = [(ROWS, 3), (WIDE, 2)]":                                                        "ParKey 2",
		"a = [WIDE, ROWS]\nholes = [[[4, 1]], []]":                                          "lists cells",
		`{"map": WIDE, "boxes": [{"x": 3, "y": 1, "color": 1}, {"x": 3, "y": 2}]}`:          "differ in colour",
		`[{"map": ROWS, "par": 1, "worldRecord": 9}]`:                                       "ParKey worldRecord",
		`{"worlds": [{"limits": [8, 9, 9], "levels": [ROWS]}]}`:                             "LimitKey limits",
		"a = [ROWS, ROWS]\nBEST = [9, 9]":                                                   "ParKey BEST",
		`[{"map": WIDE, "par": 3, "rocks": "4,1; 4,2"}]`:                                    "TILE=rocks",
		`[{"map": WIDE, "par": 3, "doors": {"4,1": "red"}}]`:                                "TILE=doors",
		`[{"map": WIDE, "par": 3, "gate": {"gx": 4, "gy": 1}}]`:                             "gate.gx",
		`{"legend": {"-": "water"}, "levels": [["######", "#@-$.#", "######"]]}`:            "Legend TILE=-",
		"par,walls,map\n1,\"2,1\"," + tiny:                                                  `"walls" seems to be tiles`,
		"par,door_x,door_y,map\n1,2,1," + tiny:                                              `"door_x" seems to be tiles`,
		tiny + "\nPar: 1\nRocks: 2,1":                                                       `"Rocks" seems to be tiles`,
		`[{"map": ROWS, "par": 1, "gravity": true}]`:                                        `"gravity" seems to be a rule`,
		`{"settings": {"allowPull": true}, "levels": [ROWS]}`:                               `"allowPull" seems to be a rule`,
		"a = [{'map': ROWS, 'ice': True}]":                                                  `"ice" seems to be a rule`,
		`[{"map": WIDE, "par": 3, "rocks": ["4:1"]}]`:                                       "TILE=rocks",
		`[{"map": ROWS, "par": 1, "rating": {"three": 4}}]`:                                 "LimitKey rating.three",
		`[{"map": ROWS, "par": 1, "energy": 4}]`:                                            "LimitKey energy",
		`[{"map": ROWS, "par": 1, "rules": {"gravity": true}}]`:                             `"rules" are not read`,
	} {
		if got := read(t, format.Layout{}, text).Doubts; len(got) != 1 || !strings.Contains(fmt.Sprint(got[0].Cause, got[0].Fixes), want) {
			t.Errorf("%s: doubts %#v, want one with %q", text, got, want)
		}
	}
}

func TestHarmlessKeysStaySilent(t *testing.T) {
	for _, text := range []string{
		`[{"id": 17, "world": 2, "music": "calm.ogg", "difficulty": 3, "timeLimit": 60, "bestTime": 9, "map": ROWS}]`,
		`[{"levelNumber": 7, "stars": 3, "moves": 0, "boxes": 1, "width": 5, "size": [5, 3], "tileSize": 32, "map": ROWS}]`,
		`[{"map": ROWS, "solution": [[1, 0]], "camera": {"x": 2, "y": 1}, "color": [255, 128, 0], "tags": ["easy"]}]`,
		`[{"map": ROWS, "par": 1, "mystery": 40, "hints": ["Push it", "to the right"], "unlocks": [2, 3]}]`,
		`[{"map": ROWS, "timestamp": 1700000000, "act": 3, "tint": [10, 20, 30], "size": "5,3", "subtitle": "1, 2, 3"}]`,
		`[{"map": ROWS, "bonus": true, "gravity": false, "iceTheme": true, "aspect": "4:3", "time": "1:30"}]`,
		"; First steps 2\n" + tiny + "\nBoxOrder: 1 2",
		`[{"stufe": 1, "map": ROWS}, {"stufe": 2, "map": ROWS}]`,
		"let moves = 0, steps = 10, MOVE_SPEED = 4, dirs = [[0, 1], [1, 0]], player = {x: 0, y: 0};\na = ROWS",
	} {
		if pack := read(t, format.Layout{}, text); pack.Warnings != nil || pack.Levels[0].Err != nil {
			t.Errorf("%s: %q, %v", text, pack.Warnings, pack.Levels[0].Err)
		}
	}
}

func TestAListBesideAGrid(t *testing.T) {
	for lists, want := range map[string]string{
		`"walls": [[4, 1]]`:                      "#@ $#.#|#     #",
		`"boxes": [[3, 2]], "goals": [[5, 2]]`:   "#@ $ .#|#  $ .#",
		`"player": [1, 1], "boxes": [[3, 1]]`:    "#@ $ .#|#     #",
		`"walls": ["0000000", "0000100"]`:        "#@ $#.#|#     #",
		`"player": [2, 2]`:                       "player",
		`"walls": [[3, 1]]`:                      "can't be both",
		`"walls": [[5, 1]]`:                      "is on a goal",
		`"boxes": [[4, 2]], "goals": [[6, 2]]`:   "count another way",
		`"boxes": [[30, 2]], "goals": [[5, 20]]`: "off the board",
	} {
		l := read(t, format.Layout{}, `{"map": WIDE, `+lists+`}`).Levels[0]
		if got := fmt.Sprint(l.Err); !strings.Contains(got, want) && (l.Err != nil || strings.Join(l.Rows[1:3], "|") != want) {
			t.Errorf("%s: read %q, %v, want %s", lists, l.Rows, l.Err, want)
		}
	}
}

func TestABarThatTheFileNamesEndsNoRow(t *testing.T) {
	for _, text := range []string{
		`{"legend": {"|": "wall"}, "levels": [["#####", "|@$.|", "#####"]]}`,
		`[{"legend": {"|": "wall"}, "map": ["#####", "|@$.|", "#####"]}]`,
		`[{"legend": {";": "wall"}, "map": ["#####", ";@$.;", "#####"]}]`,
	} {
		if l := read(t, format.Layout{}, text).Levels[0]; strings.Join(l.Rows, "|") != tiny {
			t.Errorf("%s: read %q, %v", text, l.Rows, l.Err)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		`[{"map": ROWS, "max": 9, "stars": [2, 4]}, {"map": ROWS, "max": null}]`: "[9 2 4] []",
		`[{"map": ROWS, "stars": {"gold": 2, "silver": "4"}}, {"map": ROWS}]`:    "[2 4] []",
		`{"max": 9, "levels": [ROWS, ROWS]}`:                                     "[9] [9]",
		"a = [ROWS, ROWS]\nstars = [[2, 4], [3, 5]]":                             "[2 4] [3 5]",
	} {
		pack := read(t, format.Layout{LimitKey: "max,stars"}, text)
		if got := fmt.Sprint(pack.Levels[0].Limits, pack.Levels[1].Limits); got != want || pack.Doubts != nil {
			t.Errorf("%s: limits %s, doubts %v", text, got, pack.Doubts)
		}
	}
	for _, text := range []string{`[{"map": ROWS, "max": 1.5}]`, "a = [{map: ROWS, max: f(9)}]", "a = [ROWS, ROWS]\nmax = [9, 9, 9]"} {
		if pack := read(t, format.Layout{LimitKey: "max"}, text); pack.Doubts == nil && pack.Levels[0].Err == nil {
			t.Errorf("%s is passed over", text)
		}
	}
}

func TestLevelsAreFoundAnywhere(t *testing.T) {
	for text, want := range map[string]string{
		`{"stages": [{"tiles": ROWS, "name": "A"}], "bonus": {"b": ROWS, "c": {"map": ROWS}}}`: "A|b|c",
		`{"map": ROWS, "name": "A", "secret": [{"map": ROWS, "name": "B"}]}`:                   "A|B",
		`[["Porch", ROWS], ["Cellar", ROWS]]`:                                                  "Porch|Cellar",
		`{"map": ROWS, "name": "A"}` + "\n" + `{"map": ROWS}`:                                  "A|",
		"const porch = ROWS, cellar = {map: ROWS};":                                            "|",
	} {
		var titles []string
		for _, l := range read(t, format.Layout{}, text).Levels {
			titles = append(titles, l.Title)
			if got := strings.Join(l.Rows, "|"); got != tiny {
				t.Errorf("%s: read %s, %v", text, got, l.Err)
			}
		}
		if got := strings.Join(titles, "|"); got != want {
			t.Errorf("%s: titles %q, want %q", text, got, want)
		}
	}
}

func TestWhatStandsWhereLevelsStandIsALevel(t *testing.T) {
	for text, want := range map[string]string{
		`{"worlds": [{"stages": [ROWS]}, {"stages": [{"mpa": 1}]}]}`: "no board",
		`{"a": {"map": ROWS}, "b": {"map": []}}`:                     "no board",
		"level1 = ROWS\nlevel2 = ['#####', '#   #', '#####']":        "player",
		`[ROWS, {"map": ROWS, "grid": ROWS}]`:                        `both "map" and "grid"`,
		`[ROWS, {"map": ROWS, "par": 1, "parMoves": 2}]`:             `both "par" and "parMoves"`,
		`[ROWS, {"map": ROWS, "par": 1, "par": 2}]`:                  `"par" appears twice`,
	} {
		if levels := read(t, format.Layout{}, text).Levels; len(levels) != 2 || !strings.Contains(fmt.Sprint(levels[1].Err), want) {
			t.Errorf("%s: read %d levels, the last with %v", text, len(levels), levels[len(levels)-1].Err)
		}
	}
}

func TestALevelKeepsItsOwnKeys(t *testing.T) {
	const want = `{"id":7,"stars":[2,4],"music":"calm.ogg"}`
	for _, text := range []string{
		`[{"id": 7, "name": "A", "width": 5, "map": ROWS, "par": 1, "stars": [2, 4], "music": "calm.ogg"}]`,
		`a = [{id: 7, map: ROWS, stars: [2, 4], music: 'calm.ogg', onWin: () => next()}]`,
	} {
		if got := string(read(t, format.Layout{LimitKey: "stars"}, text).Levels[0].Own); got != want {
			t.Errorf("%s: own keys %s", text, got)
		}
	}
}

func TestKeysWithDots(t *testing.T) {
	layout := format.Layout{BoardKey: "art.map", ParKey: "meta.par", LimitKey: "meta.stars"}
	pack := read(t, layout, `[{"art": {"map": ROWS}, "meta": {"par": 1, "stars": [2, 4], "by": "Ann"}}]`)
	if len(pack.Levels) != 1 || pack.Doubts != nil {
		t.Fatalf("read %d levels, with doubts %v", len(pack.Levels), pack.Doubts)
	}
	if got := string(pack.Levels[0].Own); got != `{"meta":{"stars":[2,4],"by":"Ann"}}` {
		t.Errorf("own keys %s", got)
	}
}

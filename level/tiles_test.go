package level_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/lurd"
	"cratemill/internal/tile"
	"cratemill/level"

	json "github.com/go-json-experiment/json/v1"
)

var legend = level.Legend{
	"~": "ice", "I": "crate-on-ice", "o": "hole", "x": "pit", ":": "fragile", ">": "arrow:right", "<": "arrow:left",
	"v": "arrow:down", ")": "gate:right", "_": "plate:a", "D": "door:a", "e": "plate:e", "E": "door:e",
	"R": "crate:red", "r": "goal:red", "B": "crate:blue", "b": "goal:blue",
}

// walled puts walls around rows that are separated by '|'.
func walled(text string) []string {
	inner := strings.Split(text, "|")
	wall := strings.Repeat("#", len([]rune(inner[0]))+2)
	return strings.Split(wall+"|#"+strings.Join(inner, "#|#")+"#|"+wall, "|")
}

func tiled(t *testing.T, text string) *level.Board {
	t.Helper()
	b, err := level.Rules{SpareCrates: true}.Parse(walled(text), legend)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return b
}

func TestEveryNameReadsBack(t *testing.T) {
	floors := []string{"goal", "goal:red", "ice", "ice:crates", "fragile", "arrow:left", "gate:down", "plate:a-1", "door:größe"}
	names := append([]string{"wall", "floor", "hole", "pit", "player", "crate", "crate:sky-blue"}, floors...)
	for _, floor := range floors {
		names = append(names, "player-on-"+floor, "crate-on-"+floor, "crate:sky-blue-on-"+floor)
	}
	for _, name := range names {
		if s, err := tile.Parse(name); err != nil || s.String() != name {
			t.Errorf("%s: got %v, %v", name, s, err)
		}
	}
}

func TestBadLegendsNameTheFault(t *testing.T) {
	for text, want := range map[string]string{
		`{"~": "lava"}`:              `symbol "~": unknown name "lava"`,
		`{"~": "arrow"}`:             `unknown name "arrow"`,
		`{"~": "gate:north"}`:        `unknown name "gate:north"`,
		`{"~": "door"}`:              `unknown name "door"`,
		`{"~": "crate:"}`:            `unknown name "crate:"`,
		`{"~": "hole:deep"}`:         `unknown name "hole:deep"`,
		`{"~": "ice-on-ice"}`:        `unknown name "ice-on-ice"`,
		`{"~": "goal:a b"}`:          "one word",
		`{"~": "crate-on-hole"}`:     "no piece starts on a hole",
		`{"~": "player-on-wall"}`:    "no piece starts on a wall",
		`{"~": "ice", "~": "hole"}`:  `symbol "~" has two meanings: "ice" and "hole"`,
		`{"#": "ice"}`:               `symbol "#" has two meanings: ice, and wall`,
		`{"~~": "ice"}`:              "must be one visible character",
		`{"": "ice"}`:                "must be one visible character",
		`{"\n": "ice"}`:              "must be one visible character",
		`{"~": 1}`:                   "a legend is an object",
		`{"~": "door:a"}`:            `row 2, column 4: the door has no plate: no cell is "plate:a"`,
		`{"=": "ice"}`:               "row 2, column 4: '~' is not a tile, and the legend doesn't name it",
		`{"~": "crate-on-gate:up"}`:  "as many crates as goals, not 2 crates and 1 goal",
		`{"~": "goal:red"}`:          "a crate for each goal, not 1 crate and 2 goals",
		`{"~": "player-on-fragile"}`: "there are 2 players",
	} {
		var l level.Legend
		err := json.Unmarshal([]byte(text), &l)
		if err == nil {
			_, err = level.Rules{}.Parse(walled("@$~."), l)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestALevelHasUpToEightColors(t *testing.T) {
	many := level.Legend{}
	for _, symbol := range "ABCDEFGHI" {
		many[string(symbol)] = "crate:" + string(symbol)
	}
	if _, err := many.ParseGrid([]string{"ABCDEFGH"}); err != nil {
		t.Error(err)
	}
	if _, err := many.ParseGrid([]string{"ABCDEFGHI"}); err == nil || !strings.Contains(err.Error(), `column 9: "crate:I" is one too many`) {
		t.Errorf("got %v", err)
	}
}

func TestFaultsHaveKinds(t *testing.T) {
	kinds := []error{level.ErrSpareCrates, level.ErrOpenEdge, level.ErrUnknownSymbol}
	for text, want := range map[string]error{
		"######|#@$$.#|######": level.ErrSpareCrates, "@$.": level.ErrOpenEdge, "@$?": level.ErrUnknownSymbol,
		"######|#@$..#|######": nil, "####|#$.#|####": nil,
	} {
		_, err := level.Parse(strings.Split(text, "|"))
		for _, kind := range kinds {
			if err == nil || errors.Is(err, kind) != errors.Is(want, kind) {
				t.Errorf("%s: got %v, want the kind %v", text, err, want)
			}
		}
	}
}

func TestWhichRulesPlayABoard(t *testing.T) {
	for _, c := range []struct {
		board string
		rules level.Rules
		valid bool
	}{
		{"@$$.o", level.Rules{}, true}, {"@$$.x", level.Rules{}, true}, {"@$$.:", level.Rules{}, true},
		{"@$$._", level.Rules{}, true}, {"@$$.~", level.Rules{}, false}, {"@$$.~", level.Rules{SpareCrates: true}, true},
		{"@$$.", level.Rules{SpareCrates: true, Pull: true}, true}, {"@$o", level.Rules{}, false},
		{"@$.~", level.Rules{Chain: 2}, false}, {"@R.", level.Rules{Pull: true}, false}, {"@$.o", level.Rules{Slide: true}, false},
	} {
		if _, err := c.rules.Parse(walled(c.board), legend); (err == nil) != c.valid {
			t.Errorf("%s under %v: got %v", c.board, c.rules, err)
		}
	}
}

func TestRowsKeepTheirSymbolsAndFindNewOnes(t *testing.T) {
	own := level.Legend{"❄": "ice", "W": "wall", "~": "pit", "?": "hole"}
	b, err := level.Rules{}.Parse(walled("@$❄W|  .~"), own)
	if err != nil || !slices.Equal(b.Rows(), walled("@$❄#|  .~")) || !maps.Equal(b.Legend(), level.Legend{"❄": "ice", "~": "pit"}) {
		t.Fatalf("got %v and %v, %v", b, b.Legend(), err)
	}
	play, _ := level.Rules{}.Replay(b, "R")
	if now := b.At(play.End()); !slices.Equal(now.Rows(), walled(" @I#|  .~")) || now.Legend()["I"] != "crate-on-ice" {
		t.Errorf("got %v and %v", now, now.Legend())
	}
	if classic := tiled(t, "@$."); classic.Legend() != nil || !classic.Classic() {
		t.Errorf("got %v", classic.Legend())
	}
}

func TestEverySquareGetsASymbolOfItsOwn(t *testing.T) {
	var rows [][]tile.Square
	for _, color := range strings.Fields("red rose blue black 7 é i o") {
		rows = append(rows, nil)
		for _, label := range strings.Fields("red rose blue black 7 é i o") {
			for _, ground := range []tile.Ground{tile.GroundGoal, tile.GroundPlate, tile.GroundDoor} {
				s := tile.Square{Ground: ground, Label: label, Crate: true, Color: color}
				rows[len(rows)-1] = append(rows[len(rows)-1], s, s.Bare(), tile.Square{Crate: true, Color: color})
			}
		}
	}
	built, err := level.NewGrid(rows, nil)
	if err != nil {
		t.Fatal(err)
	}
	read, err := built.Legend().ParseGrid(built.Rows())
	if err != nil || !slices.EqualFunc(read.Squares(), rows, slices.Equal) {
		t.Errorf("got %v\n%v", err, &read)
	}
}

func TestPlayChangesTheFloorAndTheDoors(t *testing.T) {
	b := tiled(t, "_$@:$o|D  $. ")
	play, err := level.Rules{}.Replay(b, "LrrR")
	now := b.At(play.End())
	if got := strings.Join(now.Rows(), "|"); err != nil || got != strings.Join(walled("A  o@ |D  $. "), "|") || !now.Open("a") || b.Open("a") {
		t.Errorf("got %s, %v", got, err)
	}
	for moves, want := range map[string]string{"dll": "the door is shut", "rRl": "a hole is in the way"} {
		if _, err := (level.Rules{}).Replay(b, moves); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v", moves, err)
		}
	}
}

func TestMotion(t *testing.T) {
	for _, c := range []struct {
		board, move string
		rules       level.Rules
		want        string
	}{
		{"@ $.", "r", level.Rules{}, "{[1,1 2,1] [] false}"},
		{"@~~$.", "r", level.Rules{}, "{[1,1 2,1 3,1] [] false}"},
		{"@I~~.", "R", level.Rules{}, "{[1,1 2,1 3,1 4,1] [[2,1 3,1 4,1 5,1]] false}"},
		{"@$~o.", "R", level.Rules{}, "{[1,1 2,1] [[2,1 3,1 4,1]] true}"},
		{"@$$..", "R", level.Rules{Chain: 2, Slide: true}, "{[1,1 2,1] [[2,1 3,1] [3,1 4,1 5,1]] false}"},
		{"$@.", "E", level.Rules{Pull: true}, "{[2,1 3,1] [[1,1 2,1]] false}"},
	} {
		b := tiled(t, c.board)
		play, err := c.rules.Replay(b, c.move)
		if got := fmt.Sprint(c.rules.Motion(b, b.Start(), level.Step{Move: lurd.Move(c.move[0]), To: play.End()})); got != c.want {
			t.Errorf("%s: got %s (%v), want %s", c.board, got, err, c.want)
		}
	}
}

func TestCanonicalWithTiles(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"@$>.", ".<$@", true}, {"@$>.", "@|$|v|.", true}, {"@$>.", "@$<.", false}, {"@$>.", "@$).", false},
		{"rR@Bb", "bB@Rr", true}, {"rR@Bb", "bR@Br", false}, {"rR@Bb", "rR@Rr", false}, {"@Rr", "@$.", false},
		{"_$@D$.", "e$@E$.", true}, {"_e@DE$.", "_e@ED$.", false}, {"@$.#~", "@$.", true}, {"@$D.#_", "@$D.#e_", false},
	} {
		if same := tiled(t, c.a).Canonical() == tiled(t, c.b).Canonical(); same != c.same {
			t.Errorf("%s and %s: same is %v", c.a, c.b, same)
		}
	}
	if tiled(t, "@~I.").CanonicalRoom() != tiled(t, ".~I@").CanonicalRoom() {
		t.Error("the pieces make a difference to the room")
	}
}

func TestTraits(t *testing.T) {
	classic := level.Traits{WalksUndo: true, CratesAlike: true, CratesStay: true, CratesNeeded: true, CratesFreeze: true}
	for _, c := range []struct {
		board string
		rules level.Rules
		lose  func(*level.Traits)
	}{
		{"@$.", level.Rules{Metric: level.Pushes, Slide: true, SpareCrates: true}, func(*level.Traits) {}},
		{"@$.", level.Rules{Chain: 2}, func(t *level.Traits) { t.CratesFreeze = false }},
		{"@$.", level.Rules{Pull: true}, func(t *level.Traits) { t.CratesFreeze = false }},
		{"@$$.", level.Rules{}, func(t *level.Traits) { t.CratesNeeded = false }},
		{"@R.", level.Rules{}, func(t *level.Traits) { t.CratesAlike = false }},
		{"@$.~", level.Rules{}, func(t *level.Traits) { t.WalksUndo = false }},
		{"@$.x", level.Rules{}, func(t *level.Traits) { t.CratesStay = false }},
		{"@$.:", level.Rules{}, func(t *level.Traits) { t.CratesStay, t.WalksUndo = false, false }},
	} {
		want := classic
		c.lose(&want)
		if c.rules.Traits(tiled(t, c.board)) != want {
			t.Errorf("%s under %v: got %+v", c.board, c.rules, c.rules.Traits(tiled(t, c.board)))
		}
	}
}

func TestSpareCratesIsARuleLikeAnyOther(t *testing.T) {
	spare, read := level.Rules{SpareCrates: true}, level.Rules{}
	text, _ := json.Marshal(spare)
	if err := json.Unmarshal(text, &read); err != nil || read != spare || string(text) != `{"metric":"moves","spareCrates":true}` {
		t.Errorf("%s reads back as %v, %v", text, read, err)
	}
	if spare.Classic() || spare.Equal(level.Rules{}) || spare.String() != "moves, spare crates" {
		t.Errorf("%v passes for classic", spare)
	}
}

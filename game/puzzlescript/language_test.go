package puzzlescript

import (
	"slices"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/game/puzzlescript/internal/compile"
	"cratemill/game/puzzlescript/internal/madeup"
	"cratemill/game/puzzlescript/internal/plain"
	"cratemill/game/puzzlescript/internal/program"
)

// script returns a game with the objects of [madeup.Cast]. Semicolons part the lines of the prelude, the rules and
// the win conditions.
func script(prelude, rules, wins string) string {
	source := prelude + "\n" + madeup.Cast + "RULES\n" + rules + "\nWINCONDITIONS\n" + wins + "\nLEVELS\n"
	return strings.ReplaceAll(source, "; ", "\n")
}

// draw shows the top object of each cell, by its symbol.
func draw(g *Game, b program.Board) string {
	rows := make([]string, b.Height)
	for cell := range b.Cells() {
		top := []program.Object{slices.Max(b.At(cell))}
		symbol := slices.IndexFunc(g.symbols, func(s compile.Symbol) bool { return slices.Equal(s.Objects, top) })
		rows[cell%b.Height] += string(g.symbols[symbol].Char)
	}
	return strings.Join(rows, "/")
}

const push = "[ > Player | Crate ] -> [ > Player | > Crate ]"

// plays have been checked in PuzzleScript's own engine. What they want is the board, with ! after it for a win.
var plays = []struct{ name, prelude, rules, wins, rows, keys, want string }{
	{"a push", "", push, "", "pc.", "rr", ".pc"},
	{"a pull", "", "[ < Player | Crate ] -> [ < Player | < Crate ]", "", ".pc", "l", "pc."},
	{"a chain", "", "[ > Solid | Piece ] -> [ > Solid | > Piece ]", "", "pcbc.", "r", ".pcbc"},
	{"the action key", "", "[ action Player | Crate ] -> [ Player | Ball ]", "", "cpc", "x", "bpc"},
	{"^ is left of the rule's way", "", "[ > Player | Crate ] -> [ > Player | ^ Crate ]", "", "../pc", "r", ".c/.p"},
	{
		"moving carries its direction", "",
		"[ moving Player ] [ Twin ] -> [ moving Player ] [ moving Twin ]",
		"", "p.q.", "r", ".p.q",
	},
	{
		"perpendicular", "",
		"[ perpendicular Player | Crate ] -> [ perpendicular Player | perpendicular Crate ]",
		"", "pc/..", "d", "../pc",
	},
	{"a property is carried", "", "[ > Player | Piece | ] -> [ Piece | Player | ]", "", "pb.", "r", "bp."},
	{"an aggregate", "", "late [ Home ] -> [ Spark ]", "", "pht", "x", "pst"},
	{"no property", "", "late right [ Player | no Solid ] -> [ Player | Mark ]", "", "pcp.", "x", "pcpm"},
	{"an ellipsis, nearest first", "", "[ > Player | ... | Crate ] -> [ | ... | Player ]", "", "p.c.c", "r", "..p.c"},
	{
		"two ellipses", "",
		"[ > Player | ... | Crate | ... | Ball ] -> [ Player | ... | Ball | ... | Crate ]",
		"", "p.c.b", "r", "p.b.c",
	},
	{
		"rows are read before columns", "",
		"right [ action Player ] [ Crate ] -> [ Player ] [ Ball ]",
		"", "pc/c.", "x", "pb/c.",
	},
	{
		"but by default columns come first", "",
		"[ action Player ] [ Crate ] -> [ Player ] [ Ball ]",
		"", "pc/c.", "x", "pc/b.",
	},
	{
		"of two properties, the last varies fastest", "",
		"right [ Piece | Thing ] [ Spark ] -> [ Thing | Piece ] [ ]",
		"", "bc/cb/ps", "x", "bc/bc/p.",
	},
	{
		"of two movements, the first does", "",
		"[ Crate ] -> [ right Crate ]; [ Ball ] -> [ left Ball ]; [ Home ] -> [ left Crate Target ]; " +
			"[ Ball Mark ] -> [ right Ball Mark ]; " +
			"right [ horizontal Crate | horizontal Ball ] [ Spark ] -> [ Twin | Twin ] [ ]",
		"", "hf/cb/ps", "x", "cm/qq/p.",
	},
	{"two patterns may share a cell", "", "[ action Player ] [ Player ] -> [ ] [ Player Mark ]", "", "p", "x", "m"},
	{"the first column moves first", "", "[ Twin ] -> [ left Twin ]", "", "p.q", "r", ".pq"},
	{
		"a movement outlives its object", "",
		"[ Crate ] -> [ right Crate ]; [ Player | ] -> [ Player | no Crate ]",
		"", "pc.", "r", "..p",
	},
	{
		"a new object stands still", "",
		"[ Crate ] -> [ right Crate ]; right [ Player | ] -> [ Player | Ball ]",
		"", "pc.", "x", "pb.",
	},
	{"a replacement keeps moving", "", "[ Crate ] -> [ right Crate ]; [ Crate ] -> [ Ball ]", "", "pc.", "x", "p.b"},
	{"separate rules run once", "", "[ Ball ] -> [ Twin ]; [ Crate ] -> [ Ball ]", "", "pc", "x", "pb"},
	{"a group runs until it rests", "", "[ Ball ] -> [ Twin ]; + [ Crate ] -> [ Ball ]", "", "pc", "x", "pq"},
	{"so does a loop", "", "startloop; [ Ball ] -> [ Twin ]; [ Crate ] -> [ Ball ]; endloop", "", "pc", "x", "pq"},
	{
		"an endless group stops", "",
		"[ Crate ] -> [ Ball ]; + [ Ball ] -> [ Crate ]; [ Crate ] -> [ Twin ]",
		"", "pc", "x", "pq",
	},
	{
		"an endless loop ends the phase", "",
		"startloop; [ Crate ] -> [ Ball ]; [ Ball ] -> [ Crate ]; endloop; [ Crate ] -> [ Twin ]",
		"", "pc", "x", "pc",
	},
	{
		"a rigid body moves whole", "",
		"rigid " + push + "; + rigid [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]",
		"", "pc./.c.", "r", ".pc/..c",
	},
	{
		"or not at all", "",
		"rigid " + push + "; + rigid [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]",
		"", "pc./.c#", "r", "pc./.c#",
	},
	{
		"again", "",
		"down [ Crate | no Solid ] -> [ | Crate ]; right [ Ball ] -> [ > Ball ] again",
		"", "pb...", "x", "p...b",
	},
	{"again needs a change", "", "[ stationary Player ] -> [ Twin ]; [ Player ] -> again", "", "p", "x", "p"},
	{
		"a change of decoration will do", "",
		"[ stationary Player ] -> [ Twin ]; [ Player Ice ] -> [ Player ] again",
		"some Twin", "e", "x", "q!",
	},
	{"cancel", "", "[ Crate ] -> [ Ball ]; [ > Player | Ice ] -> cancel", "", "cpi", "r", "cpi"},
	{"cancel outranks a win", "", "[ Player ] -> win; [ Player ] -> cancel", "", "p", "x", "p"},
	{"restart", "", "late [ Player Ice ] -> restart", "", "p.i", "rr", "p.i"},
	{
		"a checkpoint", "",
		"late [ Player Target ] -> checkpoint; late [ Player Ice ] -> restart",
		"", "pt.i", "rrr", ".p.i",
	},
	{"win", "", "[ action Player ] -> win", "", "p", "x", "p!"},
	{"a message is no comment", "", "[ > Player ] -> message Oh :(; [ Crate ] -> [ Ball ]", "", "pc", "r", "pb"},
	{"a won start needs a key", "", "", "no Crate", "p", "", "p"},
	{"and any key will do", "", "", "no Crate", "p", "l", "p!"},
	{"all on", "", push, "all Target on Crate", "pct", "r", ".pc!"},
	{"no on", "", "", "no Player on Ice", "e.", "r", "ip!"},
	{"each condition counts", "", "", "some Player on Target; some Crate", "pt", "r", ".p"},
	{"rules at the start", "run_rules_on_level_start", "[ Crate ] -> [ Ball ]", "some Ball", "pc", "", "pb"},
	{
		"their again can win", "run_rules_on_level_start",
		"[ Ball ] -> [ Twin ]; [ Crate ] -> [ Ball ] again",
		"some Twin", "pc", "", "pq!",
	},
	{"the player must move", "require_player_movement", "[ Crate ] -> [ Ball ]", "", "pc", "r", "pc"},
	{"a short row goes on", "", "", "", "p../#", "", "p../###"},
	{"uneven brackets drop the rule", "", "[ Player ] [ Crate ] -> [ Player ]", "", "pc", "x", "pc"},
	{"a name outside them is passed over", "", "[ Crate ] Player -> [ Ball ]", "", "pc", "x", "pb"},
	{
		"so is a rule that can't match", "",
		"[ Piece no Crate ] -> [ Twin ]; [ Home no Crate ] -> [ ]",
		"", "pcb", "x", "pcq",
	},
}

func TestTheLanguage(t *testing.T) {
	for _, c := range plays {
		g := mustCompile(t, script(c.prelude, c.rules, c.wins))
		p := mustLoad(t, g, strings.Split(c.rows, "/")...)
		mark := map[bool]string{true: "!"}

		position, outcome := plain.Begin(g.program, p.level)
		for _, key := range []byte(c.keys) {
			position, outcome = plain.Step(g.program, position, moves[key])
		}
		if got := draw(g, position.Board) + mark[outcome == program.Won]; got != c.want {
			t.Errorf("%s: the plain engine gives %s, want %s", c.name, got, c.want)
		}

		play, err := game.Replay(p, c.keys)
		if got := draw(g, p.engine().Position(play.End()).Board) + mark[play.Won]; err != nil || got != c.want {
			t.Errorf("%s: got %s and the error %v, want %s", c.name, got, err, c.want)
		}
		if reduced, _ := game.Replay(p.Reduced(p.Begin().To), c.keys); c.keys != "" && reduced.Won != play.Won {
			t.Errorf("%s: won is %t without the decoration", c.name, reduced.Won)
		}
	}
}

func TestATurnThatNeverSettlesIsEndless(t *testing.T) {
	const blink = "[ Crate ] -> [ Twin ]; [ Ball ] -> [ Crate ] again; [ Twin ] -> [ Ball ] again"
	p := mustLoad(t, mustCompile(t, script("", blink, "")), "pc")
	if turn := p.Step(nil, p.Begin().To, 'x'); !turn.Endless || turn.TooLong || p.engine().Work() > 1000 {
		t.Errorf("got %+v, after %d units of work", turn, p.engine().Work())
	}
	p = mustLoad(t, mustCompile(t, script("run_rules_on_level_start", blink, "")), "pc")
	if !p.Begin().Endless {
		t.Errorf("the start is %+v", p.Begin())
	}
}

func TestATurnIsGivenUpAtALimit(t *testing.T) {
	for name, c := range map[string]struct {
		rules string
		rows  []string
	}{
		"too many combinations": {
			strings.Repeat("[ Crate ] ", 5) + "->" + strings.Repeat(" [ Crate Mark ]", 5),
			slices.Repeat([]string{strings.Repeat("c", 30)}, 30),
		},
		"too many matches": {
			"[ Crate | ... | Crate | ... | Crate ] -> win", slices.Repeat([]string{strings.Repeat("c", 256)}, 256),
		},
		"a binary counter": {
			"[ Player ] -> [ Player Spark ] again; right [ Player Spark | ] -> [ Player | Spark ]; " +
				"right [ Spark Crate | ] -> [ | Spark ]; [ Spark ] -> [ Crate ]",
			[]string{"p" + strings.Repeat(".", 40)},
		},
	} {
		p := mustLoad(t, mustCompile(t, script("", c.rules, "")), c.rows...)
		if turn := p.Step(nil, p.Begin().To, 'x'); !turn.TooLong || !turn.Endless {
			t.Errorf("%s: got %+v", name, turn)
		}
	}
}

package puzzlescript

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"cratemill/game"
)

func TestAFingerprintKeepsToTheRulesSymmetries(t *testing.T) {
	const (
		gravity = "; down [ stationary Crate ] -> [ > Crate ]"
		shadows = "; late down [ Wall | ] -> [ Wall | Dust ]"
		swerve  = "; [ > Player | Ball ] -> [ > Player | ^ Ball ]"
	)
	images := []string{".cp/..#", "#../pc.", "p#/c./..", "#p/.c/.."} // mirrored, upside down, transposed, turned
	for rules, want := range map[string][]bool{
		push:           {true, true, true, true},
		push + shadows: {true, true, true, true},
		push + gravity: {true, false, false, false},
		push + swerve:  {false, false, false, true},
		"horizontal " + push + "; [ > Player | ... | Ball ] -> [ | ... | Player ]": {true, true, false, false},
	} {
		g := mustCompile(t, script("", rules, "all Target on Crate"))
		fingerprint := func(rows string) string { return mustLoad(t, g, strings.Split(rows, "/")...).Fingerprint() }
		for i, rows := range images {
			if same := fingerprint(rows) == fingerprint("pc./#.."); same != want[i] {
				t.Errorf("%s: that %s is the same level is %t", rules, rows, same)
			}
		}
		if fingerprint("p.c/#..") == fingerprint("pc./#..") {
			t.Errorf("%s: two levels have one fingerprint", rules)
		}
	}
}

func TestALevelCanBeTakenApart(t *testing.T) {
	source := readFile(t, "testdata/teleport.txt")
	g := mustCompile(t, source)
	p := mustLoad(t, g, g.Levels()[0].Rows...)
	if got := fmt.Sprint(p.Pieces()); got != "[{pad 3 1} {pad 5 2} {crate 6 2} {target 7 2}]" {
		t.Errorf("got the pieces %s", got)
	}
	var pars []string
	for _, rule := range p.Rules() {
		pars = append(pars, par(p.WithoutRule(rule)))
	}
	if got := strings.Join(pars, " "); got != "unsolvable unsolvable 3 3" {
		t.Errorf("without each rule, the pars are %s", got)
	}
	rest := p.WithoutPiece(p.Pieces()[0])
	if rest.Drawing().Rows[1] != "#P..#...#" || par(rest) != "unsolvable" || par(p) != "3" {
		t.Errorf("without a pad, got %q with the par %s", rest.Drawing().Rows, par(rest))
	}
	moved := mustCompile(t, strings.Replace(source, "[ > Player", "[ Sent ] -> [ ]\n[>  player", 1)).Rules()
	if got, want := moved[1], p.Rules()[0]; got.Name != want.Name || got.Line != want.Line+1 {
		t.Errorf("a moved rule is %v, and was %v", got, want)
	}
}

func TestDecorationMakesNoNewPosition(t *testing.T) {
	g := mustCompile(t, script("", push+"; late [ Player ] -> [ Player Dust ]", "all Target on Crate"))
	p := mustLoad(t, g, ".pct")
	returns := func(p game.Puzzle) bool {
		play, _ := game.Replay(p, "lr")
		return bytes.Equal(play.End(), play.States[0])
	}
	if returns(p) || !returns(p.Reduced(p.Begin().To)) {
		t.Error("footprints must count in the level, and not once it is reduced")
	}
}

func TestPlayersAndEstimates(t *testing.T) {
	for _, win := range []string{"all Target on Crate", "some Crate on Target", "no Crate on Ice"} {
		g := mustCompile(t, script("", push+"; late [ Crate no Target ] -> [ Crate Ice ]", win))
		p := mustLoad(t, g, "....", "pc.t")
		play, _ := game.Replay(p, "xrr")
		if got := p.Players(nil, play.End()); !slices.Equal(got, []image.Point{{2, 1}}) {
			t.Errorf("the players are at %v", got)
		}
		far, near := p.Estimate(play.States[1]), p.Estimate(play.States[2])
		if far < near || near == 0 || p.Estimate(play.End()) != 0 {
			t.Errorf("%s: the estimates are %d, %d and %d", win, far, near, p.Estimate(play.End()))
		}
	}
}

func TestATurnAllocatesNothing(t *testing.T) {
	g := mustCompile(t, readFile(t, "testdata/teleport.txt"))
	p := mustLoad(t, g, g.Levels()[2].Rows...)
	at, next := p.Begin().To, game.State{}
	allocations := testing.AllocsPerRun(10, func() {
		for _, key := range "drdlllurrulldd" {
			at, next = p.Step(next, at, game.Key(key)).To, at
		}
	})
	if allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

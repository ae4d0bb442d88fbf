package playtest

import (
	"fmt"
	"strings"
	"testing"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

func playOf(attempts ...string) record.Playtest {
	p := record.Playtest{Name: "Sam"}
	for _, moves := range attempts {
		p.Attempts = append(p.Attempts, record.Attempt{Moves: moves})
	}
	return p
}

func TestFindLosses(t *testing.T) {
	const room = "#######|#     #|#@$  .#|#     #|#######"
	for _, c := range []struct {
		name, rows string
		plays      []record.Playtest
		want       string
	}{
		{"a clean win", room, []record.Playtest{playOf("uzRRR")}, "{[] false}"},
		{"played on when lost", room, []record.Playtest{playOf("drUlu")}, "{[{drU [drU] 2,3 [Sam] 1 1}] false}"},
		{"undone, and made again", room, []record.Playtest{playOf("drUzUzzzRRR")},
			"{[{drU [drU] 2,3 [Sam] 1 1}] false}"},
		{"the commonest first", room, []record.Playtest{playOf("urD", "drU", "uddrU"), playOf("drU")},
			"{[{drU [drU uddrU] 2,3 [Sam Sam] 2 3} {urD [urD] 2,1 [Sam] 1 1}] false}"},
		{"a walk can lose", "#######|# <@$.#|#######", []record.Playtest{playOf("ll")},
			"{[{ll [ll] 2,1 [Sam] 1 1}] false}"},
		{"lost from the start", "######|#$@ .#|######", []record.Playtest{playOf("rr")}, "{[] false}"},
	} {
		b, err := level.Rules{}.Parse(strings.Split(c.rows, "|"), level.Legend{"<": "arrow:left"})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := FindLosses(t.Context(), b, c.plays, solver.Options{}); err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, %v, want %s", c.name, got, err, c.want)
		}
	}
}

func TestLossesBeyondTheBudgetAreNotGuessed(t *testing.T) {
	b, _ := level.Parse(strings.Split("#########|#       #|#@$ $ $ #|#       #|# . . . #|#########", "|"))
	if got, err := FindLosses(t.Context(), b, []record.Playtest{playOf("u")}, solver.Options{Budget: 2}); err != nil ||
		fmt.Sprint(got) != "{[] true}" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestSpikes(t *testing.T) {
	timed := func(seconds ...float64) (ramp []Step) {
		for _, s := range seconds {
			ramp = append(ramp, Step{Testers: 3, Solved: min(int(s), 3), Seconds: s})
		}
		return ramp
	}
	for _, c := range []struct {
		name string
		ramp []Step
		want string
	}{
		{"a steady climb", timed(20, 30, 40, 55, 70), "[false false false false false]"},
		{"one slow level", timed(20, 30, 200, 55, 70), "[false false true false false]"},
		{"a few seconds are no spike", timed(3, 12, 4), "[false false false]"},
		{"nobody solved it", timed(20, 0, 30), "[false true false]"},
		{"nobody solved any", timed(0, 0, 0), "[false false false]"},
		{"nothing to compare with", timed(500), "[false]"},
	} {
		if got := fmt.Sprint(Spikes(c.ramp)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

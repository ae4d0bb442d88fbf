package playtest

import (
	"fmt"
	"strings"
	"testing"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/solver"
)

func playOf(attempts ...string) (p record.Play) {
	for _, moves := range attempts {
		p.Attempts = append(p.Attempts, record.Attempt{Moves: moves})
	}
	return p
}

func TestFindLosses(t *testing.T) {
	const room = "#######|#     #|#@$  .#|#     #|#######"
	for _, c := range []struct {
		name, rows string
		plays      []record.Play
		want       string
	}{
		{"a clean win", room, []record.Play{playOf("uzRRR")}, "{[] false}"},
		{"played on when lost", room, []record.Play{playOf("drUlu")}, "{[{drU 2,3 1 1}] false}"},
		{"undone, and made again", room, []record.Play{playOf("drUzUzzzRRR")}, "{[{drU 2,3 1 1}] false}"},
		{"the commonest first", room, []record.Play{playOf("urD", "drU", "uddrU"), playOf("drU")}, "{[{drU 2,3 2 3} {urD 2,1 1 1}] false}"},
		{"a walk can lose", "#######|# <@$.#|#######", []record.Play{playOf("ll")}, "{[{ll 2,1 1 1}] false}"},
		{"lost from the start", "######|#$@ .#|######", []record.Play{playOf("rr")}, "{[] false}"},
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
	if got, err := FindLosses(t.Context(), b, []record.Play{playOf("u")}, solver.Options{Budget: 2}); err != nil || fmt.Sprint(got) != "{[] true}" {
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

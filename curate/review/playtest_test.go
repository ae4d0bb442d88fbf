package review

import (
	"fmt"
	"strings"
	"testing"
)

// playedLevel is the JSON of a corridor with its own id, which each tester won in so many seconds, or gave up at 0.
func playedLevel(id string, place int, seconds ...int) string {
	const rows = `"rows": ["#####", "#@$.#", "#####"]`
	var entries []string
	for tester, s := range seconds {
		attempt := fmt.Sprintf(`{"won": true, "seconds": %d, "moves": "R"}`, s)
		if s == 0 {
			attempt = `{"seconds": 30, "moves": "Rz"}`
		}
		entries = append(entries,
			fmt.Sprintf(`{"name": "Sam", "tester": "t%d", "place": %d, %s, "rules": {}, "attempts": [%s]}`,
				tester, place, rows, attempt))
	}
	return fmt.Sprintf(`{"id": %q, %s, "par": 1, "playtests": [%s]}`, id, rows, strings.Join(entries, ","))
}

func TestPackReport(t *testing.T) {
	for _, c := range []struct {
		name   string
		levels []string
		want   string
	}{
		{
			"in the order played",
			[]string{playedLevel("c", 3, 25), playedLevel("a", 1, 0, 20), playedLevel("unplayed", 0),
				playedLevel("b", 2, 90, 0)},
			"1 a false [Sam] [], 2 b true [Sam (2)] [Sam (2)], 3 c false [] []",
		},
		{
			"from two packs",
			[]string{playedLevel("b", 2, 20), playedLevel("a", 1, 20), playedLevel("c", 1, 20)},
			"1 b false [] [], 2 a false [] [], 3 c false [] []",
		},
	} {
		s := newTestServer(t)
		s.write(`{"format": "cratemill", "version": 1, "levels": [` + strings.Join(c.levels, ",") + `]}`)
		var steps []string
		for _, step := range get[packReport](s, "api/playtests").Levels {
			steps = append(steps,
				fmt.Sprintf("%d %s %v %v %v", step.Place, step.ID, step.Spike, step.GaveUp, step.Quit))
		}
		if got := strings.Join(steps, ", "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestPlaytestRoutesNameWhatIsWrong(t *testing.T) {
	s := newTestServer(t)
	before := s.text()
	s.expect("POST api/playtests", `{"text": "hello"}`, 400, "there are no results here")
	s.expect("GET api/levels/absent/playtests", "", 404, "absent")
	s.expect("GET api/levels/absent/losses", "", 404, "absent")
	s.expect("GET api/levels/leaky/playtests", "", 200, `"plays":[]`)
	if s.text() != before {
		t.Error("the file changed")
	}
}

package curate

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"cratemill/generator"
	"cratemill/internal/playtest"
)

func sortedIDs(t *testing.T, c *Collection, by Order) string {
	t.Helper()
	queue := c.Queue()
	_, err := c.Sort(queue, by)
	check(t, err)
	var ids []string
	for _, r := range queue {
		ids = append(ids, r.ID)
	}
	return strings.Join(ids, " ")
}

func TestPlaytestOrdersPutTroubleFirst(t *testing.T) {
	c := newCollection()
	play := func(id string, rating int, attempts ...playtest.Attempt) {
		l := must(c.Add(corridor(len(c.Levels) + 1)))
		for i := range attempts {
			if attempts[i].Moves = "R"; attempts[i].Won {
				attempts[i].Moves = l.Solution
			}
		}
		if l.ID = id; attempts != nil {
			l.Playtests = []Playtest{{Play: playtest.Play{Rows: l.Rows, Rating: rating, Attempts: attempts}}}
		}
	}
	lost := playtest.Attempt{Seconds: 1}
	play("unplayed", 0)
	play("slow", 2, playtest.Attempt{Won: true, Seconds: 90})
	play("retried", 5, lost, lost, lost, playtest.Attempt{Won: true, Seconds: 5})
	play("abandoned", 0, lost, lost)
	for by, want := range map[Order]string{
		BySolved:   "abandoned slow retried unplayed",
		ByTime:     "abandoned slow retried unplayed",
		ByRestarts: "retried abandoned slow unplayed",
		ByRating:   "slow retried unplayed abandoned",
	} {
		if got := sortedIDs(t, c, by); got != want {
			t.Errorf("by %s: got %s, want %s", by, got, want)
		}
	}
}

func TestTheQueueFollowsTheVerdicts(t *testing.T) {
	c := newCollection()
	for par := 1; par <= 40; par++ {
		must(c.Add(corridor(par)))
	}
	if _, err := c.Sort(c.Queue(), ByTaste); !errors.Is(err, generator.ErrTooFewVerdicts) {
		t.Errorf("with no verdicts, got %v", err)
	}
	for i := 0; i < len(c.Levels); i += 2 {
		if c.Levels[i].Judge(Rejected); i >= 20 {
			c.Levels[i].Judge(Accepted)
		}
	}
	queue := c.Queue()
	learned, err := c.Sort(queue, ByTaste)
	if check(t, err); !strings.Contains(learned, "at least 23 cells of floor (you accepted 10 of 10 such levels, and 0 of 10 others)") {
		t.Error(learned)
	}
	for i, r := range queue {
		if long := *r.Par > 20; long != (i < 20) {
			t.Errorf("place %d has par %d", i+1, *r.Par)
		}
	}

	taste, _, _ := c.Taste()
	var read *generator.Taste
	if check(t, json.Unmarshal(must(json.Marshal(taste)), &read)); !reflect.DeepEqual(read, taste) {
		t.Errorf("%v reads back as %v", taste, read)
	}
}

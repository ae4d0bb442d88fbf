package queue_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/queue"
	"cratemill/internal/record"
	"cratemill/internal/taste"
)

func TestQueue(t *testing.T) {
	const deep = `, "par": 40, "measures": {"changes": 9, "weave": 5, "openings": 4, "losing_openings": 3}`
	c := Must(collection.Parse([]byte(CollectionOf(
		Cornered+`, "id": "unproven"`,
		Two+`, "id": "dull", "par": 2, "measures": {"changes": 1, "weave": 1, "openings": 1}`,
		Three+`, "id": "deep"`+deep,
		`"rows": ["#######", "#@ $ .#", "#######"], "id": "twin"`+deep,
		Roomy+`, "id": "fair", "par": 20, "measures": {"changes": 4, "weave": 3, "openings": 2}`,
	))))
	var got []string
	for _, r := range queue.Of(c) {
		got = append(got, r.ID+": "+strings.Join(r.Reasons, "; "))
	}
	const merits = "crates must be interleaved; takes at least 9 changes of crate; 3 of 4 openings lose"
	if want := []string{
		"deep: " + merits,
		"fair: crates must be interleaved",
		"twin: " + merits + "; same room and goals as deep",
		"dull: only one crate is pushed; the first push is forced",
		"unproven: no par: not proven yet",
	}; !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func sortedIDs(t *testing.T, c *collection.Collection, by queue.Order) string {
	t.Helper()
	ranked := queue.Of(c)
	_, err := queue.Sort(c, ranked, by)
	Check(t, err)
	var ids []string
	for _, r := range ranked {
		ids = append(ids, r.ID)
	}
	return strings.Join(ids, " ")
}

func TestPlaytestOrdersPutTroubleFirst(t *testing.T) {
	c := collection.New()
	play := func(id string, rating int, attempts ...record.Attempt) {
		l := Must(AddCorridor(c, len(c.Levels)+1))
		for i := range attempts {
			if attempts[i].Moves = "R"; attempts[i].Won {
				attempts[i].Moves = l.Solution
			}
		}
		if l.ID = id; attempts != nil {
			l.Playtests = []record.Playtest{{Play: record.Play{Rows: l.Rows, Rating: rating, Attempts: attempts}}}
		}
	}
	lost := record.Attempt{Seconds: 1}
	play("unplayed", 0)
	play("slow", 2, record.Attempt{Won: true, Seconds: 90})
	play("retried", 5, lost, lost, lost, record.Attempt{Won: true, Seconds: 5})
	play("abandoned", 0, lost, lost)
	for by, want := range map[queue.Order]string{
		queue.BySolved:   "abandoned slow retried unplayed",
		queue.ByTime:     "abandoned slow retried unplayed",
		queue.ByRestarts: "retried abandoned slow unplayed",
		queue.ByRating:   "slow retried unplayed abandoned",
	} {
		if got := sortedIDs(t, c, by); got != want {
			t.Errorf("by %s: got %s, want %s", by, got, want)
		}
	}
}

func TestTheQueueFollowsTheVerdicts(t *testing.T) {
	c := collection.New()
	for par := 1; par <= 40; par++ {
		Must(AddCorridor(c, par))
	}
	if _, err := queue.Sort(c, queue.Of(c), queue.ByTaste); !errors.Is(err, taste.ErrTooFewVerdicts) {
		t.Errorf("with no verdicts, got %v", err)
	}
	for i := 0; i < len(c.Levels); i += 2 {
		if c.Levels[i].Judge(record.Rejected); i >= 20 {
			c.Levels[i].Judge(record.Accepted)
		}
	}
	ranked := queue.Of(c)
	learned, err := queue.Sort(c, ranked, queue.ByTaste)
	if Check(t, err); !strings.Contains(learned, "at least 23 cells of floor (you accepted 10 of 10 such levels, and 0 of 10 others)") {
		t.Error(learned)
	}
	for i, r := range ranked {
		if long := *r.Par > 20; long != (i < 20) {
			t.Errorf("place %d has par %d", i+1, *r.Par)
		}
	}

	model, _, _ := queue.Taste(c)
	var read *taste.Taste
	if Check(t, json.Unmarshal(Must(json.Marshal(model)), &read)); !reflect.DeepEqual(read, model) {
		t.Errorf("%v reads back as %v", model, read)
	}
}

func TestPromiseRanksWithinAStyle(t *testing.T) {
	c := collection.New()
	for par := 1; par <= 12; par++ {
		l := Must(AddCorridor(c, par))
		l.Origin, l.Measures.Changes = &record.Origin{Style: "journey"}, new(par+2)
		if par > 6 { // every knot is deeper than any journey
			l.Origin.Style = "knot"
		}
	}
	top := queue.Of(c)[:2]
	if top[0].Style() == top[1].Style() || *top[0].Par+*top[1].Par != 6+12 {
		t.Errorf("the top has a %s of par %d and a %s of par %d",
			top[0].Style(), *top[0].Par, top[1].Style(), *top[1].Par)
	}
}

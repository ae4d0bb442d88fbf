package curate

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestQueue(t *testing.T) {
	const deep = `, "par": 40, "measures": {"changes": 9, "weave": 5, "openings": 4, "losing_openings": 3}`
	c := must(Parse([]byte(collectionOf(
		cornered+`, "id": "unproven"`,
		two+`, "id": "dull", "par": 2, "measures": {"changes": 1, "weave": 1, "openings": 1}`,
		three+`, "id": "deep"`+deep,
		`"rows": ["#######", "#@ $ .#", "#######"], "id": "twin"`+deep,
		roomy+`, "id": "fair", "par": 20, "measures": {"changes": 4, "weave": 3, "openings": 2}`,
	))))
	var got []string
	for _, r := range c.Queue() {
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

func TestAPackClimbsEvenlyThroughALopsidedCollection(t *testing.T) {
	c, random := newCollection(), rand.New(rand.NewPCG(1, 1))
	for par := 1; par <= 120; par++ {
		l := must(c.Add(corridor(par)))
		l.Measures.Difficulty = new(10 + random.Float64()*5)
		if par%3 == 0 {
			l.Measures.Difficulty = new(10 + float64(par)/2)
		}
	}
	pack := Pick(c.Queue(), 11)
	for i, l := range pack[1:] {
		if step := *l.Measures.Difficulty - *pack[i].Measures.Difficulty; step < 0 || step > 14 || *l.Par <= *pack[i].Par {
			t.Errorf("step %d climbs by %.1f, from par %d to %d", i+1, step, *pack[i].Par, *l.Par)
		}
	}
	if len(pack) != 11 || len(Pick(c.Queue(), 500)) != 120 {
		t.Errorf("picked %d of 11, and %d of all 120", len(pack), len(Pick(c.Queue(), 500)))
	}
}

func TestAPackAvoidsTwinsAndUnprovenLevels(t *testing.T) {
	c := must(Parse([]byte(collectionOf(
		three+`, "id": "a", "par": 1`, `"rows": ["#######", "#@ $ .#", "#######"], "id": "twin", "par": 9`,
		two+`, "id": "b", "par": 5`, cornered))))
	if got := idsOf(Pick(c.Queue(), 2)); got != "a b" {
		t.Error(got)
	}
}

func TestAPackIsReplacedOnlyIfNothingIsLost(t *testing.T) {
	c := must(Parse([]byte(collectionOf(two+`, "x": 1.0`, three))))
	path := fileWith(t, "")
	check(t, c.WritePack(t.Context(), path, c.Levels[1:], false))
	check(t, c.WritePack(t.Context(), path, c.Levels[:1], false))
	if got := textOf(path); !strings.Contains(got, `"x": 1.0`) || strings.Count(got, "rows") != 1 {
		t.Error(got)
	}
	check(t, Update(t.Context(), path, func(pack *Collection) error {
		pack.Levels[0].Note = "only here"
		return nil
	}))
	if err := c.WritePack(t.Context(), path, c.Levels, false); !errors.Is(err, ErrOwnWork) {
		t.Errorf("got %v", err)
	}
	check(t, c.WritePack(t.Context(), path, c.Levels, true))
}

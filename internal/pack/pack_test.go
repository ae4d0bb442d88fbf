package pack_test

import (
	"math/rand/v2"
	"testing"

	"cratemill/internal/collection"
	. "cratemill/internal/fixture"
	"cratemill/internal/pack"
	"cratemill/internal/queue"
)

func TestAPackClimbsEvenlyThroughALopsidedCollection(t *testing.T) {
	c, random := collection.New(), rand.New(rand.NewPCG(1, 1))
	for par := 1; par <= 120; par++ {
		l := Must(AddCorridor(c, par))
		l.Measures.Difficulty = new(10 + random.Float64()*5)
		if par%3 == 0 {
			l.Measures.Difficulty = new(10 + float64(par)/2)
		}
	}
	picked := pack.Pick(c, queue.Of(c), 11, 1)
	for i, l := range picked[1:] {
		if step := *l.Measures.Difficulty - *picked[i].Measures.Difficulty; step < 0 || step > 14 || *l.Par <= *picked[i].Par {
			t.Errorf("step %d climbs by %.1f, from par %d to %d", i+1, step, *picked[i].Par, *l.Par)
		}
	}
	if len(picked) != 11 || len(pack.Pick(c, queue.Of(c), 500, 1)) != 120 {
		t.Errorf("picked %d of 11, and %d of all 120", len(picked), len(pack.Pick(c, queue.Of(c), 500, 1)))
	}
}

func TestAPackAvoidsTwinsAndUnprovenLevels(t *testing.T) {
	c := Must(collection.Parse([]byte(CollectionOf(
		Three+`, "id": "a", "par": 1`, `"rows": ["#######", "#@ $ .#", "#######"], "id": "twin", "par": 9`,
		Two+`, "id": "b", "par": 5`, Cornered))))
	if got := IDsOf(pack.Pick(c, queue.Of(c), 2, 1)); got != "a b" {
		t.Error(got)
	}
}

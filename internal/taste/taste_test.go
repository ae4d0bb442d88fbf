package taste

import (
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/internal/look"
	"cratemill/internal/motif"
	"cratemill/level"
	"cratemill/solver"
)

// someSample makes up a level whose traits have nothing to do with one another.
func someSample(random *rand.Rand) *Sample {
	coin, upTo := func() bool { return random.IntN(2) == 0 }, func(n int) *int { return new(random.IntN(n)) }
	s := &Sample{
		look: look.Traits{
			Figure: coin(), Symmetric: coin(), CleanStart: coin(), Islands: *upTo(4),
			Floor: 20 + *upTo(20), Width: 6 + *upTo(4), Height: 6 + *upTo(4),
		},
		measures: solver.Measures{
			Moves: new(20 + *upTo(80)), Pushes: upTo(20), Lines: upTo(20), Changes: upTo(12),
			Weave: upTo(8), Openings: upTo(6), LosingOpenings: upTo(4),
			DeadPct: upTo(100), AwayPushes: upTo(10), ForcedRun: upTo(10), LatePct: upTo(20),
			Difficulty: new(float64(*upTo(500)) / 10), Motifs: []motif.Motif{},
		},
		goalsJoined: coin(), playerOnGoal: coin(), crates: 2 + *upTo(3), goalsAcross: *upTo(9),
		deadEnds: *upTo(3), openSquares: *upTo(12),
	}
	for _, m := range motif.All() {
		if coin() {
			s.measures.Motifs = append(s.measures.Motifs, m)
		}
	}
	return s
}

func judged(random *rand.Rand, count int, accepts func(*Sample) bool) (verdicts []Verdict) {
	for range count {
		s := someSample(random)
		verdicts = append(verdicts, Verdict{s, accepts(s)})
	}
	return verdicts
}

func TestWhatIsLearnedHoldsForNewLevels(t *testing.T) {
	for name, wanted := range map[string]func(*Sample) bool{
		"a look":     func(s *Sample) bool { return s.look.CleanStart },
		"few":        func(s *Sample) bool { return s.look.Islands < 2 },
		"a measure":  func(s *Sample) bool { return *s.measures.Moves > 60 },
		"a motif":    func(s *Sample) bool { return slices.Contains(s.measures.Motifs, motif.PushAway) },
		"two traits": func(s *Sample) bool { return s.look.Figure && s.look.Floor < 34 },
	} {
		random, liked, right := rand.New(rand.NewPCG(14, 1)), 0, 0
		for range 20 {
			// One verdict in twenty goes against the rule.
			findings := Fit(judged(random, 60, func(s *Sample) bool { return wanted(s) != (random.IntN(20) == 0) }))
			for _, v := range judged(random, 100, wanted) {
				likes := true
				for _, f := range findings {
					likes = likes && f.metBy(v.Sample)
				}
				liked, right = liked+count(likes), right+count(likes && v.Accepted)
			}
		}
		if liked < 500 || 100*right < 85*liked {
			t.Errorf("%s: of 2000 new levels it likes %d, and rightly %d", name, liked, right)
		}
	}
}

func TestLittleIsLearnedFromChance(t *testing.T) {
	random, fooled := rand.New(rand.NewPCG(14, 2)), 0
	for range 200 {
		fooled += count(Fit(judged(random, 60, func(*Sample) bool { return random.IntN(2) == 0 })) != nil)
	}
	if t.Log(fooled); fooled > 15 {
		t.Errorf("%d of 200 sets of random verdicts gave a leaning", fooled)
	}
}

func TestScoreAndWords(t *testing.T) {
	b, err := level.Parse([]string{"######", "#@$ .#", "######"})
	if err != nil {
		t.Fatal(err)
	}
	met, unmet := Leaning{Trait: "islands", Most: new(0)}, Leaning{Trait: "crates", Least: new(2)}
	missing := Leaning{Trait: "moves", Most: new(9)}
	for _, test := range []struct {
		model Model
		score int
		words string
	}{
		{nil, 100, ""},
		{Model{met}, 100, "no island of wall"},
		{Model{met, unmet}, 66, "no island of wall; at least 2 crates"},
		{Model{missing, met}, 33, "a par in moves of 9 or less; no island of wall"},
	} {
		score := test.model.Score(Example{Board: b})
		if score != test.score || test.model.String() != test.words ||
			test.model.Check() != nil {
			t.Errorf("%q scores %d, want %q and %d", test.model, score, test.words, test.score)
		}
	}
	for _, bad := range []Model{{{Trait: "charm", Least: new(1)}}, {{Trait: "crates"}}, {met, met, met, met, met}} {
		if bad.Check() == nil {
			t.Errorf("%v passes the check", bad)
		}
	}
}

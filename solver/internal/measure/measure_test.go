package measure

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"cratemill/level"
	"cratemill/solver/internal/boardtest"
	"cratemill/solver/internal/engine"
	"cratemill/solver/internal/measure/graph"
)

// inSpace calls use with the graph of a level that can be solved.
func inSpace(t *testing.T, rows string, rules level.Rules, use func(*Space)) {
	t.Helper()
	b := boardtest.Parse(t, rows)
	var space *Space
	floor, err := NewFloor(t.Context(), b, rules, engine.NewDeadlocks(b, rules).Useful, 1_000_000)
	if err != nil {
		t.Fatal(err)
	}
	err = engine.Explore(t.Context(), b, rules, 1_000_000, func(g *graph.Graph) (err error) {
		space, err = NewSpace(t.Context(), floor, g)
		if err == nil && space.Solvable() {
			use(space)
		}
		return err
	})
	if err != nil || space == nil || !space.Solvable() {
		t.Fatalf("no solution (%v):\n%s", err, b)
	}
}

const threeCrates = "#######|#  .  #|# #$# #|# $.$ #|#  .# #|## @  #|#######"

func TestLog2(t *testing.T) {
	for n := int64(1); n < math.MaxInt64/2; n += 1 + n/7 {
		if got, want := log2(n), One*math.Log2(float64(n)); math.Abs(float64(got)-want) > 0.51 {
			t.Errorf("log2(%d) is %d thousandths, want %.1f", n, got, want)
		}
	}
}

func TestTenthsIsTheLogisticCurve(t *testing.T) {
	model := Model{Base: -One, Weights: []Weight{{"double", 2 * One}}}
	for term := int64(-8 * One); term <= 8*One; term += 37 {
		want := 1000 / (1 + math.Exp2(1-2*float64(term)/One))
		if got := model.Tenths([]int64{term}); math.Abs(float64(got)-want) > 0.7 {
			t.Errorf("term %d: got %d tenths, want %.1f", term, got, want)
		}
	}
}

// forwardSurprise follows the walker forward from the start, counting its setbacks, in floating point.
func forwardSurprise(s *Space) float64 {
	type walker struct{ node, setbacks int32 }
	won := 0.0
	for walkers := map[walker]float64{{}: 1}; len(walkers) > 0; {
		next := map[walker]float64{}
		for w, share := range walkers {
			if s.all.Won[w.node] {
				won += share
			}
			pushes := s.all.From(w.node)
			safe := slices.DeleteFunc(slices.Clone(pushes), s.loses)
			for _, push := range safe {
				after := walker{push.To, w.setbacks}
				if s.toGo[push.To] >= s.toGo[w.node] {
					after.setbacks++
				}
				if after.setbacks <= mostSetbacks {
					next[after] += share * safeBias / float64(len(pushes)+(safeBias-1)*len(safe))
				}
			}
		}
		walkers = next
	}
	return -math.Log2(won)
}

func TestWalkAgreesWithFollowingItForward(t *testing.T) {
	const twoCrates = "######|#.   #|# $$ #|#@  .#|######"
	for _, test := range []struct {
		rows  string
		rules level.Rules
	}{
		{"######|#@$ .#|######", level.Rules{}}, {threeCrates, level.Rules{}}, {threeCrates, level.Rules{Chain: 2}},
		{twoCrates, level.Rules{Pull: true}}, {twoCrates, level.Rules{Slide: true, Pull: true}},
	} {
		inSpace(t, test.rows, test.rules, func(s *Space) {
			got, err := s.walkSurprise(t.Context())
			if want := One * forwardSurprise(s); err != nil || math.Abs(float64(got)-want) > 1 {
				t.Errorf("%s under %s: got %d (%v), want %.1f", test.rows, test.rules, got, err, want)
			}
		})
	}
}

func TestATrapIsOneDecisionHoweverLongItIsPassedUp(t *testing.T) {
	// Pushing the middle crate left, up against the other, gains ground and loses. It is on offer from the start.
	const rows = `
#############
#####   #####
#.. $ $@$  .#
#############`
	inSpace(t, rows, level.Rules{}, func(s *Space) {
		path, err := s.floor.Follow("RRR" + "lllulldLLL" + "rrrurrdLLLL")
		if err != nil {
			t.Fatal(err)
		}
		got, err := s.Decisions(path)
		if want := append(Decisions{HardDecision}, make(Decisions, 9)...); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v (%v), want %v", got, err, want)
		}
	})
}

func TestForcedRunAndLatePct(t *testing.T) {
	const o, r, h = NoDecision, RealDecision, HardDecision
	for _, test := range []struct {
		decisions    Decisions
		forced, late int
	}{
		{nil, 0, 0},
		{Decisions{o, o, o}, 3, 0},
		{Decisions{o, r, o, o, h, o}, 2, 100},
		{Decisions{h, o, o, h, r, h}, 2, 0},
		{Decisions{h, o, o, r, h, h}, 2, 50},
		{Decisions{h, h, o, o, o, r}, 3, 0},
	} {
		if forced, late := test.decisions.ForcedRun(), test.decisions.LatePct(); forced != test.forced || late != test.late {
			t.Errorf("%v: got %d and %d%%, want %d and %d%%", test.decisions, forced, late, test.forced, test.late)
		}
	}
}

func TestSearchesStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	inSpace(t, threeCrates, level.Rules{}, func(s *Space) {
		var errs [4]error
		_, errs[0] = NewSpace(ctx, s.floor, s.all)
		_, errs[1] = s.Changes(ctx)
		_, _, errs[2] = s.Weave(ctx, 1_000_000)
		_, errs[3] = s.Terms(ctx, 1)
		for i, err := range errs {
			if !errors.Is(err, context.Canceled) {
				t.Errorf("search %d: got %v, want the context's error", i, err)
			}
		}
	})
}

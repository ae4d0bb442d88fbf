package bestfirst_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"cratemill/level"
	"cratemill/solver/internal/bestfirst"
	"cratemill/solver/internal/boardtest"
	"cratemill/solver/internal/engine"
)

var pushes = level.Rules{Metric: level.Pushes}

const ample = 1_000_000

// crowded returns a board with corrals and frozen crates in plenty. A few random moves may have lost it.
func crowded(random *rand.Rand) *level.Board {
	b := boardtest.Scrambled(random, 7+random.IntN(3), 7+random.IntN(2), 2+random.IntN(5), 400)
	p := b.Start()
	for range random.IntN(12) {
		if steps := pushes.Steps(nil, b, p); len(steps) > 0 {
			p = steps[random.IntN(len(steps))].To
		}
	}
	return b.At(p)
}

func wins(b *level.Board, solution string) bool {
	play, err := pushes.Replay(b, solution)
	return err == nil && play.Moves == solution && b.Won(play.End())
}

// The engine is itself tested against the textbook search, and reaches boards with more crates.
func TestEverySearchAgreesWithTheEngine(t *testing.T) {
	random, rounds, seen := rand.New(rand.NewPCG(1, 0)), 300, map[string]int{}
	if boardtest.Slow() {
		rounds *= 30
	}
	for range rounds {
		b := crowded(random)
		want, err := engine.Solve(t.Context(), b, pushes, ample)
		if err != nil {
			t.Fatal(err)
		}
		par := level.Pushes.Count(want.Solution)
		fewest, errFewest := bestfirst.FewestPushes(t.Context(), b, ample)
		found, errFind := bestfirst.Find(t.Context(), b, ample)
		glance, errInspect := bestfirst.Inspect(t.Context(), b)
		switch err := errors.Join(errFewest, errFind, errInspect); {
		case err != nil:
			t.Fatal(err)
		case !want.Solved && (!fewest.Lost || !found.Lost || glance.Solved):
			t.Fatalf("got %+v, %+v and %+v with no solution\n%v", fewest, found, glance, b)
		case !want.Solved:
			seen[map[bool]string{true: "lost at a glance", false: "lost"}[glance.Lost]]++
		case !wins(b, fewest.Solution) || level.Pushes.Count(fewest.Solution) != par || fewest.AtLeast != par:
			t.Fatalf("A* gave %+v, want par %d\n%v", fewest, par, b)
		case !wins(b, found.Solution) || found.AtLeast > par || glance.Lost || glance.AtLeast > par:
			t.Fatalf("got %+v and %+v with par %d\n%v", found, glance, par, b)
		default:
			seen["solved"]++
		}
	}
	if len(seen) != 3 {
		t.Errorf("the sample lacks an answer: %v", seen)
	}
}

func TestInspectSeesWhatOneCrateAloneDoesNotShow(t *testing.T) {
	for name, rows := range map[string]string{
		"two crates for one goal":      "########|# $ .$ #|#  @   #|#   .  #|#      #|########",
		"a goal behind a frozen crate": "#########|#.**    #|###  $@ #|  #     #|  #######",
		"a corral that stays shut":     "#########|#  $    #|#  $ .. #|####  @ #|   ######",
	} {
		if found, err := bestfirst.Inspect(t.Context(), boardtest.Parse(t, rows)); err != nil || !found.Lost {
			t.Errorf("%s: got %+v, %v", name, found, err)
		}
	}
}

func TestSearchesStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := boardtest.Parse(t, "#######|#@$  .#|#######")
	for _, search := range []func(context.Context, *level.Board, int) (bestfirst.Outcome, error){bestfirst.Find, bestfirst.FewestPushes} {
		if _, err := search(ctx, b, ample); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestShorterGivesOnlyShorterWins(t *testing.T) {
	random, won, optimal := rand.New(rand.NewPCG(3, 0)), 0, 0
	for range 150 {
		b := crowded(random)
		first, err := bestfirst.Find(t.Context(), b, ample)
		if err != nil || first.Solution == "" {
			continue
		}
		want, _ := engine.Solve(t.Context(), b, level.Rules{}, ample)
		got, err := bestfirst.Shorter(t.Context(), b, first.Solution, 20_000)
		if err != nil || got.Solved && (!wins(b, got.Solution) || len(got.Solution) >= len(first.Solution)) {
			t.Fatalf("got %+v, %v, for %s on\n%v", got, err, first.Solution, b)
		}
		won++
		if len(got.Solution) == len(want.Solution) {
			optimal++
		}
	}
	if won < 50 || 10*optimal < 9*won {
		t.Errorf("%d of %d came down to par", optimal, won)
	}
}

package engine

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"cratemill/level"
	"cratemill/solver/internal/boardtest"
	"cratemill/solver/internal/budget"
)

// A missing backward move seldom changes a par, so each is checked here: the two ways must be each other's mirror.
func TestBackwardUndoesExactlyTheForwardMovesOnTiles(t *testing.T) {
	type words = [1]uint64
	random, checked := rand.New(rand.NewPCG(5, 0)), 0
	for range 300 {
		kinds := slices.DeleteFunc(boardtest.SomeKinds(random), func(kind string) bool {
			return kind == "hole" || kind == "pit" || kind == "fragile"
		})
		b, rules := boardtest.Tiled(random, 8, 7, 2+random.IntN(5), append(kinds, "spare"))
		var r room[words]
		r.load(b, floorOf(b), packing{words: 2, stride: b.Width()}, rules)
		leadsTo := func(way way, from, to wave[words]) bool {
			return slices.ContainsFunc(r.successors(way, from), func(s successor[words]) bool {
				return s.crates == to.crates && to.players.has(s.player)
			})
		}
		for _, player := range r.floor.minus(r.crates).list(nil) {
			here := wave[words]{crates: r.crates, players: only[words](player)}
			for _, way := range []way{forward, backward} {
				for _, s := range slices.Clone(r.successors(way, here)) {
					checked++
					if !leadsTo(way.other(), wave[words]{crates: s.crates, players: only[words](s.player)}, here) {
						t.Fatalf("%+v leads only one way in\n%v\n%v", s.shove, b, b.Legend())
					}
				}
				for _, there := range r.walks(way, here.players, r.crates).list(nil) {
					if !r.walks(way.other(), only[words](there), r.crates).has(player) {
						t.Fatalf("a walk between bits %d and %d leads only one way in\n%v\n%v", player, there, b, b.Legend())
					}
				}
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d shoves were checked", checked)
	}
}

func TestReachIsTheSameCellByCell(t *testing.T) {
	type words = [3]uint64
	random := rand.New(rand.NewPCG(9, 0))
	for range 200 {
		b, rules := boardtest.Tiled(random, 9, 9, 1+random.IntN(5), boardtest.SomeKinds(random))
		var r room[words]
		r.load(b, floorOf(b), packing{words: 4, stride: b.Width()}, rules)
		for _, c := range r.floor.minus(r.crates.or(r.holes(r.crates)).or(r.pits)).list(nil) {
			for _, way := range []way{forward, backward} {
				if r.reachByCells(way, only[words](c), r.crates) != r.reach(way, only[words](c), r.crates) {
					t.Fatalf("from bit %d, way %d, in\n%v\n%v", c, way, b, b.Legend())
				}
			}
		}
	}
}

func TestASpentBudgetStillBoundsPar(t *testing.T) {
	random, bounded := rand.New(rand.NewPCG(6, 0)), 0
	for i := range 200 {
		b, rules := boardtest.Tiled(random, 7, 7, 2+random.IntN(2), boardtest.SomeKinds(random))
		rules.Metric = level.Metric(i % 2)
		whole, err := Solve(t.Context(), b, rules, 100_000)
		if err != nil || !whole.Solved || whole.Positions < 2 {
			continue
		}
		cut, err := Solve(t.Context(), b, rules, max(whole.Positions-1-random.IntN(3), 1))
		if par := rules.Metric.Count(whole.Solution); !errors.Is(err, budget.ErrSpent) || cut.AtLeast < 1 || cut.AtLeast > par {
			t.Fatalf("under %v, par is %d, but got %+v, %v\n%v\n%v", rules, par, cut, err, b, b.Legend())
		}
		bounded++
	}
	if bounded < 50 {
		t.Errorf("only %d levels were bounded", bounded)
	}
}

func TestAnErrandTakesTheShortestWayToAPosition(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	for range 30 {
		b := boardtest.Scrambled(random, 7, 7, 3, 100)
		order, depth := []level.Position{b.Start()}, map[level.Position]int{b.Start(): 0}
		for i := 0; i < len(order) && len(order) < 500; i++ {
			for _, step := range (level.Rules{}).Steps(nil, b, order[i]) {
				if _, seen := depth[step.To]; !seen {
					order, depth[step.To] = append(order, step.To), depth[order[i]]+1
				}
			}
		}
		to := order[random.IntN(len(order))]
		if sooner, err := SolveTo(t.Context(), b, level.Rules{}, Target{To: to, Within: depth[to] - 1}, 100_000); err != nil || sooner.Solved && depth[to] > 0 {
			t.Fatalf("got %+v, %v within %d moves from\n%v\nto\n%v", sooner, err, depth[to]-1, b, b.At(to))
		}
		proof, err := SolveTo(t.Context(), b, level.Rules{}, Target{To: to, Within: depth[to]}, 100_000)
		if play, _ := (level.Rules{}).Replay(b, proof.Solution); err != nil || play.End() != to || len(proof.Solution) != depth[to] {
			t.Fatalf("got %+v, %v, want %d moves from\n%v\nto\n%v", proof, err, depth[to], b, b.At(to))
		}
	}
}

// unprunedPar searches forward alone, with nothing left out. It returns -1 if there is no solution.
func unprunedPar(t *testing.T, b *level.Board, rules level.Rules) (par int, err error) {
	var m machine[[1]uint64]
	r, s, meter := &m.room, &m.search, budget.NewMeter(t.Context(), 200_000)
	defer meter.Close()
	m.load(b, floorOf(b), packing{words: 2, stride: b.Width()}, rules)
	s.reset(r, rules.Metric, meter)
	s.untilWon = true
	for s.root(forward, r.crates, only[[1]uint64](r.player)); !s.met && err == nil; par++ {
		if len(s.ends[forward].waves) == 0 {
			return -1, nil
		}
		err = s.grow(forward)
	}
	return par, err
}

// Hard levels are too slow for the plain search to check by the hundred, and are where pruning does the most.
func TestPruningKeepsTheParOfHardLevelsWithTiles(t *testing.T) {
	random, rounds, solved := rand.New(rand.NewPCG(8, 0)), 60, 0
	if boardtest.Slow() {
		rounds *= 30
	}
	hard := boardtest.Collection(t, "../../../testdata/tiles.hard.json")
	for i := range rounds {
		b := boardtest.Strewn(random, hard[random.IntN(len(hard))], boardtest.SomeKinds(random))
		rules := level.Rules{Metric: level.Metric(i % 2), SpareCrates: true}
		want, err := unprunedPar(t, b, rules)
		if err != nil {
			continue
		}
		proof, err := Solve(t.Context(), b, rules, 1_000_000)
		play, _ := rules.Replay(b, proof.Solution)
		if err != nil || b.Won(play.End()) != (want >= 0) || proof.Solved != (want >= 0) || rules.Metric.Count(proof.Solution) != max(want, 0) {
			t.Fatalf("under %v: got %+v, %v, want par %d\n%v\n%v", rules, proof, err, want, b, b.Legend())
		}
		solved += oneIf(proof.Solved)
	}
	if solved < rounds/5 {
		t.Errorf("only %d of %d levels were solved", solved, rounds)
	}
}

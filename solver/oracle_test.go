package solver_test

import (
	"iter"
	"math/rand/v2"

	"cratemill/level"
	"cratemill/solver/internal/boardtest"
)

// must is for calls that a test has no reason to see fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// stepsLeft explores every position of b, and returns the least cost of a win from each, or lost. It shares nothing
// with the searches that it checks: it lists every step, and then relaxes them backward from the wins.
func stepsLeft(b *level.Board, rules level.Rules) (positions []level.Position, left map[level.Position]int) {
	positions, left = []level.Position{b.Start()}, map[level.Position]int{b.Start(): lost}
	into := map[level.Position][]level.Step{}
	var improved []level.Position
	for i := 0; i < len(positions); i++ {
		from := positions[i]
		if b.Won(from) {
			left[from], improved = 0, append(improved, from)
		}
		for _, step := range rules.Steps(nil, b, from) {
			into[step.To] = append(into[step.To], level.Step{Move: step.Move, To: from})
			if _, seen := left[step.To]; !seen {
				left[step.To], positions = lost, append(positions, step.To)
			}
		}
	}
	for ; len(improved) > 0; improved = improved[1:] {
		for _, back := range into[improved[0]] {
			if cost := left[improved[0]] + rules.Metric.Cost(back.Move); cost < left[back.To] {
				left[back.To], improved = cost, append(improved, back.To)
			}
		}
	}
	return positions, left
}

const lost = 1 << 30

// smallBoards yields seeded boards that are small enough for stepsLeft, most of them solvable.
func smallBoards(seed uint64, count int) iter.Seq[*level.Board] {
	return func(yield func(*level.Board) bool) {
		random := rand.New(rand.NewPCG(seed, 0))
		for i := range count {
			crates := 1 + i%3
			width, height := 8-crates+random.IntN(2), 5+random.IntN(2)
			b := boardtest.Scrambled(random, width, height, crates, 60)
			if i%4 == 3 {
				b = boardtest.Random(random, width, height, crates)
			}
			if !yield(b) {
				return
			}
		}
	}
}

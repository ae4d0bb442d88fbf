package matching_test

import (
	"math/rand/v2"
	"testing"

	"cratemill/solver/internal/matching"
)

// cheapest tries every pairing of the rows with the columns that aren't in taken.
func cheapest(rows [][]uint16, taken uint) int {
	if len(rows) == 0 {
		return 0
	}
	least := matching.Never
	for column, cost := range rows[0] {
		if taken>>column&1 == 0 {
			least = min(least, int(cost)+cheapest(rows[1:], taken|1<<column))
		}
	}
	return least
}

func TestMatchingStaysCheapestAsRowsChange(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 0)), map[bool]int{}
	for n := 1; n <= 6; n++ {
		randomRow := func() (costs []uint16) {
			for range n {
				costs = append(costs, [...]uint16{uint16(random.IntN(20)), matching.Never}[random.IntN(5)/3])
			}
			return costs
		}
		m, rows := matching.New(n), make([][]uint16, n)
		for i := range rows {
			rows[i] = randomRow()
			m.Set(i, rows[i])
		}
		for range 500 {
			total, _, ok := m.Solve()
			if want := cheapest(rows, 0); ok != (want < matching.Never) || ok && total != want {
				t.Fatalf("got %d, %t, want %d for %v", total, ok, want, rows)
			}
			seen[ok]++
			i := random.IntN(n)
			rows[i] = randomRow()
			if want := cheapest(rows, 0); ok && want < matching.Never && total+m.Rise(i, rows[i]) > want {
				t.Fatalf("%d and a rise of %d exceed %d for %v", total, m.Rise(i, rows[i]), want, rows)
			}
			m.Set(i, rows[i])
		}
	}
	if len(seen) != 2 {
		t.Errorf("the sample lacks an answer: %v", seen)
	}
}

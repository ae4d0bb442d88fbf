package measure

import "sort"

// Model predicts log2 of the odds that an attempt at a level fails, as a weighted sum of terms.
type Model struct {
	Base    int64
	Weights []Weight
}

// Weight is the name of a term, and what it is multiplied by.
type Weight struct {
	Term  string
	Value int64
}

// The weights are those that the program in solver/internal/fit prints.
var (
	// Full is the model of a level whose graph of pushes is known.
	Full = Model{-4458, []Weight{{"walk", 484}, {"changes", 211}, {"leeway", -120}, {"crates", 206}, {"narrow", 1303}}}
	// Estimate is the model of a level whose graph is over budget.
	Estimate = Model{-5632, []Weight{{"detour", 301}, {"crates", 1066}, {"narrow", 2320}}}
)

// Tenths returns the share of attempts that are predicted to fail, in tenths of a percent.
func (m Model) Tenths(terms []int64) int {
	var sum int64
	for i, weight := range m.Weights {
		sum += weight.Value * terms[i]
	}
	logOdds := m.Base + sum/One
	// The answer is the first share whose upper rounding limit, half a tenth on, has longer odds.
	return sort.Search(1000, func(tenths int) bool {
		limit := 2*int64(tenths) + 1
		return log2(limit)-log2(2000-limit) > logOdds
	})
}

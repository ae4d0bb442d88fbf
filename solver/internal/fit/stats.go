package main

import (
	"math"
	"slices"
	"sort"
)

// leastSquares returns the n weights that best turn the first n columns of each row into its last. It fails if
// the rows don't determine them.
func leastSquares(rows [][]float64, n int) (weights []float64, ok bool) {
	normal := make([][]float64, n)
	for i := range normal {
		normal[i] = make([]float64, n+1)
		for _, row := range rows {
			for j, value := range row {
				normal[i][j] += row[i] * value
			}
		}
	}
	// The normal equations are positive definite, so elimination needs no pivoting.
	for i, pivot := range normal {
		if pivot[i] < 1e-9 {
			return nil, false
		}
		for k, row := range normal {
			if factor := row[i] / pivot[i]; k != i {
				for j := range row {
					row[j] -= factor * pivot[j]
				}
			}
		}
	}
	for i, row := range normal {
		weights = append(weights, row[n]/row[i])
	}
	return weights, true
}

// spearman returns the rank correlation of difficulty with failure.
func spearman(predictions []prediction) float64 {
	var difficulty, failed []float64
	for _, p := range predictions {
		difficulty, failed = append(difficulty, p.difficulty), append(failed, p.failed)
	}
	xs, ys := centredRanks(difficulty), centredRanks(failed)
	var xy, xx, yy float64
	for i, x := range xs {
		xy, xx, yy = xy+x*ys[i], xx+x*x, yy+ys[i]*ys[i]
	}
	return xy / math.Sqrt(xx*yy)
}

// centredRanks gives each value the number of smaller ones less the number of larger ones, so ties share a rank.
func centredRanks(values []float64) []float64 {
	sorted := slices.Sorted(slices.Values(values))
	ranks := make([]float64, len(values))
	for i, value := range values {
		smaller := sort.SearchFloat64s(sorted, value)
		larger := len(sorted) - sort.Search(len(sorted), func(j int) bool { return sorted[j] > value })
		ranks[i] = float64(smaller - larger)
	}
	return ranks
}

package prove

import (
	"testing"

	"cratemill/level"
	"cratemill/solver"
)

func TestARecordedBudgetLeavesAMargin(t *testing.T) {
	const recorded = 10 * solver.DefaultBudget
	b, err := level.Parse([]string{"#####", "#@$.#", "#####"})
	if err != nil {
		t.Fatal(err)
	}
	job, gaveUp := Job{Puzzle: b, Budget: recorded}, solver.Result{Status: solver.OverBudget}
	got, err := Options{}.retry(t.Context(), job, gaveUp)
	if err != nil || got.Status != solver.Solved || got.Budget < 3*recorded {
		t.Errorf("without a budget: %s under %d, %v", got.Status, got.Budget, err)
	}
	got, err = Options{Budget: recorded}.retry(t.Context(), job, gaveUp)
	if err != nil || got.Status != solver.OverBudget {
		t.Errorf("with a budget: %s, %v", got.Status, err)
	}
}

package solver_test

import (
	"strconv"
	"testing"

	"cratemill/level"
	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

var bothMetrics = map[string]level.Rules{"moves": {}, "pushes": {Metric: level.Pushes}}

// checkKnownPars compares with a table of answers, and returns how many levels each column's rules proved.
func checkKnownPars(
	t *testing.T, boards []*level.Board, answers string, columns map[string]level.Rules, budget int,
) map[string]int {
	rows, proved := boardtest.Answers(t, answers), map[string]int{}
	if len(boards) != len(rows) {
		t.Fatalf("%d boards, but %d answers", len(boards), len(rows))
	}
	for column, rules := range columns {
		for i, b := range boards {
			if rows[i][column] == "" {
				continue
			}
			result := solveAndReplay(t, b, solver.Options{Rules: rules, Budget: budget})
			got := string(result.Status)
			switch result.Status {
			case solver.OverBudget:
				continue
			case solver.Solved:
				got = strconv.Itoa(result.Par)
			}
			proved[column]++
			if got != rows[i][column] {
				t.Errorf("level %d, %s: got %s, want %s", i+1, column, got, rows[i][column])
			}
		}
	}
	return proved
}

func TestKnownParsUnderNineRuleSets(t *testing.T) {
	columns := map[string]level.Rules{
		"moves": {}, "pushes": {Metric: level.Pushes}, "chain2": {Chain: 2}, "chain9": {Chain: 9},
		"pull": {Pull: true}, "pull_pushes": {Pull: true, Metric: level.Pushes},
		"slide": {Slide: true}, "slide_chain2": {Slide: true, Chain: 2}, "slide_pull": {Slide: true, Pull: true},
	}
	proved := checkKnownPars(t, boardtest.Read(t, "../testdata/rules.xsb"), "../testdata/rules.tsv", columns, 0)
	for column := range columns {
		if proved[column] != 77 {
			t.Errorf("%s: proved %d of 77", column, proved[column])
		}
	}
}

func TestKnownParsWithTiles(t *testing.T) {
	boards := boardtest.Collection(t, "../testdata/tiles.json")
	if proved := checkKnownPars(t, boards, "../testdata/tiles.tsv", bothMetrics, 0); proved["moves"] != 168 || proved["pushes"] != 168 {
		t.Errorf("proved %v of 168", proved)
	}
}

func TestKnownParsOfBoxoban(t *testing.T) {
	path := boardtest.Corpus(t, "levels/boxoban-hard-000")
	if proved := checkKnownPars(t, boardtest.Read(t, path+".txt"), path+".tsv", bothMetrics, 0); proved["moves"] != 1000 || proved["pushes"] != 1000 {
		t.Errorf("proved %v of 1000", proved)
	}
}

func TestKnownParsOfMicroban(t *testing.T) {
	path := boardtest.Corpus(t, "levels/microban1")
	if proved := checkKnownPars(t, boardtest.Read(t, path+".txt"), path+".tsv", bothMetrics, 1_000_000); proved["moves"] < 149 || proved["pushes"] < 149 {
		t.Errorf("proved only %v", proved)
	}
}

// The signature moves with any change to the order, the pruning or the balance of the search, even one that keeps
// every par. If that was meant, write the new number here.
func TestSearchSignature(t *testing.T) {
	const signature = 45804
	boards := append(boardtest.Read(t, "../testdata/rules.xsb"), boardtest.Read(t, "../testdata/signature.xsb")...)
	positions := 0
	for _, rules := range []level.Rules{{}, {Metric: level.Pushes}, {Chain: 2}, {Slide: true}} {
		for _, b := range boards {
			positions += solveAndReplay(t, b, solver.Options{Rules: rules}).States
		}
	}
	if positions != signature {
		t.Errorf("the searches stored %d positions, not %d", positions, signature)
	}
}

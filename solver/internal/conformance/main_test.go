package main

import (
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"cratemill/solver"
	"cratemill/solver/internal/boardtest"
)

const root = "../../../"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEverySearchConforms(t *testing.T) {
	f := must(read(root + "testdata/conformance.json"))
	if len(f.Cases) == 0 || len(f.TileCases) == 0 {
		t.Fatalf("%d and %d cases", len(f.Cases), len(f.TileCases))
	}
	for _, want := range slices.Concat(f.Cases, f.TileCases) {
		if got := must(want.answered(t.Context(), solver.DefaultBudget)); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
		b, opts := must(want.Rules.Parse(want.Rows, want.Legend)), solver.Options{Rules: want.Rules}
		if result := must(solver.Solve(t.Context(), b, opts)); result.Status != want.Status || want.Par != nil && result.Par != *want.Par {
			t.Errorf("%s: Solve gives %+v", want.Name, result)
		}
		if advice := must(solver.Hint(t.Context(), b, "", opts)); len(want.FirstMoves) > 0 && !slices.Contains(want.FirstMoves, advice.Move) {
			t.Errorf("%s: Hint gives %+v", want.Name, advice)
		}
	}
}

// The example shares no code with ours, so it checks the file as much as the file checks it.
func TestTheJavaScriptExampleConforms(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		if boardtest.Slow() {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	cmd := exec.CommandContext(t.Context(), node, root+"testdata/conformance.test.mjs")
	if out, err := cmd.CombinedOutput(); err != nil || !regexp.MustCompile(`pass [1-9]`).Match(out) {
		t.Errorf("%v\n%s", err, out)
	}
}

package main

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cratemill/solver/internal/boardtest"
)

func TestLeastSquares(t *testing.T) {
	weights, ok := leastSquares([][]float64{{1, 0, 1}, {1, 1, 4}, {1, 2, 4}}, 2)
	if !ok || math.Abs(weights[0]-1.5) > 1e-9 || math.Abs(weights[1]-1.5) > 1e-9 {
		t.Errorf("got %v, want 1.5 and 1.5", weights)
	}
	if weights, ok := leastSquares([][]float64{{1, 2, 1}, {1, 2, 4}}, 2); ok {
		t.Errorf("got %v from rows that can't determine a slope", weights)
	}
}

func TestSpearmanSharesRanksAmongTies(t *testing.T) {
	got := spearman([]prediction{{"", 10, 0.1}, {"", 20, 0.9}, {"", 20, 0.2}, {"", 90, 0.3}})
	if want := 3 / math.Sqrt(4.5*5); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadDataIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "the first line must be",
		header + "\nA\t1\t5": "level 1: expected 7 columns",
		header + "\nA\t1\t5\t6\t0\t0\t#####|#@$.#|#####": "level 1: 6 of 5 attempts",
		header + "\nA\t1\t5\t4\t0\t0\t#####|#-$.#|#####": "level 1: there is no player",
	} {
		path := filepath.Join(t.TempDir(), "players.tsv")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readSamples(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheModelsAreWhatTheDataGives(t *testing.T) {
	if !boardtest.Slow() {
		t.Skip("CRATEMILL_SLOW is not set")
	}
	samples, err := readSamples(t.Context(), boardtest.Corpus(t, "difficulty/players.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	// The weights shift a little whenever the solver comes to prove one more level.
	for _, c := range []candidate{full, estimate} {
		usable := c.usable(samples)
		model, err := c.fit(usable)
		if err != nil {
			t.Fatal(err)
		}
		alike := func(a, b prediction) bool { return math.Abs(a.difficulty-b.difficulty) <= 15 }
		if !slices.EqualFunc(c.predict(model, usable), c.predict(c.model, usable), alike) {
			t.Errorf("%s: the fit gives %v, but the weights in use are %v", c.name, model, c.model)
		}
	}
	if leftOut, err := full.crossValidate(full.usable(samples)); err != nil || spearman(leftOut) < 0.74 {
		t.Errorf("the correlation on collections left out is %.3f (%v), want 0.74 or more", spearman(leftOut), err)
	}
}

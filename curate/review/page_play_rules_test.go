package review

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// conform holds the page's rules to a conformance file, and its deadlock warnings to what those rules allow.
func (b *tab) conform(text []byte) {
	b.t.Helper()
	var file struct{ Cases, TileCases []jsontext.Value }
	if err := json.Unmarshal(text, &file, json.MatchCaseInsensitiveNames(true)); err != nil {
		b.t.Fatal(err)
	}
	b.eval("window.cases = %s", slices.Concat(file.Cases, file.TileCases))
	check := string(must(os.ReadFile("testdata/conformance.js")))
	if faults := perform(b, chromedp.Evaluate[string](check, chromedp.EvalAwaitPromise)); faults != "" {
		b.t.Error(faults)
	}
}

func TestPageRulesConform(t *testing.T) {
	b := openTab(newTestServer(t), "")
	text := must(os.ReadFile("../../testdata/conformance.json"))
	for _, rule := range strings.Fields(`"chain" "pull" "slide" "spareCrates" "ice" "ice:crates" "hole" "pit" "fragile"
		"arrow: "gate: "door: "goal:`) {
		if !strings.Contains(string(text), rule) {
			t.Errorf("no case has %s", rule)
		}
	}
	b.conform(text)
}

func TestPageRulesEqualGosOnRandomTiles(t *testing.T) {
	b := openTab(newTestServer(t), "")
	b.conform(must(exec.CommandContext(t.Context(), "go", "run", "cratemill/solver/internal/conformance", "-random",
		"300", "-seed", "1").Output()))
}

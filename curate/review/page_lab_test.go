package review

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"cratemill/level"
	"cratemill/solver"
)

func TestPageStepsThroughATrace(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/lab")
	b.sees(".replay:first-child", "Shortest path of 3 moves")
	b.sees(".replay:last-child h2", "DFS")
	b.press("r" + right)
	b.sees(".replay:first-child .caption", "Depth 1: 3 positions, 4 so far")
	if ripples := b.eval(`document.querySelectorAll(".replay:first-child .ripple.strong").length`); ripples != "3" {
		t.Errorf("%s cells ripple, want 3", ripples)
	}
	b.press(" ")
	b.sees(".replay:first-child .caption", "Depth 3")
	b.press("r")
	b.sees(".replay:first-child .caption", "Depth 0")

	b.press("p")
	b.sees(".replay:last-child h2", "BFS, pruned")
	b.press("w")
	b.sees(".replay h2", "BFS walk")
	b.tap(3, 2)
	b.sees(".replay h2", "BFS walk to 3,2")
	b.sees(".route", "")
}

func TestPageOpensSavedTraces(t *testing.T) {
	b := openTab(newTestServer(t), "#/lab")
	b.stop() // the files must be enough
	board := must(level.Parse([]string{"#######", "#.@ $ #", "#######"}))
	for _, c := range []struct {
		saved any
		want  string
	}{
		{must(solver.Trace(t.Context(), board, solver.TraceOptions{})),
			"Unsolvable: nothing left to try after 7 positions"},
		{must(solver.Trace(t.Context(), board, solver.TraceOptions{Options: solver.Options{Budget: 3}})),
			"Over budget: gave up after 3 positions"},
		{must(solver.Walk(t.Context(), &board.Grid, level.Cell{X: 5, Y: 1}, solver.TraceOptions{})),
			"Unreachable: nothing left to try after 3 cells"},
		{must(solver.Trace(t.Context(), nil, solver.TraceOptions{})), "holds no search"},
		{map[string]string{"status": "solved"}, `"path" is missing or malformed`},
	} {
		path := filepath.Join(t.TempDir(), "trace.json")
		if err := os.WriteFile(path, []byte(asJSON(c.saved)), 0o600); err != nil {
			t.Fatal(err)
		}
		b.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
		b.sees(".lab", c.want)
		b.press(right + right + right + right + right)
	}
}

func TestPageWalksOnlyWhereThePlayerCanStand(t *testing.T) {
	s := newTestServer(t)
	s.write(oneLevel("#########", "#. $@  o#", "#########"))
	b := openTab(s, "#/level/one/lab")
	b.press("w")
	b.sees(".replay h2", "BFS walk to 6,1")
	b.tap(7, 1)
	b.sees(".lab .message", "Tap a free cell")
	b.tap(5, 1)
	b.sees(".replay h2", "BFS walk to 5,1")
}

// drop lets go of a file over the page.
func (b *tab) drop(name, text string) {
	b.t.Helper()
	b.eval(`((dataTransfer) => {
		dataTransfer.items.add(new File([%s], %s));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
	})(new DataTransfer())`, text, name)
}

func TestPageTakesADroppedFileForWhatItIs(t *testing.T) {
	b := openTab(newTestServer(t), "#/lab")
	board := must(level.Parse([]string{"######", "#@$ .#", "######"}))
	b.drop("trace.json", asJSON(must(solver.Trace(t.Context(), board, solver.TraceOptions{}))))
	b.sees(".replay", "Shortest path of 2 moves")
	b.seesNo("#failures p")
	b.drop("results.txt", "[cratemill results 1]\nAAAA")
	b.sees("#failures", "results.txt was not taken in")

	b.load("#/new")
	b.drop("level.xsb", "######\n#@$ .#\n######\n")
	b.sees(".proof .par", "2")
}

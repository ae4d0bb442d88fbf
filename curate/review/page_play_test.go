package review

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestPagePlaysToAWin(t *testing.T) {
	b := openTab(newTestServer(t), "")
	b.sees(".card", "room")
	b.press("\r")
	b.shows("room")
	b.press(left + right + "d") // the first is into a wall
	b.scores("2 of 3")
	b.press("zzy")
	b.scores("1 of 3")
	b.press("r" + "ws" + "ddd")
	b.sees(".won .message", "Solved in 5 moves, 2 over par")
	b.press("rddd")
	b.sees(`[data-id="room"] .won .message`, "Solved in 3 moves, which is par")
	if status := b.stored("room").Status; status != "pending" {
		t.Errorf("winning made the level %s", status)
	}
}

func TestPageFlagsADeadlockButAllowsIt(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press("o")
	b.sees(".shows-dead .dead", "")
	b.press(down + right + up)
	b.sees(".message", "Deadlock: a crate can reach no goal from there")
	b.sees(".crate.stuck", "")
	b.press(left + up + right)
	b.scores("6 of 3")
	b.click("Undo it")
	b.scores("2 of 3")
	b.seesNo(".crate.stuck")
}

func TestPageGivesHints(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press(up + "h")
	b.sees(".message", "Go down. The win is 4 moves away")
	b.sees(".pointer", "")
	b.press("h")
	b.scores("2 of 3")
	b.press("h")
	b.sees(".message", "Push right. The win is 3 moves away")

	b.press(down + right + up + left)
	b.sees(".crate.stuck", "")
	b.press("h")
	b.click("Undo 2 moves")
	b.scores("4 of 3")
}

func TestPageDropsAHintOnlyWhenThePositionChanges(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	release := b.hold("api/hint")
	b.press("h" + left) // into a wall
	release()
	b.sees(".message", "Push right")
}

func TestPageWalksToATappedCell(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.tap(2, 2)
	b.scores("1 of 3")
	b.tap(4, 2) // round the crate
	b.scores("5 of 3")
	b.load("#/level/corridor")
	b.tap(6, 1)
	b.sees(".message", "no way there without a push")
}

func TestPagePlaysAndScrubsTheSolution(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/corridor")
	b.press(right + left + right + "p")
	b.sees(".watching.won", "")
	b.eval(`Object.assign(document.querySelector(".transport input"), {value: 1}).dispatchEvent(new Event("input"))`)
	b.scores("1 of 4")
	b.press("p")
	b.scores("3 of 4")
}

func TestPagePlaysByTheFilesRules(t *testing.T) {
	b := openTab(newTestServer(t, `"moves"}`, `"pushes", "pull": true}`), "#/level/corridor")
	b.press(right + right)
	b.press(left, chromedp.KeyModifiers(chromedp.ModifierShift))
	b.scores("1 of 4")
	b.click("Pull")
	b.tap(1, 1)
	b.scores("2 of 4")
	b.sees(".score", "pushes")
}

func TestPageRulesConform(t *testing.T) {
	b := openTab(newTestServer(t), "")
	conformance := json.RawMessage(must(os.ReadFile("../../testdata/conformance.json")))
	check := string(must(os.ReadFile("testdata/conformance.js")))
	b.eval("window.conformance = %s", conformance)
	if faults := run(b, chromedp.Evaluate[string](check, chromedp.EvalAwaitPromise)); faults != "" {
		t.Error(faults)
	}
}

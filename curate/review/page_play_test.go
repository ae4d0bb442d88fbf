package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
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
	b.sees(".message", "Walking alone doesn't lead there")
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

func TestPageKeepsAPlayThatWasTakenOverFromTheSolution(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press("p")
	b.sees(".watching.won", "")
	b.drag(".transport input", 0.99, 0.35)
	b.scores("1 of 3")
	b.waitFor("the scrubber to let go",
		func() bool { return b.eval(`document.activeElement.matches("input")`) == "false" })
	b.press(down)
	b.seesNo(".watching")
	b.press("l")
	b.sees(".lab", "")
	b.press("\x1b")
	b.shows("room")
	b.scores("2 of 3")
}

func TestPageFreesAStuckCrateAfterAVisitAndWithNoServer(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press(down + right + up + left + up + right + "l") // the crate is lost at the third move, and pushed again
	b.sees(".lab", "")
	b.press("\x1b")
	b.sees(".crate.stuck", "")
	b.stop()
	b.click("Undo it")
	b.scores("2 of 3")
	b.seesNo(".crate.stuck")
}

func TestPageUndoesOnceForADoubleClickOnTheHint(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press(up + down + down + right + up + left + "h")
	b.sees(`button[aria-label="Undo 2 moves"]`, "")
	x, y := b.within(`button[aria-label="Undo 2 moves"]`, 0.5)
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.scores("4 of 3")
}

func TestPageRedoesByTheUsualShortcuts(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press(right + right + "zz")
	b.press("y", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	b.scores("1 of 3")
	b.press("Z", chromedp.KeyModifiers(chromedp.ModifierCtrl, chromedp.ModifierShift))
	b.scores("2 of 3")
}

func TestPageHoldsTheBoardStillOnAPhone(t *testing.T) {
	b := openTab(newTestServer(t, `"moves"}`, `"moves", "pull": true}`), "#/level/room")
	b.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	place := func() string {
		return b.eval(`JSON.stringify(document.querySelector(".play .board").getBoundingClientRect())`)
	}
	before := place()
	b.press(strings.Repeat(up+down, 60))
	b.scores("120 of 3")
	if now := place(); now != before {
		t.Errorf("in play, the board went from %s to %s", before, now)
	}
	b.press("p")
	b.sees(".watching .message", "Make a move to take over")
	if now := place(); now != before || b.eval(`document.querySelector(".play .message").checkVisibility()`) != "true" {
		t.Errorf("the solution hid the message, or took the board from %s to %s", before, now)
	}
}

func TestPageZoomsInOnAWideLevelAndFollowsThePlayer(t *testing.T) {
	wide := strings.Repeat("#", 40)
	b := openTab(newTestServer(t, `"########",`, `"`+wide+`",`, `"########"`, `"`+wide+`"`,
		`"#@  $ .#"`, `"#@`+strings.Repeat(" ", 34)+`$ .#"`), "#/level/corridor")
	b.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.sees(".zoom:not([hidden])", "")
	b.click("Zoom")
	b.swipe("r")
	b.press(strings.Repeat(right, 29))
	b.scores("30 of 4")
	b.waitFor("a large player in sight", func() bool {
		return b.eval(`((r) => r.width > 24 && r.left > 0 && r.right < innerWidth)
			(document.querySelector(".play .player").getBoundingClientRect())`) == "true"
	})
}

func TestPageAnimatesSlidesAndFalls(t *testing.T) {
	b := openTab(newTestServer(t, `"levels":`, `"legend": {"~": "ice", "o": "hole", "f": "fragile"}, "levels":`,
		`"#@  $ .#"`, `"#@$~~of$.#"`, `"########"`, `"##########"`), "#/level/corridor")
	b.sees(".play .ice", "")
	b.press(right)
	b.sees(".crate.fallen", "")
	b.sees(".hole .filled", "")
	timeOf := func(piece string) string {
		return b.eval(`getComputedStyle(document.querySelector(%s)).transitionDuration`, piece)
	}
	if crate, player := timeOf(".crate.fallen"), timeOf(".play .player"); crate != "0.22s" || player != "0.11s" {
		t.Errorf("a slide of three cells takes %s, and a step %s", crate, player)
	}
	b.press(right + right + right)
	b.sees(".won .fragile .hole", "")
	b.press("r")
	b.seesNo(".play :is(.fallen, .filled, .fragile .hole)")
}

func TestPageWalksRoundFragileFloor(t *testing.T) {
	b := openTab(newTestServer(t, `"levels":`, `"legend": {"f": "fragile"}, "levels":`, `"#@$  .#"`,
		`"#@f$ .#"`), "#/level/room")
	b.tap(2, 1)
	b.scores("2 of 3")
	b.tap(2, 3)
	b.scores("6 of 3")
	b.seesNo(".fragile .hole")
}

func TestPageNeverCallsABoundAPar(t *testing.T) {
	b := openTab(newTestServer(t, `"par": 3,`, `"par": null, "unproven": "over-budget", "best": 5, "atLeast": 2,`,
		`"RRR"`, `"udRRR"`), "#/level/room")
	b.sees(".score", "best known: 5")
	b.press(strings.Repeat(up+down, 2) + "ddd")
	b.sees(".won .message", "Solved in 7 moves. The best known is 5.")
	if text := b.eval(`document.querySelector(".play").innerText`); strings.Contains(text, "par") {
		t.Errorf("the stage says %q", text)
	}
}

// within returns a point some way across an element, and half way down.
func (b *tab) within(selector string, share float64) (x, y float64) {
	b.t.Helper()
	must(fmt.Sscan(b.eval(`((r) => r.x + r.width * %s + " " + (r.y + r.height / 2))
		(document.querySelector(%s).getBoundingClientRect())`, share, selector), &x, &y))
	return x, y
}

func (b *tab) drag(selector string, from, to float64) {
	b.t.Helper()
	startX, y := b.within(selector, from)
	endX, _ := b.within(selector, to)
	b.do(chromedp.MouseEvent("mousePressed", startX, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", endX, y, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", endX, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// swipe draws a finger over the board, once for each of some letters of "lurd".
func (b *tab) swipe(moves string) {
	b.t.Helper()
	x, y := b.within(".play .floor-space", 0.5)
	for _, move := range moves {
		way := map[rune]input.TouchPoint{'l': {X: -60}, 'u': {Y: -60}, 'r': {X: 60}, 'd': {Y: 60}}[move]
		for _, event := range []input.DispatchTouchEventParams{
			{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
			{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: x + way.X, Y: y + way.Y}}},
			{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
		} {
			must(chromedp.Call(b.ctx, input.DispatchTouchEvent, event))
		}
	}
}

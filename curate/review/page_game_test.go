package review

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func openGame(t *testing.T, order string) *tab { return openTab(newGameServer(t, order), "#/game") }

const shownOrderScript = `[...document.querySelectorAll(".game-world")].map((world) => {
	const name = world.querySelector("header input").value;
	const ids = [...world.querySelectorAll(".placed")].map((tile) => tile.dataset.id);
	return [...(name ? [name + ":"] : []), ...ids].join(" ");
}).join(" | ")`

// hasOrder waits for both the file and the page to have a running order.
func (b *tab) hasOrder(want string) {
	b.t.Helper()
	waitUntil(b.t,
		func() string { return fmt.Sprintf("%s, not %s: %s", want, b.storedOrder(), b.eval(pageWords)) },
		func() bool { return b.storedOrder() == want && b.eval(shownOrderScript) == want })
}

func tileOf(id string) string { return `.placed[data-id="` + id + `"]` }

// spotOn returns a point on an element, so many percent of the way across it.
func (b *tab) spotOn(selector string, percent int) (x, y float64) {
	b.t.Helper()
	b.sees(selector, "")
	spot := b.eval(`((e) => {
		e.scrollIntoView({ block: "nearest" });
		const box = e.getBoundingClientRect();
		return (box.x + box.width * %s / 100) + " " + (box.y + Math.min(30, box.height / 2));
	})(document.querySelector(%s))`, percent, selector)
	must(fmt.Sscan(spot, &x, &y))
	return x, y
}

func (b *tab) clickOn(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.spotOn(selector, 50)))
}

// dragLevel takes a level to a spot on another element, and returns the function that lets go.
func (b *tab) dragLevel(id, onto string, percent int) (drop func()) {
	b.t.Helper()
	fromX, fromY := b.spotOn(tileOf(id), 50)
	x, y := b.spotOn(onto, percent)
	pressed := chromedp.ButtonLeft
	b.do(chromedp.MouseEvent(chromedp.MousePressed, fromX, fromY, pressed),
		chromedp.MouseEvent(chromedp.MouseMoved, x, y, pressed))
	b.sees(".drop-here", "")
	return func() { b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, pressed)) }
}

func TestGameIsFilledAndGrowsByAWorld(t *testing.T) {
	b := openGame(t, "")
	b.sees(".game .empty", "Arrange your levels")
	b.eval(`(document.querySelector("[name=levels]").value = 4, document.querySelector("[name=worlds]").value = 2)`)
	b.click("Fill the gaps")
	b.wasTold("Placed 4 levels")
	b.sees(".game > header", "4 levels in 2 worlds")
	four := b.storedOrder()

	b.click("Add a world")
	b.sees("[name=levels]", "6")
	b.eval(`((menu) => (menu.value = "ice", menu.onchange()))(document.querySelector("[data-world='3'] select"))`)
	b.click("Fill the gaps")
	b.sees(".need", "World 3 lacks 2 levels with ice. To make more: cratemill generate")
	b.hasOrder(four + " | ")
	b.sees(".world-end", "2 to fill")
	b.press("zzz")
	b.hasOrder(four)
	b.press("z")
	b.hasOrder("")
}

func TestGameMovesLevelsByKeyboard(t *testing.T) {
	b := openGame(t, "p1 p2 p3 | p4 p5")
	shifted := chromedp.KeyModifiers(kb.ModifierShift)
	b.press(right + right)
	b.sees(".chosen", "Level 2 p2")
	b.press(right+right+right, shifted)
	b.hasOrder("p1 p3 | p4 p2 p5")
	b.sees(".chosen", "Level 4 p2")
	b.sees(tileOf("p2")+":focus", "")
	b.press(up, shifted)
	b.hasOrder("p1 p2 p3 | p4 p5")
	b.press(down + kb.Delete)
	b.hasOrder("p1 p2 p3 | p4")
	b.press("zz")
	b.hasOrder("p1 p3 | p4 p2 p5")
}

func TestGameMovesLevelsByDragging(t *testing.T) {
	b := openGame(t, "p1 p2 p3 | p4 p5")
	b.do(chromedp.EmulateViewport(1280, 1100)) // so that nothing scrolls
	b.dragLevel("p1", tileOf("p3"), 20)()
	b.hasOrder("p2 p1 p3 | p4 p5")
	b.dragLevel("p2", tileOf("p5"), 80)()
	b.hasOrder("p1 p3 | p4 p5 p2")

	drop := b.dragLevel("p1", tileOf("p4"), 20)
	b.press(kb.Escape)
	b.seesNo(".dragged")
	drop()
	drop = b.dragLevel("p3", tileOf("p5"), 20)
	b.expect("POST api/order", `{"do": "remove", "id": "p4"}`, http.StatusOK, "")
	drop()
	b.hasOrder("p1 | p3 p5 p2")
}

func TestGameLetsAFingerDragOnlyTheChosenLevel(t *testing.T) {
	b := openGame(t, "p1 p2 p3")
	b.do(chromedp.EmulateViewport(700, 900, chromedp.EmulateTouch))
	slide := func(id, onto string) {
		fromX, fromY := b.spotOn(tileOf(id), 50)
		x, y := b.spotOn(tileOf(onto), 80)
		for _, event := range []input.DispatchTouchEventParams{
			{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: fromX, Y: fromY}}},
			{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
			{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
		} {
			must(chromedp.Call(b.ctx, input.DispatchTouchEvent, event))
		}
	}
	b.clickOn(tileOf("p2"))
	b.sees(".chosen", "Level 2")
	slide("p3", "p1")
	slide("p2", "p3")
	b.hasOrder("p1 p3 p2")
	b.press("z")
	b.hasOrder("p1 p2 p3")
	b.sees(`[aria-label="Undo"]:disabled`, "")
}

func TestGameRenamesInPlaceAndLosesNoName(t *testing.T) {
	b := openGame(t, "p1 p2 | p3")
	b.clickOn(tileOf("p2"))
	b.press("n")
	b.insert("<b>Two</b>")
	b.press(kb.Enter)
	b.sees(".chosen", "Level 2 <b>Two</b>")
	b.press("z")
	b.sees(".chosen", "Level 2 p2")

	b.clickOn("[data-world='2'] header input")
	b.insert("Mine")
	b.expect("POST api/order", `{"do": "name", "world": 2, "name": "Theirs"}`, http.StatusOK, "")
	b.sees(".plot", "Theirs")
	b.press(kb.Enter)
	b.sees("#failures", "its name was changed elsewhere, to “Theirs”")
	b.hasOrder("p1 p2 | Theirs: p3")
	b.click("Save mine anyway")
	b.hasOrder("p1 p2 | Mine: p3")
}

func TestGameReplacesAndAddsLevels(t *testing.T) {
	b := openGame(t, "p1 p3 p5 | p7")
	b.clickOn(tileOf("p3"))
	b.press("r")
	b.sees(".game-sheet .card:focus", "Par ")
	b.clickOn(`.game-sheet [data-id="p4"]`)
	b.hasOrder("p1 p4 p5 | p7")
	b.sees(".chosen", "Level 2 p4")

	b.click("Add to world 2")
	b.clickOn(`.game-sheet [data-id="p9"]`)
	b.clickOn(`.game-sheet [data-id="p8"]`)
	b.hasOrder("p1 p4 p5 | p7 p9 p8")
	b.seesNo(`.game-sheet [data-id="p7"]`)
}

func TestGameKeepsOthersChanges(t *testing.T) {
	b := openGame(t, "p1 p2 p3 | p4 p5")
	b.eval(falseSilence)
	b.clickOn(tileOf("p1"))
	b.editByHand(`"p4","p5"`, `"p5","p4"`)
	b.click("Move later")
	waitUntil(t, b.storedOrder, func() bool { return b.storedOrder() == "p2 p1 p3 | p5 p4" })

	b.expect("POST api/order", `{"do": "remove", "id": "p3"}`, http.StatusOK, "")
	b.press("z")
	b.sees("#failures", "has been changed again since")
	b.hasOrder("p2 p1 | p5 p4")
}

func TestGameMarksTrouble(t *testing.T) {
	b := openGame(t, "p1 p9 p2 | gone p3")
	b.editByHand(`"id": "p2",`, `"id": "p2", "playtests": [{"name": "Ann", "tester": "a", "at": "2026-01-01T00:00:00Z",
		"rows": ["######", "#@$ .#", "######"], "rules": {}, "attempts": [{"seconds": 60, "moves": "R"}]}],`)
	b.editByHand(`"RRR", "status": "accepted"`, `"RRR", "status": "rejected"`)
	b.sees(".climb figcaption", "Testers gave up: 1")
	for id, want := range map[string]string{
		"p9": "Par leaps from 1 to 9", "p2": "1 of 1 testers gave up", "gone": "Is no level's id", "p3": "Is rejected",
	} {
		b.sees(tileOf(id)+" .trouble", "")
		b.clickOn(`.column[data-id="` + id + `"]`)
		b.sees(".chosen", want)
	}
	b.clickOn(tileOf("gone"))
	b.click("Remove")
	b.hasOrder("p1 p9 p2 | p3")
	b.click("Fill the gaps")
	b.hasOrder("p1 p9 p2 | p4 p5")
}

func TestGameIsPlayedStraightThroughAndDownloaded(t *testing.T) {
	b := openGame(t, "p2 p3 | p1")
	b.editByHand(`"RRR", "status": "accepted"`, `"RRR", "status": "rejected"`)
	b.sees(tileOf("p3")+" .trouble", "")
	b.press("p")
	b.sees(".play-through", "1 of 3 · World 1")
	b.press(right + right)
	b.sees(".play-through", "3 of 3 · World 2")
	b.press(right)
	b.wasTold("That was the last level")
	b.sees(".chosen", "Level 3 p1")

	b.eval(`(HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = (blob) => (window.saved = blob, ""))`)
	b.click("Export")
	b.click("Download xsb")
	b.sees(".game-sheet", "It has 2 levels")
	b.sees(".game-sheet .remarks", "rejected")
	b.checks(`saved.text().then((text) => /#@\$ \.#[^]*World: 1[^]*#@\$\.#[^]*World: 2/.test(text))`)
}

func TestGameTakesAGamesOwnRules(t *testing.T) {
	b := openLamps(t, "#/game")
	b.clickOn("[name=pending]")
	b.click("Fill the gaps")
	b.sees(".game > header", "in 4 worlds")
	b.sees(`.placed [data-object="dark"]`, "")
	b.sees(".need code", "cratemill generate")
	b.click("Play through")
	b.sees(".play-through .floor-space [data-object='player']", "")
}

func TestGameFitsASmallPhone(t *testing.T) {
	b := openGame(t, "p1 p9 p2 p3 | p4 p5")
	b.do(chromedp.EmulateViewport(320, 568))
	b.editByHand(`{"levels": ["p1"`, `{"name": "AVeryLongNameWithNoPlaceToBreakIt", "levels": ["p1"`)
	b.sees(".plot", "AVeryLong")
	b.clickOn(tileOf("p9"))
	b.sees(".chosen", "Par leaps")
	b.checks(`document.documentElement.scrollWidth <= 320`)
}

func TestOtherBrowsersArrangeAGame(t *testing.T) {
	eachBrowser(t, func(b *remote) {
		s := newGameServer(b.t, "p1 p2 p3 | p4 p5")
		b.open(s.url + "#/game")
		b.sees(".plot .band", "")
		b.press(right)
		b.sees(tileOf("p1")+"[aria-current]", "")
		b.eval(`document.querySelector('[aria-label="Move later"]').click()`)
		b.sees(".chosen", "Level 2 p1")
		b.press("nOne\r")
		b.sees(".chosen", "Level 2 One")
		b.press("p")
		b.sees(".play-through", "1 of 5")
		b.press(right + right)
		b.sees(".play-through h1", "One")
		if got := s.storedOrder(); got != "p2 p1 p3 | p4 p5" {
			b.t.Error(got)
		}
	})
}

func TestGameKeepsNamesAsTheyAreTyped(t *testing.T) {
	b := openGame(t, "p1 p2 | p3 | p4")
	nameOf := func(world int) string { return fmt.Sprintf("[data-world='%d'] header input", world) }
	b.clickOn(nameOf(1))
	b.insert("Cellar")
	if !b.asksBeforeLeaving() {
		t.Error("a name that is being typed would be lost with the tab")
	}
	b.clickOn(nameOf(2))
	b.hasOrder("Cellar: p1 p2 | p3 | p4")
	b.clickOn(nameOf(1))
	b.press(kb.End + "s" + kb.Enter)
	b.hasOrder("Cellars: p1 p2 | p3 | p4")

	// World 2 becomes another while its name is typed.
	b.clickOn(nameOf(2))
	b.insert("Middle")
	b.expect("POST api/order", `{"do": "remove-world", "world": 1, "levels": ["p1", "p2"]}`, http.StatusOK, "")
	b.sees(".game > header", "in 2 worlds")
	b.press(kb.Enter)
	b.sees("#failures", "removed elsewhere")
	b.hasOrder("p3 | p4")
}

func TestPlayGoesOnFromALevelThatHasLeftTheGame(t *testing.T) {
	b := openGame(t, "p1 p2 p3")
	b.load("#/game/play/p2")
	b.sees(".play-through", "2 of 3")
	b.expect("POST api/order", `{"do": "remove", "id": "p2"}`, http.StatusOK, "")
	b.sees(".play-through h1", "p2")
	b.press("]")
	b.sees(`.play-through[data-id="p3"]`, "")
}

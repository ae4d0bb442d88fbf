package review

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cratemill/curate"
)

// The editor draws a margin, so each cell is one further right and down than in the rows.

func TestPageEditsALevel(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.sees(".proof .par", "3")
	b.tap(5, 3)
	b.sees(".proof", "Unsolvable")
	b.press("z")
	b.tap(1, 3) // takes a wall away
	b.sees(".proof", "not enclosed")
	b.sees(".fault", "")
	b.press("zp")
	b.tap(6, 2)
	b.sees(".proof .par", "8")

	b.press("t" + left)
	b.scores("1 of 8")
	b.press(kb.Escape + kb.Escape)
	b.shows("room")
	b.press("e")
	b.sees(".proof .par", "8") // the draft was kept
	b.press("\r")
	b.shows("room")
	b.scores("0 of 8")
	if l := b.stored("room"); *l.Par != 8 || l.Rows[1] != "#    @#" || len(l.Earlier) != 1 {
		t.Errorf("stored %s", asJSON(l))
	}
}

func TestPageDrawsANewLevel(t *testing.T) {
	b := openTab(newTestServer(t), "#/new")
	b.sees(".proof", "There is no player")
	fromX, fromY := b.pointAt(1, 3)
	toX, toY := b.pointAt(8, 3)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, fromX, fromY, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, toX, toY, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, toX, toY, chromedp.ButtonLeft))
	b.press(left + down + "p " + left + "c " + left + left + "g ")
	b.sees(".proof .par", "2")
	b.press("\r")
	b.scores("0 of 2")
	levels := must(curate.Load(b.path)).Levels
	if rows := levels[len(levels)-1].Rows; !slices.Equal(rows[1:4], []string{"#      #", "########", "#  . $@#"}) {
		t.Errorf("stored %q", rows)
	}
}

func TestPageTakesAPastedBoard(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.eval(`((clipboardData) => {
		clipboardData.setData("text", %s);
		dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	})(new DataTransfer())`, "; Far\r\n\r\n11#|#@$6-.#|11#\r\n")
	b.sees(".proof .par", "7")
	b.click("Save a copy")
	b.scores("0 of 7")
	if par := *b.stored("room").Par; par != 3 {
		t.Errorf("the original's par is now %d", par)
	}
}

func TestPageOffersVariations(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.click("Find variations")
	b.sees(".variations .card", "Par")
	offered := b.eval(`document.querySelector(".variations .card b").textContent`)
	b.eval(`document.querySelector(".variations .card").click()`)
	b.sees(".proof", "Not saved yet")
	b.click("Save")
	b.scores("0 of " + offered)
}

func TestPageSaysWhenThereIsNoVariation(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/shaft/edit")
	b.click("Find variations")
	b.sees(".message", "No variation was found")
}

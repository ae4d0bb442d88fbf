package review

import (
	"slices"
	"testing"

	"cratemill/internal/store"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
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
	levels := must(store.Load(b.path)).Levels
	if rows := levels[len(levels)-1].Rows; !slices.Equal(rows[1:4], []string{"#      #", "########", "#  . $@#"}) {
		t.Errorf("stored %q", rows)
	}
}

func TestPageTakesAPastedBoard(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.paste("[code]###########\r\n#@$      .#\r\n###########[/code]\r\nTitle: Far\r\nAuthor: Ann\r\n")
	b.sees(".proof .par", "7")
	b.click("Save a copy")
	b.scores("0 of 7")
	b.sees("h1", "Far")
	b.sees(".heading", "by Ann")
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

func TestPageReportsABadPasteInSight(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.paste("Dear all,\nno board here.")
	b.sees("#failures", "That can't be pasted")
}

func TestPageShowsADuplicateBeforeItIsSaved(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.paste("#####\n#.$@#\n#####")
	b.sees(`.proof a[href="#/level/shaft"]`, "shaft")
	b.sees(`[aria-label="Save"]:disabled`, "")
}

func TestPageTriesABoardThatIsOverBudget(t *testing.T) {
	b := openWithNoBudget(t, overBudget, "#/level/far/edit")
	b.sees(".proof", "Over budget")
	b.press("t" + right)
	b.scores("1")
}

func TestPageGrowsTheBoardUnderADrag(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/shaft/edit")
	b.sees(".proof .par", "1")
	fromX, y := b.pointAt(4, 1)
	toX, _ := b.pointAt(-2, 1)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, fromX, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, toX+1, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseMoved, toX, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, toX, y, chromedp.ButtonLeft))
	b.hasText("#######\n   #@#\n   #$#\n   #.#\n   ###")
}

// hasText waits for the editor to have a board.
func (b *tab) hasText(rows string) {
	b.t.Helper()
	b.waitFor("the board\n"+rows,
		func() bool { return b.eval(`document.querySelector("textarea.rows")?.value`) == rows })
}

func TestPageKeysWorkWhereverTheFocusIs(t *testing.T) {
	const walled, open = "#######\n#     #\n#@$# .#\n#     #\n#######", "#######\n#     #\n#@$  .#\n#     #\n#######"
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.eval(`document.querySelector('[aria-label="Clear"]').focus()`)
	b.press(right + " ")
	b.hasText(walled)
	control := func(more int64) chromedp.KeyOption {
		return func(key *input.DispatchKeyEventParams) { key.Modifiers, key.Text = int64(kb.ModifierCtrl)|more, "" }
	}
	for key, redo := range map[string]chromedp.KeyOption{"y": control(0), "Z": control(int64(kb.ModifierShift))} {
		b.press("z", control(0))
		b.hasText(open)
		b.press(key, redo)
		b.hasText(walled)
	}
}

func TestPagePaintsEveryTile(t *testing.T) {
	b := openTab(newTestServer(t), "#/new")
	b.paste("################\n#@$           .#\n################")
	b.sees(".proof .par", "12")
	want := []string{"ice", "ice:crates", "hole", "pit", "fragile", "arrow:up", "gate:up", "plate:a", "door:a",
		"crate:red", "crate-on-goal:red"}
	for i, keys := range []string{"i", "i", "h", "x", "r", "aa", "q", "b", "d", "k", "o"} {
		b.press(keys)
		b.tap(4+i, 2)
	}
	b.press("c")
	b.tap(14, 2)
	for _, name := range want {
		b.sees(".legend span", " "+name)
	}

	b.paste("########\n#@$   .#\n########")
	b.sees(".proof .par", "4")
	b.press("i" + "i")
	b.tap(6, 2)
	b.sees(".legend", "~ ice")
	b.sees(".proof .par", "3")
	b.press("\r")
	b.scores("0 of 3")
	levels := must(store.Load(b.path)).Levels
	if l := levels[len(levels)-1]; l.Rows[1] != "#@$  ~.#" || asJSON(l.Legend) != `{"~":"ice"}` {
		t.Errorf("stored %s", asJSON(l))
	}
	b.press("l")
	b.sees(".replay .ice", "")
}

func TestPageTakesASavedEditBack(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	first := b.stored("room").Rows
	b.tap(4, 2)
	b.load("") // the draft outlives that
	b.sees(`.card[data-id="room"]`, "Unsaved board")
	b.eval(`document.querySelector(".remarks a").click()`)
	b.sees(".proof", "Not saved yet")
	b.click("Save")
	b.shows("room")
	b.load("#/level/room/edit")
	b.eval(`document.querySelector(".earlier .card").click()`)
	b.click("Save")
	b.shows("room")
	if l := b.stored("room"); !slices.Equal(l.Rows, first) {
		t.Errorf("stored %s", asJSON(l))
	}
}

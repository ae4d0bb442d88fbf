package review

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// close ends a tab, as far as the page can tell.
func (b *tab) close() {
	b.eval(`sessionStorage.clear()`)
	b.do(chromedp.Navigate("about:blank"))
}

func TestPageOffersAnUnsavedBoardBackToItsOwnCollectionOnly(t *testing.T) {
	t.Chdir(t.TempDir())
	s := &testServer{t: t, path: "levels.json"}
	s.start(Options{})
	first := openTab(s, "#/new")
	first.paste("######\n#@$ .#\n######")
	first.sees(".proof .par", "2")
	first.close()

	b := openTab(s, "")
	b.sees(".remarks", "Not saved yet: a new level")
	if b.asksBeforeLeaving() {
		t.Error("a tab with no work of its own would not close")
	}
	project := must(filepath.Abs("."))
	t.Chdir(t.TempDir())
	s.start(Options{})
	b.load("")
	b.seesNo(".remarks a")
	b.load("#/new")
	b.sees(".proof", "There is no player")

	t.Chdir(project)
	s.start(Options{})
	b.load("#/new")
	b.hasText("######\n#@$ .#\n######")
}

func TestPageKeepsTheBoardsOfTwoTabs(t *testing.T) {
	s := newTestServer(t)
	tabs := []*tab{openTab(s, "#/new"), openTab(s, "#/new")}
	boards := []string{"#######\n#@$  .#\n#######", "#########\n#@$    .#\n#########"}
	for i, b := range tabs {
		b.paste(boards[i])
		b.hasText(boards[i])
		b.close()
	}
	b := tabs[0]
	for _, board := range []string{boards[1], boards[0]} {
		b.load("#/new")
		b.hasText(board)
		b.click("Add")
		b.sees(".play", "")
	}
	b.load("")
	b.seesNo(".remarks a")
}

func TestPageKeepsATitleAndAuthorToTheirBoard(t *testing.T) {
	const credited = "Title: Far\nAuthor: Ann\n#######\n#@$  .#\n#######"
	b := openTab(newTestServer(t), "#/new")
	b.paste(credited)
	b.sees(".proof", "“Far” by Ann")
	b.eval(`document.querySelector("textarea.rows").focus()`)
	b.press(" ")
	b.sees(".proof .par", "3")
	b.sees(".proof", "“Far” by Ann")

	b.eval(`document.querySelector("textarea.rows").select()`)
	b.insert("#######\n#. $ @#\n#######")
	b.sees(`[aria-label="Leave that out"][hidden]`, "")
	b.paste(credited)
	b.sees(".proof", "“Far” by Ann")
	b.click("Leave that out")
	b.checks(`!document.querySelector(".proof").textContent.includes("Ann")`)

	b.click("Undo")
	b.click("Add")
	b.sees(".heading", "by Ann")
	b.enter(`input[name="author"]`, "")
	b.waitFor("no author", func() bool {
		return b.eval(`document.querySelector(".heading").textContent.includes("Ann")`) == "false"
	})
}

func TestPageUnmarksARestoredBoard(t *testing.T) {
	b := openTab(newTestServer(t, `"pending"`, `"accepted"`), "#/level/room/edit")
	for x := 3; x <= 4; x++ {
		b.load("#/level/room/edit")
		b.tap(x, 2)
		b.click("Save")
		b.shows("room")
		b.sees(".heading .badge", "Changed")
	}
	for _, c := range []struct{ card, badge string }{{"first", "Changed"}, {"last", "Accepted"}} {
		b.load("#/level/room/edit")
		b.follow(".earlier .card:" + c.card + "-child")
		b.click("Save")
		b.shows("room")
		b.sees(".heading .badge", c.badge)
	}
}

func TestPageSaysWhatATileDoes(t *testing.T) {
	s := newTestServer(t)
	s.write(oneLevel("#######", "#@$~ .#", "#######"))
	b := openTab(s, "#/level/one")
	b.sees("aside .tiles", "You and the crates slide on ice.")
	b.press("eh")
	b.sees(".brush-note", "A crate falls into a hole")
}

package review

import (
	"testing"

	"cratemill/internal/record"

	"github.com/chromedp/chromedp/kb"
)

func TestOtherBrowsersPlayJudgeAndEdit(t *testing.T) {
	eachBrowser(t, func(b *remote) {
		s := newTestServer(b.t)
		b.open(s.url)
		b.sees(".card", "room")
		b.press("\r")
		b.sees(".score", "of 3")
		b.press(right + right + right)
		b.sees(".message", "which is par")

		b.press("nfine" + kb.Escape + "1")
		b.sees(`[data-id="corridor"]`, "")
		b.sees(".progress .accepted", "2")

		b.open(s.url + "#/level/room/edit")
		b.sees(".proof .par", "3")
		b.drag(6, 2, 10, 2) // past the edge
		b.press("i")
		b.drag(5, 3, 5, 3)
		b.sees(".proof .par", "2")
		b.press("\r")
		b.sees(".score", "of 2")
		l := s.stored("room")
		if l.Status != record.Accepted || l.Note != "fine" || l.Rows[1] != "#    #####" || l.Rows[2] != "#@$ ~.#" {
			b.t.Errorf("stored %s", asJSON(l))
		}
		b.press("l")
		b.sees(".replay", "Shortest path of 2 moves")
	})
}

func TestOtherBrowsersPlayAndEditAGamesOwnRules(t *testing.T) {
	eachBrowser(t, func(b *remote) {
		s := newOwnGameServer(b.t, "testdata/lamps.txt", hall)
		b.open(s.url + "#/level/n0")
		b.sees(".score", "of 4")
		b.press(right + right + right + "x")
		b.sees(`.won [data-object="lit"]`, "")
		b.press("e")
		b.sees(".proof .par", "4")
		b.eval(`document.querySelector('[aria-label="Wall"]').click()`)
		b.drag(4, 2, 4, 2)
		b.sees(".proof .par", "6")
	})
}

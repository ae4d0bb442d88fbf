package review

import (
	"strings"
	"testing"

	"cratemill/internal/record"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) hasStatus(id string, want record.Status) {
	b.t.Helper()
	b.waitFor(id+" to be "+string(want)+" in the file", func() bool { return b.stored(id).Status == want })
}

func TestPageVerdictsOutliveARestart(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press("1")
	b.shows("corridor")
	b.press("1", func(key *input.DispatchKeyEventParams) { key.AutoRepeat = new(true) })
	b.press("3")
	b.shows("shaft")
	b.press("2")
	b.shows("corridor") // the skipped level comes round again
	b.checkFaults()

	b.start(Options{})
	b.load("#/?status=accepted")
	b.sees(".card", "room")
	b.sees(".progress .accepted", "2")
	b.hasStatus("room", record.Accepted)
	b.hasStatus("corridor", record.Pending)
	b.hasStatus("shaft", record.Rejected)
}

func TestPageTakesAVerdictBack(t *testing.T) {
	b := openTab(newTestServer(t), "#/?status=accepted&changed=yes")
	before := b.text()
	b.press("\r")
	b.shows("second-look")
	b.press("2")
	b.sees(".empty", "You are done")
	b.hasStatus("second-look", record.Rejected)
	b.load("#/?status=accepted&changed=yes")
	b.click("Take back")
	b.sees(".heading .badge", "Changed")
	if b.text() != before {
		t.Errorf("the file is now\n%s", b.text())
	}
}

func TestPageKeepsTitlesAndNotesAsText(t *testing.T) {
	const title, note = `<b>1 & 2</b>`, `<i>was "good"</i>`
	b := openTab(newTestServer(t), "#/level/room")
	b.press("t" + title + "\r" + "n" + note + kb.Escape)
	b.sees("h1", title)
	b.scores("0 of 3")
	b.press("1")
	b.wasTold("Accepted " + title)
	if l := b.stored("room"); l.Title != title || l.Note != note {
		t.Errorf("stored %s", asJSON(l))
	}
	b.load("#/?status=all")
	b.sees(".card h2", title)
}

func TestPageFiltersAndFollowsTheQueue(t *testing.T) {
	b := openTab(newTestServer(t), "#/?tier=easy")
	b.sees(".card", "corridor")
	b.seesNo(`.card[data-id="room"]`)
	b.eval(`document.querySelector('.filters a[href*="rejected"]').focus()`)
	b.editByHand(`"id": "room",`, `"id": "room", "measures": {"tier": "easy"},`)
	b.sees(".card", "room")
	b.sees(".filters a:focus", "Rejected")
	b.load("#/level/leaky")
	b.sees(".unproven", "not enclosed")
	b.load("#/level/gone")
	b.sees(".empty", `No level has the id "gone"`)
}

func TestPageReopensALevelChosenWithTheArrows(t *testing.T) {
	b := openTab(newTestServer(t), "#/?status=all")
	b.press(right + right + right + right + "\r")
	b.shows("second-look")
	b.press("4")
	b.sees(".heading .badge", "Pending")
	b.hasStatus("second-look", record.Pending)
	b.press(kb.Escape)
	b.sees(".card:focus", "second-look")
}

func TestPageDrawsALargeQueueAPageAtATime(t *testing.T) {
	s := newTestServer(t)
	b := openTab(s, "")
	s.write(manyLevels(10_000))
	b.load("#/?page=84")
	b.sees(".queue footer", "Page 84 of 84")
	if cards := b.eval(`document.querySelectorAll(".card").length`); cards != "40" {
		t.Errorf("the last page has %s cards", cards)
	}
	b.load("#/level/" + b.eval(`document.querySelector("li:last-child .card").dataset.id`))
	b.press(kb.Escape)
	b.sees("li:last-child .card:focus", "")
	b.sees(".queue footer", "Page 84 of 84")
}

func TestPageListsItsKeys(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press("?")
	b.sees("dialog[open]", "Accept1")
	b.press(right + kb.Escape)
	b.seesNo("dialog")
	b.scores("0 of 3")
}

func TestPageKeepsItsFilterInTheAddress(t *testing.T) {
	s := newTestServer(t, `"id": "shaft",`,
		`"id": "shaft", "world": 2, "measures": {"tier": "easy", "motifs": ["parking"]},`)
	b := openTab(s, "#/?tier=easy&sort=file")
	b.sees(`.card[data-id="shaft"] .motifs`, "park a crate")
	b.press("\r")
	b.shows("corridor")
	b.load(b.eval(`location.hash`))
	b.sees(".heading", "Pending, easy: 1 of 2")
	b.press("1")
	b.shows("shaft")
	b.sees(".heading", "World 2")
	b.sees(".ideas", "Park a crate")
	b.press("2")
	b.sees(".empty", "You are done with these")

	b.load("#/?status=all")
	b.eval(`((menu) => { menu.value = "parking"; menu.onchange(); })(document.querySelector("select[name=motif]"))`)
	b.sees(".queue header", "1 level in")
	b.press("\r")
	b.shows("shaft")
	b.press("1")
	b.wasTold("You are done: that was the last of these levels")
	b.load("#/?sort=taste")
	b.sees(".remarks", "verdicts")
}

func TestPageTakesNoVerdictOnALevelUnseen(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	// The second press comes the moment that the next level shows, and a third while it loads.
	b.eval(`new MutationObserver((_, observer) => {
		if (!document.querySelector('#view:not([inert]) [data-id="corridor"]')) return;
		observer.disconnect();
		dispatchEvent(new KeyboardEvent("keydown", { key: "1" }));
	}).observe(document, { childList: true, subtree: true })`)
	release := b.hold("api/levels/corridor")
	b.press("11")
	release()
	b.wasTold("That was too quick: this level has only just appeared")
	b.shows("corridor")
	b.hasStatus("room", record.Accepted)
	b.hasStatus("corridor", record.Pending)
}

func TestPageKeepsAWinAsProofUnderBounds(t *testing.T) {
	s := newTestServer(t)
	s.write(overBudget)
	s.start(Options{Budget: 1, Bounds: true})
	b := openTab(s, "#/level/far")
	b.press(up + left + left + down + strings.Repeat(right, 5))
	b.sees(".best", "")
	b.seesNo(".par")
	if l := b.stored("far"); l.Par != nil || l.Best != len(l.Solution) || l.Best == 0 {
		t.Errorf("stored %s", asJSON(l))
	}
	b.press("rh")
	b.sees(".message", "Go up. The win is at most 9 moves away.")
	b.stop() // the hints that follow need no search
	b.press("hh")
	b.sees(".message", "Go left. The win is at most 8 moves away.")
	b.start(Options{})
	b.press(kb.Escape)
	b.sees(".card .summary", "Won in 9")
}

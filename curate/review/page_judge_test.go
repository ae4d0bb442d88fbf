package review

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cratemill/curate"
)

func (b *tab) hasStatus(id string, want curate.Status) {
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
	b.hasStatus("room", curate.Accepted)
	b.hasStatus("corridor", curate.Pending)
	b.hasStatus("shaft", curate.Rejected)
}

func TestPageTakesAVerdictBack(t *testing.T) {
	b := openTab(newTestServer(t), "#/?status=accepted&changed=yes")
	before := b.text()
	b.press("\r")
	b.shows("second-look")
	b.press("2")
	b.sees(".empty", "You are done")
	b.hasStatus("second-look", curate.Rejected)
	b.press("0")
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

func TestPageShowsAFailedSave(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	whole := b.text()
	b.write(whole[:len(whole)/2])
	b.press("1")
	b.sees("#failures", "room was not saved")
	b.shows("room")
	b.write(whole)
	b.click("Try again")
	b.shows("corridor")
	b.seesNo("#failures p")
	b.hasStatus("room", curate.Accepted)

	b.stop()
	b.press("2")
	b.sees("#failures", "The server doesn't answer")
}

func TestPageAsksBeforeOverwritingAHandEdit(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.editByHand(`"id": "room",`, `"id": "room", "note": "theirs",`)
	b.press("n")
	// All at once, since a pause between two keys would save half of it.
	must(chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: "mine"}))
	b.press(kb.Escape)
	b.sees("#failures", "note was changed elsewhere, to “theirs”")
	if note := b.stored("room").Note; note != "theirs" {
		t.Errorf("the note is %q", note)
	}
	b.click("Save mine anyway")
	b.waitFor("the note in the file", func() bool { return b.stored("room").Note == "mine" })
}

func TestPageFiltersAndFollowsTheQueue(t *testing.T) {
	b := openTab(newTestServer(t), "#/?tier=easy")
	b.sees(".card", "corridor")
	b.seesNo(`.card[data-id="room"]`)
	b.editByHand(`"id": "room",`, `"id": "room", "measures": {"tier": "easy"},`)
	b.sees(".card", "room")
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
	b.hasStatus("second-look", curate.Pending)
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
}

func TestPageListsItsKeys(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.press("?")
	b.sees("dialog[open]", "Accept1")
	b.press(right + kb.Escape)
	b.seesNo("dialog")
	b.scores("0 of 3")
}

func TestPageFitsEveryWidth(t *testing.T) {
	b := openTab(newTestServer(t, `"id": "room",`, `"id": "room", "title": "`+strings.Repeat("Long", 40)+`",`), "")
	for fragment, ready := range map[string]string{
		"#/?status=all": ".card", "#/level/room": ".play", "#/level/room/edit": ".par", "#/level/room/lab": ".replay", "#/lab": ".empty",
	} {
		b.load(fragment)
		b.sees(ready, "")
		for _, width := range []int64{360, 850, 1024, 1280} {
			b.do(chromedp.EmulateViewport(width, 700))
			if spill := b.eval(`document.documentElement.scrollWidth - document.documentElement.clientWidth`); spill != "0" {
				t.Errorf("%s is %s pixels wider than %d", fragment, spill, width)
			}
		}
	}
}

package review

import (
	"testing"

	"cratemill/internal/record"

	"github.com/chromedp/chromedp/kb"
)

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
	b.hasStatus("room", record.Accepted)

	b.stop()
	b.press("2")
	b.sees("#failures", "The server doesn't answer")
}

func TestPageAsksBeforeOverwritingAHandEdit(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	release := b.hold("api/levels/room") // or the page would see their note first
	b.editByHand(`"id": "room",`, `"id": "room", "note": "theirs",`)
	b.press("n")
	b.insert("mine")
	b.press(kb.Escape)
	release()
	b.sees("#failures", "note was changed elsewhere, to “theirs”")
	if note := b.stored("room").Note; note != "theirs" {
		t.Errorf("the note is %q", note)
	}
	b.click("Save mine anyway")
	b.waitFor("the note in the file", func() bool { return b.stored("room").Note == "mine" })
}

// hasRow waits for the file to have a row of the level "room".
func (b *tab) hasRow(y int, want string) {
	b.t.Helper()
	b.waitFor("the row "+want+" in the file", func() bool { return b.stored("room").Rows[y] == want })
}

func TestPageRetriesWithWhatIsOnScreen(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.tap(3, 2)
	b.stop()
	b.click("Save")
	b.sees("#failures", "The board of room was not saved")
	b.tap(4, 2)
	b.sees(".proof", "This board isn't proven")
	b.start(Options{})
	b.sees(".proof .par", "3") // unasked
	b.click("Try again")
	b.shows("room")
	b.hasRow(1, "# ##  #")

	b.press("ez")
	b.sees("textarea.rows", "# #   #") // the history is still there
	b.editByHand(`"# ##  #"`, `"#    ##"`)
	b.sees(".proof", "edited elsewhere")
	b.click("Save")
	b.sees("#failures", "edited elsewhere")
	b.tap(5, 4)
	b.click("Save mine anyway")
	b.hasRow(1, "# #   #")
	b.hasRow(3, "#   # #")
}

func TestPageProvesAgainAfterAnOutageTooShortToSee(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.sees(".proof .par", "3")
	b.eval(`window.fetch = ((send) => async (path, request) => {
		if (path !== "api/analyze" || window.lostOne) return send(path, request);
		window.lostOne = true;
		throw new TypeError("lost");
	})(window.fetch.bind(window))`)
	b.tap(3, 2)
	b.waitFor("the lost request", func() bool { return b.eval(`window.lostOne === true`) == "true" })
	b.sees(".proof .par", "3")
}

func TestPageKeepsWhatIsPaintedDuringASlowSave(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.tap(3, 2)
	release := b.holdLock()
	b.press("\r")
	b.sees("#saving", "Saving…")
	b.tap(4, 2)
	release()
	b.wasTold("Saved room, but not your changes since")
	b.hasRow(1, "# #   #")
	b.click("Save")
	b.hasRow(1, "# ##  #")
}

func TestPageTypesAheadOfASlowVerdict(t *testing.T) {
	const note = "2 ways, so redo"
	b := openTab(newTestServer(t), "#/level/room")
	release := b.holdLock()
	b.press("1n" + note)
	b.shows("corridor")
	b.sees("textarea:focus", note)
	b.sees("#saving", "Saving…")
	release()
	b.waitFor("the note in the file", func() bool { return b.stored("corridor").Note == note })
	if room := b.stored("room"); room.Status != record.Accepted || room.Note != "" {
		t.Errorf("stored %s", asJSON(room))
	}
	b.hasStatus("corridor", record.Pending)
}

func TestPageGivesUpOnASaveThatTakesTooLong(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.eval(`AbortSignal.timeout = ((timeout) => (ms) =>
		timeout(window.hurried && ms < 20000 ? 100 : ms))(AbortSignal.timeout.bind(AbortSignal))`)
	b.eval(`window.hurried = true`)
	release := b.holdLock()
	b.press("1")
	b.sees("#failures", "The verdict on room was not saved. The server took too long")
	b.eval(`window.hurried = false`)
	release()
	b.click("Try again")
	b.hasStatus("room", record.Accepted)
}

func TestPageKnowsItsOwnNoteWhenTheAnswerWasLost(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.eval(`window.fetch = ((send) => async (path, request) => {
		const answer = await send(path, request);
		if (request?.method !== "PATCH" || window.lostOne) return answer;
		window.lostOne = true;
		throw new TypeError("lost");
	})(window.fetch.bind(window))`)
	b.press("n")
	b.insert("first")
	b.sees("#failures", "was not saved")
	b.insert(" second")
	b.waitFor("the whole note in the file", func() bool { return b.stored("room").Note == "first second" })
	b.seesNo("#failures p")
}

func TestPageKeepsAFailedNoteOutsideItsBanner(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.stop()
	b.press("n")
	b.insert("mine")
	b.press(kb.Escape + "1")
	b.sees("#failures", "The note of room and the verdict on room were not saved")
	b.checks(`document.querySelectorAll("#failures p").length === 1`)
	b.start(Options{})
	b.press("1")
	b.shows("corridor")
	b.waitFor("the note in the file", func() bool { return b.stored("room").Note == "mine" })
	b.seesNo("#failures p")

	b.stop()
	b.press("n")
	b.insert("kept")
	b.click("Dismiss")
	if !b.asksBeforeLeaving() {
		t.Error("the page would close with a note unsaved")
	}
	b.start(Options{})
	b.press(kb.Escape + "]")
	b.waitFor("the note in the file", func() bool { return b.stored("corridor").Note == "kept" })
}

func TestPageSavesTheTextAsItStands(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	const typeAndSave = `((field) => {
		field.value = %s;
		field.dispatchEvent(new Event("input"));
		document.querySelector('[aria-label="Save"]').click();
	})(document.querySelector("textarea.rows"))`
	b.eval(typeAndSave, "#######\n#  q  #\n#@$  .#\n#######")
	b.sees("#failures", "Row 2, column 4")
	if !b.asksBeforeLeaving() {
		t.Error("the page would close with a text unsaved")
	}
	b.load("#/level/room/edit")
	b.sees("textarea.rows", "#  q  #")
	b.sees(".message", "Row 2, column 4")
	b.eval(typeAndSave, "#######\n#  #  #\n#@$  .#\n#######")
	b.shows("room")
	b.hasRow(1, "#  #  #")
}

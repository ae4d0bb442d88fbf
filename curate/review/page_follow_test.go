package review

import (
	"net/http"
	"os"
	"testing"

	"cratemill/internal/record"
)

// falseSilence makes the page miss every change to the file, as it does between two looks, until a save fails.
const falseSilence = `window.fetch = ((fetch) => (route, request) =>
	/known=./.test(route) && !document.querySelector("#failures p")
		? Promise.resolve(new Response("null")) : fetch(route, request))(fetch)`

func TestPageJudgesOnlyWhatWasSeen(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	b.eval(falseSilence)
	b.editByHand(`"metric": "moves"`, `"metric": "moves", "chain": 2`)
	b.press("1")
	b.sees("#failures", "Its board, its par or the rules were changed elsewhere")
	b.hasStatus("room", record.Pending)
	b.sees(".news", "the rules are different")
	b.click("Look again")
	b.seesNo("#failures p")
	b.load("#/level/room")

	b.editByHand(`"par": 3`, `"par": 5`)
	b.sees(".news", "its par went from 3 to 5")
	b.scores("0 of 5")
	b.shows("room")
	b.press("1")
	b.hasStatus("room", record.Accepted)
}

func TestPageSharesTheQueueWithAnotherTab(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	for _, id := range []string{"room", "corridor"} {
		b.expect("PATCH api/levels/"+id, `{"set": {"status": "accepted"}}`, http.StatusOK, id)
	}
	b.sees(".progress .accepted", "3")
	b.sees(".news", "it is accepted")
	b.press("2")
	b.sees("#failures", "verdict was changed elsewhere, to “accepted”")
	b.click("Save mine anyway")
	b.shows("shaft")
	b.hasStatus("room", record.Rejected)
	b.press("0")
	b.hasStatus("room", record.Accepted)
}

func TestPageShowsNoOldParDuringASlowProof(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.sees(".proof", "As saved.")
	release := b.hold("api/analyze")
	b.tap(5, 3)
	b.sees(".proof", "Proving…Not saved yet")
	b.seesNo(".proof .par")
	release()
	b.sees(".proof", "Unsolvable")
}

func TestPageCorrectsAPar(t *testing.T) {
	b := openTab(newTestServer(t, `"par": 2`, `"par": 9`, `"changed": true`, `"changed": false`),
		"#/level/second-look/edit")
	b.sees(".proof", "Save to correct it")
	b.click("Save")
	b.scores("0 of 2")
	b.sees(".heading .badge", "Changed")
}

func TestPageSaysWhenItIsOutOfDate(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.stop()
	b.sees("#failures", "This page may be out of date")
	b.editByHand(`"#     #"`, `"#  #  #"`)
	b.start(Options{})
	b.seesNo("#failures p")
	b.sees("textarea.rows", "#  #  #")

	if err := os.Remove(b.path); err != nil {
		t.Fatal(err)
	}
	b.load("")
	b.sees(".empty", "levels.json is missing")
}

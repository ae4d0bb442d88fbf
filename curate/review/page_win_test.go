package review

import (
	"strings"
	"testing"
)

// A budget of 1 proves nothing, so these boards stand for levels that are too large to prove.
const farBoard = "##########\n#    #####\n#  $@   .#\n#    #####\n##########"

var (
	shortWin = up + left + left + down + strings.Repeat(right, 5)
	longWin  = up + down + shortWin
)

func openWithNoBudget(t *testing.T, collection, fragment string) *tab {
	s := newTestServer(t)
	s.write(collection)
	s.start(Options{Budget: 1})
	return openTab(s, fragment)
}

func TestPageKeepsTheShortestWinOnANewBoard(t *testing.T) {
	b := openWithNoBudget(t, `{"format": "cratemill", "levels": []}`, "#/new")
	b.paste(farBoard)
	b.sees(".proof", "Over budget")
	b.sees(`[aria-label="Add"]:disabled`, "")
	b.press("t" + shortWin + "r" + longWin)
	b.scores("11")
	b.press("t")
	b.sees(".proof .best", "9")

	b.eval(`document.querySelector("textarea.rows").focus()`)
	b.press(" ")
	b.sees(".proof .best", "9")
	b.load("#/new")
	b.sees(".proof .best", "9")
	if !b.asksBeforeLeaving() {
		t.Error("the page would close with a win unsaved")
	}
	b.click("Add")
	b.sees(".score", "best known: 9")
	if !strings.Contains(b.text(), `"solution": "ulldRRRRR"`) {
		t.Errorf("the file is\n%s", b.text())
	}
}

func TestPageSavesAWinOnAStoredLevel(t *testing.T) {
	for fragment, keys := range map[string]string{"#/level/far": "", "#/level/far/edit": "t"} {
		b := openWithNoBudget(t, overBudget, fragment)
		b.sees("aside", "Over budget")
		b.press(keys + shortWin + "r" + longWin)
		b.wasTold("Your win is saved, as proof that far can be won")
		b.seesNo("#saving span")
		if l := b.stored("far"); l.Par != nil || l.Best != 9 || l.Solution != "ulldRRRRR" {
			t.Errorf("from %s, stored %s", fragment, asJSON(l))
		}
	}
}

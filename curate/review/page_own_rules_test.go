package review

import (
	"slices"
	"strings"
	"testing"
)

func openLamps(t *testing.T, fragment string) *tab {
	return openTab(newOwnGameServer(t, "testdata/lamps.txt", hall, yard), fragment)
}

// showsPlayerAt waits for the player's sprite to be on a cell of the large board.
func (b *tab) showsPlayerAt(x, y int) {
	b.t.Helper()
	b.sees(`.floor-space [data-object="player"] path[d^="M`+asJSON(5*x)+","+asJSON(5*y)+`m"]`, "")
}

func TestPagePlaysAGamesOwnRules(t *testing.T) {
	b := openLamps(t, "")
	b.sees(`.card[data-id="n0"] [data-object="dark"] path[fill]`, "")
	b.sees(".card .motifs", "needs line")
	b.load("#/level/n0")
	b.sees(".source code", "[ action Player | Dark ] -> [ Player | Lit ]")
	b.press(up + down) // the first does nothing, and the second springs the trap
	b.scores("1 of 4")
	b.click("Undo it")
	b.press(right + right + "z" + right + "h")
	b.sees(".message", "Go right. The win is 2 moves away")
	b.tap(6, 1)
	b.showsPlayerAt(4, 1)
	b.press("h")
	b.sees(".message", "Press Action")
	b.press("x")
	b.sees(`.won [data-object="lit"]`, "")
	b.sees(".message", "which is par")

	b.load("#/level/n1")
	b.press("p")
	b.sees(".watching", "")
	b.enter(".transport input", "36")
	b.showsPlayerAt(37, 1)
	b.press("l")
	b.sees(".replay:first-child", "Shortest path of 37 moves")
	b.enter(".transport input", "3")
	b.showsPlayerAt(4, 1)
}

func TestPageKeepsKeysInOrderWhileTheServerIsSlow(t *testing.T) {
	b := openLamps(t, "#/level/n1")
	release := b.hold("api/turns")
	b.press(strings.Repeat(right, 20) + down + "zz" + left + down + right + "r" + "yy" + down + right)
	release()
	b.showsPlayerAt(4, 2)
	b.scores("4 of 37")

	// What was sent ahead is played at once, with no server.
	b.waitFor("the turns ahead", func() bool {
		release = b.hold("api/turns")
		defer release()
		b.press(strings.Repeat(right, heldKeyAhead))
		isAtOnce := strings.HasPrefix(b.eval(`document.querySelector(".score").textContent`), "12")
		b.press(strings.Repeat("z", heldKeyAhead))
		return isAtOnce
	})

	b.stop()
	b.press(strings.Repeat(right, 30))
	b.sees(".play .message", "The server doesn't answer")
	b.start(Options{})
	b.press("r" + strings.Repeat(right, 36) + " ")
	b.sees(".won", "")
}

func TestPageEditsWithAGamesLegend(t *testing.T) {
	b := openLamps(t, "#/level/n0/edit")
	b.sees(".proof .par", "4")
	b.click("Wall")
	b.tap(4, 2)
	b.sees(".proof .par", "6")
	b.sees("aside .source", "action Player")
	b.click("Dark")
	b.tap(9, 4) // past the edge, so that the rows above are filled out
	b.hasText("########.\n#P.#.D.#.\n#T.....#.\n########D")
	b.sees(".proof", "Unsolvable")
	b.click("Cut away")
	b.tap(9, 4)
	b.press("t" + right)
	b.scores("1 of 6")
	b.press("t\r")
	b.shows("n0")
	if l := b.stored("n0"); *l.Par != 6 || !slices.Equal(l.Rows, []string{hall[0], "#P.#.D.#", hall[2], hall[3]}) {
		t.Errorf("stored %s", asJSON(l))
	}

	b.load("#/new")
	b.paste("(Par: 9)\nP..D\n")
	b.sees(".proof .par", "3")
	b.click("Add")
	b.scores("0 of 3")
}

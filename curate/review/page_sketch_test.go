package review

import (
	"strings"
	"testing"
)

// checkKept fails unless some rows have every wall of a sketch, and no open cell.
func checkKept(t *testing.T, sketch, rows []string) {
	t.Helper()
	for y, row := range sketch {
		for x, symbol := range row {
			if symbol == '#' && rows[y][x] != '#' || strings.Contains(rows[y], "?") {
				t.Fatalf("%q doesn't fill %q", rows, sketch)
			}
		}
	}
}

func TestPageFillsASketch(t *testing.T) {
	sketch := []string{"#######", "#  ???#", "# ?  ?#", "#   ??#", "#  #  #", "#######"}
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.paste("Title: Why?\n" + strings.ReplaceAll(strings.Join(sketch, "\n"), "# ?", "#  "))
	b.sees(".proof", "a sketch, with 6 open cells")
	b.press("u")
	b.tap(3, 3)
	b.hasText(strings.Join(sketch, "\n"))
	b.sees(".floor-space .open-cell", "")
	b.sees(`[aria-label="Save"]:disabled`, "")
	b.click("Fill the open cells")
	b.follow(".variations .card")
	b.sees(".proof .par", "")
	b.click("Save")
	b.shows("room")
	checkKept(t, sketch, b.stored("room").Rows)

	b.load("#/new")
	b.paste("#####\n#$?.#\n#####")
	b.click("Fill the open cells")
	b.sees(`.message[data-tone="bad"]`, "sketch")
}

func TestPageVariesAndFillsAGamesOwnLevel(t *testing.T) {
	locked := []string{"#######", "#P.K*.#", "#..####", "#..L.E#", "#######"}
	b := openTab(newOwnGameServer(t, "../../game/puzzlescript/testdata/keys.txt", locked), "#/level/n0/edit")
	b.click("Find variations")
	b.follow(".variations .card")
	b.sees(".proof", "Not saved yet")

	sketch := []string{"#######", "#P???.#", "#??#??#", "#.???E#", "#######"}
	b.paste(strings.Join(sketch, "\n"))
	b.sees(".proof", "a sketch, with 10 open cells")
	b.click("Fill the open cells")
	b.follow(".variations .card")
	b.sees("aside .source", "Lock")
	b.click("Save")
	b.shows("n0")
	checkKept(t, sketch, b.stored("n0").Rows)
}

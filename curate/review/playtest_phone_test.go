package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// oneLevel is a collection with a board of the given rows, which may have any tile.
func oneLevel(rows ...string) string {
	return `{"format": "cratemill", "version": 2, "levels": [{"id": "one", "rows": ` + asJSON(rows) + `}],
		"legend": {"~": "ice", "=": "ice:crates", "o": "hole", "x": "pit", "f": "fragile", ">": "arrow:right",
			")": "gate:right", "b": "plate:a", "B": "door:a"}}`
}

// touch taps the middle of an element with a finger.
func (b *tab) touch(selector string) {
	b.t.Helper()
	x, y := b.within(selector, 0.5)
	b.finger("touchStart", x, y)
	b.finger("touchEnd")
}

func (b *tab) finger(kind input.DispatchTouchEventType, xy ...float64) {
	points := []*input.TouchPoint{}
	if len(xy) > 0 {
		points = append(points, &input.TouchPoint{X: xy[0], Y: xy[1]})
	}
	must(chromedp.Call(b.ctx, input.DispatchTouchEvent,
		input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
}

func TestPlaytestZoomCoversNoCell(t *testing.T) {
	wall, floor := strings.Repeat("#", 20), "#"+strings.Repeat(" ", 18)+"#"
	rows := []string{wall, "#@$." + floor[4:]}
	for range 18 {
		rows = append(rows, floor)
	}
	s, address := newPlaytestOf(t, oneLevel(append(rows, wall)...))
	b := openTab(s, "").openPhone(address+"#1", "")
	for _, screen := range [][2]int64{{320, 480}, {320, 568}, {568, 320}} {
		b.do(chromedp.EmulateViewport(screen[0], screen[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		b.sees(".zoom:not([hidden])", "")
		b.checks(`((zoom, space) => zoom.right <= innerWidth && (zoom.bottom <= space.top || zoom.left >= space.right))
			(...[".zoom", ".floor-space"].map((s) => document.querySelector(s).getBoundingClientRect()))`)
	}
}

func TestPlaytestTakesATapJustAfterASwipe(t *testing.T) {
	s, address := newPlaytest(t)
	b := openTab(s, "").openPhone(address+"#2", "")
	b.press(up)
	b.scores("1")
	x, y := b.within(".floor-space", 0.3)
	undoX, undoY := b.within(`[aria-label="Undo"]`, 0.5)
	b.eval(`void addEventListener("touchmove", (event) => (window.flings ||= !event.defaultPrevented))`)
	b.finger("touchStart", x, y)
	for step := 1.0; step <= 4; step++ {
		b.finger("touchMove", x+40*step, y)
	}
	b.finger("touchEnd")
	b.finger("touchStart", undoX, undoY)
	b.finger("touchEnd")
	b.checks(`window.flings === false`)
	b.sees(`[aria-label="Redo"]:enabled`, "")
	b.scores("1")
}

func TestPlaytestCutsOffNoTileNote(t *testing.T) {
	const uncut = `[...document.querySelectorAll(%s)].filter((e) => e.checkVisibility()).map((e) => {
		const box = e.getBoundingClientRect();
		return [box.top + 2, box.bottom - 2].every((y) => e.contains(document.elementFromPoint(box.left + 9, y)));
	}).join()`
	for row, notes := range map[string]int{"#@$~f   . #": 4, "#@$~=oxf>)bB$$.#": 11} {
		wall := strings.Repeat("#", len(row))
		s, address := newPlaytestOf(t, oneLevel(wall, row, wall))
		b := openTab(s, "").openPhone(address+"#1", "")
		for _, screen := range [][2]int64{{568, 320}, {667, 375}, {320, 568}} {
			b.do(chromedp.EmulateViewport(screen[0], screen[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
			b.waitFor(fmt.Sprint("every note, or a button, at ", screen), func() bool {
				return b.eval(uncut, ".new-tiles li") == strings.Repeat(",true", notes)[1:] ||
					b.eval(uncut, ".new-tiles .button") == "true"
			})
		}
		if notes == 11 {
			b.touch(".new-tiles .button")
			b.sees(".sheet .tiles", "A door is open")
		}
	}
}

func TestPlaytestStartsAfreshWithoutTheLastEnding(t *testing.T) {
	s, address := newPlaytest(t)
	b := openTab(s, "").openPhone(address+"#3", "")
	b.solve("3 of 3", "r")
	b.click("Finish")
	b.sees(".thanks", "")
	b.click("Start afresh as another tester")
	b.click("Erase and start afresh")
	b.sees(".home .primary", "Play")
	b.seesNo(".thanks")
}

func TestPlaytestTakesNoPauseForGivingUp(t *testing.T) {
	s, address := newPlaytest(t)
	report := openTab(s, "#/playtests")
	const hurriedClock = `performance.now = ((now) => () => 3 * now())(performance.now.bind(performance));`
	b := report.openPhone(address+"#1", hurriedClock)
	b.solve("1 of 3", "rrrr")
	b.click("Next level")
	b.sees(".playing > header", "2 of 3")
	b.waitFor("twelve seconds on the clock", func() bool {
		return b.eval(`Object.keys(localStorage).some((key) =>
			key.includes("room") && JSON.parse(localStorage[key]).attempts[0].seconds > 12)`) == "true"
	})
	s.expect("POST api/playtests", asJSON(delivery{b.sendAs("One")}), 200, `"played":1,"solved":1`)
	report.sees(".findings", "nobody gave up")

	// A remark alone is kept, but is no try.
	b.click("Close")
	b.click("Rate")
	b.click("3 stars")
	b.click("Close")
	report.paste(b.sendAs("One"))
	report.sees("tbody", "3 (1)")
	report.sees(".findings", "nobody gave up")
	b.click("Close")
	b.click("Skip")
	b.sees(".playing > header", "3 of 3")
	report.paste(b.sendAs("One"))
	report.sees(".findings", "1 of 1 tester gave up")
}

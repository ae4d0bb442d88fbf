package review

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestPageFitsEveryWidth(t *testing.T) {
	b := openTab(newTestServer(t, `"id": "room",`, `"id": "room", "title": "`+strings.Repeat("Long", 40)+`",`), "")
	for fragment, ready := range map[string]string{
		"#/?status=all": ".card", "#/level/room": ".play", "#/level/room/edit": ".par", "#/level/room/lab": ".replay",
		"#/level/room/playtests": ".report .panel", "#/level/second-look": ".play", "#/new": ".proof",
		"#/lab": ".empty", "#/playtests": ".empty", "#/game": ".empty",
	} {
		b.load(fragment)
		b.sees(ready, "")
		for _, width := range []int64{320, 360, 850, 1024, 1100, 1280, 1350} {
			b.do(chromedp.EmulateViewport(width, 700, chromedp.EmulateTouch))
			spill := b.eval(`document.documentElement.scrollWidth - document.documentElement.clientWidth`)
			if spill != "0" {
				t.Errorf("%s is %s pixels wider than %d", fragment, spill, width)
			}
		}
	}
}

// covered lists the controls that are off the screen, under another element, or under the toast.
const covered = `[...document.querySelectorAll(":is(#masthead, .tabs, .neighbours, .stage, .verdicts) :is(a, button)")]
	.filter((control) => {
		const box = control.getBoundingClientRect();
		const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
		const toast = document.querySelector("#toast span")?.getBoundingClientRect();
		const isUnderToast = toast && x > toast.left && x < toast.right && y > toast.top && y < toast.bottom;
		return box.width > 0 && (isUnderToast || !control.contains(document.elementFromPoint(x, y)));
	})
	.map((control) => control.title || control.textContent)`

func TestPageCoversNoControl(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room")
	for _, screen := range [][2]int64{{375, 553}, {360, 740}, {667, 375}, {844, 340}, {1280, 720}} {
		b.do(chromedp.EmulateViewport(screen[0], screen[1], chromedp.EmulateTouch))
		b.eval(`import("./js/ui/notices.js").then(({ toast }) => toast("Accepted a level with a long title"))`)
		if hidden := b.eval(covered); hidden != "" {
			t.Errorf("at %v, these can't be reached: %s", screen, hidden)
		}
	}
}

func TestPagePaintsNothingInAPinch(t *testing.T) {
	b := openTab(newTestServer(t), "#/level/room/edit")
	b.do(chromedp.EmulateViewport(375, 553, chromedp.EmulateTouch))
	touch := func(kind input.DispatchTouchEventType, columns ...int) {
		points := []*input.TouchPoint{}
		for i, column := range columns {
			x, y := b.pointAt(column, 2)
			points = append(points, &input.TouchPoint{X: x, Y: y, ID: new(float64(i))})
		}
		must(chromedp.Call(b.ctx, input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: kind, TouchPoints: points}))
	}
	touch("touchStart", 3)
	touch("touchStart", 3, 5)
	touch("touchMove", 2, 6)
	touch("touchEnd")
	b.press("c" + right + " ") // so that there is a change to wait for
	b.hasText("#######\n#     #\n#@$$ .#\n#     #\n#######")
}

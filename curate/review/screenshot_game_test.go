package review

import (
	"flag"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
)

var gameToShow = flag.String("game", "", "retake docs/images/game.png from the game that the README makes at this path")

// TestScreenshotOfTheGame chooses the first level of the second world.
func TestScreenshotOfTheGame(t *testing.T) {
	if *gameToShow == "" {
		t.Skip("pass -game PATH to retake the manual's picture")
	}
	s := newTestServer(t)
	s.write(string(must(os.ReadFile(*gameToShow))))
	b := openTab(s, "#/game")
	b.do(chromedp.EmulateViewport(1366, 1330, chromedp.EmulateScale(1.25)))
	b.press(right + down)
	b.sees(".chosen", "Level 11")
	if err := os.WriteFile("../../docs/images/game.png", perform(b, chromedp.CaptureScreenshot()), 0o644); err != nil {
		t.Fatal(err)
	}
}

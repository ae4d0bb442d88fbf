package review

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"cratemill/curate"
	"cratemill/internal/lurd"
)

var screenshot = flag.Bool("screenshot", false, "retake docs/images/review.png from the shipped levels")

// TestScreenshot plays a third of the most promising level, and asks for a hint.
func TestScreenshot(t *testing.T) {
	if !*screenshot {
		t.Skip("pass -screenshot to retake the manual's picture")
	}
	s := newTestServer(t)
	s.write(string(must(os.ReadFile("../../levels.json"))))
	best := must(curate.Load(s.path)).Queue()[0]
	b := openTab(s, "#/level/"+best.ID)
	b.do(chromedp.EmulateViewport(1280, 780, chromedp.EmulateScale(2)))
	played := best.Solution[:len(best.Solution)/3]
	for _, move := range []lurd.Move(played) {
		b.press([]string{left, up, right, down}[move.Direction()])
	}
	b.scores(strconv.Itoa(len(played)))
	b.press("h")
	b.sees(".pointer", "")
	b.eval(`Promise.allSettled(document.getAnimations().map(({ finished }) => finished))`)
	if err := os.WriteFile("../../docs/images/review.png", perform(b, chromedp.CaptureScreenshot()), 0o644); err != nil {
		t.Fatal(err)
	}
}

package review

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	system "runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	// longestWait only decides how soon a broken test fails. A sound one never waits for it.
	longestWait  = 2 * time.Minute
	pollInterval = 20 * time.Millisecond

	left, up, right, down = kb.ArrowLeft, kb.ArrowUp, kb.ArrowRight, kb.ArrowDown
)

// spies record the page's faults, and its toasts, which a slow test would miss. They also let a test hold back answers.
const spies = `
	window.faults = [];
	window.toasts = new Set();
	window.held = {};
	new MutationObserver(() => toasts.add(document.querySelector("#toast span")?.textContent))
		.observe(document, { childList: true, subtree: true });
	window.fetch = ((fetch) => async (route, request) => {
		const response = await fetch(route, request);
		await held[route.split("?")[0]];
		return response;
	})(fetch);
	// The browser's question about unsaved work would stop a test.
	addEventListener("beforeunload", (event) => event.isTrusted && event.stopImmediatePropagation());
	addEventListener("error", (event) => faults.push(event.message));
	addEventListener("unhandledrejection", (event) => faults.push(String(event.reason?.stack)));
	addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));`

// These scripts serve every browser.
const (
	seesScript = `!document.querySelector("#view[inert]") &&
		[...document.querySelectorAll(%s)].some((e) => (e.value ?? "").toString().concat(e.textContent).includes(%s))`
	pointScript = `((p) => p.x + " " + p.y)(new DOMPoint(%s * 32 + 16, %s * 32 + 16)
		.matrixTransform(document.querySelector(".floor-space .board").getScreenCTM()))`
	pageWords = `document.body.innerText.replace(/\s+/g, " ")`
)

// tab is the page in Chromium. Any uncaught error in it fails the test.
type tab struct {
	*testServer
	ctx context.Context
}

// closeBrowser ends the one Chromium that the tests share, if they started it.
var closeBrowser = func() {}

func TestMain(m *testing.M) {
	// The tokens' secret goes into the user's configuration folder, which each system finds by a variable.
	home := must(os.MkdirTemp("", "cratemill-home"))
	defer os.RemoveAll(home)
	variable := cmp.Or(map[string]string{"darwin": "HOME", "windows": "AppData"}[system.GOOS], "XDG_CONFIG_HOME")
	if err := os.Setenv(variable, home); err != nil {
		panic(err)
	}
	m.Run()
	closeBrowser()
}

var browser = sync.OnceValues(func() (context.Context, error) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	// As root, and only then, chromedp adds --no-sandbox.
	flags := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update",
			true), chromedp.WSURLReadTimeout(longestWait))
	ctx, end := chromedp.NewExecAllocator(context.Background(), flags...)
	closeBrowser = end
	ctx, _ = chromedp.NewContext(ctx)
	return ctx, chromedp.Do(ctx)
})

func openTab(s *testServer, fragment string) *tab {
	t := s.t
	if os.Getenv("CRATEMILL_BROWSER") == "" {
		t.Skip("set CRATEMILL_BROWSER=1 to test in Chromium")
	}
	ctx, err := browser()
	if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: spies}))
	must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled,
		emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	b := &tab{s, ctx}
	b.do(chromedp.EmulateViewport(1280, 800))
	b.load(fragment)
	t.Cleanup(b.checkFaults)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	perform(b, chromedp.Steps(steps...))
}

func perform[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, longestWait)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// eval returns the value of a script, as text. Each %s in it takes an argument, as JSON.
func (b *tab) eval(script string, args ...any) string {
	b.t.Helper()
	for i, arg := range args {
		args[i] = asJSON(arg)
	}
	script = "(async () => String(await (" + fmt.Sprintf(script, args...) + ")))()"
	return perform(b, chromedp.Evaluate[string](script, func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }))
}

func (b *tab) checkFaults() {
	if faults := b.eval(`faults.join("\n")`); faults != "" {
		b.t.Errorf("the page had errors:\n%s", faults)
	}
}

// load opens the page afresh.
func (b *tab) load(fragment string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+fragment))
	b.sees("#view > *", "")
}

// visitBare opens an address that has no token, as a bookmark would.
func (b *tab) visitBare(fragment string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate("http://"+b.host+"/"+fragment))
}

// sees waits until the view is settled, and some element that matches the selector has the text.
func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.waitFor(selector+" with "+text, func() bool {
		return b.eval(seesScript, selector, text) == "true"
	})
}

func (b *tab) seesNo(selector string) {
	b.t.Helper()
	b.waitFor("no "+selector, func() bool { return b.eval(`document.querySelector(%s)`, selector) == "null" })
}

func (b *tab) wasTold(toast string) {
	b.t.Helper()
	b.waitFor("the toast "+toast, func() bool { return b.eval(`toasts.has(%s)`, toast) == "true" })
}

// hold keeps the answers of a route from the page until they are released.
func (b *tab) hold(route string) (release func()) {
	b.t.Helper()
	b.eval(`void (held[%s] = new Promise((resolve) => (window.release = resolve)))`, route)
	return func() { b.eval(`release()`) }
}

// checks fails the test unless a script is true now.
func (b *tab) checks(script string) {
	b.t.Helper()
	if got := b.eval(script); got != "true" {
		b.t.Errorf("%s is %s", script, got)
	}
}

// insert types a text all at once, so that no pause can save half of it.
func (b *tab) insert(text string) {
	must(chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}))
}

func (b *tab) paste(text string) {
	b.t.Helper()
	b.eval(`((clipboardData) => {
		clipboardData.setData("text", %s);
		dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	})(new DataTransfer())`, text)
}

// asksBeforeLeaving reports whether closing the tab now would bring up the browser's question.
func (b *tab) asksBeforeLeaving() bool {
	return b.eval(`!dispatchEvent(new Event("beforeunload", { cancelable: true }))`) == "true"
}

// shows waits until a level's page can take a verdict.
func (b *tab) shows(id string) {
	b.t.Helper()
	b.sees(`.level[data-id="`+id+`"] .play`, "")
	b.seesNo(".unseen")
}

// scores waits for the count of moves to begin so, as in "2 of 3".
func (b *tab) scores(want string) {
	b.t.Helper()
	b.waitFor("the score "+want, func() bool {
		return strings.HasPrefix(b.eval(`document.querySelector(".score")?.innerText.replace(/\s+/g, " ")`), want+" ")
	})
}

func (b *tab) waitFor(what string, holds func() bool) {
	b.t.Helper()
	waitUntil(b.t, func() string { return what + ", on a page that says:\n" + b.eval(pageWords) }, holds)
}

func waitUntil(t *testing.T, what func() string, holds func() bool) {
	t.Helper()
	ticks, deadline := time.Tick(pollInterval), time.After(longestWait)
	for !holds() {
		select {
		case <-ticks:
		case <-deadline:
			t.Fatal("waited in vain for", what())
		}
	}
}

// press types as a keyboard does. chromedp.KeyEvent would type a character even if the page had claimed its key.
func (b *tab) press(keys string, opts ...chromedp.KeyOption) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		keyDown, keyUp := events[0], events[len(events)-1]
		keyDown.Text = events[1].Text
		for _, opt := range opts {
			opt(keyDown)
		}
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, *keyDown))
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, *keyUp))
	}
}

// click presses the button with the given label, once that is enabled and on show.
func (b *tab) click(label string) {
	b.t.Helper()
	selector := `button[aria-label="` + label + `"]:enabled`
	b.sees(selector, "")
	b.waitFor("the button "+label, func() bool {
		const script = `((e) => (e?.click(), !!e))([...document.querySelectorAll(%s)].find((e) => e.checkVisibility()))`
		return b.eval(script, selector) == "true"
	})
}

// pointAt returns where the middle of a cell of the first large board is.
func (b *tab) pointAt(x, y int) (screenX, screenY float64) {
	b.t.Helper()
	point := b.eval(pointScript, x, y)
	must(fmt.Sscan(point, &screenX, &screenY))
	return screenX, screenY
}

func (b *tab) tap(x, y int) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.pointAt(x, y)))
}

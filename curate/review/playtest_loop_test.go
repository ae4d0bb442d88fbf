package review

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"cratemill/curate"
	"cratemill/internal/playpage"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level/format"
)

const threeRooms = `{
  "format": "cratemill",
  "version": 2,
  "rules": {"metric": "moves"},
  "levels": [
    {"id": "corridor", "title": "<i>First</i>", "world": 1, "rows": ["########", "#@  $ .#", "########"],
     "par": 4, "measures": {"difficulty": 2.5, "tier": "easy"}},
    {"id": "room", "world": 1, "rows": ["#######", "#     #", "#@$  .#", "#     #", "#######"],
     "par": 3, "measures": {"difficulty": 6, "tier": "easy"}},
    {"id": "rink", "world": 2, "rows": ["########", "#@$~~. #", "########"], "legend": {"~": "ice"},
     "par": 1, "measures": {"difficulty": 9, "tier": "easy"}}
  ]
}
`

// newPlaytest serves a pack of three levels, and exports it. The address is that of the page on disk.
func newPlaytest(t *testing.T) (s *testServer, address string) { return newPlaytestOf(t, threeRooms) }

func newPlaytestOf(t *testing.T, levels string) (s *testServer, address string) {
	s = newTestServer(t)
	s.write(levels)
	c, path := must(store.Load(s.path)), filepath.Join(t.TempDir(), "game.html")
	file := must(os.Create(path))
	defer file.Close()
	if err := playpage.Write(file,
		&format.Pack{Title: "Three rooms", Rules: c.Rules, Levels: c.Pack().Levels}); err != nil {
		t.Fatal(err)
	}
	return s, (&url.URL{Scheme: "file", Path: path}).String()
}

// openPhone opens a page with a small touch screen, no network, and storage of its own.
func (b *tab) openPhone(address, script string) *tab {
	ctx, closeTab := chromedp.NewContext(must(browser()), chromedp.WithNewBrowserContext())
	b.t.Cleanup(closeTab)
	must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: spies + script}))
	must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled,
		emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	must(chromedp.Call(ctx, network.Enable, network.EnableParams{}))
	must(chromedp.Call(ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: true}},
	}))
	phone := &tab{b.testServer, ctx}
	phone.do(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
	if _, err := chromedp.Run(ctx, chromedp.Navigate(b.url)); err == nil {
		b.t.Fatal("the phone can reach the review server")
	}
	phone.visit(address)
	b.t.Cleanup(phone.checkFaults)
	return phone
}

func (b *tab) visit(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	b.sees(".screen", "")
}

func (b *tab) follow(selector string) {
	b.t.Helper()
	b.sees(selector, "")
	b.eval(`document.querySelector(%s).click()`, selector)
}

func (b *tab) enter(selector, text string) {
	b.t.Helper()
	b.sees(selector, "")
	b.eval(`Object.assign(document.querySelector(%s), {value: %s}).dispatchEvent(new Event("input"))`, selector, text)
}

// sendAs returns the text that a tester would send.
func (b *tab) sendAs(name string) string {
	b.t.Helper()
	b.click("Send results")
	b.enter(`input[name="name"]`, name)
	b.sees(".results", "[end]")
	if fetched := b.eval(`performance.getEntriesByType("resource").map((e) => e.name)`); fetched != "" {
		b.t.Errorf("the page fetched %s", fetched)
	}
	return b.eval(`document.querySelector(".results").value`)
}

// solve swipes through a level, once it is on show, and waits for the cheer.
func (b *tab) solve(place, moves string) {
	b.t.Helper()
	b.sees(".playing > header", place)
	b.swipe(moves)
	b.sees(".sheet", "Solved in")
}

func playAtPar(b *tab) string {
	b.sees(".home", "This page records your moves")
	b.sees(".world + .world", "World 2")
	b.follow(".home .primary")
	b.sees("h1", "<i>First</i>")
	b.solve("1 of 3", "rrrr")
	b.sees(".sheet", "That is par")
	b.click("Next level")
	b.solve("2 of 3", "rrr")
	b.click("5 stars")
	b.enter(".feedback textarea", "<img src=x onerror=faults.push(1)>")
	b.click("Next level")
	b.sees(".tiles", "slide on ice")
	b.solve("3 of 3", "r")
	b.click("Finish")
	b.sees(".thanks", "")
	return b.sendAs("<b>One</b>")
}

func playWithABreak(b *tab, address string) string {
	b.follow(`a[aria-label="Level 2, new"]`)
	b.sees(".playing > header", "2 of 3")
	b.swipe("dru")
	b.sees(".crate.stuck", "")
	b.click("Undo it")
	b.visit(address)
	b.follow(".home .primary")
	b.scores("2")
	b.solve("2 of 3", "lurrr")
	b.sees(".sheet", "Solved in 7 moves. Par is 3.")
	b.click("2 stars")
	b.click("Close")
	return b.sendAs("Two")
}

func giveUp(b *tab) string {
	b.follow(".home .primary")
	b.solve("1 of 3", "rrrr")
	b.click("Next level")
	b.sees(".playing > header", "2 of 3")
	b.swipe("drul") // on past the deadlock
	b.scores("4")
	b.click("Restart")
	b.swipe("urd")
	b.click("Skip")
	b.sees(".playing > header", "3 of 3")
	return b.sendAs("Two")
}

func TestPlaytestFromExportToReport(t *testing.T) {
	s, address := newPlaytest(t)
	b := openTab(s, "#/playtests")
	b.sees(".empty", "Nobody has sent results yet")
	first, second, third := playAtPar(b.openPhone(address, "")), playWithABreak(b.openPhone(address, ""),
		address), giveUp(b.openPhone(address, ""))

	err := curate.Update(t.Context(), s.path, func(c *curate.Collection) error {
		_, err := playtest.Add(c.Collection, []byte(first))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	b.sees(".pack-report header", "1 tester: <b>One</b>")
	b.enter(".intake input", second[:len(second)-30])
	b.sees("#failures", "cut short")
	b.paste("> " + strings.ReplaceAll(second, "\n", "\n> "))
	b.wasTold("Recorded Two's results for 1 level.")
	b.drop("results.txt", third)
	b.sees(".pack-report header", "3 testers: <b>One</b>, Two, Two (2)")
	b.sees(".remarks", "1 of 3 testers gave up: \u2068Two")
	b.sees(".remarks", "played no further")
	b.sees(`.ramp a[href*="room"]`, "2/3")
	b.sees(".ramp path.predicted", "")

	c := must(store.Load(s.path))
	got := playtest.FiguresOf(c, c.Levels[1])
	want := playtest.Figures{Testers: 3, Solved: 2, GaveUp: 1, Seconds: got.Seconds, Moves: 5, Rating: 3.5, Ratings: 2,
		Comments: 1}
	if got != want || got.Seconds <= 0 || c.Levels[1].Status != record.Pending {
		t.Errorf("got %#v, want %#v", got, want)
	}

	b.follow(`.remarks a`)
	b.sees(".figures", "2of 3 testers")
	b.sees("blockquote", "<img src=x")
	b.sees(".tester", "0 restarts · 1 undo · 7 moves, 4 over par")
	b.sees(".losses li", "Push up from 2,32 of 3")
	b.sees(".losses li", "Push down from 2,11 of 3")
	b.sees(".viewer .loss text", "2")
	b.sees(".losses li", "in 2 attempts: \u2068Two")
	b.follow(".tester:nth-of-type(3) .button")
	b.enter(".transport input", "3")
	b.sees(".viewer .message", "step 3 of 9. The marked move has lost the level.")
	b.sees(".viewer .loss", "")
	b.press(right)
	b.seesNo(".viewer .loss")
	b.press(" ")
	b.sees(".viewer.won .message", "attempt 1: step 9 of 9")

	s.editByHand("#@$  .#", "#@ $ .#")
	b.sees(".report", "Not counted: 3 testers of an earlier board")
	b.follow(".tester .button")
	b.sees(".viewer.won .message", "<b>One</b>, attempt 1, on an earlier board")
}

func TestPlaytestPlaysWithoutStorage(t *testing.T) {
	s, address := newPlaytest(t)
	b := openTab(s, "").openPhone(address+"#2",
		`Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } });`)
	b.sees("#forgetful:not([hidden])", "can't save your progress")
	b.tap(2, 2)
	b.press(right + right)
	b.sees(".sheet", "Solved in 3 moves")
	b.click("Close")
	s.expect("POST api/playtests", asJSON(delivery{b.sendAs("One")}), 200, `"played":1,"solved":1`)
}

func TestPlaytestKeepsApartTwoTestersOfOneDevice(t *testing.T) {
	s, address := newPlaytest(t)
	b := openTab(s, "").openPhone(address, "")
	for _, name := range []string{"One", "Two"} {
		b.follow(`a[aria-label="Level 1, new"]`)
		b.sees(".playing", "")
		b.press(right)
		s.expect("POST api/playtests", asJSON(delivery{b.sendAs(name)}), 200, `"changed":1`)
		b.visit(address)
		b.click("Start afresh as another tester")
		b.click("Erase and start afresh")
	}
	s.expect("GET api/playtests", "", 200, `"testers":["One","Two"]`)
}

func TestPlaytestClockCountsOnlyActiveTime(t *testing.T) {
	b := openTab(newTestServer(t), "")
	got := b.eval(`import("/js/playtest/clock.js").then(({ startClock }) => {
		let [now, spent] = [0, 0];
		performance.now = () => now;
		const life = new AbortController();
		const tick = startClock((seconds) => (spent += seconds), life.signal);
		const pass = (seconds, step = 1) => {
			const before = spent;
			for (let i = 0; i < seconds; i += step) (now += 1000 * step), tick();
			return spent - before;
		};
		const [idle, touched, asleep] = [pass(600), dispatchEvent(new Event("pointerdown")) && pass(5), pass(60, 60)];
		Object.defineProperty(document, "hidden", { value: true });
		const hidden = pass(5);
		life.abort();
		return JSON.stringify({ idle, touched, asleep, hidden });
	})`)
	if want := `{"idle":179,"touched":5,"asleep":0,"hidden":0}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

package review

import "testing"

func TestOtherBrowsersPlayAPlaytest(t *testing.T) {
	eachBrowser(t, func(b *remote) {
		s, address := newPlaytest(b.t)
		b.open(address)
		b.sees(".home", "Three rooms")
		b.open(address + "#2")
		b.sees(".playing > header", "2 of 3")
		b.press(down + right + up)
		b.sees(".crate.stuck", "")
		b.press("r")
		b.drag(3, 1, 5, 1) // a swipe
		b.sees(".score", "1move")

		b.open("about:blank")
		b.open(address + "#2")
		b.sees(".score", "1move")
		b.drag(3, 2, 3, 2) // a tap
		b.press(right)
		b.sees(".sheet", "That is par")
		b.press("\r")
		b.sees(".tiles", "slide on ice")
		b.press(right)
		b.sees(".sheet", "Solved in 1 move")
		b.press("\r")
		b.sees(".thanks", "")

		b.eval(`document.querySelector(".send").click()`)
		b.press("one")
		b.sees(".results", "[end]")
		s.expect("POST api/playtests", asJSON(delivery{b.eval(`document.querySelector(".results").value`)}), 200,
			`"played":2,"solved":2`)
		b.open(s.url + "#/level/room/playtests")
		b.sees(".tester", "1 restart")
		b.sees(".losses", "Push up from 2,3")
	})
}

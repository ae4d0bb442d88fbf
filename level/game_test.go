package level_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"cratemill/game"
	"cratemill/level"
)

func TestAPuzzlePlaysAsItsRulesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, rules := range []level.Rules{classic, chain2, pull, slide} {
		b := parse(t, replayRoom)
		p, err := rules.Apply(b)
		if err != nil {
			t.Fatal(err)
		}
		for moves, tries := "", 0; tries < 300; tries++ {
			tried := moves + string("lurdLURDwnesWNESx"[random.IntN(17)])
			want, wantErr := rules.Replay(b, tried)
			got, err := game.Replay(p, tried)
			if got.Moves != want.Moves || fmt.Sprint(err) != fmt.Sprint(wantErr) || got.Won != b.Won(want.End()) {
				t.Fatalf("%v, %s: got %s (%v), want %s (%v)", rules, tried, got.Moves, err, want.Moves, wantErr)
			}
			there := b.At(want.End())
			if fmt.Sprint(p.Frame(got.End())) != fmt.Sprint(there.Frame(there.Begin().To)) {
				t.Fatalf("%v, %s: the frame is not that of\n%v", rules, tried, there)
			}
			if !got.Won {
				moves = got.Moves
			}
		}
	}
}

func TestReplayStopsAtAWin(t *testing.T) {
	play, err := game.Replay(tiled(t, "@$. "), "r rl")
	if play.Moves != "R" || !play.Won || err != nil {
		t.Errorf("got %+v, %v", play, err)
	}
}

func TestFrameNamesWhatEachCellHolds(t *testing.T) {
	b := tiled(t, "@I>Rr")
	const want = "[[wall] [floor player] [floor ice crate] [floor arrow:right] [floor crate:red] [floor goal:red] [wall]]"
	if got := fmt.Sprint(b.Frame(b.Begin().To)[1]); got != want {
		t.Errorf("got %s", got)
	}
}

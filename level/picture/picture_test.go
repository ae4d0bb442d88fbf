package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"strings"
	"testing"

	"cratemill/level"
)

func card(t *testing.T, rows string) Card {
	t.Helper()
	b, err := level.Parse(strings.Split(rows, "|"))
	if err != nil {
		t.Fatal(err)
	}
	return Card{Board: b, Title: "A title", Caption: "a caption"}
}

func sheet(t *testing.T, cards []Card, columns int) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := WriteSheet(t.Context(), &file, cards, columns); err != nil {
		t.Fatal(err)
	}
	drawn, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return drawn
}

func TestEveryTileLooksDifferent(t *testing.T) {
	origin := image.Pt(gutter+padding, gutter+padding+(sheetBoard-3*sheetTile)/2)
	seen := map[string]string{}
	for row, columns := range map[string][]int{"#@$.* ##": {0, 1, 2, 3, 4, 5}, "#+$   ##": {1}} {
		drawn := sheet(t, []Card{card(t, "########|"+row+"|########")}, 0)
		for _, x := range columns {
			var looks []byte
			for _, dx := range [...]int{2, 6, 15} {
				r, g, b, _ := drawn.At(origin.X+x*sheetTile+dx, origin.Y+sheetTile*3/2).RGBA()
				looks = append(looks, byte(r>>13), byte(g>>13), byte(b>>13))
			}
			if other, taken := seen[string(looks)]; taken {
				t.Errorf("%q looks like %q", row[x:x+1], other)
			}
			seen[string(looks)] = row[x : x+1]
		}
	}
}

func TestNothingSpillsOutOfItsCard(t *testing.T) {
	wall := strings.Repeat("#", level.MaxSide)
	large := card(t, wall+"|#@$."+wall[4:]+"|"+wall)
	large.Title = strings.Repeat("W\n", 10_000)
	drawn := sheet(t, []Card{large, large, large}, 2)
	if got, want := drawn.Bounds().Size(), image.Pt(2*cardWidth+3*gutter, 2*cardHeight+3*gutter); got != want {
		t.Fatalf("the sheet is %v, want %v", got, want)
	}
	for y := range drawn.Bounds().Dy() {
		if ink := color.RGBAModel.Convert(drawn.At(gutter+cardWidth+gutter/2, y)); ink != pageInk {
			t.Fatalf("the gutter has %v at row %d", ink, y)
		}
	}
}

func TestReplayEndsOnTheSolvedBoard(t *testing.T) {
	for _, c := range []struct {
		rows, moves string
		rules       level.Rules
	}{
		{"######|#@ $.#|######", "rR", level.Rules{}},
		{"#######|#@$$..#|#######", "RR", level.Rules{Chain: 2}},
		{"#######|#@$  .#|#######", "R", level.Rules{Slide: true}},
		{"#####|#$+ #|#####", "E", level.Rules{Pull: true}},
		{"####|#@*#|####", "", level.Rules{}},
	} {
		shown := card(t, c.rows)
		var file bytes.Buffer
		if err := WriteReplay(t.Context(), &file, shown, c.rules, c.moves); err != nil {
			t.Fatal(err)
		}
		replay, err := gif.DecodeAll(&file)
		if err != nil || len(replay.Image) != 1+3*len(c.moves) {
			t.Fatalf("%s: %d frames, %v", c.rows, len(replay.Image), err)
		}
		screen := image.NewRGBA(replay.Image[0].Rect)
		for _, frame := range replay.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		s, _ := newStage(shown)
		play, _ := c.rules.Replay(shown.Board, c.moves)
		want := s.frame(still(play.End()), min(len(c.moves), 1), 1)
		for i := range want.Pix {
			if difference := int(want.Pix[i]) - int(screen.Pix[i]); max(difference, -difference) > 48 {
				t.Fatalf("%s: the last frame is wrong at %d,%d", c.rows, i%want.Stride/4, i/want.Stride)
			}
		}
	}
}

func TestOnlyMovedCratesGlide(t *testing.T) {
	for _, c := range []struct {
		row, move string
		rules     level.Rules
		sources   []int
	}{
		{"#$@$$ $....#", "R", level.Rules{Chain: 2}, []int{1, 3, 4, 6}},
		{"#@$$   $...#", "R", level.Rules{Chain: 2, Slide: true}, []int{2, 3, 7}},
		{"#$$@ $...###", "E", level.Rules{Pull: true}, []int{1, 2, 5}},
	} {
		play, err := c.rules.Replay(card(t, "############|"+c.row+"|############").Board, c.move)
		if err != nil {
			t.Fatal(err)
		}
		m := motion{play.Positions[0], play.End(), 1, 3}
		for i, crate := range play.End().Crates() {
			if got := m.crateSource(crate).X; got != c.sources[i] {
				t.Errorf("%s: the crate at %d comes from %d, want %d", c.row, crate.X, got, c.sources[i])
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	one := card(t, "#####|#@$.#|#####")
	for want, err := range map[string]error{
		"not 0":        WriteSheet(t.Context(), io.Discard, nil, 0),
		"not 1001":     WriteSheet(t.Context(), io.Discard, make([]Card, maxCards+1), 0),
		"no board":     WriteSheet(t.Context(), io.Discard, make([]Card, 1), 0),
		"illegal move": WriteReplay(t.Context(), io.Discard, one, level.Rules{}, "u"),
		"not 2002":     WriteReplay(t.Context(), io.Discard, one, level.Rules{}, strings.Repeat("Rl", 1001)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

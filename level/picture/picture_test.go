package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"cratemill/game"
	"cratemill/level"
	"cratemill/level/internal/art"
)

func card(t *testing.T, rows string) Card {
	t.Helper()
	legend := level.Legend{"~": "ice", "o": "hole", ":": "fragile", "a": "plate:a", "A": "door:a"}
	b, err := level.Rules{}.Parse(strings.Split(rows, "|"), legend)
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
		cells       int
	}{
		{"######|#@ $.#|######", "rR", level.Rules{}, 2},
		{"#######|#@$$..#|#######", "RR", level.Rules{Chain: 2}, 2},
		{"#######|#@$  .#|#######", "R", level.Rules{Slide: true}, 3},
		{"#####|#$+ #|#####", "E", level.Rules{Pull: true}, 1},
		{"####|#@*#|####", "", level.Rules{}, 0},
		{"#########|#@$~~o$.#|#########", "RrR", level.Rules{}, 4 + 3 + 1},
		{"#########|#a$@:A$.#|#########", "LrrrR", level.Rules{}, 5},
	} {
		shown := card(t, c.rows)
		var file bytes.Buffer
		if err := WriteReplay(t.Context(), &file, shown, c.rules, c.moves); err != nil {
			t.Fatal(err)
		}
		replay, err := gif.DecodeAll(&file)
		if err != nil || len(replay.Image) != 1+art.FramesPerCell*c.cells {
			t.Fatalf("%s: %d frames, %v", c.rows, len(replay.Image), err)
		}
		screen := image.NewRGBA(replay.Image[0].Rect)
		for _, frame := range replay.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		played, _ := art.NewScene(shown.Board.(*level.Board), c.rules, c.moves, art.Sprites{})
		s, _ := newStage(shown, played)
		want := s.frame(len(c.moves), 0)
		for i := range want.Pix {
			if difference := int(want.Pix[i]) - int(screen.Pix[i]); max(difference, -difference) > 48 {
				t.Fatalf("%s: the last frame is wrong at %d,%d", c.rows, i%want.Stride/4, i/want.Stride)
			}
		}
	}
}

// lamps is a row of cells in which each key lights the next lamp. Only the lamp has a sprite.
type lamps struct{ *level.Board }

var lampInk = rgb(0xff8800)

func (l lamps) Game() game.Game                        { return l }
func (lamps) Name() string                             { return "lamps" }
func (l lamps) Load(game.Drawing) (game.Puzzle, error) { return l, nil }
func (lamps) Begin() game.Turn                         { return game.Turn{To: game.State{0}} }

func (lamps) Step(dst, from game.State, _ game.Key) game.Turn {
	return game.Turn{To: append(dst[:0], from[0]+1), Won: from[0] == 1}
}

func (lamps) Palette() game.Palette {
	lamp := image.NewRGBA(image.Rect(0, 0, 5, 5))
	lamp.Set(2, 2, lampInk)
	return game.Palette{Objects: []game.Object{{Name: "post"}, {Name: "lamp", Sprite: lamp}}}
}

func (lamps) Frame(s game.State) game.Frame {
	row := [][]string{{"post"}, {"post"}, {"post"}}
	row[s[0]] = append(row[s[0]], "lamp")
	return game.Frame{row}
}

func TestAnyGameIsDrawnFromItsSprites(t *testing.T) {
	drawn := sheet(t, []Card{{Board: lamps{}}}, 0)
	middle := gutter + padding + sheetBoard/2
	lit, unlit := drawn.At(middle-sheetTile, middle), drawn.At(middle, middle)
	if color.RGBAModel.Convert(lit) != lampInk || unlit == lit || unlit != drawn.At(middle-sheetTile+8, middle) {
		t.Errorf("the lit post is %v, and the unlit one %v", lit, unlit)
	}

	var file bytes.Buffer
	if err := WriteReplay(t.Context(), &file, Card{Board: lamps{}}, level.Rules{}, "rrrr"); err != nil {
		t.Fatal(err)
	}
	replay, err := gif.DecodeAll(&file)
	if err != nil || len(replay.Image) != 3 || !slices.Contains(replay.Image[2].Palette, color.Color(lampInk)) {
		t.Errorf("want the start and a frame for each key up to the win: %v", err)
	}
}

func TestRefusals(t *testing.T) {
	one := card(t, "#####|#@$.#|#####")
	for want, err := range map[string]error{
		"not 0":        WriteSheet(t.Context(), io.Discard, nil, 0),
		"not 1001":     WriteSheet(t.Context(), io.Discard, make([]Card, maxCards+1), 0),
		"no level":     WriteSheet(t.Context(), io.Discard, make([]Card, 1), 0),
		"illegal move": WriteReplay(t.Context(), io.Discard, one, level.Rules{}, "u"),
		"not 2002":     WriteReplay(t.Context(), io.Discard, one, level.Rules{}, strings.Repeat("Rl", 1001)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

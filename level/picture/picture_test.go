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

	"cratemill/level"
	"cratemill/level/internal/badge"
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

func TestTilesDifferInGreyAtThumbnailSize(t *testing.T) {
	const side = 14
	var squares []level.Square
	for _, floor := range badge.Tiles() {
		squares = append(squares, floor)
		onIt := level.Square{Ground: floor.Ground, Label: floor.Label, Crate: true, Color: "red"}
		if floor.Ground == level.GroundGoal && len(floor.Label) < len("blue") || floor.Label == "a" || floor.Ground == level.GroundArrow && floor.Dir == 0 {
			squares = append(squares, onIt)
		}
	}
	squares = append(squares, level.CrateOnGoal.Square(), level.PlayerOnGoal.Square())
	set := Tileset(squares, 1, side)
	grey := image.NewGray(set.Rect)
	fill(grey, grey.Rect, floorInk)
	draw.Draw(grey, grey.Rect, set, image.Point{}, draw.Over)
	for i, a := range squares {
		for j, b := range squares[:i] {
			differing := 0
			for pixel := range side * side {
				if d := int(grey.Pix[i*side*side+pixel]) - int(grey.Pix[j*side*side+pixel]); max(d, -d) > 20 {
					differing++
				}
			}
			bothCover := a.Covered() && b.Covered() && a.Color == b.Color
			if differing < 6 && !bothCover {
				t.Errorf("%v and %v differ in only %d pixels", a, b, differing)
			}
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
		if err != nil || len(replay.Image) != 1+framesPerCell*c.cells {
			t.Fatalf("%s: %d frames, %v", c.rows, len(replay.Image), err)
		}
		screen := image.NewRGBA(replay.Image[0].Rect)
		for _, frame := range replay.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		s, _ := newStage(shown)
		play, _ := c.rules.Replay(shown.Board, c.moves)
		want := s.still(shown.Board.At(play.End()), min(len(c.moves), 1), 1)
		for i := range want.Pix {
			if difference := int(want.Pix[i]) - int(screen.Pix[i]); max(difference, -difference) > 48 {
				t.Fatalf("%s: the last frame is wrong at %d,%d", c.rows, i%want.Stride/4, i/want.Stride)
			}
		}
	}
}

func TestACrateSlidesAndThenFalls(t *testing.T) {
	shown := card(t, "#########|#@$~~o$.#|#########")
	play, _ := level.Rules{}.Replay(shown.Board, "R")
	s, _ := newStage(shown)
	move, crateInk := scenesOf(shown.Board, level.Rules{}, play)[0], rgb(0xf0b254)
	for frame, want := range map[int][]int{3: {3, 6}, 6: {4, 6}, 9: {5, 6}, 12: {6}} {
		drawn, crates := s.moving(move, frame, 0, 1), []int{}
		for x := range shown.Board.Width() {
			if middle := s.origin.Add(image.Pt(2*x+1, 3).Mul(s.tile / 2)); drawn.RGBAAt(middle.X, middle.Y) == crateInk {
				crates = append(crates, x)
			}
		}
		if !slices.Equal(crates, want) {
			t.Errorf("frame %d has crates in the columns %v, want %v", frame, crates, want)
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

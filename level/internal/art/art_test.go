package art

import (
	"image"
	"image/draw"
	"slices"
	"testing"

	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/internal/badge"
)

func TestTilesDifferInGreyAtThumbnailSize(t *testing.T) {
	const side = 14
	var squares []tile.Square
	for _, floor := range badge.Tiles() {
		squares = append(squares, floor)
		onIt := tile.Square{Ground: floor.Ground, Label: floor.Label, Crate: true, Color: "red"}
		if floor.Ground == tile.GroundGoal && len(floor.Label) < len("blue") || floor.Label == "a" ||
			floor.Ground == tile.GroundArrow && floor.Dir == 0 {
			squares = append(squares, onIt)
		}
	}
	squares = append(squares, tile.CrateOnGoal.Square(), tile.PlayerOnGoal.Square())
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

func TestACrateSlidesAndThenFalls(t *testing.T) {
	const tile = 48
	b, err := level.Rules{}.Parse([]string{"#########", "#@$~~o$.#", "#########"}, level.Legend{"~": "ice", "o": "hole"})
	if err != nil {
		t.Fatal(err)
	}
	scene, err := NewScene(b, level.Rules{}, "R", Sprites{})
	if err != nil {
		t.Fatal(err)
	}
	for frame, want := range map[int][]int{3: {3, 6}, 6: {4, 6}, 9: {5, 6}, 12: {6}} {
		drawn, crates := image.NewRGBA(image.Rectangle{Max: scene.Size().Mul(tile)}), []int{}
		scene.Draw(drawn, image.Point{}, tile, 0, frame)
		for x := range b.Width() {
			if drawn.RGBAAt(x*tile+tile/2, tile+tile/2) == rgb(0xf0b254) {
				crates = append(crates, x)
			}
		}
		if !slices.Equal(crates, want) {
			t.Errorf("frame %d has crates in the columns %v, want %v", frame, crates, want)
		}
	}
}

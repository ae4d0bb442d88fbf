package near

import (
	"image"
	"slices"

	"cratemill/game"
	"cratemill/internal/events"
	"cratemill/internal/tile"
)

// ShapeOfPuzzle is [ShapeOf] for a game with its own rules. The events of the solution stand for its pushes, and what
// the top left cell holds is taken for the wall.
func ShapeOfPuzzle(p game.Puzzle, solution string) Shape {
	story, objects := events.Of(p, solution), p.Game().Palette().Objects
	start := story.Frames[0]
	g := grid{bounds: image.Rect(0, 0, len(start[0]), len(start))}
	// Two different cells may get one code, which only makes two levels seem a little nearer.
	codeOf := func(cell []string) (code int) {
		for i, object := range objects {
			if !object.Player && !object.Decoration && slices.Contains(cell, object.Name) {
				code += 1 + i
			}
		}
		return code
	}
	wall := codeOf(start[0][0])
	for _, cell := range slices.Concat(start...) {
		c := content(0)
		if code := codeOf(cell); code != wall {
			c = contentOf(tile.Square{}) | content(code%(1<<groundShift))
		}
		g.cells = append(g.cells, c)
	}
	var pushes []push
	for _, event := range story.Events {
		for _, cell := range event.Cells {
			pushes = append(pushes, push{cell, keySteps[event.Key]})
		}
	}
	return Shape{grid: g.turned(orientations[0]), pushes: hashPushes(pushes)}
}

var keySteps = map[game.Key]image.Point{'l': {X: -1}, 'u': {Y: -1}, 'r': {X: 1}, 'd': {Y: 1}}

package puzzlescript_test

import (
	"fmt"
	"log"

	"cratemill/game"
	"cratemill/game/puzzlescript"
)

func ExampleCompile() {
	g, err := puzzlescript.Compile(`OBJECTS
Background .
white
Player P
blue
Gem G
red
LEGEND
SOUNDS
COLLISIONLAYERS
Background
Player, Gem
RULES
[ action Player | ... | Gem ] -> [ | ... | Player ]
WINCONDITIONS
no Gem
LEVELS
P...
...G
`)
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := g.Load(game.Drawing{Rows: g.Levels()[0].Rows})
	if err != nil {
		log.Fatal(err)
	}
	play, err := game.Replay(puzzle, "dx")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(play.Won, puzzle.Frame(play.End())[1][3])
	// Output: true [background player]
}

package level_test

import (
	"fmt"
	"log"

	"cratemill/level"
)

func ExampleParse() {
	_, err := level.Parse([]string{
		"## ###",
		"#@$ .#",
		"######",
	})
	fmt.Println(err)
	// Output: row 1, column 3: the player's area is not enclosed by walls
}

func ExampleRules_Replay() {
	b, err := level.Parse([]string{
		"######",
		"#@$ .#",
		"######",
	})
	if err != nil {
		log.Fatal(err)
	}
	play, err := level.Rules{}.Replay(b, "rrr")
	fmt.Println(b.At(play.End()))
	fmt.Println(play.Moves, b.Won(play.End()))
	fmt.Println(err)
	// Output:
	// ######
	// #  @*#
	// ######
	// RR true
	// illegal move 'r' at position 3: the crate is blocked
}

func ExampleRules_Steps() {
	b, err := level.Parse([]string{
		"########",
		"#. @$  #",
		"########",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range (level.Rules{Pull: true, Slide: true}).Steps(nil, b, b.Start()) {
		fmt.Println(step.Move, b.At(step.To).Rows()[1])
	}
	// Output:
	// l #.@ $  #
	// W #.@$   #
	// R #.  @ $#
}

func ExampleBoard_Canonical() {
	across, _ := level.Parse([]string{"#####", "#@$.#", "#####"})
	upward, _ := level.Parse([]string{"  #", " #.#", " #$#", " #@#", "  #"})
	fmt.Println(across.Canonical() == upward.Canonical())
	// Output: true
}

package format_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"cratemill/level/format"
)

func ExampleRead() {
	pack, err := format.Read(strings.NewReader("; Good\n5#|#@$.#|5#\n\n; Bad\n5#|#@$-#|5#\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, l := range pack.Levels {
		fmt.Printf("%s %q %v\n", l.Title, l.Rows, l.Err)
	}
	// Output:
	// Good ["#####" "#@$.#" "#####"] <nil>
	// Bad ["#####" "#@$ #" "#####"] line 5: there must be as many crates as goals, not 1 crate and 0 goals
}

func ExampleWrite() {
	pack, err := format.Read(strings.NewReader(`[{"name": "First", "map": "#####|#@$.#|#####", "par": 1}]`))
	if err != nil {
		log.Fatal(err)
	}
	pack.Format = format.SOK
	if _, err := format.Write(os.Stdout, pack); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #####
	// #@$.#
	// #####
	// Title: First
	// Par: 1
}

func ExampleLayout_SetPars() {
	file := []byte(`[{"best": 9, "map": "#####|#@$.#|#####", "music": "calm.ogg"}]`)
	edited, err := format.Layout{ParKey: "best"}.SetPars(file, map[int]int{1: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(edited))
	// Output: [{"best": 1, "map": "#####|#@$.#|#####", "music": "calm.ogg"}]
}

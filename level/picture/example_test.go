package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"

	"cratemill/level"
	"cratemill/level/picture"
)

func ExampleWriteSheet() {
	board, err := level.Parse([]string{"#####", "#@$.#", "#####"})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	cards := []picture.Card{{Board: board, Title: "First steps", Caption: "1 move"}}
	if err := picture.WriteSheet(context.Background(), &file, cards, 0); err != nil {
		log.Fatal(err)
	}
	sheet, err := png.DecodeConfig(&file)
	fmt.Println(sheet.Width, "by", sheet.Height, err)
	// Output: 300 by 348 <nil>
}

// Package playpage writes a pack as one HTML file, in which a tester plays it. Its scripts and styles are those of the
// review page, in curate/review/page. After a change to them, run go generate here.
package playpage

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/collection"
	"cratemill/internal/record"
	"cratemill/level"
)

//go:generate go run ./bundle
//go:embed generated.html
var generated string

// shownPack is all that a tester's page is told.
type shownPack struct {
	Title     string      `json:"title"`
	Author    string      `json:"author,omitempty"`
	Copyright string      `json:"copyright,omitempty"`
	Rules     level.Rules `json:"rules"`
	// Worlds has the name of each world, if the pack has a running order.
	Worlds []string       `json:"worlds"`
	Levels []record.Level `json:"levels"`
}

// Write writes a page in which a tester plays the pack's levels, world by world, and from which they can send their
// results. It holds no solution, comment or verdict. The page has no server, so the levels must be Sokoban.
func Write(w io.Writer, pack *record.Pack) error {
	shown, err := show(pack)
	if err != nil {
		return err
	}
	text, err := collection.Marshal(shown)
	if err != nil {
		return err
	}
	data := jsontext.Value(text)
	if err := data.Format(jsontext.EscapeForHTML(true)); err != nil { // so that no title can end the script
		return err
	}
	_, frame, _ := strings.Cut(generated, "\n") // the first line only marks the file as generated
	blanks := strings.NewReplacer("{{title}}", html.EscapeString(shown.Title), "{{pack}}", string(data))
	_, err = blanks.WriteString(w, frame)
	return err
}

func show(pack *record.Pack) (shownPack, error) {
	shown := shownPack{
		Title: cmp.Or(pack.Title, "Playtest"), Author: pack.Author, Copyright: pack.Copyright, Rules: pack.Rules,
	}
	if len(pack.Levels) == 0 {
		return shown, errors.New("a playtest needs a level")
	}
	for _, world := range pack.Order {
		shown.Worlds = append(shown.Worlds, world.Name)
	}
	for i, l := range pack.Levels {
		if l.Puzzle == nil {
			return shown, fmt.Errorf("level %d has no valid board", i+1)
		}
		board := l.Board()
		if board == nil {
			return shown, errors.New("a playtest page plays only Sokoban, and this game has rules of its own")
		}
		shown.Levels = append(shown.Levels, record.Level{
			ID:    cmp.Or(l.ID, strconv.Itoa(i+1)), // no collection has such an id, so the results will go by the rows
			Title: l.Title, Author: l.Author, Copyright: l.Copyright, World: l.World,
			Rows: board.Rows(), Legend: board.Legend(), Par: l.Par,
		})
	}
	slices.SortStableFunc(shown.Levels, func(a, b record.Level) int {
		return cmp.Compare(cmp.Or(a.World, math.MaxInt), cmp.Or(b.World, math.MaxInt))
	})
	return shown, pack.Rules.Check()
}

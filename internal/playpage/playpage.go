// Package playpage writes a pack as one HTML file, in which a tester plays it. Its scripts and styles are those of the
// review page, in curate/review/page. After a change to them, run go generate here.
package playpage

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"cratemill/level"
	"cratemill/level/format"
)

//go:generate go run ./bundle
//go:embed generated.html
var generated string

// testPack is all that a tester's page is told.
type testPack struct {
	Title  string      `json:"title"`
	Credit string      `json:"credit,omitempty"`
	Rules  level.Rules `json:"rules"`
	Levels []testLevel `json:"levels"`
}

type testLevel struct {
	ID     string       `json:"id"`
	Title  string       `json:"title,omitempty"`
	Credit string       `json:"credit,omitempty"`
	World  int          `json:"world,omitempty"`
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`
	Par    *int         `json:"par,omitempty"`
}

// Write writes one HTML file in which a tester plays the pack's levels, world by world, and from which they can
// send results for [cratemill/curate.Collection.AddPlaytests]. It holds no solution, comment or verdict. Every level
// needs a Board, and the rules can't be custom.
func Write(w io.Writer, pack *format.Pack) error {
	told, err := testPackOf(pack)
	if err != nil {
		return err
	}
	data, err := json.Marshal(told) // which escapes every "<", so that no title can end the script
	if err != nil {
		return err
	}
	_, frame, _ := strings.Cut(generated, "\n") // the first line only marks the file as generated
	blanks := strings.NewReplacer("{{title}}", html.EscapeString(told.Title), "{{pack}}", string(data))
	_, err = blanks.WriteString(w, frame)
	return err
}

func testPackOf(pack *format.Pack) (testPack, error) {
	told := testPack{Title: cmp.Or(pack.Title, "Playtest"), Credit: credit(pack.Author, pack.Copyright), Rules: pack.Rules}
	if err := pack.Rules.Check(); err != nil {
		return told, err
	}
	if len(pack.Levels) == 0 {
		return told, errors.New("a playtest needs a level")
	}
	for i, l := range pack.Levels {
		if l.Board() == nil {
			return told, fmt.Errorf("level %d has no valid board", i+1)
		}
		own := credit(l.Author, l.Copyright)
		if own == told.Credit {
			own = ""
		}
		id := cmp.Or(l.ID, strconv.Itoa(i+1)) // no collection has such an id, so the results will go by the board
		told.Levels = append(told.Levels, testLevel{id, l.Title, own, l.World, l.Board().Rows(), l.Board().Legend(), l.Par})
	}
	slices.SortStableFunc(told.Levels, func(a, b testLevel) int {
		return cmp.Compare(cmp.Or(a.World, math.MaxInt), cmp.Or(b.World, math.MaxInt))
	})
	return told, pack.Rules.Check()
}

func credit(author, copyright string) string {
	if author != "" {
		author = "by " + author
	}
	return strings.Join(slices.DeleteFunc([]string{author, copyright}, func(s string) bool { return s == "" }), " · ")
}

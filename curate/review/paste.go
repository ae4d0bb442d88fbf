package review

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/record"
	"cratemill/internal/run"
	"cratemill/level"
	"cratemill/level/format"
)

type pasted struct {
	Text string `json:"text"`
	// Legend is that of the level being edited, whose symbols bare rows may use.
	Legend level.Legend `json:"legend"`
}

// pastedAnswer is the first level of a text, and the count of the levels in it.
type pastedAnswer struct {
	drawing
	Title    string `json:"title,omitempty"`
	Author   string `json:"author,omitempty"`
	Solution string `json:"solution,omitempty"`
	Count    int    `json:"count"`
}

// parse finds a level in a text. Bare rows are taken as they stand, however unfinished, since they may be in the middle
// of being typed.
func (s *server) parse(_ *http.Request, p pasted) (any, error) {
	if strings.TrimSpace(p.Text) == "" {
		return pastedAnswer{}, nil
	}
	var answer pastedAnswer
	var err error
	if own := s.file.ownGame(); own != nil {
		answer, err = parseOwn(own, p.Text)
	} else {
		answer, err = parseSokoban(p)
	}
	if err != nil {
		return nil, badRequest(err)
	}
	return answer, nil
}

// parseSokoban reads any known format.
func parseSokoban(p pasted) (pastedAnswer, error) {
	if sketch, ok := sketchIn(p); ok {
		return pastedAnswer{drawing: sketch, Count: 1}, nil
	}
	lines := strings.Split(strings.Trim(strings.ReplaceAll(p.Text, "\r\n", "\n"), "\n"), "\n")
	bare, typo := p.Legend.ParseGrid(lines)
	pack, err := format.Read(strings.NewReader(p.Text))
	// A reader ends a board at a blank row or a typo. Unless that leaves a level, the rest would be lost for nothing.
	isLevel := err == nil && pack.Levels[0].Err == nil
	switch {
	case typo == nil && (!isLevel || !slices.Contains(bare.Rows(), "")):
		return pastedAnswer{drawing: drawing{bare.Rows(), bare.Legend()}, Count: 1}, nil
	case !isLevel && looksLikeRows(lines):
		return pastedAnswer{}, typo
	case err != nil:
		return pastedAnswer{}, err
	}
	first := pack.Levels[0]
	grid, err := first.Legend.ParseGrid(first.Rows)
	if err != nil {
		return pastedAnswer{}, cmp.Or(first.Err, err)
	}
	return firstOf(pack, drawing{grid.Rows(), grid.Legend()}), nil
}

// sketchIn finds a drawing that has open cells.
func sketchIn(p pasted) (drawing, bool) {
	sketch, err := run.ReadSketch(p.Text, false)
	if err != nil || !strings.Contains(strings.Join(sketch.Rows, ""), "?") {
		return drawing{}, false
	}
	legend := level.Legend{}
	maps.Copy(legend, p.Legend)
	maps.Copy(legend, sketch.Legend)
	return drawing{sketch.Rows, legend}, legend["?"] == ""
}

func firstOf(pack *record.Pack, d drawing) pastedAnswer {
	first := pack.Levels[0]
	return pastedAnswer{d, first.Title, first.Author, first.Solution, len(pack.Levels)}
}

func looksLikeRows(lines []string) bool {
	hasNoWall := func(line string) bool { return strings.TrimSpace(line) != "" && !strings.Contains(line, "#") }
	return !slices.ContainsFunc(lines, hasNoWall)
}

// parseOwn reads a whole PuzzleScript game, or a part of its LEVELS section.
func parseOwn(own game.Game, text string) (pastedAnswer, error) {
	levels := blocksOfRows(text)
	if puzzlescript.Detect(text) {
		whole, err := puzzlescript.Compile(text)
		if err != nil {
			return pastedAnswer{}, err
		}
		levels = nil
		for _, l := range whole.Levels() {
			levels = append(levels, l.Rows)
		}
	}
	if len(levels) == 0 {
		return pastedAnswer{}, errors.New("there is no level in the text")
	}
	if err := checkSymbols(own, levels[0]); err != nil {
		return pastedAnswer{}, err
	}
	return pastedAnswer{drawing: drawing{Rows: rectangle(levels[0])}, Count: len(levels)}, nil
}

// blocksOfRows splits a text at its blank lines, comments and messages.
func blocksOfRows(text string) [][]string {
	var blocks [][]string
	var rows []string
	for line := range strings.Lines(text + "\n\n") {
		line = strings.TrimSpace(line)
		isRow := line != "" && line[0] != '(' && !strings.HasPrefix(strings.ToLower(line), "message ")
		if isRow {
			rows = append(rows, line)
		} else if rows != nil {
			blocks, rows = append(blocks, rows), nil
		}
	}
	return blocks
}

// checkSymbols allows open cells too.
func checkSymbols(own game.Game, rows []string) error {
	known := []rune{'?'}
	for _, symbol := range own.Palette().Symbols {
		known = append(known, symbol.Char)
	}
	for y, row := range rows {
		for x, char := range []rune(row) {
			if !slices.Contains(known, unicode.ToLower(char)) {
				return fmt.Errorf("row %d, column %d: the game's legend has no %q", y+1, x+1, char)
			}
		}
	}
	return nil
}

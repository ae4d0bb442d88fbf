package run

import (
	"errors"
	"fmt"
	"strings"

	"cratemill/generator"
	"cratemill/internal/grid"
	"cratemill/internal/lazy"
)

// field matches a line such as "Title: Two rooms".
var field = lazy.Regexp(`^\s*(\pL[\pL ]+):(.*)$`)

// ReadSketch finds the one drawing in a text, and its "Legend:" line if it has one. A row of a drawing has a wall or a
// question mark, but in a game with its own symbols. Other lines, and those that begin with a semicolon, are notes.
func ReadSketch(text string, ownSymbols bool) (*generator.Original, error) {
	var legend grid.Legend
	var drawings [][]string
	inDrawing := false
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text)
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.TrimRight(line, " \t")
		key, bare := field().FindStringSubmatch(line), strings.TrimSpace(line)
		isRow := key == nil && !strings.HasPrefix(bare, ";") &&
			(ownSymbols && bare != "" && bare[0] != '(' || !ownSymbols && isSokobanRow(bare))
		switch {
		case isRow && inDrawing:
			drawings[len(drawings)-1] = append(drawings[len(drawings)-1], line)
		case isRow:
			drawings = append(drawings, []string{line})
		case key != nil && strings.EqualFold(key[1], "legend"):
			if err := legend.UnmarshalText([]byte(strings.TrimSpace(key[2]))); err != nil {
				return nil, err
			}
		}
		inDrawing = isRow
	}
	switch len(drawings) {
	case 0:
		return nil, errors.New("it has no sketch: draw one in rows, with ? for each cell to decide")
	case 1:
		return &generator.Original{Rows: drawings[0], Legend: legend.Special()}, nil
	}
	return nil, fmt.Errorf("it has %d drawings, and a sketch is one", len(drawings))
}

// isSokobanRow reports whether a line begins as an enclosed row must.
func isSokobanRow(line string) bool {
	return strings.IndexAny(strings.TrimLeft(line, " -_"), "#?") == 0
}

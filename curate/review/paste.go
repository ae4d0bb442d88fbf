package review

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"cratemill/level"
	"cratemill/level/format"
)

type pasted struct {
	Text string `json:"text"`
}

type pastedAnswer struct {
	// Rows are those of the first level, and Count is how many the text holds.
	Rows  []string `json:"rows"`
	Count int      `json:"count"`
}

// parse finds a board in text of any known format. Bare tiles are taken as they stand, however unfinished,
// since they may be in the middle of being typed.
func parse(_ *http.Request, p pasted) (any, error) {
	if strings.TrimSpace(p.Text) == "" {
		return pastedAnswer{Rows: []string{}}, nil
	}
	lines := strings.Split(strings.Trim(p.Text, "\n"), "\n")
	if grid, err := level.ParseGrid(lines); err == nil && !slices.Contains(grid.Rows(), "") {
		return pastedAnswer{grid.Rows(), 1}, nil
	}
	pack, err := format.Read(strings.NewReader(p.Text))
	if err != nil {
		return nil, badRequest(err)
	}
	first := pack.Levels[0]
	grid, err := level.ParseGrid(first.Rows)
	if err != nil {
		return nil, badRequest(cmp.Or(first.Err, err))
	}
	return pastedAnswer{grid.Rows(), len(pack.Levels)}, nil
}

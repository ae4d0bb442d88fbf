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
	// Legend is that of the board being edited, whose symbols bare rows may use.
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

// parse finds a board in text of any known format. Bare tiles are taken as they stand, however unfinished,
// since they may be in the middle of being typed.
func parse(_ *http.Request, p pasted) (any, error) {
	if strings.TrimSpace(p.Text) == "" {
		return pastedAnswer{drawing: drawing{Rows: []string{}}}, nil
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
		return nil, badRequest(typo)
	case err != nil:
		return nil, badRequest(err)
	}
	first := pack.Levels[0]
	grid, err := first.Legend.ParseGrid(first.Rows)
	if err != nil {
		return nil, badRequest(cmp.Or(first.Err, err))
	}
	return pastedAnswer{drawing{grid.Rows(), grid.Legend()}, first.Title, first.Author, first.Solution, len(pack.Levels)}, nil
}

func looksLikeRows(lines []string) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" && !strings.Contains(line, "#") })
}

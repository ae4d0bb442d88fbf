package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
	"cratemill/level/format/internal/spell"
)

// WriteXSB writes each board under its number and above its notes, in the layout's symbols.
func WriteXSB(pack *record.Pack, layout draft.Layout) (text string, warnings []string, err error) {
	pack = notes.ShareTerms(pack)
	var paragraphs [][]string
	if header := headerOf(pack); header != nil {
		paragraphs = append(paragraphs, []string{"; " + strings.Join(header, "\n; ")})
	}
	for i, l := range pack.Levels {
		rows, legend, err := textRows(l.Board(), layout)
		if err != nil {
			return "", nil, err
		}
		number := []string{fmt.Sprint("; ", i+1)}
		paragraphs = append(paragraphs, number, append(rows, notes.OfLevel(pack, l, legend).Lines()...))
	}
	return joinParagraphs(paragraphs), nil, nil
}

// CheckXSB returns an error if the layout's legend lacks one of a level's tiles.
func CheckXSB(l record.Level, layout draft.Layout) (err error) {
	if !layout.Legend.Empty() {
		_, err = spell.Board(&l.Board().Grid, layout)
	}
	return err
}

// WriteSOK writes each board above its notes and its solution.
func WriteSOK(pack *record.Pack, _ draft.Layout) (text string, warnings []string, err error) {
	const lineLength = 70
	pack = notes.ShareTerms(pack)
	var paragraphs [][]string
	above := headerOf(pack)
	if above != nil {
		paragraphs = append(paragraphs, above)
	}
	for i, l := range pack.Levels {
		rows, legend, err := textRows(l.Board(), draft.Layout{})
		if err != nil {
			return "", nil, err
		}
		if len(above) == 1 { // SOK would take a lone line for this board's title
			paragraphs = append(paragraphs, []string{fmt.Sprint("Level ", i+1)})
		}
		above = notes.OfLevel(pack, l, legend).Lines()
		paragraphs = append(paragraphs, append(rows, above...))
		// Other programs would reject moves made under other rules.
		if pack.Rules.Classic() && isMoves(l.Solution) {
			above = []string{"Solution"}
			for moves := range slices.Chunk([]byte(l.Solution), lineLength) {
				above = append(above, string(moves))
			}
			paragraphs = append(paragraphs, above)
		}
	}
	return joinParagraphs(paragraphs), nil, nil
}

func headerOf(pack *record.Pack) []string {
	var header notes.Notes
	header.Add("Collection", pack.Title)
	header.Add("Author", pack.Author)
	return append(header, notes.OfPack(pack)...).Lines()
}

func joinParagraphs(paragraphs [][]string) string {
	texts := make([]string, len(paragraphs))
	for i, lines := range paragraphs {
		texts[i] = strings.Join(lines, "\n") + "\n"
	}
	return strings.Join(texts, "\n")
}

// textSigns mean something else in plain text, so a level whose own legend has one is written in standard symbols.
const textSigns = "0123456789|;,-_`"

func textRows(b *level.Board, layout draft.Layout) (rows []string, legend string, err error) {
	tiles := b.Grid
	if !b.Classic() && strings.ContainsAny(b.String(), textSigns) {
		tiles, err = level.NewGrid(b.Squares(), nil)
		if err != nil {
			return nil, "", err
		}
	}
	s, err := spell.Board(&tiles, layout)
	separator := ""
	if _, long := s.LongSymbol(); long || layout.Cells {
		separator = ","
	}
	for _, symbols := range s.Rows {
		row := strings.TrimRight(strings.Join(symbols, separator), " ")
		rows = append(rows, cmp.Or(row, "-")) // a blank line would end the board
	}
	return rows, s.Legend.String(), err
}

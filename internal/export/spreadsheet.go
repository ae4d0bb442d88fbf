package export

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
	"cratemill/level"
)

// cell is a value under a column's name.
type cell struct{ column, text string }

// writeSpreadsheet writes one row of CSV a level, as RFC 4180 has it. The levels' own keys come last.
func writeSpreadsheet(_ context.Context, w io.Writer, j *job) error {
	var columns []string
	rows := make([]map[string]string, len(j.pack.Levels))
	isListed := map[string]bool{}
	for i, l := range j.pack.Levels {
		rows[i] = map[string]string{}
		figures := playtest.FiguresOf(j.pool, j.pool.Levels[l.Index-1])
		for _, c := range slices.Concat(levelCells(j.pack, l), playtestCells(figures), j.ownCells(l)) {
			for hasKey(rows[i], c.column) {
				c.column = "own_" + c.column
			}
			rows[i][c.column] = c.text
			if !isListed[c.column] {
				columns, isListed[c.column] = append(columns, c.column), true
			}
		}
	}

	var text strings.Builder
	sheet := csv.NewWriter(&text)
	sheet.UseCRLF = true
	writeRow := func(textOf func(column string) string) {
		cells := make([]string, len(columns))
		for x, column := range columns {
			cells[x] = asText(textOf(column))
		}
		_ = sheet.Write(cells) // a Builder doesn't fail
	}
	writeRow(func(column string) string { return column })
	for _, row := range rows {
		writeRow(func(column string) string { return row[column] })
	}
	sheet.Flush()
	// Without a byte-order mark Excel takes UTF-8 for a legacy encoding. ASCII needs none, which suits other programs.
	mark := ""
	if utf8.RuneCountInString(text.String()) < text.Len() {
		mark = "\ufeff"
	}
	_, err := io.WriteString(w, mark+text.String())
	return err
}

func hasKey(row map[string]string, column string) bool {
	_, has := row[column]
	return has
}

func levelCells(pack *record.Pack, l record.Level) []cell {
	m := l.Measures
	drawing := l.Puzzle.Drawing()
	width, crates := 0, 0
	for _, row := range drawing.Rows {
		width = max(width, utf8.RuneCountInString(row))
	}
	if board, _, ok := level.Sokoban(l.Puzzle); ok {
		crates = len(board.Start().Crates())
	}
	return []cell{
		{"index", ifSet(l.Index)}, {"id", l.ID}, {"title", l.Title}, {"author", cmp.Or(l.Author, pack.Author)},
		{"source", l.Source}, {"status", string(l.Status)}, {"rules", record.RulesInWords(pack.Game, pack.Rules)},
		{"width", ifSet(width)}, {"height", ifSet(len(drawing.Rows))}, {"crates", ifSet(crates)},
		{"par", ifKnown(l.Par)},
		{"moves", ifKnown(m.Moves)}, {"pushes", ifKnown(m.Pushes)}, {"lines", ifKnown(m.Lines)},
		{"changes", ifKnown(m.Changes)}, {"weave", ifKnown(m.Weave)}, {"openings", ifKnown(m.Openings)},
		{"losing_openings", ifKnown(m.LosingOpenings)}, {"dead_pct", ifKnown(m.DeadPct)},
		{"away_pushes", ifKnown(m.AwayPushes)}, {"idle_crates", ifKnown(m.IdleCrates)},
		{"forced_run", ifKnown(m.ForcedRun)}, {"late_pct", ifKnown(m.LatePct)}, {"difficulty", ifKnown(m.Difficulty)},
		{"tier", string(m.Tier)}, {"estimated", ifSet(m.Estimated)}, {"note", l.Note}, {"solution", l.Solution},
		{"motifs", strings.Trim(fmt.Sprint(m.Motifs), "[]")}, {"best", ifSet(l.Best)}, {"at_least", ifSet(l.AtLeast)},
		{"world", ifSet(l.World)}, {"copyright", l.Copyright}, {"comment", l.Comment},
	}
}

// playtestCells are empty for a level that nobody has played.
func playtestCells(f playtest.Figures) []cell {
	ifPlayed := func(value any) string {
		if f.Testers == 0 {
			return ""
		}
		return fmt.Sprint(value)
	}
	return []cell{
		{"playtest_testers", ifPlayed(f.Testers)}, {"playtest_solved", ifPlayed(f.Solved)},
		{"playtest_gaveUp", ifPlayed(f.GaveUp)}, {"playtest_seconds", ifSet(f.Seconds)},
		{"playtest_moves", ifSet(f.Moves)}, {"playtest_restarts", ifPlayed(f.Restarts)},
		{"playtest_rating", ifSet(f.Rating)}, {"playtest_ratings", ifPlayed(f.Ratings)},
		{"playtest_comments", ifPlayed(f.Comments)},
		{"playtest_earlier", cmp.Or(ifPlayed(f.Earlier), ifSet(f.Earlier))},
		{"playtest_underPar", ifPlayed(f.UnderPar)},
	}
}

// ownCells has what the maker has given the level: its number in the game, its world's name, and its own keys. A
// string is given as text, and any other value as JSON.
func (j *job) ownCells(l record.Level) []cell {
	cells := []cell{{"number", ifSet(j.numbers[l.Index])}, {"world_name", j.pack.WorldName(l.World)}}
	for key, value := range jsonedit.Members(l.Own) {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(jsonedit.Compact(value))
		}
		cells = append(cells, cell{record.KeyBeforeImport(key), text})
	}
	return cells
}

// ifSet leaves a cell empty for a zero that stands for "none".
func ifSet[T comparable](value T) string {
	var zero T
	if value == zero {
		return ""
	}
	return fmt.Sprint(value)
}

func ifKnown[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

// asText keeps a spreadsheet from running a cell as a formula, and a terminal from obeying it.
func asText(text string) string {
	var safe strings.Builder
	start := strings.TrimSpace(text)
	isNumber := jsontext.Value(text).IsValid()
	if start != "" && strings.ContainsAny(start[:1], "=+-@") && !isNumber {
		safe.WriteByte('\'')
	}
	for _, char := range text {
		if char != '\n' && unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(char), "'"))
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

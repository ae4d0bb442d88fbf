package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cratemill/level"
)

// Write writes a pack in its Format: XSB, SOK, SLC, Boxoban, JSON or JS. Every level needs its Board.
// The warnings name what the format has no place for.
func Write(w io.Writer, pack *Pack) (warnings []string, err error) { return Layout{}.Write(w, pack) }

// Write is like the function [Write], and lays out JSON and JS so. Other formats don't use the layout.
func (layout Layout) Write(w io.Writer, pack *Pack) (warnings []string, err error) {
	if at := slices.IndexFunc(pack.Levels, func(l Level) bool { return l.Board == nil }); at >= 0 {
		return nil, fmt.Errorf("level %d has no valid board to write", at+1)
	}
	if !pack.Rules.Classic() || pack.Rules.Metric != level.Moves && (pack.Format == JSON || pack.Format == JS) {
		warnings = append(warnings, fmt.Sprintf("%s has no place for the rules (%s): whatever loads these levels must be told them", pack.Format, pack.Rules))
	}
	out := new(strings.Builder) // so that a failure leaves nothing half written
	switch pack.Format {
	case XSB, SOK:
		writeText(out, pack)
	case SLC:
		writeSLC(out, pack)
	case Boxoban:
		warnings = append(warnings, writeBoxoban(out, pack)...)
	case JSON, JS:
		err = layout.writeJSON(out, pack)
	default:
		err = fmt.Errorf("the format %q can't be written", pack.Format)
	}
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, out.String())
	return warnings, err
}

// oneLine keeps a user's text from starting a line of its own, or steering a terminal.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(char rune) rune {
		if isControl(char) {
			return ' '
		}
		return char
	}, text))
}

func isControl(char rune) bool {
	return unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func rulesNote(rules level.Rules) string {
	if rules.Classic() {
		return ""
	}
	return rules.String()
}

// writeText puts all of a user's text behind a key, where no program can take it for a row or for moves.
func writeText(out *strings.Builder, pack *Pack) {
	comment := ""
	if pack.Format == XSB {
		comment = "; "
	}
	writeField(out, comment+"Collection", pack.Title)
	writeField(out, comment+"Author", pack.Author)
	writeField(out, comment+"Rules", rulesNote(pack.Rules))
	for i, l := range pack.Levels {
		if out.Len() > 0 {
			out.WriteString("\n")
		}
		if pack.Format == XSB {
			fmt.Fprintf(out, "; %d\n\n", i+1)
		}
		for _, row := range l.Board.Rows() {
			out.WriteString(cmp.Or(row, "-") + "\n") // a blank line would end the board
		}
		writeField(out, "Title", l.Title)
		writeField(out, "Author", l.Author)
		writeField(out, "ID", l.ID)
		writeField(out, "Par", parNote(l.Par, pack.Rules))
		// Other programs would reject moves made under other rules.
		if pack.Format == SOK && pack.Rules.Classic() && isMoves(l.Solution) {
			out.WriteString("\nSolution\n")
			for moves := range slices.Chunk([]byte(l.Solution), 70) {
				fmt.Fprintf(out, "%s\n", moves)
			}
		}
	}
}

func writeField(out *strings.Builder, key, value string) {
	if value = oneLine(value); value != "" {
		out.WriteString(key + ": " + value + "\n")
	}
}

// parNote spells out any other rules, so that such a par is never read as a classic one.
func parNote(par *int, rules level.Rules) string {
	switch {
	case par == nil:
		return ""
	case rules.Equal(level.Rules{}):
		return strconv.Itoa(*par)
	}
	return fmt.Sprintf("%d (%s)", *par, rules)
}

func writeSLC(out *strings.Builder, pack *Pack) {
	width, height := 0, 0
	for _, l := range pack.Levels {
		width, height = max(width, l.Board.Width()), max(height, l.Board.Height())
	}
	fmt.Fprintf(out, "%s<SokobanLevels>\n  <Title>%s</Title>\n", xml.Header, xmlText(cmp.Or(pack.Title, "Levels")))
	if note := rulesNote(pack.Rules); note != "" {
		fmt.Fprintf(out, "  <Description>Rules: %s</Description>\n", xmlText(note))
	}
	fmt.Fprintf(out, "  <LevelCollection Copyright=\"%s\" MaxWidth=\"%d\" MaxHeight=\"%d\">\n", xmlText(pack.Author), width, height)
	for i, l := range pack.Levels {
		name := cmp.Or(oneLine(l.Title), l.ID, strconv.Itoa(i+1))
		fmt.Fprintf(out, `    <Level Id="%s" Width="%d" Height="%d"`, xmlText(name), l.Board.Width(), l.Board.Height())
		if l.Author != "" {
			fmt.Fprintf(out, ` Copyright="%s"`, xmlText(l.Author))
		}
		out.WriteString(">\n")
		for _, row := range l.Board.Rows() {
			out.WriteString("      <L>" + row + "</L>\n")
		}
		out.WriteString("    </Level>\n")
	}
	out.WriteString("  </LevelCollection>\n</SokobanLevels>\n")
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(oneLine(text))) // a Builder doesn't fail
	return escaped.String()
}

const boxobanSide = 10

// writeBoxoban numbers the levels from 0, and fills each out to a square with wall. Credits follow the number, since
// loaders count on every other line being a row.
func writeBoxoban(out *strings.Builder, pack *Pack) (warnings []string) {
	large, covered := 0, 0
	for i, l := range pack.Levels {
		credit := l.Title
		if author := cmp.Or(l.Author, pack.Author); author != "" {
			credit += " (by " + author + ")"
		}
		rows := boxobanRows(l.Board)
		fmt.Fprintf(out, "; %s\n%s\n\n", oneLine(strconv.Itoa(i)+" "+oneLine(credit)), strings.Join(rows, "\n"))
		if max(len(rows), len(rows[0])) > boxobanSide {
			large++
		}
		if strings.ContainsAny(strings.Join(rows, ""), "*+") {
			covered++
		}
	}
	if large > 0 {
		warnings = append(warnings, fmt.Sprintf("Boxoban loaders expect %d by %[1]d, and %d of the levels are larger", boxobanSide, large))
	}
	if covered > 0 {
		warnings = append(warnings, fmt.Sprintf("some Boxoban loaders know no * or +, and %d of the levels start with a goal covered", covered))
	}
	return warnings
}

func boxobanRows(b *level.Board) []string {
	rows := make([]string, max(b.Height(), boxobanSide))
	for y := range rows {
		row := make([]level.Tile, max(b.Width(), boxobanSide))
		for x := range row {
			c := level.Cell{X: x, Y: y}
			if row[x] = b.Tile(c); !b.Inside(c) && row[x] == level.Floor {
				row[x] = level.Wall
			}
		}
		rows[y] = string(row)
	}
	return rows
}

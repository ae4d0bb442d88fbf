package slc

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
)

// noAuthor stands where SokobanLev.xsd requires a Copyright, and there is no author.
const noAuthor = "Unknown"

// Write keeps to SokobanLev.xsd, where the Description is the only place for terms and worlds.
func Write(pack *record.Pack, _ draft.Layout) (text string, warnings []string, err error) {
	width, height, author := 0, 0, pack.Author
	for _, l := range pack.Levels {
		width, height = max(width, l.Board().Width()), max(height, l.Board().Height())
	}
	hasOtherAuthor := func(l record.Level) bool { return l.Author != pack.Levels[0].Author }
	if len(pack.Levels) > 0 && !slices.ContainsFunc(pack.Levels, hasOtherAuthor) {
		author = cmp.Or(author, pack.Levels[0].Author)
	}

	out := new(strings.Builder)
	fmt.Fprintf(out, "%s<SokobanLevels>\n  <Title>%s</Title>\n", xml.Header, cmp.Or(notes.XML(pack.Title), "Levels"))
	fmt.Fprintf(out, "  <Description>%s</Description>\n", description(pack))
	fmt.Fprintf(out, `  <LevelCollection Copyright="%s" MaxWidth="%d" MaxHeight="%d">`+"\n",
		cmp.Or(notes.XML(author), noAuthor), width, height)
	for i, l := range pack.Levels {
		board := l.Board()
		fmt.Fprintf(out, `    <Level Id="%s" Width="%d" Height="%d"`,
			notes.XML(name(l, i)), board.Width(), board.Height())
		if own := notes.XML(l.Author); own != "" {
			fmt.Fprintf(out, ` Copyright="%s"`, own)
		}
		out.WriteString(">\n")
		for _, row := range board.Rows() {
			out.WriteString("      <L>" + cmp.Or(row, " ") + "</L>\n")
		}
		out.WriteString("    </Level>\n")
	}
	return out.String() + "  </LevelCollection>\n</SokobanLevels>\n", nil, nil
}

func name(l record.Level, i int) string {
	return cmp.Or(notes.OneLine(l.Title), notes.OneLine(l.ID), strconv.Itoa(i+1))
}

// description has the pack's notes, and then those of single levels under a line such as "Level 3 (Porch):".
func description(pack *record.Pack) string {
	pack = notes.ShareTerms(pack)
	lines := notes.OfPack(pack).Lines()
	for i, l := range pack.Levels {
		var own notes.Notes
		own.AddTerms(l.Copyright, l.Comment)
		own.AddWorld(pack, l)
		if own != nil {
			lines = append(lines, fmt.Sprintf("Level %d (%s):", i+1, name(l, i)))
			lines = append(lines, own.Lines()...)
		}
	}
	for i := range lines {
		lines[i] = notes.XML(lines[i])
	}
	return strings.Join(lines, "\n")
}

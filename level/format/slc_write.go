package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// noAuthor stands where SokobanLev.xsd requires a Copyright, which SLC uses for the author, and there is none.
const noAuthor = "Unknown"

// slcText keeps to SokobanLev.xsd, where the Description is the only place for terms.
func slcText(pack *Pack) string {
	out := &strings.Builder{}
	width, height, author := 0, 0, pack.Author
	for _, l := range pack.Levels {
		width, height = max(width, l.Board().Width()), max(height, l.Board().Height())
	}
	if len(pack.Levels) > 0 && !slices.ContainsFunc(pack.Levels, func(l Level) bool { return l.Author != pack.Levels[0].Author }) {
		author = cmp.Or(author, pack.Levels[0].Author)
	}
	fmt.Fprintf(out, "%s<SokobanLevels>\n  <Title>%s</Title>\n", xml.Header, xmlText(cmp.Or(oneLine(pack.Title), "Levels")))
	fmt.Fprintf(out, "  <Description>%s</Description>\n", slcDescription(pack))
	fmt.Fprintf(out, "  <LevelCollection Copyright=\"%s\" MaxWidth=\"%d\" MaxHeight=\"%d\">\n", cmp.Or(xmlText(author), noAuthor), width, height)
	for i, l := range pack.Levels {
		fmt.Fprintf(out, `    <Level Id="%s" Width="%d" Height="%d"`, xmlText(slcName(l, i)), l.Board().Width(), l.Board().Height())
		if own := xmlText(l.Author); own != "" {
			fmt.Fprintf(out, ` Copyright="%s"`, own)
		}
		out.WriteString(">\n")
		for _, row := range l.Board().Rows() {
			out.WriteString("      <L>" + cmp.Or(row, " ") + "</L>\n")
		}
		out.WriteString("    </Level>\n")
	}
	return sealed(out.String()+"  </LevelCollection>\n</SokobanLevels>\n", "<!-- ", " -->")
}

func slcName(l Level, i int) string {
	return cmp.Or(oneLine(l.Title), oneLine(l.ID), strconv.Itoa(i+1))
}

// slcDescription has the pack's notes, and then the terms of single levels under a line such as "Level 3 (Porch):".
func slcDescription(pack *Pack) string {
	pack = withSharedTerms(pack)
	notes := packNotes(pack)
	for i, l := range pack.Levels {
		var own noteLines
		if own.addTerms(l.Copyright, l.Comment); own != nil {
			notes = append(append(notes, fmt.Sprintf("Level %d (%s):", i+1, slcName(l, i))), own...)
		}
	}
	for i := range notes {
		notes[i] = xmlText(notes[i])
	}
	return strings.Join(notes, "\n")
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(oneLine(text))) // a Builder doesn't fail
	return escaped.String()
}

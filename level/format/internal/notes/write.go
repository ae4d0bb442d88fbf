package notes

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cratemill/internal/record"
	"cratemill/level"
)

// Add appends a note, unless the value is empty.
func (ns *Notes) Add(key, value string) {
	value = OneLine(value)
	if value != "" {
		*ns = append(*ns, Note{Key: key, Value: value})
	}
}

// AddTerms appends a copyright, and a note for each line of a comment.
func (ns *Notes) AddTerms(copyright, comment string) {
	ns.Add("Copyright", copyright)
	for line := range strings.Lines(comment) {
		ns.Add("Comment", line)
	}
}

// Lines returns lines like "Author: Ann". Behind its key, no program can take a user's text for a row or for moves.
func (ns Notes) Lines() (lines []string) {
	for _, n := range ns {
		lines = append(lines, n.Key+": "+n.Value)
	}
	return lines
}

// OneLine keeps a user's text from starting a line of its own, or steering a terminal.
func OneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(char rune) rune {
		if IsControl(char) {
			return ' '
		}
		return char
	}, text))
}

// XML returns a user's text as one line that may stand in an element or an attribute.
func XML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(OneLine(text))) // a Builder doesn't fail
	return escaped.String()
}

// IsControl reports whether a character breaks a line, or steers how text is shown.
func IsControl(char rune) bool {
	return unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// OfPack returns a pack's terms, and its rules if they aren't classic.
func OfPack(pack *record.Pack) (ns Notes) {
	ns.AddTerms(pack.Copyright, pack.Comment)
	if !pack.Rules.Classic() {
		ns.Add("Rules", pack.Rules.String())
	}
	return ns
}

// OfLevel says all about a level of a pack but its board and its solution.
func OfLevel(pack *record.Pack, l record.Level, legend string) (ns Notes) {
	ns.Add("Title", l.Title)
	ns.Add("Author", l.Author)
	ns.AddTerms(l.Copyright, l.Comment)
	ns.Add("ID", l.ID)
	ns.AddWorld(pack, l)
	ns.Add("Legend", legend)
	// Any other rules are spelt out, so that such a par is never read as a classic one.
	under := ""
	if !pack.Rules.Equal(level.Rules{}) {
		under = fmt.Sprintf(" (%s)", pack.Rules)
	}
	if l.Par != nil {
		ns.Add("Par", strconv.Itoa(*l.Par)+under)
	} else if l.Best > 0 {
		ns.Add("Bounds", fmt.Sprintf("%d to %d%s", l.AtLeast, l.Best, under))
	}
	return ns
}

// AddWorld appends a note like "World: 2 (Thin Ice)", if the level is in a world.
func (ns *Notes) AddWorld(pack *record.Pack, l record.Level) {
	if name := OneLine(pack.WorldName(l.World)); name != "" {
		ns.Add("World", fmt.Sprintf("%d (%s)", l.World, name))
	} else if l.World > 0 {
		ns.Add("World", strconv.Itoa(l.World))
	}
}

// ShareTerms returns a copy of a pack in which each of its terms stands once: on the pack where several levels all
// have it, and else on the level. A reader hands the pack's down again.
func ShareTerms(pack *record.Pack) *record.Pack {
	shared := *pack
	shared.Levels = slices.Clone(pack.Levels)
	if len(pack.Levels) > 1 {
		copyright, comment := commonTerms(pack.Levels)
		shared.Copyright, shared.Comment = cmp.Or(pack.Copyright, copyright), cmp.Or(pack.Comment, comment)
	}
	for i := range shared.Levels {
		l := &shared.Levels[i]
		if l.Copyright == shared.Copyright {
			l.Copyright = ""
		}
		if own, ok := strings.CutPrefix(l.Comment+"\n", shared.Comment+"\n"); ok {
			l.Comment = strings.TrimSuffix(own, "\n")
		}
	}
	return &shared
}

// commonTerms returns the copyright that all levels have, and the lines with which all their comments begin.
func commonTerms(levels []record.Level) (copyright, comment string) {
	copyright = levels[0].Copyright
	lines := strings.Split(levels[0].Comment, "\n")
	for _, l := range levels {
		if l.Copyright != copyright {
			copyright = ""
		}
		for len(lines) > 0 && !strings.HasPrefix(l.Comment+"\n", strings.Join(lines, "\n")+"\n") {
			lines = lines[:len(lines)-1]
		}
	}
	return copyright, strings.Join(lines, "\n")
}

package format

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"cratemill/level"
)

// noteLines are lines like "Author: Ann". A user's text is always behind a key, where no program can take it for a
// row or for moves.
type noteLines []string

func (n *noteLines) add(key, value string) {
	if value = oneLine(value); value != "" {
		*n = append(*n, key+": "+value)
	}
}

func (n *noteLines) addTerms(copyright, comment string) {
	n.add("Copyright", copyright)
	for line := range strings.Lines(comment) {
		n.add("Comment", line)
	}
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

// packNotes returns a pack's terms, and its rules if they aren't classic.
func packNotes(pack *Pack) (n noteLines) {
	n.addTerms(pack.Copyright, pack.Comment)
	if !pack.Rules.Classic() {
		n.add("Rules", pack.Rules.String())
	}
	return n
}

// levelNotes says all about a level but its board and its solution. A legend is in the syntax of the flag.
func levelNotes(l Level, rules level.Rules, legend string) (n noteLines) {
	n.add("Title", l.Title)
	n.add("Author", l.Author)
	n.addTerms(l.Copyright, l.Comment)
	n.add("ID", l.ID)
	if l.World > 0 {
		n.add("World", strconv.Itoa(l.World))
	}
	n.add("Legend", legend)
	// Any other rules are spelt out, so that such a par is never read as a classic one.
	under := ""
	if !rules.Equal(level.Rules{}) {
		under = fmt.Sprintf(" (%s)", rules)
	}
	if l.Par != nil {
		n.add("Par", strconv.Itoa(*l.Par)+under)
	} else if l.Best > 0 {
		n.add("Bounds", fmt.Sprintf("%d to %d%s", l.AtLeast, l.Best, under))
	}
	return n
}

// withSharedTerms returns a copy of a pack in which each of its terms stands once: on the pack where several levels
// all have it, and else on the level. A reader hands the pack's down again.
func withSharedTerms(pack *Pack) *Pack {
	shared := *pack
	shared.Levels = slices.Clone(pack.Levels)
	if len(pack.Levels) > 1 {
		copyright, comment := pack.Levels[0].Copyright, strings.Split(pack.Levels[0].Comment, "\n")
		for _, l := range pack.Levels {
			if l.Copyright != copyright {
				copyright = ""
			}
			for len(comment) > 0 && !strings.HasPrefix(l.Comment+"\n", strings.Join(comment, "\n")+"\n") {
				comment = comment[:len(comment)-1]
			}
		}
		shared.Copyright, shared.Comment = cmp.Or(pack.Copyright, copyright), cmp.Or(pack.Comment, strings.Join(comment, "\n"))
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

// fieldsAmong returns those of some lines that are like "Author: Ann", to be read as a text pack's notes are.
func fieldsAmong(texts []string, number int) (fields lines) {
	for _, text := range texts {
		if key, value, ok := cutField(text); ok {
			fields = append(fields, line{kind: field, key: key, text: value, number: number, touchesAbove: true})
		}
	}
	return fields
}

// levelFromNotes reads what levelNotes writes, for a level that begins at a line.
func (b *builder) levelFromNotes(texts []string, number int) Level {
	fields := fieldsAmong(texts, number)
	fields.doubtPars(b, 1)
	l := notes{after: fields}.describe()
	if l.Line = number; l.Par != nil && l.ParRules == nil {
		l.ParRules = rulesNamed(fields.field("rules"))
	}
	return l
}

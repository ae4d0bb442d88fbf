package plain

import (
	"slices"
	"strings"

	"cratemill/internal/lazy"
	"cratemill/level/format/internal/notes"
)

// remarks are the lines of text about one board.
type remarks struct {
	before, after lines
	heading       string
}

// shareGaps divides each gap between the board above it and the board below. Packs put titles on either side, so
// blank lines decide where they can, and the habit of the file as a whole where they can't.
func shareGaps(gaps []lines) (header lines, shared []remarks) {
	titlesLead, headingsTrail, leading := titlesComeFirst(gaps), headingsComeLast(gaps), leadingKeys(gaps)
	shared = make([]remarks, len(gaps)-1)
	for i, gap := range gaps {
		cut := len(gap)
		switch {
		case i == len(shared):
		case titlesLead && gap.find("title") >= 0:
			cut = gap.titleFieldStart(i == 0)
		case !headingsTrail:
			for _, key := range leading {
				cut = min(cut, gap.findLast(key))
			}
			cut, shared[i].heading = gap[:cut].heading(i == 0)
		}
		if i < len(shared) {
			shared[i].before = gap[cut:]
		}
		if i == 0 {
			header = gap[:cut]
			continue
		}
		above := &shared[i-1]
		above.after = gap[:cut]
		if above.heading == "" && cut > 0 && gap[0].kind == prose {
			if headingsTrail || gap[0].touchesAbove && gap[0].commented {
				above.heading = gap[0].text
			}
		}
	}
	return header, shared
}

// paragraphStart returns the start of the lines that touch each other down to the one at i.
func (gap lines) paragraphStart(i int) int {
	for i > 0 && gap[i].touchesAbove && gap[i-1].kind != moves {
		i--
	}
	return i
}

// belongsAbove reports whether the line at i is in a paragraph that touches the board above, and not the one below.
func (gap lines) belongsAbove(i int) bool {
	start, last := gap.paragraphStart(i), len(gap)-1
	reachesBelow := gap[last].touchesBelow && gap.paragraphStart(last) == start
	return start == 0 && gap[0].touchesAbove && !reachesBelow
}

// titleFieldStart returns where the fields about the next board begin.
func (gap lines) titleFieldStart(isHeader bool) int {
	last := gap.findLast("title")
	start := gap.paragraphStart(last)
	if isHeader && gap[start:last].find("title") >= 0 {
		return last // the first title is the pack's
	}
	return start
}

// heading returns the title that a gap gives the board below it, and where the lines about that board begin.
func (gap lines) heading(isHeader bool) (start int, title string) {
	last := len(gap) - 1
	if last < 0 || gap.belongsAbove(last) {
		return len(gap), ""
	}
	start = gap.paragraphStart(last)
	if start == 0 && gap[0].touchesAbove {
		start = last // with no blank line at all, the rest is about the board above
	}
	// A numbered line is the title, whatever remark follows it. Otherwise a title leads its paragraph, unless that
	// is the header's too.
	at := slices.IndexFunc(gap[start:], func(l line) bool { return l.kind == prose && isNumbered(l.text) })
	switch {
	case at >= 0:
		start += at
	case start == last:
	case isHeader && gap[last].kind == prose && isShort(gap[last].text):
		start = last
	case isHeader && (!gap[last].touchesBelow || !isShort(gap[start].text)):
		return len(gap), ""
	case !isHeader && !gap[last].touchesBelow && !gap[start].commented && gap[start+1].kind == prose:
		return len(gap), "" // a note of several lines
	}
	if gap[start].kind != prose {
		return len(gap), ""
	}
	return start, gap[start].text
}

var numbered = lazy.Regexp(`(?i)^(level|puzzle|stage|map|no\.?)? ?#?\d+\b`)

func isNumbered(text string) bool { return numbered().MatchString(text) }

// isShort tells a title from a sentence.
func isShort(text string) bool { return len(text) <= 60 && !strings.HasSuffix(text, ".") }

// titlesComeFirst reports whether "Title:" stands above its board, against the custom of SOK.
func titlesComeFirst(gaps []lines) bool {
	if gaps[0].find("title") < 0 || gaps[len(gaps)-1].find("title") >= 0 {
		return false
	}
	titled := len(gaps) == 2
	for _, gap := range gaps[1 : len(gaps)-1] {
		at := gap.find("title")
		if at >= 0 && gap.belongsAbove(at) {
			return false
		}
		titled = titled || at >= 0
	}
	return titled
}

// leadingKeys returns the fields that every board has above it, and the last has not below: counts of moves, the author
// and the legend. Those two are the pack's if there is only one board.
func leadingKeys(gaps []lines) (keys []string) {
	const mostKeys = 8
	last := len(gaps) - 1
	if gaps[last].find("title") >= 0 {
		return nil
	}
	for _, l := range gaps[0][max(len(gaps[0])-mostKeys, 0):] {
		mayLead := l.isCount() || last > 1 && (l.key == "author" || l.key == "legend")
		if l.kind != field || !mayLead || gaps[last].find(l.key) >= 0 {
			continue
		}
		lacksIt := func(gap lines) bool { return gap.find(l.key) < 0 || gap.belongsAbove(gap.findLast(l.key)) }
		if !slices.ContainsFunc(gaps[:last], lacksIt) {
			keys = append(keys, l.key)
		}
	}
	return keys
}

// isCount reports whether a field is a par, or may be one.
func (l line) isCount() bool {
	_, _, isKnown := notes.Cut(l.key + ":" + l.text)
	return !isKnown || l.key == "par" || l.key == "moves" || l.key == "pushes"
}

// headingsComeLast reports whether plain titles stand below their boards.
func headingsComeLast(gaps []lines) bool {
	second, last := gaps[1], gaps[len(gaps)-1]
	if len(second) == 0 || second[0].kind != prose || len(last) == 0 || last[0].kind != prose {
		return false
	}
	if len(gaps) > 2 {
		switch start, title := second.heading(false); {
		case title == "":
			return true
		case start > 0:
			return false // the first line is a remark, and a title follows
		}
	}
	_, first := gaps[0].heading(true)
	if first == "" && isShort(last[0].text) {
		return true
	}
	return !isNumbered(first) && isNumbered(second[0].text) && isNumbered(last[0].text)
}

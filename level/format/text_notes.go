package format

import (
	"slices"
	"strings"
)

// notes are the lines of text about one board.
type notes struct {
	before, after lines
	heading       string
}

// shareNotes divides each gap between the board above it and the board below. Packs put titles on either side, so
// blank lines decide where they can, and the habit of the file as a whole where they can't.
func shareNotes(gaps []lines) (header lines, shared []notes) {
	titlesLead, headingsTrail, leading := titlesComeFirst(gaps), headingsComeLast(gaps), leadingKeys(gaps)
	shared = make([]notes, len(gaps)-1)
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
		if above.heading == "" && cut > 0 && gap[0].kind == prose && (headingsTrail || gap[0].touchesAbove && gap[0].commented) {
			above.heading = gap[0].text
		}
	}
	return header, shared
}

// paragraphStart returns the start of the lines that touch each other down to the one at i.
func (ls lines) paragraphStart(i int) int {
	for i > 0 && ls[i].touchesAbove && ls[i-1].kind != moves {
		i--
	}
	return i
}

// clingsAbove reports whether the line at i is in a paragraph that touches the board above, and not the one below.
func (ls lines) clingsAbove(i int) bool {
	start := ls.paragraphStart(i)
	reachesBelow := ls[len(ls)-1].touchesBelow && ls.paragraphStart(len(ls)-1) == start
	return start == 0 && ls[0].touchesAbove && !reachesBelow
}

// titleFieldStart returns where the fields about the next board begin.
func (ls lines) titleFieldStart(isHeader bool) int {
	last := ls.findLast("title")
	if start := ls.paragraphStart(last); !isHeader || ls[start:last].find("title") < 0 {
		return start
	}
	return last
}

// heading returns the title that a gap gives the board below it, and where the lines about that board begin.
func (ls lines) heading(isHeader bool) (start int, title string) {
	last := len(ls) - 1
	if last < 0 || ls.clingsAbove(last) {
		return len(ls), ""
	}
	start = ls.paragraphStart(last)
	if start == 0 && ls[0].touchesAbove {
		start = last // with no blank line at all, the rest is about the board above
	}
	// A numbered line is the title, whatever remark follows it. Otherwise a title leads its paragraph, unless that
	// is the header's too.
	at := slices.IndexFunc(ls[start:], func(l line) bool { return l.kind == prose && numbered().MatchString(l.text) })
	switch {
	case at >= 0:
		start += at
	case isHeader && start < last && ls[last].kind == prose && isShort(ls[last].text):
		start = last
	case isHeader && start < last && (!ls[last].touchesBelow || !isShort(ls[start].text)):
		return len(ls), ""
	case !isHeader && start < last && !ls[last].touchesBelow && !ls[start].commented && ls[start+1].kind == prose:
		return len(ls), "" // a note of several lines
	}
	if ls[start].kind != prose {
		return len(ls), ""
	}
	return start, ls[start].text
}

var numbered = pattern(`(?i)^(level|puzzle|stage|map|no\.?)? ?#?\d+\b`)

// isShort tells a title from a sentence.
func isShort(text string) bool { return len(text) <= 60 && !strings.HasSuffix(text, ".") }

// titlesComeFirst reports whether "Title:" stands above its board, against the custom of SOK.
func titlesComeFirst(gaps []lines) bool {
	if gaps[0].find("title") < 0 || gaps[len(gaps)-1].find("title") >= 0 {
		return false
	}
	titled := len(gaps) == 2
	for _, gap := range gaps[1 : len(gaps)-1] {
		if at := gap.find("title"); at >= 0 && gap.clingsAbove(at) {
			return false
		} else if at >= 0 {
			titled = true
		}
	}
	return titled
}

// leadingKeys returns the fields that every board has above it, and the last has not below. The author above a lone
// board is the pack's.
func leadingKeys(gaps []lines) (keys []string) {
	last := len(gaps) - 1
	if gaps[last].find("title") >= 0 {
		return nil
	}
	for _, key := range [...]string{"par", "author", "legend"} {
		firstWithout := slices.IndexFunc(gaps, func(gap lines) bool { return gap.find(key) < 0 || gap.clingsAbove(gap.findLast(key)) })
		if firstWithout == last && gaps[last].find(key) < 0 && (last > 1 || key == "par") {
			keys = append(keys, key)
		}
	}
	return keys
}

// headingsComeLast reports whether plain titles stand below their boards.
func headingsComeLast(gaps []lines) bool {
	if slices.ContainsFunc([]lines{gaps[1], gaps[len(gaps)-1]}, func(gap lines) bool { return len(gap) == 0 || gap[0].kind != prose }) {
		return false
	}
	_, first := gaps[0].heading(true)
	second, last := gaps[1][0].text, gaps[len(gaps)-1][0].text
	if len(gaps) > 2 {
		switch start, title := gaps[1].heading(false); {
		case title == "":
			return true
		case start > 0:
			return false // the first line is a remark, and a title follows
		}
	}
	return first == "" && isShort(last) || !numbered().MatchString(first) && numbered().MatchString(second) && numbered().MatchString(last)
}

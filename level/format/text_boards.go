package format

import (
	"slices"
	"strings"
	"unicode"
)

// cutBoards returns the boards of a file and the gaps around them: gaps[i] comes before boards[i], and one more ends
// the file.
func (n notation) cutBoards(all lines) (boards, gaps []lines) {
	gapStart := 0
	for start := 0; start < len(all); {
		end := n.blockEnd(all, start)
		if end == start {
			start++
			continue
		}
		for _, s := range splitBlock(all, span{start, end}) {
			if s = s.trimmed(all, n.edgeIsWall); isBoard(all[s.start:s.end], s.end == len(all)) {
				boards, gaps = append(boards, all[s.start:s.end]), append(gaps, all[gapStart:s.start])
				gapStart = s.end
			}
		}
		start = end
	}
	gaps = append(gaps, all[gapStart:])
	for _, gap := range gaps {
		tidyGap(gap)
	}
	return boards, gaps
}

type span struct{ start, end int }

func (l line) isRow() bool { return l.kind >= row }

// blockEnd returns the end of the rows that touch each other from start on. It takes in rows with a stray character,
// so that the fault is reported where it is.
func (n notation) blockEnd(all lines, start int) int {
	end := start
	for ; end < len(all) && (end == start || all[end].touchesAbove); end++ {
		l := &all[end]
		rowAbove, rowBelow := end > start, l.touchesBelow && all[end+1].isRow()
		if l.kind == prose && !l.commented && (rowAbove || rowBelow) {
			if shape, _ := n.shape(l.text); looksDamaged(shape, rowAbove && rowBelow) {
				l.kind, l.text = damagedRow, shape
			}
		}
		if !l.isRow() {
			break
		}
	}
	return end
}

// looksDamaged tells a row with a stray character from a title that touches its board.
func looksDamaged(text string, betweenRows bool) bool {
	if numberedByHash().MatchString(text) {
		return false
	}
	text = strings.TrimLeft(text, floorTiles)
	walls, walled := strings.Count(text, "#"), strings.HasPrefix(text, "#") && strings.HasSuffix(text, "#")
	if hasWord(text) {
		return betweenRows && (walled && strings.ContainsAny(text, pieceTiles) || strings.HasPrefix(text, "#") && walledPiece().MatchString(text))
	}
	return walled || walls >= 2 || betweenRows && walls == 1 && strings.ContainsAny(text, pieceTiles+".")
}

var walledPiece = pattern(`#[ ._-]*[@+$*][ ._@+$*-]*#`)

// hideBanners sets aside the frame of words that are boxed in with #, which would pass for a room.
func hideBanners(all lines) {
	framed := func(l line) bool {
		return strings.HasSuffix(l.text, "#") && strings.HasPrefix(strings.TrimLeft(l.text, " "), "#")
	}
	for start, end := 0, 0; start < len(all); start = max(end, start+1) {
		for end = start; end < len(all) && framed(all[end]) && (end == start || all[end].touchesAbove); {
			end++
		}
		box := all[start:end]
		if len(box) < 3 || box.hasAny(pieceTiles) || !slices.ContainsFunc(box[1:len(box)-1], func(l line) bool { return hasWord(l.text) }) {
			continue
		}
		for i := range box {
			if box[i].isRow() {
				box[i].kind = aside
			}
		}
	}
}

// splitBlock parts levels that have no blank line between them: those on one line each, and those with a rule of
// dashes between. A row of dashes may also be empty floor inside one level, so the players decide.
func splitBlock(all lines, block span) []span {
	var levels []span
	hadPlayer := false
	for start, end := block.start, block.start; start < block.end; start = end {
		for end++; end < block.end && !madeOf(all[end].text, floorTiles) && !strings.Contains(all[end].text, "|"); {
			end++
		}
		player := all[start:end].hasAny("@+pP")
		if len(levels) == 0 || player && hadPlayer {
			levels = append(levels, span{start, end})
		}
		levels[len(levels)-1].end, hadPlayer = end, hadPlayer || player
	}
	return levels
}

// trimmed leaves out the rules of dashes or dots above and below a board. Where the edge is a wall, one as wide as
// the row beside it is floor.
func (s span) trimmed(all lines, edgeIsWall bool) span {
	if !edgeIsWall && !all[s.start:s.end].hasAny("#") && all[s.start:s.end].hasAny("@") {
		return s // a maze to walk needs no walls
	}
	isRule := func(at, beside int) bool {
		text := all[at].text
		if edgeIsWall && (s.end-s.start > 1 && len(text) == len(all[beside].text) || strings.Contains(text, ".")) {
			return false
		}
		return madeOf(text, floorTiles) || madeOf(text, ".") && len(text) >= 3
	}
	for s.start < s.end && isRule(s.start, s.start+1) {
		s.start++
	}
	for s.start < s.end && isRule(s.end-1, s.end-2) {
		s.end--
	}
	return s
}

// isBoard tells a board, however faulty, from an ornament. A lone row of walls is a rule between levels, unless the
// file stops there, as one that was cut short would.
func isBoard(block lines, endsFile bool) bool {
	if !block.hasAny("#") {
		return block.hasAny("@") || block.hasAny("+") && block.hasAny("$")
	}
	return len(block) > 1 || endsFile || !madeOf(block[0].text, "#"+floorTiles)
}

func (ls lines) hasAny(chars string) bool {
	return slices.ContainsFunc(ls, func(l line) bool { return strings.ContainsAny(l.text, chars) })
}

// tidyGap leaves as prose only what could be a title, and strips other languages' comment signs from it.
func tidyGap(gap lines) {
	for i := range gap {
		l := &gap[i]
		if l.isRow() || l.kind == prose && !l.commented && !strings.ContainsFunc(l.text, isAlphanumeric) && !l.hidesPlayer() {
			l.kind = aside
		}
		if l.kind == prose && !l.commented {
			l.text = strings.TrimSpace(l.text)
			if sign, rest, _ := strings.Cut(l.text, " "); madeOf(sign, "#") || sign == "//" {
				l.text = strings.Trim(rest, "# ")
			}
		}
	}
}

func isAlphanumeric(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }

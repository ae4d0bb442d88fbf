package plain

import (
	"slices"
	"strings"
	"unicode"

	"cratemill/internal/grid"
	"cratemill/internal/lazy"
)

// cutBoards returns the boards of a text and the gaps around them: gaps[i] comes before boards[i], and one more ends
// the text.
func (n *notation) cutBoards(all lines) (boards, gaps []lines) {
	gapStart := 0
	for start := 0; start < len(all); {
		end := n.blockEnd(all, start)
		for _, s := range splitBlock(all, span{start, end}) {
			s = s.withoutDividers(all, n.layout.EdgeIsWall)
			if isBoard(all[s.start:s.end], s.end == len(all)) {
				boards, gaps = append(boards, all[s.start:s.end]), append(gaps, all[gapStart:s.start])
				gapStart = s.end
			}
		}
		start = max(end, start+1)
	}
	gaps = append(gaps, all[gapStart:])
	for _, gap := range gaps {
		tidyGap(gap)
	}
	return boards, gaps
}

type span struct{ start, end int }

// blockEnd returns the end of the rows that touch each other from start on. It takes in rows with a stray character,
// so that the fault is reported where it is.
func (n *notation) blockEnd(all lines, start int) int {
	end := start
	for ; end < len(all) && (end == start || all[end].touchesAbove); end++ {
		l := &all[end]
		rowAbove, rowBelow := end > start, l.touchesBelow && all[end+1].isRow()
		if l.kind == prose && !l.commented && (rowAbove || rowBelow) {
			if xsb, _ := n.inXSB(l.text); looksDamaged(xsb, rowAbove && rowBelow) {
				l.kind, l.text = damagedRow, xsb
			}
		}
		if !l.isRow() {
			break
		}
	}
	return end
}

var walledPiece = lazy.Regexp(`#[ ._-]*[@+$*][ ._@+$*-]*#`)

// looksDamaged tells a row with a stray character from a title that touches its board.
func looksDamaged(text string, betweenRows bool) bool {
	if numberedByHash().MatchString(text) {
		return false
	}
	text = strings.TrimLeft(text, floorTiles)
	startsWithWall := strings.HasPrefix(text, "#")
	walled := startsWithWall && strings.HasSuffix(text, "#")
	if grid.HasWord(text) {
		hasPiece := walled && strings.ContainsAny(text, pieceTiles) || startsWithWall && walledPiece().MatchString(text)
		return betweenRows && hasPiece
	}
	walls := strings.Count(text, "#")
	return walled || walls >= 2 || betweenRows && walls == 1 && strings.ContainsAny(text, pieceTiles+".")
}

// hideBanners sets aside the frame of words that are boxed in with #, which would pass for a room.
func hideBanners(all lines) {
	isFramed := func(l line) bool {
		return strings.HasSuffix(l.text, "#") && strings.HasPrefix(strings.TrimLeft(l.text, " "), "#")
	}
	hasWord := func(l line) bool { return grid.HasWord(l.text) }
	for box := range all.blocks(isFramed) {
		if len(box) < 3 || box.hasAny(pieceTiles) || !slices.ContainsFunc(box[1:len(box)-1], hasWord) {
			continue
		}
		for i := range box {
			if box[i].isRow() {
				box[i].kind = aside
			}
		}
	}
}

// blocks yields each run of lines that touch each other and pass a test.
func (ls lines) blocks(passes func(line) bool) func(yield func(lines) bool) {
	return func(yield func(lines) bool) {
		for start := 0; start < len(ls); {
			end := start
			for end < len(ls) && passes(ls[end]) && (end == start || ls[end].touchesAbove) {
				end++
			}
			if end > start && !yield(ls[start:end]) {
				return
			}
			start = max(end, start+1)
		}
	}
}

// splitBlock parts levels that have no blank line between them: those on one line each, and those with a line of
// dashes between. Dashes may also be an empty row inside one level, so only a second player starts a new one.
func splitBlock(all lines, block span) (levels []span) {
	hadPlayer := false
	for start := block.start; start < block.end; {
		end := start + 1
		for end < block.end && !madeOf(all[end].text, floorTiles) && !strings.Contains(all[end].text, "|") {
			end++
		}
		hasPlayer := all[start:end].hasAny("@+pP")
		if len(levels) == 0 || hasPlayer && hadPlayer {
			levels = append(levels, span{start, end})
		}
		levels[len(levels)-1].end = end
		hadPlayer = hadPlayer || hasPlayer
		start = end
	}
	return levels
}

// withoutDividers leaves out the lines of dashes or dots above and below a board. Where the edge is a wall, one as wide
// as the row beside it is floor.
func (s span) withoutDividers(all lines, edgeIsWall bool) span {
	if !edgeIsWall && !all[s.start:s.end].hasAny("#") && all[s.start:s.end].hasAny("@") {
		return s // a maze to walk needs no walls
	}
	isDivider := func(at, beside int) bool {
		text := all[at].text
		if edgeIsWall && (s.end-s.start > 1 && len(text) == len(all[beside].text) || strings.Contains(text, ".")) {
			return false
		}
		return madeOf(text, floorTiles) || madeOf(text, ".") && len(text) >= 3
	}
	for s.start < s.end && isDivider(s.start, s.start+1) {
		s.start++
	}
	for s.start < s.end && isDivider(s.end-1, s.end-2) {
		s.end--
	}
	return s
}

// isBoard tells a board, however faulty, from an ornament. A lone row of walls divides levels, unless the file stops
// there, as one that was cut short would.
func isBoard(block lines, endsFile bool) bool {
	if !block.hasAny("#") {
		return block.hasAny("@") || block.hasAny("+") && block.hasAny("$")
	}
	return len(block) > 1 || endsFile || !madeOf(block[0].text, "#"+floorTiles)
}

// tidyGap leaves as prose only what could be a title, and strips other languages' comment signs from it.
func tidyGap(gap lines) {
	for i := range gap {
		l := &gap[i]
		isText := l.kind == prose && !l.commented
		if l.isRow() || isText && !strings.ContainsFunc(l.text, isAlphanumeric) && !l.hidesPlayer() {
			l.kind = aside
		} else if isText {
			l.text = strings.TrimSpace(l.text)
			if sign, rest, _ := strings.Cut(l.text, " "); madeOf(sign, "#") || sign == "//" {
				l.text = strings.Trim(rest, "# ")
			}
		}
	}
}

// isAlphanumeric counts bytes that didn't decode, since they may be the letters of a title.
func isAlphanumeric(char rune) bool {
	return unicode.IsLetter(char) || unicode.IsDigit(char) || char == unicode.ReplacementChar
}

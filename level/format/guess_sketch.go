package format

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// sketches are the grids of a file whose symbols are not known, and the keys and the width under which they were found.
type sketches struct {
	grids  []grid
	layout Layout
	// byLayerName has the maps again, with the name of a layer such as "Walls" for all that is in it.
	byLayerName []grid
	// hasCells is set if some row is a list of cells, and not a string.
	hasCells bool
	// listSizes has the most cells that a level lists under each key.
	listSizes map[string]int
	// parKeys are those of a level's numbers that may be its par.
	parKeys []string
}

func (s *sketches) add(g grid, format Format) {
	s.grids = append(s.grids, g)
	s.hasCells = s.hasCells || format != Tiled && s.layout.Width == 0 && len(g.layers) > 0 && len(g.layers[0]) > 0 && g.layers[0][0].cells != nil
}

// sketchGame looks all through a game's JSON, as if it were source code.
func (r *jsonReader) sketchGame(top value, fields members) error {
	r.Format = JSON
	if !r.isLevel(fields) {
		r.width = r.widthAmong(fields)
	}
	r.places = r.search(top, true)
	if len(r.places) > 0 {
		r.sketches.layout.LevelsKey = r.pathTo(top, r.places[0], r.places[len(r.places)-1])
	}
	return r.addFound()
}

// pathTo returns the keys that lead to the list with two levels in it.
func (r *jsonReader) pathTo(from, first, last value) string {
	children := r.children(from)
	holds := func(level value) int {
		return slices.IndexFunc(children, func(v value) bool { return v.start <= level.start && level.end <= v.end })
	}
	at := holds(first)
	if at < 0 || children[at].start == first.start || r.kind(from) == '{' && at != holds(last) {
		return ""
	}
	if at != holds(last) {
		last = first
	}
	return strings.Trim(children[at].key+"."+r.pathTo(children[at], first, last), ".")
}

var likePar = pattern(`(?i)^par([^a-z]|moves|$)|move|step|best|optimal|record`)

// noteKeys keeps the keys of a level's boards and par, where they are not the usual ones.
func (r *jsonReader) noteKeys(boards, fields members) {
	for _, v := range fields {
		if r.kind(v) == '0' && likePar().MatchString(v.key) && !slices.Contains(r.sketches.parKeys, v.key) && len(r.sketches.parKeys) < sampleSize {
			r.sketches.parKeys = append(r.sketches.parKeys, v.key)
		}
	}
	var keys []string
	for _, board := range boards {
		keys = append(keys, board.key)
	}
	if len(keys) > 1 || len(keys) == 1 && (r.Format != JS || strings.Contains(keys[0], ".")) && !slices.Contains(usualBoardKeys, keys[0]) {
		r.sketches.layout.BoardKey = keysForBoth(r.sketches.layout.BoardKey, keys)
	}
}

// keysForBoth widens the keys of some layers to fit those of another level: walls1 and walls2 become walls*. If that
// would not tell the layers apart, they stay as they are.
func keysForBoth(known string, keys []string) string {
	patterns := strings.Split(known, ",")
	if known == "" || len(keys) < 2 || len(keys) != len(patterns) {
		return cmp.Or(known, strings.Join(keys, ","))
	}
	for i, key := range keys {
		if !fitsKey(key, patterns[i]) {
			patterns[i] = patternFor(patterns[i], key)
		}
		if len(slices.DeleteFunc(slices.Clone(keys), func(other string) bool { return !fitsKey(other, patterns[i]) })) != 1 {
			return known
		}
	}
	return strings.Join(patterns, ",")
}

// patternFor puts a * where two keys differ, and for the digits next to that, since later levels will have others.
func patternFor(a, b string) string {
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return strings.ToValidUTF8(strings.TrimRight(a[:start], digits)+"*"+strings.TrimLeft(a[len(a)-end:], digits), "")
}

// areLayers reports whether some boards are of one size, and only one of them has walls enough to be a level.
func (r *jsonReader) areLayers(boards, fields members) bool {
	var first layer
	whole := 0
	for _, board := range boards {
		rows, _ := r.rowsOf(board, r.widthAmong(fields))
		if first == nil {
			first = rows
		}
		if len(rows) != len(first) || rows[0].width() != first[0].width() {
			return false
		}
		if rows.isWalledIn() {
			whole++
		}
	}
	return len(boards) > 1 && whole <= 1
}

// areParts tells layers in variables of their own from levels in theirs, each of which has every kind of tile.
func (r *jsonReader) areParts(boards, variables members) bool {
	const leastKinds = 4
	whole := 0
	for _, board := range boards {
		if counts, _ := tally(r.rowsIfAny(board, variables).cells()); len(counts) >= leastKinds {
			whole++
		}
	}
	return whole <= 1 && r.areLayers(boards, variables)
}

// widthOf guesses the width of a flat board, and notes the first. One without walls around it may be a square.
func (s *sketches) widthOf(flat layer, maybeSquare bool) int {
	width := flat.likelyWidth()
	side := int(math.Sqrt(float64(flat[0].width())))
	if maybeSquare && side*side == flat[0].width() && flat.cutTo(side).isTiling() && (width == 0 || flat.likeAbove(side) > flat.likeAbove(width)) {
		width = side
	}
	s.layout.Width = cmp.Or(s.layout.Width, width)
	return width
}

// likeAbove returns how many cells in a thousand of a flat board are like the one above them, at some width.
func (rows layer) likeAbove(width int) int {
	cells, alike := rows[0].symbols(), 0
	for i := width; i < len(cells); i++ {
		if cells[i] == cells[i-width] {
			alike++
		}
	}
	return 1000 * alike / (len(cells) - width)
}

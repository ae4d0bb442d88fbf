package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"cratemill/level"
	"cratemill/level/format/internal/roles"
)

// Judge tries to solve a board in moves, with little effort. It returns the par, or 0 if it found none, and whether
// it showed that the board is no puzzle: that it can't be solved, or is solved already.
type Judge func(board *level.Board, rules level.Rules) (par int, refuted bool)

// Guess works out the layout of a game's files, which are given by their paths, and says what is in doubt. Files that
// hold no level do no harm. Of the receiver only Encoding, Sources and Open are used, and the last gets paths like those of the
// files. A gate should be told its layout, and not guess.
func (layout Layout) Guess(files map[string][]byte, judge Judge) (guessed Layout, doubts []string, err error) {
	// Files of one kind in one folder are likely to be written alike, and those of other kinds to be other things.
	groups := map[string][][]byte{}
	var texts [][]byte
	for _, path := range slices.Sorted(maps.Keys(files)) {
		kind := filepath.Join(filepath.Dir(path), "*"+filepath.Ext(path))
		groups[kind], texts = append(groups[kind], files[path]), append(texts, files[path])
	}
	mentions := sync.OnceValue(func() map[string]level.Tile { return roles.Mentions(append(texts, layout.Sources...)) })
	var best reading
	var short shortfall
	for _, kind := range slices.Sorted(maps.Keys(groups)) {
		base := Layout{Encoding: layout.Encoding}
		if layout.Open != nil {
			base.Open = func(path string) (io.ReadCloser, error) { return layout.Open(filepath.Join(filepath.Dir(kind), path)) }
		}
		g := guesser{files: groups[kind], base: base, judge: judge, mentions: mentions, verdicts: map[string]verdict{}}
		if r := g.bestReadingOfSome(); r.valid > best.valid && r.holds() {
			best = r
		} else if best.valid == 0 {
			short = slices.MaxFunc([]shortfall{short, g.shortfall()}, func(a, b shortfall) int { return a.rooms - b.rooms })
		}
	}
	if best.valid == 0 && short.rooms > 0 {
		return layout, nil, short.err()
	}
	if best.valid == 0 {
		return layout, nil, errors.New("found no reading of these files that makes a level: each level needs one player, " +
			"and crates and goals, drawn in the board or listed beside it; --legend and the other flags of solve can say more")
	}
	best.layout.Open = nil
	return best.layout, best.doubts, nil
}

// guesser guesses the layout of files that are alike.
type guesser struct {
	files    [][]byte
	base     Layout
	judge    Judge
	mentions func() map[string]level.Tile
	verdicts map[string]verdict
}

type verdict struct {
	par     int
	refuted bool
}

// reading is what the files hold under one layout.
type reading struct {
	layout Layout
	levels []Level
	// valid counts the levels that have a board.
	valid  int
	doubts []string
}

func (g *guesser) read(layout Layout) reading {
	r := reading{layout: layout}
	for _, file := range g.files {
		if pack, err := layout.Read(bytes.NewReader(file)); err == nil {
			r.levels = append(r.levels, pack.Levels...)
		}
	}
	for _, l := range r.levels {
		if l.Board() != nil {
			r.valid++
		}
	}
	return r
}

// holds reports whether enough of the levels are valid for that not to be chance.
func (r reading) holds() bool { return r.valid > 0 && 3*r.valid >= len(r.levels) }

// bestReadingOfSome goes by a few single files if no reading suits them all, since some may be written in another way.
func (g *guesser) bestReadingOfSome() reading {
	const tried = 3
	alone, best := *g, g.bestReading()
	if best.holds() || len(g.files) == 1 || len(g.sketch().grids) == 0 {
		return best
	}
	if short := g.shortfall(); short.player && !short.cratesOrGoals {
		return best // or one file's lone crate on a goal would pass for the player
	}
	best = reading{}
	for i := range min(tried, len(g.files)) {
		one := alone
		one.files = g.files[i*len(g.files)/min(tried, len(g.files)):][:1]
		if r := one.bestReading(); r.holds() && !one.mostlyRefuted(r) {
			alike := alone
			alike.files = slices.DeleteFunc(slices.Clone(g.files), func(file []byte) bool {
				one.files = [][]byte{file}
				return one.read(r.layout).valid == 0
			})
			if r := alike.bestReading(); r.valid > best.valid {
				best = r
			}
		}
	}
	return best
}

// bestReading tries each way to take the lists of cells that have unusual keys.
func (g *guesser) bestReading() reading {
	found := g.sketch()
	if len(found.grids) == 0 && len(found.listSizes) == 0 && len(g.read(g.base).levels) == 0 {
		return reading{}
	}
	best := g.explain(found)
	for _, g.base.ListKeys = range found.listKeys() {
		if r := g.explain(g.sketch()); g.isBetter(r, best) || r.valid == best.valid && best.layout.ListKeys.isXSB() && !g.mostlyRefuted(r) {
			best = r
		}
	}
	best.layout.Cells = found.hasCells && !best.layout.Legend.isXSB()
	g.findParKey(&best, found.parKeys)
	g.addDoubts(&best)
	return best
}

func (g *guesser) isBetter(r, other reading) bool {
	return r.valid > other.valid && !g.allRefuted(r) || r.valid == other.valid && g.mostlyRefuted(other) && !g.mostlyRefuted(r)
}

// explain takes the files as they are if that makes levels of them, and otherwise looks for a legend.
func (g *guesser) explain(found sketches) reading {
	best := g.withKeys(g.base, found.layout)
	// A rule is blamed for invalid levels only if they are many: a few are more likely mistakes.
	for _, rules := range [...][2]bool{{true, false}, {false, true}, {true, true}} {
		layout := g.base
		if layout.EdgeIsWall, layout.SpareCrates = rules[0], rules[1]; 4*best.valid <= 3*len(best.levels) {
			if r := g.withKeys(layout, found.layout); r.valid > best.valid {
				best = r
			}
		}
	}
	for _, grids := range [...][]grid{found.byLayerName, found.grids, withLayersApart(found.grids)} {
		if len(grids) > 0 && (best.valid < max(len(best.levels), len(grids)) || g.mostlyRefuted(best)) {
			layout, doubts := g.guessLegend(grids)
			r := g.withKeys(layout, found.layout)
			if r.doubts = doubts; g.isBetter(r, best) {
				best = r
			}
		}
	}
	return best
}

// sketch finds what may be boards, in any symbols.
func (g *guesser) sketch() (found sketches) {
	for _, file := range g.files {
		if src, err := g.base.load(bytes.NewReader(file)); err == nil {
			b := newBuilder(g.base, src)
			b.sketches = &found
			_, _ = b.read(src.text) // a file with no board adds no sketch
		}
	}
	return found
}

// withKeys reads the files with as few of the keys that were found as give the most levels.
func (g *guesser) withKeys(layout, keys Layout) reading {
	best := g.read(layout)
	for _, add := range [...]Layout{{Width: keys.Width}, {BoardKey: keys.BoardKey}, {BoardKey: keys.BoardKey, Width: keys.Width}, {LevelsKey: keys.LevelsKey}, keys} {
		if add.Width == 0 && add.BoardKey == "" && add.LevelsKey == "" {
			continue
		}
		layout.Width, layout.BoardKey, layout.LevelsKey = add.Width, add.BoardKey, add.LevelsKey
		if r := g.read(layout); r.valid > best.valid {
			best = r
		}
	}
	return best
}

func (g *guesser) verdictOn(board *level.Board, layout Layout) verdict {
	key := fmt.Sprint(board, board.Legend())
	v, known := g.verdicts[key]
	if !known {
		v.par, v.refuted = g.judge(board, level.Rules{SpareCrates: layout.SpareCrates})
		g.verdicts[key] = v
	}
	return v
}

// sampleSize is how many boards a reading is tried on.
const sampleSize = 8

// sample returns the first few valid levels.
func (r reading) sample() []Level {
	valid := slices.DeleteFunc(slices.Clone(r.levels), func(l Level) bool { return l.Board() == nil })
	return valid[:min(len(valid), sampleSize)]
}

func (g *guesser) mostlyRefuted(r reading) bool {
	sample, standing := r.sample(), 0
	for i := 0; i < len(sample) && 2*standing < len(sample); i++ {
		if !g.verdictOn(sample[i].Board(), r.layout).refuted {
			standing++
		}
	}
	return 2*standing < len(sample)
}

func (g *guesser) allRefuted(r reading) bool {
	return !slices.ContainsFunc(r.sample(), func(l Level) bool { return !g.verdictOn(l.Board(), r.layout).refuted })
}

// findParKey takes a key for the par if some level has its true par there.
func (g *guesser) findParKey(r *reading, keys []string) {
	if slices.ContainsFunc(r.levels, func(l Level) bool { return l.Par != nil }) {
		return
	}
	for _, key := range keys {
		layout := r.layout
		layout.ParKey = key
		keyed := g.read(layout)
		isTrue := func(l Level) bool { return l.Par != nil && *l.Par > 0 && *l.Par == g.verdictOn(l.Board(), layout).par }
		if keyed.valid == r.valid && slices.ContainsFunc(keyed.sample(), isTrue) {
			r.layout, r.levels = layout, keyed.levels
			r.doubts = append(r.doubts, fmt.Sprintf("%q is taken for the par, since a level has its least moves there", key))
			return
		}
	}
	if len(keys) > 0 {
		r.doubts = append(r.doubts, fmt.Sprintf(`%q may be the par, though it is the least moves of no level that was tried: if so, add "par-key"`, keys[0]))
	}
}

func (g *guesser) addDoubts(r *reading) {
	sample := r.sample()
	if refuted := slices.DeleteFunc(r.sample(), func(l Level) bool { return !g.verdictOn(l.Board(), r.layout).refuted }); len(refuted) > 0 {
		r.doubts = append(r.doubts, fmt.Sprintf("%d of the first %d levels can't be solved when read this way, or start solved: "+
			"the game may have special tiles or other rules, which must be given", len(refuted), len(sample)))
	}
	if keys, _ := r.layout.ListKeys.MarshalText(); len(keys) > 0 { // it never fails
		r.doubts = append(r.doubts, fmt.Sprintf("the lists of cells are taken for %s, by their lengths and by what can be solved", keys))
	}
	if r.layout.EdgeIsWall {
		r.doubts = append(r.doubts, "some levels have no wall around them, so the edge of the grid is taken to stop the player")
	}
	if r.layout.Width > 0 {
		r.doubts = append(r.doubts, fmt.Sprintf("the boards are flat lists, and are taken to be %d wide", r.layout.Width))
	}
	if r.layout.SpareCrates {
		r.doubts = append(r.doubts, "some levels have more crates than goals, so covering every goal is taken to win")
	}
}

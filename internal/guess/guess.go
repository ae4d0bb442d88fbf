// Package guess works out how a game keeps its levels, for init. The readers never guess, and know nothing of it.
//
// It gives a symbol a meaning only on evidence: the game's own name for it, or else a part that the symbol alone can
// play. Any other symbol is left out, so that the gate stops at it. Where two readings remain, it returns both.
package guess

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// Game is the files of a game. Those that hold no level do no harm.
type Game struct {
	// Files has the bytes of each by its path, and Sources those of other code, which may name the symbols.
	Files   map[string][]byte
	Sources [][]byte
	// Given is what the user has said, which outranks all else. Its Open takes paths like those of the files.
	Given format.Layout
}

// Reading is one way to read a game's files.
type Reading struct {
	Layout format.Layout
	// Rows are one level when it is read so, with ? for each symbol that is left out.
	Rows []string
	// LeftOut has the symbols that have no meaning.
	LeftOut []string
	// Notes say what the reading rests on, where that is less than the game's own word.
	Notes []string
	// fits counts the boards that have one player, and crates that match their goals.
	fits int
}

// ErrNoReading is wrapped by the error for files in which no level can be made out.
var ErrNoReading = errors.New("found no reading of these files that is sure")

// kind is the files of one extension that have something like a board. Those of other kinds are likely other things.
type kind struct {
	paths  []string
	boards []board
	// rooms counts the boards that are more than a table.
	rooms int
}

// Readings returns the reading of a game that is sure, or else several between which a person must choose.
func (g Game) Readings(ctx context.Context) (best []Reading, err error) {
	texts := slices.Clone(g.Sources)
	for _, path := range slices.Sorted(maps.Keys(g.Files)) {
		texts = append(texts, g.Files[path])
	}
	kinds := g.kinds(ctx)
	j := &judge{ctx: ctx, given: g.Given, verdicts: map[string]verdict{}}
	if len(kinds) > 0 {
		j.tables = tablesIn(texts)
	}
	for _, k := range kinds {
		if best != nil && best[0].fits >= k.rooms {
			break
		}
		readings, kindErr := g.readKind(j, k)
		if len(readings) > 0 && (best == nil || readings[0].fits > best[0].fits) {
			best = readings
		}
		if _, isUnsettled := errors.AsType[*UnsettledError](kindErr); isUnsettled && best == nil {
			return nil, kindErr
		}
		err = cmp.Or(err, kindErr)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case best == nil:
		return nil, cmp.Or(err, fmt.Errorf("%w: they have nothing that looks like a board", ErrNoReading))
	}
	return best, nil
}

// kinds returns those with the most rooms first.
func (g Game) kinds(ctx context.Context) (kinds []kind) {
	byExtension := map[string]kind{}
	for _, path := range slices.Sorted(maps.Keys(g.Files)) {
		k := byExtension[filepath.Ext(path)]
		if ctx.Err() != nil || k.rooms >= mostBoards {
			continue
		}
		if boards := g.boardsIn(g.Given, path); len(boards) > 0 {
			rooms := k.rooms + len(those(boards, func(b board) bool { return b.isRoom }))
			byExtension[filepath.Ext(path)] = kind{append(k.paths, path), append(k.boards, boards...), rooms}
		}
	}
	for _, extension := range slices.Sorted(maps.Keys(byExtension)) {
		kinds = append(kinds, byExtension[extension])
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return b.rooms - a.rooms })
	return kinds
}

func (g Game) boardsIn(layout format.Layout, paths ...string) (boards []board) {
	for _, path := range paths {
		for _, drawn := range g.at(layout, path).Grids(bytes.NewReader(g.Files[path])) {
			boards = append(boards, newBoard(drawn))
		}
	}
	return boards
}

// readKind first settles where the boards are, by the reader's own advice, and then their symbols and their pars.
func (g Game) readKind(j *judge, k kind) (readings []Reading, err error) {
	layout, first := g.Given, g.read(g.Given, k.paths)
	if widths := advised(first, "Width"); len(widths) == 1 && layout.Width == 0 {
		layout.Width, _ = strconv.Atoi(widths[0]) // the reader wrote a number
		k.boards = g.boardsIn(layout, k.paths...)
	}
	if layers := advised(first, "BoardKey"); len(layers) == 1 && layout.BoardKey == "" {
		layered := layout
		layered.BoardKey = layers[0]
		readings, _ = j.readings(layered, g.boardsIn(layered, k.paths...)) // without one, the other grid is no layer
	}
	if len(readings) == 0 {
		readings, err = j.readings(layout, k.boards)
	}
	for i := range readings {
		g.findPar(j, &readings[i], k.paths)
	}
	return readings, err
}

// at returns the layout with which to read the file at a path, so that it can open those that it names.
func (g Game) at(layout format.Layout, path string) format.Layout {
	if open := g.Given.Open; open != nil {
		folder := filepath.Dir(path)
		layout.Open = func(named string) (io.ReadCloser, error) { return open(filepath.Join(folder, named)) }
	}
	return layout
}

// read returns all the levels and doubts of some files. A file's error stands as an invalid level.
func (g Game) read(layout format.Layout, paths []string) (all record.Pack) {
	for _, path := range paths {
		pack, err := g.at(layout, path).Read(bytes.NewReader(g.Files[path]))
		if err != nil {
			pack = &record.Pack{Levels: []record.Level{{Err: err}}}
		}
		all.Levels, all.Doubts = append(all.Levels, pack.Levels...), append(all.Doubts, pack.Doubts...)
	}
	return all
}

// advised returns the values that the reader's errors and doubts suggest for a setting.
func advised(pack record.Pack, setting string) (values []string) {
	var fixes []record.Fix
	for _, l := range pack.Levels {
		if fault, ok := errors.AsType[*record.Error](l.Err); ok {
			fixes = append(fixes, fault.Fixes...)
		}
	}
	for _, doubt := range pack.Doubts {
		fixes = append(fixes, doubt.Fixes...)
	}
	for _, fix := range fixes {
		if fix.Setting == setting && fix.Value != "" && !slices.Contains(values, fix.Value) {
			values = append(values, fix.Value)
		}
	}
	return values
}

// findPar takes an unread key for the par if most of the first levels have their least moves there.
func (g Game) findPar(j *judge, r *Reading, paths []string) {
	pack := g.read(r.Layout, paths)
	if r.Layout.ParKey != "" || slices.ContainsFunc(pack.Levels, func(l record.Level) bool { return l.Par != nil }) {
		return
	}
	for _, key := range advised(pack, "ParKey") {
		keyed := r.Layout
		keyed.ParKey = key
		levels := g.read(keyed, paths).Levels
		balance := 0
		for _, l := range levels[:min(len(levels), sampleSize)] {
			switch par := j.solve(l.Board()).par; {
			case par == 0 || l.Par == nil:
			case par == *l.Par:
				balance++
			default:
				balance--
			}
		}
		if balance > 0 {
			r.Layout = keyed
			r.Notes = append(r.Notes, fmt.Sprintf("%q is taken for the par, since it is that of most levels", key))
			return
		}
	}
}

// judge weighs the readings of some boards.
type judge struct {
	ctx      context.Context //nolint:containedctx // a judge lives for one call
	given    format.Layout
	tables   []table
	verdicts map[string]verdict
}

// verdict is what a short search says of a board. Its par is 0 if none was found.
type verdict struct {
	par     int
	refuted bool
}

// solve refutes a board that is nil, can't be won, or starts won.
func (j *judge) solve(b *level.Board) verdict {
	const budget = 20_000
	if b == nil {
		return verdict{refuted: true}
	}
	key := b.Canonical()
	v, known := j.verdicts[key]
	if !known {
		options := solver.Options{Rules: level.Rules{SpareCrates: true}, Budget: budget}
		result, err := solver.Solve(j.ctx, b, options)
		v.par = result.Par
		v.refuted = err != nil || result.Status == solver.Unsolvable || result.Status == solver.Solved && v.par == 0
		j.verdicts[key] = v
	}
	return v
}

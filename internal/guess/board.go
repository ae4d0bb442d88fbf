package guess

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
	"cratemill/level"
)

// board is a grid in unknown symbols. Where its layers have keys, those of an upper layer are its own, as "things:1".
type board struct {
	grid.Grid
	// stack has the symbols of each layer, and count how often each occurs.
	stack [][][]string
	count map[string]int
	size  int
	// isRoom is set if the board is more than a table: it has walls around it, or lists, or layers.
	isRoom bool
}

func newBoard(g grid.Grid) board {
	b := board{Grid: g, count: map[string]int{}}
	for i, rows := range g.Layers {
		cells := rows.Cells()
		for y, row := range cells {
			cells[y] = slices.Clone(row)
			for x, symbol := range row {
				if i > 0 && g.LayerKeys != nil && symbol != "" {
					cells[y][x] = g.LayerKeys[i] + ":" + symbol
				}
				b.count[cells[y][x]]++
			}
			b.size += len(row)
		}
		b.stack = append(b.stack, cells)
	}
	b.isRoom = len(g.Lists) > 0 || len(g.Layers) > 1 || g.Layers[0].IsWalledIn()
	delete(b.count, "") // which is floor, and no legend can name
	return b
}

// bare returns a symbol without the key of its layer.
func (b board) bare(symbol string) string {
	for _, key := range b.LayerKeys {
		if rest, ok := strings.CutPrefix(symbol, key+":"); ok {
			return rest
		}
	}
	return symbol
}

// pieces counts the players, crates and goals that the board has under some roles, be they drawn or listed.
func (b board) pieces(r roles) (players, crates, goals int) {
	count := func(has func(tile.Tile) bool) int {
		drawn, listed := 0, 0
		for symbol, square := range r {
			if has(square.Tile()) {
				drawn += b.count[symbol]
			}
		}
		for _, list := range b.Lists {
			if has(list.Square.Tile()) {
				listed += len(list.Cells)
			}
		}
		return max(drawn, listed)
	}
	return count(tile.Tile.HasPlayer), count(tile.Tile.HasCrate), count(tile.Tile.HasGoal)
}

func (b board) players(r roles) int {
	players, _, _ := b.pieces(r)
	return players
}

func (b board) lists(t tile.Tile) bool {
	return slices.ContainsFunc(b.Lists, func(l grid.List) bool { return l.Square.Tile() == t })
}

// draw reads the board under some roles, with floor for every other symbol. It returns nil if that is no level.
func (b board) draw(r roles, how grid.Reading) *level.Board {
	for symbol := range b.count {
		how.Legend.Set(symbol, r[symbol])
	}
	drawing, fault := how.Draw(b.Grid)
	if fault != nil {
		return nil
	}
	return drawing.Board
}

// isCutOff reports whether the player is walled off from a loose crate or a bare goal.
func isCutOff(b *level.Board) bool {
	loose := b.Find(func(t tile.Tile) bool { return t == tile.Crate || t == tile.Goal })
	return slices.ContainsFunc(loose, func(c level.Cell) bool { return !b.Inside(c) })
}

// inside adds the symbols within the player's reach to a count. A drawn board is one larger each way if it is framed.
func (b board) inside(drawn *level.Board, count map[string]int) {
	if len(b.stack) == 0 {
		return
	}
	margin := (drawn.Height() - len(b.stack[0])) / 2
	for _, cells := range b.stack {
		for y, row := range cells {
			for x, symbol := range row {
				if symbol != "" && drawn.Inside(level.Cell{X: x + margin, Y: y + margin}) {
					count[symbol]++
				}
			}
		}
	}
}

// edge counts the symbols at the edge of the lowest layer, and all of them.
func (b board) edge() (count map[string]int, total int) {
	count = map[string]int{}
	if len(b.stack) > 0 {
		for _, c := range grid.EdgeOf(b.stack[0]) {
			count[b.stack[0][c.Y][c.X]]++
			total++
		}
	}
	return count, total
}

// isTable reports whether the board is a rectangle of a few symbols, as lines of prose or of code are not.
func (b board) isTable() bool {
	const mostKinds = 14
	rows := b.stack[0]
	isUneven := func(row []string) bool { return len(row) != len(rows[0]) }
	return len(b.count) <= mostKinds && !slices.ContainsFunc(rows, isUneven)
}

// likeliest leaves out the grids that can't be told from other tables, if some can, and then those that share few
// symbols with the rest.
func likeliest(boards []board, tables []table) []board {
	isPlain := func(b board) bool {
		players, crates, _ := b.pieces(asRead([]board{b}))
		isNamed := slices.ContainsFunc(tables, func(t table) bool { return t.describes(b) })
		return b.isRoom || (players == 1 && crates > 0 || isNamed) && len(b.count) <= grid.MostKinds/2
	}
	boards = those(boards, func(b board) bool { return isPlain(b) || b.isTable() })
	voters := those(boards, isPlain)
	if len(voters) == 0 {
		voters = boards
	}
	boardsWith := map[string]int{}
	for _, b := range voters {
		for symbol := range b.count {
			boardsWith[symbol]++
		}
	}
	const leastKinds = 4 // a floor and three pieces
	isCommon := func(symbol string) bool { return 2*boardsWith[symbol] >= len(voters) }
	boards = those(boards, func(b board) bool {
		common := those(slices.Collect(maps.Keys(b.count)), isCommon)
		return 2*len(common) >= len(b.count) && (len(b.Lists) > 0 || len(b.count) >= leastKinds)
	})
	return boards[:min(len(boards), mostBoards)]
}

// A reading is counted on up to mostBoards, and solved on a sample.
const (
	mostBoards = 200
	sampleSize = 16
)

// sampleOf returns the smallest boards, which are the quickest to solve, and one for each symbol that those lack.
func sampleOf(boards []board) (sample []board) {
	seen := map[string]int{}
	for _, b := range slices.SortedStableFunc(slices.Values(boards), func(a, b board) int { return a.size - b.size }) {
		before := len(seen)
		maps.Copy(seen, b.count)
		if len(sample) < sampleSize || len(seen) > before {
			sample = append(sample, b)
		}
	}
	return sample
}

// symbolsOf returns the symbols of some boards, the most frequent first.
func symbolsOf(boards []board) []string {
	total := map[string]int{}
	for _, b := range boards {
		for symbol, count := range b.count {
			total[symbol] += count
		}
	}
	return byCount(total)
}

func byCount(count map[string]int) []string {
	order := func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) }
	return slices.SortedFunc(maps.Keys(count), order)
}

// those returns the members for which something holds.
func those[T any](all []T, holds func(T) bool) (kept []T) {
	for _, one := range all {
		if holds(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

// most reports whether something holds for more than half of the members.
func most[T any](all []T, holds func(T) bool) bool { return 2*len(those(all, holds)) > len(all) }

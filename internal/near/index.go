// Package near finds Sokoban levels that are near copies of each other.
//
// Two levels are near copies if their solutions make the same pushes, or if they have the same goals and differ in at
// most three cells. Either may be turned or mirrored, and the player may start anywhere.
package near

import (
	"hash/maphash"
	"image"

	"cratemill/internal/tile"
)

const (
	// mostCells is how many cells may differ between near copies.
	mostCells = 3
	// The cells of a level are dealt into parts. Near copies agree in two parts at least, so the index files a level
	// under each pair of parts, and compares only the levels that share a file.
	parts = mostCells + 2
	pairs = parts * (parts - 1) / 2
)

// Index holds the shapes of levels, each with a value of the caller's. The time of one call hardly depends on how many
// it holds. The zero value is empty.
type Index[T any] struct {
	values []T
	grids  []grid
	// byPushes has the first level with each set of pushes.
	byPushes map[uint64]int
	// A file is a linked list. last has its newest entry, and before has the one before each. Entry 1 + pairs*n + i is
	// pair i of level n, and 0 is none.
	last   map[uint64]int32
	before []int32
	// compared counts the pairs of levels that were looked at cell by cell.
	compared int
}

// Add puts a level in the index.
func (x *Index[T]) Add(s Shape, value T) {
	if x.last == nil {
		x.byPushes, x.last, x.before = map[uint64]int{}, map[uint64]int32{}, []int32{0}
	}
	if _, known := x.byPushes[s.pushes]; !known && s.pushes != 0 {
		x.byPushes[s.pushes] = len(x.values)
	}
	for _, file := range s.files() {
		x.before = append(x.before, x.last[file])
		x.last[file] = int32(len(x.before) - 1)
	}
	x.values, x.grids = append(x.values, value), append(x.grids, s.grid)
}

// Find returns the value of a level of which s is a near copy, or an exact one.
func (x *Index[T]) Find(s Shape) (value T, found bool) {
	if n, same := x.byPushes[s.pushes]; same {
		return x.values[n], true
	}
	for _, o := range orientations {
		turned := s.turned(o)
		for _, file := range turned.files() {
			for entry := x.last[file]; entry != 0; entry = x.before[entry] {
				x.compared++
				if n := (entry - 1) / pairs; turned.resembles(x.grids[n]) {
					return x.values[n], true
				}
			}
		}
	}
	return value, false
}

// files returns a hash of the goals and each pair of parts.
func (g grid) files() (files [pairs]uint64) {
	var sums [parts]uint64
	var goals uint64
	g.each(func(p image.Point, c content) {
		// Neighbours fall in different parts, so that each part samples the whole room.
		part := ((p.X+2*p.Y)%parts + parts) % parts
		sums[part] += maphash.Comparable(seed, [3]int32{int32(p.X), int32(p.Y), int32(c)})
		if c.is(tile.GroundGoal) {
			goals += maphash.Comparable(seed, p)
		}
	})
	n := 0
	for i := range parts {
		for j := range i {
			files[n] = goals + sums[i] + sums[j] + uint64(n)
			n++
		}
	}
	return files
}

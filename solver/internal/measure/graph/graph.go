// Package graph is the graph of pushes, over which a level is measured. The engine builds it on bitboards, and
// [Stepper] builds the same graph from the steps of the rules.
package graph

import (
	"math"

	"cratemill/internal/lurd"
	"cratemill/level"
)

// Graph holds every position that pushes can reach from the start, with the walks between them folded away: a node
// is all the positions that can be walked to from one another. Node 0 is the start, and a won node has no pushes.
//
// A push is left out if it puts its crate where it can reach no goal, and too few crates are left that can.
// Nothing else is pruned.
type Graph struct {
	// First says where each node's pushes begin in Pushes, and ends with len(Pushes).
	First  []int32
	Pushes []Push
	Won    []bool
}

// Push is an edge of a [Graph]. Its cells are numbered y*width + x. A pull is a push too, and a chain is taken as
// its first crate moving to the far end. Onto is [Nowhere] if the crate falls.
type Push struct {
	To         int32
	From, Onto uint16
	Move       lurd.Move
	// Color is the crate's place in the board's list of colours, from 1, or 0 if it has none.
	Color uint8
}

// Number returns the number of a cell.
func Number(b *level.Board, c level.Cell) uint16 { return uint16(c.Y*b.Width() + c.X) }

// Cell returns the cell with a number.
func Cell(b *level.Board, number uint16) level.Cell {
	return level.Cell{X: int(number) % b.Width(), Y: int(number) / b.Width()}
}

// Nowhere is the number of no cell.
const Nowhere uint16 = math.MaxUint16

// PushesAPosition is how many edges take the memory of one position, with what the measures add to each.
const PushesAPosition = 4

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.Won) }

// From returns the pushes that can be made at a node.
func (g *Graph) From(node int32) []Push { return g.Pushes[g.First[node]:g.First[node+1]] }

package engine

import "cratemill/level"

// Graph holds every position that pushes can reach from the start, with the walks between them folded away: a node
// is a layout of crates and the region that the player can walk. Node 0 is the start. No push puts a crate on a dead
// cell, nothing else is pruned, and a won node has no pushes.
type Graph struct {
	// First says where each node's pushes begin in Pushes, and ends with len(Pushes).
	First  []int32
	Pushes []Push
	Won    []bool
}

// Push is an edge of a [Graph]. Its cells are numbered y*width + x. A pull is a push too, and a chain is taken as
// its first crate moving to the far end.
type Push struct {
	To         int32
	From, Onto uint16
	Move       level.Move
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.Won) }

// From returns the pushes that can be made at a node.
func (g *Graph) From(node int32) []Push { return g.Pushes[g.First[node]:g.First[node+1]] }

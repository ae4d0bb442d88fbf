// Package engine is the tuned search: an exact breadth-first search that moves many positions at once.
//
// Its table is keyed by the layout of the crates alone, and holds a bitboard of the player cells seen with that
// layout. One layer of the search is then a list of waves, each a layout and a set of player cells. A few shifts walk
// every player in a wave, and a few masks find all their pushes. The same code runs backward from the solved layout,
// and [Solve] grows whichever end is cheaper until the two meet.
//
// To read it, start with search.go and solve.go. Below them are room.go and shove.go (the rules, on bitboards),
// prune.go and pairs.go (pruning), and set.go, packing.go and table.go (storage).
package engine

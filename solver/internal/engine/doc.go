// Package engine is the tuned search: an exact breadth-first search that moves many positions at once.
//
// Its table is keyed by the layout of the crates alone, and holds a bitboard of the player cells seen with that
// layout. One layer of the search is then a list of waves, each a layout and a set of player cells. A few shifts walk
// every player in a wave, and a few masks find all their pushes. The same code runs backward from the solved layout,
// and [Solve] grows whichever end is cheaper until the two meet.
//
// To read it, start with search.go, walk.go and solve.go. Below them are:
//
//   - the rules, on bitboards: room.go, shove.go and longpush.go
//   - special tiles, which add to those rules: tiles.go, tilewalk.go, tilepush.go and colors.go
//   - pruning: prune.go, deadlock.go, pairs.go and catalog.go
//   - storage: set.go, packing.go and table.go
package engine

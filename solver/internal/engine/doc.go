// Package engine is the tuned search: an exact breadth-first search that moves many positions at once.
//
// Its table is keyed by the layout of the crates alone, and holds a bitboard of the player cells seen with that
// layout. One layer of the search is then a list of waves, each a layout and a set of player cells. A few shifts walk
// every player in a wave, and a few masks find all their pushes. The same code runs backward from the solved layout,
// and [Solve] grows whichever end is cheaper until the two meet.
//
// Some words have one meaning throughout:
//
//   - A layout is where the crates stand, and a position is a layout with the player's cell.
//   - A shove is any step that changes the layout: a push, a pull, or a walk that breaks the floor.
//   - A note is a spare bit of a layout, which records a hole, whole fragile floor or part of a crate's colour.
//   - A cell is live if a crate there may still reach a goal, and dead if not.
//   - A run is pushes in a row on one crate.
//
// To read it, start with search.go, walk.go and solve.go. Below them are:
//
//   - the rules, on bitboards: room.go, shove.go and longpush.go
//   - special tiles, which add to those rules: tiles.go, tilewalk.go, tilepush.go and colors.go
//   - pruning: prune.go, deadlock.go, pairs.go and catalog.go
//   - storage: set.go, packing.go and table.go
//
// Three other searches use the same rules: census.go counts positions, graph.go builds the graph of pushes, and runs.go
// with backward.go finds starts for the generator.
package engine

// Package curate keeps a collection of levels in a levels.json file. It has five jobs, and the name of each source
// file begins with its job. A job calls only those that stand before it here:
//
//   - store: [Load] reads a collection, and [Update] changes one under a lock. People edit the file by hand too, so a
//     write touches only the bytes of what changed, and keeps the keys that this package doesn't know.
//   - gate: [Gate] checks what any file claims about its levels, and [Recompute] writes the true pars.
//   - rank: [Collection.Queue] orders the levels for review, and [Pick] chooses a pack.
//   - run: [Generate] records the generator's levels, in runs that can be resumed and sharded.
//   - import: [Import] takes in levels from other files.
//
// Playtests stand between the store and the gate.
package curate

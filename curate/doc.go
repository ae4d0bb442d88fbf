// Package curate keeps a collection of levels in a levels.json file: it takes in generated and imported levels,
// ranks them for review, records verdicts, checks and recomputes pars, and picks packs.
//
// [Load] reads a collection, and [Update] changes one under a lock. People edit the file by hand too, so a write
// touches only the bytes of what changed, and keeps the keys that this package doesn't know.
package curate

// Package curate keeps a collection of levels in a levels.json file, as the cratemill command does.
//
// [Load] reads a collection, and [Update] changes one under a lock. People edit the file by hand too, so a write
// touches only the bytes of what changed, and keeps the keys that this package doesn't know. [Generate] adds new
// levels, and [Recompute] writes the true pars.
package curate

import (
	"context"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/prove"
	"cratemill/internal/queue"
	"cratemill/internal/recompute"
	"cratemill/internal/record"
	"cratemill/internal/run"
	"cratemill/internal/store"
	"cratemill/solver"
)

// Level is one entry of a collection, with a field for each key of the file. Set Title, Author and Note directly, and
// change the verdict with its Judge method.
type Level = record.Level

// The verdicts, for a level's Status.
const (
	Pending  = record.Pending
	Accepted = record.Accepted
	Rejected = record.Rejected
)

// Options say how levels are proven: the Rules of Sokoban or a Game of one's own, the Budget, and the Workers.
type Options = prove.Options

// Plan says what [Generate] is to make: the generator's Settings, the Seed and the Count.
type Plan = run.Plan

// Summary is what a run came to: how many levels it Kept, and how many it Dropped for each reason.
type Summary = run.Summary

// Change is what a recompute did to one Level: its Result, and in a word its Outcome.
type Change = recompute.Change

// Ranked is a Level in the review queue, with its Promise and the Reasons for it.
type Ranked = queue.Ranked

// Collection is the content of a levels.json file: its Levels in file order, and the Rules or the Game of their pars.
// Its method Find gives the level with an id, and Load makes a level ready for the solver.
type Collection struct{ *collection.Collection }

// Parse reads a collection from the text of its file. Errors give the line.
func Parse(text []byte) (*Collection, error) { return wrap(collection.Parse(text)) }

// Load reads the collection at path. A missing file gives [io/fs.ErrNotExist].
func Load(path string) (*Collection, error) { return wrap(store.Load(path)) }

func wrap(c *collection.Collection, err error) (*Collection, error) {
	if err != nil {
		return nil, err
	}
	return &Collection{c}, nil
}

// Update reads the collection at path under a lock, lets change alter it, and replaces the file in one step. If change
// fails or alters nothing, the file isn't touched. A missing file counts as an empty collection. Other writers wait
// for change, so do slow work beforehand.
func Update(ctx context.Context, path string, change func(*Collection) error) error {
	file := store.File{Path: path}
	return file.Update(ctx, func(c *collection.Collection) error { return change(&Collection{c}) })
}

// Generate adds proven levels to the collection at path, as pending, and creates it if need be. It saves as it goes,
// and keeps what it has when ctx ends.
func Generate(ctx context.Context, path string, plan Plan) (Summary, error) {
	return run.Generate(ctx, &store.File{Path: path}, plan)
}

// Recompute does what [Collection.Recompute] does to the collection at path, and writes it in one step or not at all.
func Recompute(ctx context.Context, path string, opts Options) ([]Change, error) {
	return recompute.File(ctx, &store.File{Path: path}, opts)
}

// Recompute proves and measures every level under the rules of opts, which become the collection's, and returns one
// change a level. No level or verdict is removed.
func (c *Collection) Recompute(ctx context.Context, opts Options) ([]Change, error) {
	return recompute.Collection(ctx, c.Collection, opts)
}

// Queue returns every level, whatever its verdict, in order of promise.
func (c *Collection) Queue() []Ranked { return queue.Of(c.Collection) }

// Add proves a puzzle of the collection's game, and records it as a pending level. It fails on one that can't be
// solved within the default budget, and on a duplicate.
func (c *Collection) Add(ctx context.Context, puzzle game.Puzzle) (*Level, error) {
	analysis, err := solver.Analyze(ctx, puzzle, solver.Options{Rules: c.Rules})
	if err != nil {
		return nil, err
	}
	return prove.Add(c.Collection, puzzle, c.Rules, prove.Proof{Analysis: analysis})
}

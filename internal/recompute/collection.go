package recompute

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"cratemill/game"
	"cratemill/game/puzzlescript"
	"cratemill/internal/collection"
	"cratemill/internal/motif"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/internal/store"
)

// File does what [Collection] does to a collection's file, and writes it in one step or not at all. The searches run
// outside the lock, so review can go on meanwhile.
func File(ctx context.Context, file *store.File, opts prove.Options) (changes []Change, err error) {
	c, err := file.Read()
	switch {
	case err != nil:
		return nil, err
	case file.IsNew():
		return nil, &fs.PathError{Op: "open", Path: file.Path, Err: fs.ErrNotExist}
	}
	if err := file.CheckWritable(ctx); err != nil {
		return nil, err
	}
	job := newJob(c, opts)
	if _, err := job.proveRest(ctx, c); err != nil {
		return nil, err
	}
	err = file.Update(ctx, func(c *collection.Collection) error {
		changes, err = job.apply(ctx, c)
		return err
	})
	return changes, err
}

// Collection proves and measures every level under the rules of opts, which become the collection's, and returns one
// change a level. A level left without a proof keeps its place and its verdict. An accepted one whose par changes is
// marked. A par or a bound whose solution still holds gets the budget that found it, however small opts.Budget is.
func Collection(ctx context.Context, c *collection.Collection, opts prove.Options) ([]Change, error) {
	return newJob(c, opts).apply(ctx, c)
}

// job is one recompute. It keeps its proofs, since the file may change before they can be written.
type job struct {
	prove.Options
	// proofs are filed under all of a level that they depend on.
	proofs map[record.Fingerprint]prove.Proof
}

func newJob(c *collection.Collection, opts prove.Options) job {
	if opts.Game == nil {
		opts.Game = c.Game
	}
	return job{opts, map[record.Fingerprint]prove.Proof{}}
}

func inputsOf(c *collection.Collection, l *record.Level) record.Fingerprint {
	d := c.Drawing(l)
	return record.Hash(fmt.Sprintf("%q %q %q %d", d.Rows, d.Legend, l.Solution, l.Budget))
}

func (j job) apply(ctx context.Context, c *collection.Collection) ([]Change, error) {
	symbols, err := j.proveRest(ctx, c)
	if err != nil {
		return nil, err
	}
	changes := make([]Change, len(c.Levels))
	for i, l := range c.Levels {
		found := j.proofs[inputsOf(c, l)]
		changes[i] = Change{Level: *l, Result: found.Result}
		old := &changes[i].Level
		old.Index = i + 1
		old.Puzzle, old.Err = j.load(c, l, symbols)
		found.WriteTo(l)
		changes[i].Unneeded = unneeded(*old, l)
	}
	c.Respell(symbols)
	c.SetRules(j.Game, j.Rules, j.Legend)
	c.WriteAllIDs()
	return changes, nil
}

// load reads a level by the new rules.
func (j job) load(c *collection.Collection, l *record.Level, symbols collection.NewSymbols) (game.Puzzle, error) {
	d := c.Drawing(l)
	d.Rows, d.Legend = symbols.Respell(d.Rows), record.Redefined(d.Legend, j.Legend)
	return l.Load(record.Played(j.Game, j.Rules), d)
}

// proveRest proves the levels that have no proof yet, and returns the symbols that it read them in.
func (j job) proveRest(ctx context.Context, c *collection.Collection) (collection.NewSymbols, error) {
	// The same symbols mean other things there, so every level would silently become another.
	if _, isScript := j.Game.(*puzzlescript.Game); isScript && c.Game == nil && len(c.Levels) > 0 {
		return nil, fmt.Errorf("the collection's levels are drawn for Sokoban, not in the symbols of the game %q",
			j.Game.Name())
	}
	symbols, err := c.SymbolsIn(j.Game)
	if err != nil {
		return nil, err
	}
	open := slices.DeleteFunc(slices.Clone(c.Levels), func(l *record.Level) bool {
		return j.proofs[inputsOf(c, l)].Status != ""
	})
	sameRules := c.CheckRules(j.Game, j.Rules) == nil
	jobOf := func(l *record.Level) prove.Job {
		puzzle, err := j.load(c, l, symbols)
		if err != nil {
			return prove.Job{} // which is proven invalid
		}
		play, _ := prove.Replay(puzzle, j.Rules, l.Solution) // a solution that fails has not won
		return prove.Job{
			Puzzle: puzzle, Solution: l.Solution, Budget: l.Budget,
			KeepsPar:    l.Par != nil && sameRules && (play.Won || l.Solution == ""),
			KeepsBounds: l.Best > 0 && play.Won,
		}
	}
	done := 0
	for found, err := range prove.Measure(ctx, j.Options, open, jobOf) {
		if err != nil {
			return nil, err
		}
		j.proofs[inputsOf(c, open[done])] = found
		done++
	}
	return symbols, ctx.Err()
}

// unneeded returns the rules that a level needed before, and doesn't now. Rewriting a rule renames it, so one that has
// left the game doesn't count if the level needs a new one.
func unneeded(before record.Level, now *record.Level) (names []motif.Motif) {
	separable, hasRules := before.Puzzle.(game.Separable)
	if !hasRules || now.Par == nil {
		return nil
	}
	has := func(rules []game.Rule, rule game.Rule) bool {
		return slices.ContainsFunc(rules, func(other game.Rule) bool { return other.Name == rule.Name })
	}
	needed, needs := before.Measures.Needs, now.Measures.Needs
	needsNew := slices.ContainsFunc(needs, func(rule game.Rule) bool { return !has(needed, rule) })
	for _, rule := range needed {
		isUnneeded := !needsNew
		if has(separable.Rules(), rule) {
			isUnneeded = needs != nil && !has(needs, rule) // nil is unknown
		}
		if isUnneeded {
			names = append(names, motif.Motif(rule.Name))
		}
	}
	return names
}

package curate

import (
	"context"
	"slices"
	"strings"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// Change is what proving a level again did to its par.
type Change struct {
	// Level is as the file had it, with its old par.
	Level  format.Level
	Result solver.Result
}

// Outcome is "unchanged", "shorter", "longer", "proven" for a level that had no par, or else why there is no par now:
// "unsolvable", "over-budget" or "invalid".
func (c Change) Outcome() string {
	switch old := c.Level.Par; {
	case c.Result.Status != solver.Solved:
		return string(c.Result.Status)
	case old == nil:
		return "proven"
	case c.Result.Par < *old:
		return "shorter"
	case c.Result.Par > *old:
		return "longer"
	}
	return "unchanged"
}

// Recompute does what [Collection.Recompute] does to the collection at path, and writes it in one step or not at
// all. The searches run outside the lock, so review can go on meanwhile.
func Recompute(ctx context.Context, path string, opts Options) (changes []Change, err error) {
	file := &File{path: path}
	c, err := file.read()
	if err == nil {
		err = file.tryLock(ctx)
	}
	if err != nil {
		return nil, err
	}
	known := proofs{}
	if err := known.complete(ctx, c.Levels, opts); err != nil {
		return nil, err
	}
	err = file.Update(ctx, func(c *Collection) error {
		changes, err = c.recompute(ctx, known, opts)
		return err
	})
	return changes, err
}

// Recompute proves and measures every level under opts.Rules, which become the collection's, and returns one change
// a level. A level left without a proof keeps its place and its verdict. An accepted one whose par changes is marked.
func (c *Collection) Recompute(ctx context.Context, opts Options) ([]Change, error) {
	return c.recompute(ctx, proofs{}, opts)
}

func (c *Collection) recompute(ctx context.Context, known proofs, opts Options) ([]Change, error) {
	if err := known.complete(ctx, c.Levels, opts); err != nil {
		return nil, err
	}
	c.Rules = opts.Rules
	changes := make([]Change, len(c.Levels))
	for i, l := range c.Levels {
		found := known[questionOf(l)]
		changes[i] = Change{l.entry(i + 1), found.Result}
		l.prove(found)
		l.stored.impliedID = "" // so that it is written
	}
	return changes, nil
}

// prove records a new proof of the level's board. A level's first par is no change.
func (l *Level) prove(found proof) {
	old, tried := l.Par, l.Par != nil || l.Unproven != ""
	l.record(found.Analysis, found.budget)
	if same := old == nil && l.Par == nil || old != nil && l.Par != nil && *old == *l.Par; tried && !same {
		l.markChanged()
	}
}

// question is all of a level that its proof depends on.
type question struct {
	rows   fingerprint
	budget int
}

func questionOf(l *Level) question { return question{hashOf(strings.Join(l.Rows, "\x00")), l.Budget} }

type proofs map[question]proof

// complete proves the levels that have no proof here yet.
func (p proofs) complete(ctx context.Context, levels []*Level, opts Options) error {
	if err := opts.Rules.Check(); err != nil {
		return err
	}
	open := slices.DeleteFunc(slices.Clone(levels), func(l *Level) bool { return p[questionOf(l)].Status != "" })
	work := func(ctx context.Context, l *Level) (proof, error) {
		b, _ := level.Parse(l.Rows) // a nil board is proven invalid
		return opts.prove(ctx, solver.Analyze, b, l.Budget)
	}
	done := 0
	for found, err := range solver.Parallel(ctx, opts.Workers, slices.Values(open), work) {
		if err != nil {
			return err
		}
		p[questionOf(open[done])] = found
		done++
		opts.report(done, len(open))
	}
	return ctx.Err()
}

package curate

import (
	"context"
	"fmt"
	"slices"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// The outcomes of a [Change], and of an [Intake].
const (
	OutcomeUnchanged = "unchanged"
	OutcomeShorter   = "shorter"
	OutcomeLonger    = "longer"
	OutcomeProven    = "proven" // the level had no par

	OutcomeAdded         = "added"
	OutcomeUpdated       = "updated" // the level gained a verdict, a note or an edit from its copy
	OutcomeDuplicate     = "duplicate"
	OutcomeAlreadySolved = "already-solved"

	OutcomeSolvable   = string(solver.Solvable)
	OutcomeUnsolvable = string(solver.Unsolvable)
	OutcomeOverBudget = string(solver.OverBudget)
	OutcomeInvalid    = string(solver.Invalid)
)

// Change is what proving a level again did to its par.
type Change struct {
	// Level is as the file had it, with its old par.
	Level  format.Level
	Result solver.Result
	// Remark says what is still wrong with a level of a game's file, where only pars are written.
	Remark string
}

// Outcome is [OutcomeUnchanged], [OutcomeShorter], [OutcomeLonger] or [OutcomeProven], or else why there is no par now:
// [OutcomeSolvable], [OutcomeUnsolvable], [OutcomeOverBudget] or [OutcomeInvalid].
func (c Change) Outcome() string {
	switch old := c.Level.Par; {
	case c.Result.Status != solver.Solved:
		return string(c.Result.Status)
	case old == nil:
		return OutcomeProven
	case c.Result.Par < *old:
		return OutcomeShorter
	case c.Result.Par > *old:
		return OutcomeLonger
	}
	return OutcomeUnchanged
}

// Recompute does what [Collection.Recompute] does to the collection at path, and writes it in one step or not at
// all. The searches run outside the lock, so review can go on meanwhile.
func Recompute(ctx context.Context, path string, opts Options) (changes []Change, err error) {
	file := NewFile(path)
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
// A par or a bound whose solution still holds is searched for on the terms that found it, however small opts.Budget is.
func (c *Collection) Recompute(ctx context.Context, opts Options) ([]Change, error) {
	return c.recompute(ctx, proofs{}, opts)
}

func (c *Collection) recompute(ctx context.Context, known proofs, opts Options) ([]Change, error) {
	if err := known.complete(ctx, c.Levels, opts); err != nil {
		return nil, err
	}
	changes := make([]Change, len(c.Levels))
	for i, l := range c.Levels {
		found := known[inputsOf(l)]
		changes[i] = Change{Level: opts.reread(l.entry(i + 1)), Result: found.Result}
		l.record(found.Analysis, found.budget)
		l.Legend, l.stored.impliedID = redefined(l.Legend, opts.Legend), "" // so that the id is written
	}
	c.Rules, c.Legend, c.boards = opts.Rules, redefined(c.Legend, opts.Legend), nil
	return changes, nil
}

// proofs holds a proof under all of a level that it depends on.
type proofs map[fingerprint]proof

func inputsOf(l *Level) fingerprint {
	d := l.drawing()
	return hashOf(fmt.Sprintf("%q %q %q %d", d.rows, d.legend, l.Solution, l.Budget))
}

// complete proves the levels that have no proof here yet.
func (p proofs) complete(ctx context.Context, levels []*Level, opts Options) error {
	open := slices.DeleteFunc(slices.Clone(levels), func(l *Level) bool { return p[inputsOf(l)].Status != "" })
	done := 0
	for found, err := range measureEach(ctx, opts, open, opts.askAgain) {
		if err != nil {
			return err
		}
		p[inputsOf(open[done])] = found
		done++
	}
	return ctx.Err()
}

func (o Options) askAgain(l *Level) question {
	d := l.drawing().redefined(o.Legend)
	q := question{solution: l.Solution, recorded: l.Budget}
	if q.board, _ = o.Rules.Parse(d.rows, d.legend); q.board == nil { // a nil board is proven invalid
		return q
	}
	wins := isWin(q.board, o.Rules, l.Solution)
	q.proven = l.Par != nil && o.Rules.Equal(l.rules()) && (wins || l.Solution == "")
	q.bounded = l.Best > 0 && wins
	return q
}

func isWin(b *level.Board, rules level.Rules, solution string) bool {
	play, err := rules.Replay(b, solution)
	return err == nil && b.Won(play.End())
}

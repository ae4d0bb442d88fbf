package curate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"cratemill/curate/internal/jsonedit"
	"cratemill/level/format"
	"cratemill/solver"
)

// Source is a file to import.
type Source struct {
	Name string
	*format.Pack
	// Runs are those of a collection. They let shards be merged into one run.
	Runs []Run
}

// Intake is what became of one level of a source.
type Intake struct {
	// Source is the index of the level's source.
	Source int
	Level  format.Level
	// Outcome is "added", "updated" for a level that gained a verdict, a note or an edit from its copy, or else why
	// the level was left out: "duplicate", "already-solved", "unsolvable", "over-budget" or "invalid".
	Outcome string
	// ID and Par are those of the level in the collection, or of the one that it duplicates.
	ID  string
	Par *int
	// Remarks tell of false claims and changed ids, and Conflicts of a person's work that gave way to the collection's.
	Remarks, Conflicts []string
}

// Imported is the report of an import.
type Imported struct {
	// Levels are in the order of the sources.
	Levels []Intake
	// Warnings tell of shards that are missing, unfinished or made with other settings.
	Warnings []string
}

// candidate is a level on its way in.
type candidate struct {
	*Intake
	level *Level // nil if it is invalid
	mark  fingerprint
	proof proof
}

// Import proves and measures the levels of the sources, and adds the new ones to the collection at path, which it
// creates if need be. Levels of another collection keep their ids, verdicts, notes and unknown keys. The rules of
// opts must be the collection's. If ctx ends, the levels proven so far are saved.
func Import(ctx context.Context, path string, sources []Source, opts Options) (Imported, error) {
	file := &File{path: path}
	c, err := file.readOrEmpty()
	if err != nil {
		return Imported{}, err
	}
	if err := cmp.Or(file.adoptRules(c, opts.Rules), opts.Rules.Check(), file.tryLock(ctx)); err != nil {
		return Imported{}, err
	}
	var report Imported
	candidates := report.candidatesOf(sources)
	inSlotOrder(candidates)
	done, cutShort := proveNew(ctx, c, candidates, opts)

	saving, release := outlasting(ctx)
	defer release()
	err = file.Update(saving, func(c *Collection) error {
		if err := file.adoptRules(c, opts.Rules); err != nil {
			return err
		}
		for _, in := range candidates[:done] {
			if err := c.admit(saving, in, opts); err != nil {
				return err
			}
		}
		if cutShort == nil {
			report.Warnings = c.mergeRuns(sources)
		}
		return nil
	})
	if err != nil {
		return Imported{}, err
	}
	report.Levels = slices.DeleteFunc(report.Levels, func(in Intake) bool { return in.Outcome == "" })
	return report, cutShort
}

func (r *Imported) candidatesOf(sources []Source) []*candidate {
	for i, source := range sources {
		for _, l := range source.Levels {
			r.Levels = append(r.Levels, Intake{Source: i, Level: l})
		}
	}
	candidates := make([]*candidate, len(r.Levels))
	for i := range r.Levels {
		in := &candidate{Intake: &r.Levels[i]}
		if in.Level.Err == nil {
			in.level, in.Level.Err = levelOf(in.Level, sources[in.Source])
		}
		if in.level != nil {
			in.mark = fingerprintOf(in.Level.Board)
		}
		candidates[i] = in
	}
	return candidates
}

// levelOf makes a collection's level of a valid one from a file.
func levelOf(from format.Level, source Source) (*Level, error) {
	if from.Object == nil {
		where := fmt.Sprintf("%s, level %d", filepath.Base(source.Name), from.Index)
		if source.Title != "" {
			where = source.Title + ": " + where
		}
		return &Level{Title: from.Title, Author: from.Author, Source: where, Rows: from.Board.Rows(), Status: Pending}, nil
	}
	if jsonedit.Check(from.Object) != nil {
		return nil, errors.New("its JSON repeats a key, or is not UTF-8")
	}
	text := from.Object
	if source.Format == format.JSONLines {
		text = jsonedit.Without(text, "rules")
	}
	l, err := decodeLevel(text, from.Line)
	if err == nil && fingerprintOfRows(l.Rows) != fingerprintOf(from.Board) {
		l.Rows = from.Board.Rows() // the file has its own tiles, or its own key for them
	}
	return l, err
}

// proveNew proves the candidates that aren't in c, and returns how many it got through.
func proveNew(ctx context.Context, c *Collection, candidates []*candidate, opts Options) (done int, err error) {
	known := c.holders()
	work := func(ctx context.Context, in *candidate) (proof, error) {
		if in.level == nil || known[in.mark] != nil {
			return proof{}, nil
		}
		return opts.prove(ctx, solver.Analyze, in.Level.Board, in.level.Budget)
	}
	for found, err := range solver.Parallel(ctx, opts.Workers, slices.Values(candidates), work) {
		if err != nil {
			return done, err
		}
		candidates[done].proof = found
		done++
		opts.report(done, len(candidates))
	}
	return done, nil
}

// admit decides what becomes of a candidate.
func (c *Collection) admit(ctx context.Context, in *candidate, opts Options) (err error) {
	if in.level == nil {
		in.Outcome = string(solver.Invalid)
		return nil
	}
	if own := c.holder(in.mark); own != nil {
		in.mergeInto(own, fingerprintOfRows(own.Rows) == in.mark)
		return nil
	}
	board := in.Level.Board
	if in.proof.Status == "" { // its duplicate has been deleted by hand meanwhile
		if in.proof, err = opts.prove(ctx, solver.Analyze, board, in.level.Budget); err != nil {
			return err
		}
	}
	switch {
	case board.Won(board.Start()):
		in.Outcome = "already-solved"
	case in.proof.Status != solver.Solved:
		in.Outcome = string(in.proof.Status)
	default:
		for _, fault := range falseClaims(in.Level, in.proof.Par, opts.Rules) {
			in.Remarks = append(in.Remarks, fault.Message)
		}
		c.admitProven(in)
	}
	return nil
}

func (c *Collection) admitProven(in *candidate) {
	in.level.prove(in.proof)
	for _, rows := range slices.Backward(in.level.Earlier) {
		if own := c.holder(fingerprintOfRows(rows)); own != nil {
			c.takeEdit(own, in)
			return
		}
	}
	wanted := in.level.ID
	c.insert(in.level, in.mark)
	in.Outcome, in.ID, in.Par = "added", in.level.ID, in.level.Par
	if wanted != "" && wanted != in.ID {
		in.Remarks = append(in.Remarks, fmt.Sprintf("another level has the id %s, so this one is now %s", wanted, in.ID))
	}
}

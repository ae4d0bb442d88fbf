package curate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"cratemill/internal/jsonedit"
	"cratemill/level"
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
	// Outcome is [OutcomeAdded] or [OutcomeUpdated], or else why the level was left out: [OutcomeDuplicate],
	// [OutcomeAlreadySolved], [OutcomeUnsolvable], [OutcomeOverBudget] or [OutcomeInvalid].
	Outcome string
	// ID and Par are those of the level in the collection, or of the one that it duplicates.
	ID  string
	Par *int
	// Best and AtLeast are its bounds, if it has no par.
	Best, AtLeast int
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
	file := NewFile(path)
	c, err := file.readOrEmpty()
	if err != nil {
		return Imported{}, err
	}
	if err := cmp.Or(file.adoptRules(c, opts.Rules), opts.Rules.Check(), file.tryLock(ctx)); err != nil {
		return Imported{}, err
	}
	var report Imported
	candidates := report.candidatesOf(sources, c, opts)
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
			report.Warnings = c.mergeRuns(withRunsUnder(c.Rules, sources))
		}
		return nil
	})
	if err != nil {
		return Imported{}, err
	}
	report.Levels = slices.DeleteFunc(report.Levels, func(in Intake) bool { return in.Outcome == "" })
	return report, cutShort
}

// withRunsUnder leaves out the runs that were made under other rules. Their levels come in, but they can't go on here.
func withRunsUnder(rules level.Rules, sources []Source) []Source {
	sources = slices.Clone(sources)
	for i, source := range sources {
		sources[i].Runs = slices.DeleteFunc(slices.Clone(source.Runs), func(r Run) bool { return !r.Rules.Equal(rules) })
	}
	return sources
}

func (r *Imported) candidatesOf(sources []Source, c *Collection, opts Options) []*candidate {
	for i, source := range sources {
		for _, l := range source.Levels {
			r.Levels = append(r.Levels, Intake{Source: i, Level: opts.reread(l)})
		}
	}
	candidates := make([]*candidate, len(r.Levels))
	for i := range r.Levels {
		in := &candidate{Intake: &r.Levels[i]}
		if in.Level.Err == nil {
			in.level, in.Level.Err = c.levelOf(in.Level, sources[in.Source])
		}
		if in.level != nil {
			in.mark = fingerprintOf(in.Level.Board)
		}
		candidates[i] = in
	}
	return candidates
}

// levelOf makes a level for the collection out of a valid one from a file.
func (c *Collection) levelOf(from format.Level, source Source) (*Level, error) {
	l, err := recordOf(from, source)
	if err != nil {
		return nil, err
	}
	// The file may have a legend for all its levels, its own tiles, or its own key for them.
	if l.stored.home = c; l.drawing().fingerprint() != fingerprintOf(from.Board) {
		l.draw(drawingOf(from.Board))
	}
	return l, nil
}

// recordOf returns all that a file says of a level, though perhaps not its board.
func recordOf(from format.Level, source Source) (*Level, error) {
	if from.Object == nil {
		where := fmt.Sprintf("%s, level %d", filepath.Base(source.Name), from.Index)
		if source.Title != "" {
			where = source.Title + ": " + where
		}
		return &Level{
			Title: from.Title, Author: from.Author, Copyright: from.Copyright, Comment: from.Comment, World: from.World,
			Source: where, Status: Pending,
		}, nil
	}
	if jsonedit.Check(from.Object) != nil {
		return nil, errors.New("its JSON repeats a key, or is not UTF-8")
	}
	text := from.Object
	if source.Format == format.JSONLines {
		text = jsonedit.Without(text, "rules")
	}
	return decodeLevel(text, from.Line)
}

// proveNew proves the candidates that aren't in c, and returns how many it got through.
func proveNew(ctx context.Context, c *Collection, candidates []*candidate, opts Options) (done int, err error) {
	known := c.holders()
	ask := func(in *candidate) question {
		if in.level == nil || known[in.mark] != nil {
			return question{}
		}
		return opts.askToKeep(in.Level)
	}
	for found, err := range measureEach(ctx, opts, candidates, ask) {
		if err != nil {
			return done, err
		}
		candidates[done].proof = found
		done++
	}
	return done, nil
}

// admit decides what becomes of a candidate.
func (c *Collection) admit(ctx context.Context, in *candidate, opts Options) error {
	if in.level == nil {
		in.Outcome = OutcomeInvalid
		return nil
	}
	if own := c.holder(in.mark); own != nil {
		in.mergeInto(own, own.drawing().fingerprint() == in.mark)
		return nil
	}
	if in.proof.Status == solver.Invalid { // it was passed over as a duplicate, which has since been deleted by hand
		opts.Progress = nil
		if _, err := proveNew(ctx, c, []*candidate{in}, opts); err != nil {
			return err
		}
	}
	switch board := in.Level.Board; {
	case board.Won(board.Start()):
		in.Outcome = OutcomeAlreadySolved
	case !isWon(in.proof.Status):
		in.Outcome = string(in.proof.Status)
	default:
		for _, fault := range falseClaims(in.Level, in.proof.Result, opts.Rules) {
			in.Remarks = append(in.Remarks, fault.Message)
		}
		c.admitProven(in)
	}
	return nil
}

func (c *Collection) admitProven(in *candidate) {
	in.level.record(in.proof.Analysis, in.proof.budget)
	for _, d := range slices.Backward(in.level.earlierDrawings()) {
		if own := c.holder(d.fingerprint()); own != nil {
			c.takeEdit(own, in)
			return
		}
	}
	wanted := in.level.ID
	c.insert(in.level, in.mark)
	if in.becomes(OutcomeAdded, in.level); wanted != "" && wanted != in.ID {
		in.Remarks = append(in.Remarks, fmt.Sprintf("another level has the id %s, so this one is now %s", wanted, in.ID))
	}
}

// becomes notes the outcome, and the collection's level that it is about.
func (in *Intake) becomes(outcome string, own *Level) {
	in.Outcome, in.ID, in.Par, in.Best, in.AtLeast = outcome, own.ID, own.Par, own.Best, own.AtLeast
}

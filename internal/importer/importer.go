// Package importer takes the levels of other files into a collection, through the same proof as any other.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/gate"
	"cratemill/internal/jsonedit"
	"cratemill/internal/near"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/internal/store"
	"cratemill/level"
	"cratemill/solver"
)

// Source is a file to import.
type Source struct {
	Name string
	*record.Pack
}

// The outcomes of an [Intake]. A level that was left out for want of a proof has its [solver.Status] instead.
const (
	Added         = "added"
	Updated       = "updated" // the level gained a verdict, a note or an edit from its copy
	Duplicate     = "duplicate"
	AlreadySolved = "already-solved"
)

// Intake is what became of one level of a source.
type Intake struct {
	// Source is the index of the level's source.
	Source  int
	Level   record.Level
	Outcome string
	// ID and Par are those of the level in the collection, or of the one that it duplicates.
	ID  string
	Par *int
	// Best and AtLeast are its bounds, if it has no par.
	Best, AtLeast int
	// Remarks tell of false claims, near copies and new ids, and Conflicts of a person's work that gave way to the
	// collection's.
	Remarks, Conflicts []string
}

// Report is what an import came to.
type Report struct {
	// Levels are in the order of the sources.
	Levels []Intake
	// Warnings tell of shards that are missing, unfinished or made with other settings, and of running orders.
	Warnings []string
}

// candidate is a level on its way in.
type candidate struct {
	*Intake
	// level is as the collection would keep it. It is nil if the level is invalid.
	level *record.Level
	mark  record.Fingerprint
	proof prove.Proof
}

// Import proves and measures the levels of the sources, and adds the new ones to a collection, which it creates if need
// be. Levels of another collection keep their ids, verdicts and notes, and all keep their own keys. The rules of opts
// must be the collection's. If ctx ends, the levels proven so far are saved.
func Import(ctx context.Context, file *store.File, sources []Source, opts prove.Options) (Report, error) {
	c, err := file.Read()
	if err != nil {
		return Report{}, err
	}
	if err := cmp.Or(file.AdoptRules(c, opts.Game, opts.Rules), opts.Check(), file.CheckWritable(ctx)); err != nil {
		return Report{}, err
	}
	var report Report
	candidates := report.candidatesOf(sources, c)
	inSlotOrder(candidates)
	done, cutShort := proveNew(ctx, c, candidates, opts)

	saving, release := store.WithGrace(ctx)
	defer release()
	err = file.Update(saving, func(c *collection.Collection) error {
		if err := file.AdoptRules(c, opts.Game, opts.Rules); err != nil {
			return err
		}
		shapes := shapesOf(c)
		for _, in := range candidates[:done] {
			if err := in.admit(saving, c, shapes, opts); err != nil {
				return err
			}
		}
		if cutShort == nil {
			report.Warnings = mergeRuns(c, sources)
			report.mergeOrders(c, sources)
		}
		return nil
	})
	if err != nil {
		return Report{}, err
	}
	report.Levels = slices.DeleteFunc(report.Levels, func(in Intake) bool { return in.Outcome == "" })
	return report, cutShort
}

func (r *Report) candidatesOf(sources []Source, c *collection.Collection) []*candidate {
	for i, source := range sources {
		for _, l := range source.Levels {
			l.Puzzle, l.Err = loadIn(c, source, l)
			r.Levels = append(r.Levels, Intake{Source: i, Level: l})
		}
	}
	candidates := make([]*candidate, len(r.Levels))
	for i := range r.Levels {
		in := &candidate{Intake: &r.Levels[i]}
		if in.Level.Err == nil {
			in.level, in.mark = toKeep(in.Level, sources[in.Source]), record.FingerprintOf(in.Level.Puzzle)
			c.Draw(in.level, in.Level.Puzzle.Drawing())
		}
		candidates[i] = in
	}
	return candidates
}

// loadIn reads a source's level in the collection's game. A symbol means one thing in Sokoban and another in a game
// with its own rules, so rows never pass from one to the other as they stand.
func loadIn(c *collection.Collection, source Source, l record.Level) (game.Puzzle, error) {
	switch board, _, isSokoban := level.Sokoban(l.Puzzle); {
	case l.Err != nil && !source.IsOurs():
		return nil, l.Err
	case (c.Game == nil) == (source.Game == nil):
		return l.Load(c.Played(), l.Drawing())
	case c.Game == nil && isSokoban:
		return l.Load(c.Played(), board.Drawing())
	case c.Game == nil:
		return nil, errors.New("its game has rules of its own, and the collection's is Sokoban")
	}
	return nil, fmt.Errorf("it is drawn for Sokoban, and the collection's game is %q", c.Game.Name())
}

// toKeep returns what a collection keeps of a level, but for its rows and its proof.
func toKeep(l record.Level, source Source) *record.Level {
	if source.IsOurs() {
		l.Index, l.File, l.Puzzle = 0, "", nil
		return &l
	}
	where := fmt.Sprintf("%s, level %d", filepath.Base(source.Name), l.Index)
	if source.Title != "" {
		where = source.Title + ": " + where
	}
	return &record.Level{
		Title: l.Title, Author: l.Author, Copyright: l.Copyright, Comment: l.Comment, World: l.World,
		Source: where, Status: record.Pending, Own: collection.OwnKeys(l.Own),
	}
}

// proveNew proves the candidates that aren't in c, and returns how many it got through.
func proveNew(ctx context.Context, c *collection.Collection, candidates []*candidate, opts prove.Options) (int, error) {
	known, done := c.Holders(), 0
	jobOf := func(in *candidate) prove.Job {
		if in.level == nil || known[in.mark] != nil {
			return prove.Job{}
		}
		return opts.JobToCopy(in.Level)
	}
	for found, err := range prove.Measure(ctx, opts, candidates, jobOf) {
		if err != nil {
			return done, err
		}
		candidates[done].proof = found
		done++
	}
	return done, nil
}

// admit decides what becomes of a candidate.
func (in *candidate) admit(
	ctx context.Context, c *collection.Collection, shapes *near.Index[*record.Level], opts prove.Options,
) error {
	if in.level == nil {
		in.Outcome = string(solver.Invalid)
		return nil
	}
	if own := c.Holders()[in.mark]; own != nil {
		in.mergeInto(own, c.Fingerprint(c.Drawing(own)) == in.mark)
		return nil
	}
	if in.proof.Status == solver.Invalid { // it was passed over as a duplicate, which has since been deleted by hand
		opts.Progress = nil
		if _, err := proveNew(ctx, c, []*candidate{in}, opts); err != nil {
			return err
		}
	}
	switch {
	case in.Level.Puzzle.Begin().Won:
		in.Outcome = AlreadySolved
	case !in.proof.Won():
		in.Outcome = string(in.proof.Status)
	default:
		for _, fault := range gate.FalseClaims(in.Level, in.proof.Result, opts.Rules) {
			in.Remarks = append(in.Remarks, fault.Message)
		}
		in.admitProven(c, shapes)
	}
	return nil
}

func (in *candidate) admitProven(c *collection.Collection, shapes *near.Index[*record.Level]) {
	in.proof.WriteTo(in.level)
	for _, d := range slices.Backward(c.EarlierDrawings(in.level)) {
		if own := c.Holders()[c.Fingerprint(d)]; own != nil {
			in.mergeEdit(c, own)
			return
		}
	}
	if in.isNearDuplicate(c, shapes) {
		return
	}
	wanted := in.level.ID
	c.Insert(in.level, in.mark)
	in.becomes(Added, in.level)
	if wanted == "" {
		in.keepOwnID()
	} else if wanted != in.ID {
		in.Remarks = append(in.Remarks,
			fmt.Sprintf("another level has the id %s, so this one is now %s", wanted, in.ID))
	}
}

// keepOwnID adds the id from a game's file to the level's own keys, since the game may refer to it.
func (in *candidate) keepOwnID() {
	if in.Level.ID == "" || in.Level.ID == in.ID {
		return
	}
	own := jsonedit.Split([]byte(`{"ownId":` + jsonedit.Quote(in.Level.ID) + "}"))
	if len(in.level.Own) > 0 {
		others := jsonedit.Split(in.level.Own)
		if others.Member("ownId") != nil {
			return // the file had it as a number
		}
		own.Items = append(own.Items, others.Items...)
	}
	in.level.Own = own.Join()
}

// becomes notes the outcome, and the collection's level that it is about.
func (in *Intake) becomes(outcome string, own *record.Level) {
	in.Outcome, in.ID, in.Par, in.Best, in.AtLeast = outcome, own.ID, own.Par, own.Best, own.AtLeast
}

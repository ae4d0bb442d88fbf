// Package export chooses levels of a collection, proves them again, and writes them in any format. The export command
// and the review page's downloads both call [Make].
package export

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"cratemill/internal/collection"
	"cratemill/internal/gate"
	"cratemill/internal/jsonedit"
	"cratemill/internal/output"
	"cratemill/internal/prove"
	"cratemill/internal/record"
	"cratemill/level/format"
)

// Options say what to export. Only the Format is required.
type Options struct {
	Format Format
	Choice
	// Title is the pack's, and Author is credited for the levels that have none.
	Title, Author string
	// Columns is the number of levels across a contact sheet, or 0 to suit a screen.
	Columns int
	Layout  format.Layout
	// Proof has the budget, the workers, the progress and the bounds. The rules are the collection's.
	Proof prove.Options
}

// Result is an export.
type Result struct {
	// Files has one file, except for Tiled's maps. It is empty if every level was left out.
	Files []output.File
	// Count is the number of levels in the files.
	Count int
	// WithoutPlace counts the levels of the chosen statuses that are missing since they are not in the running order.
	WithoutPlace int
	LeftOut      []LeftOut
	Warnings     []string
}

// LeftOut is a level that was chosen, and can't be exported.
type LeftOut struct {
	Level record.Level
	Why   string
	// Unfit is set if the format or the legend is the cause. Otherwise the level has no true par.
	Unfit bool
}

// ErrSeveral is wrapped by the error for a format that takes one level, when more are chosen.
var ErrSeveral = errors.New("shows one level")

// Make returns the export of a collection. If no level is chosen, the error is a [*NoneError].
func Make(ctx context.Context, pool *collection.Collection, options Options) (Result, error) {
	j := &job{Options: options, pool: pool, pack: pool.Pack()}
	j.pack.Format, j.pack.Title, j.pack.Author = format.Format(j.Format.Name), j.Title, j.Author
	if err := j.choose(); err != nil {
		return Result{}, err
	}
	if j.Format.Name == "gif" && len(j.pack.Levels) > 1 {
		return Result{}, fmt.Errorf("a gif %w, not %d", ErrSeveral, len(j.pack.Levels))
	}
	if err := j.keepFitting(); err != nil {
		return Result{}, err
	}
	if err := j.keepProven(ctx); err != nil {
		return Result{}, err
	}
	j.Count = len(j.pack.Levels)
	if j.Count == 0 {
		return j.Result, nil
	}
	j.warnOfSharedIDs()
	write := j.Format.write
	if write == nil {
		write = oneFile(writeLevelFile)
	}
	var err error
	j.Files, err = write(ctx, j)
	return j.Result, err
}

// keepFitting leaves out the levels that the format can't hold. It fails if the layout or the game is why none fits,
// since then no other choice of levels would do.
func (j *job) keepFitting() error {
	if j.Format.write != nil && j.pack.Format != format.Tiled {
		return nil // a format with its own writer refuses for itself what it can't hold
	}
	var fault error
	j.pack.Levels = slices.DeleteFunc(j.pack.Levels, func(l record.Level) bool {
		if l.Puzzle == nil {
			return false // the proof says why
		}
		unfit := j.Layout.CheckLevel(j.pack.Format, l)
		if unfit == nil {
			return false
		}
		j.LeftOut = append(j.LeftOut, LeftOut{Level: l, Why: unfit.Error(), Unfit: true})
		switch {
		case fault != nil:
		case (format.Layout{}).CheckLevel(j.pack.Format, l) == nil:
			fault = fmt.Errorf("level %d (%s): %w", l.Index, l.ID, unfit)
		case l.Board() == nil:
			fault = fmt.Errorf("%w; json, js and puzzlescript hold such a game", unfit)
		}
		return true
	})
	if len(j.pack.Levels) > 0 {
		return nil
	}
	return fault
}

func (j *job) keepProven(ctx context.Context) error {
	j.Proof.Game, j.Proof.Rules = j.pack.Game, j.pack.Rules
	var kept []record.Level
	for found, err := range (gate.Gate{Options: j.Proof}).Shippable(ctx, j.pack.Levels) {
		switch {
		case err != nil:
			return err
		case len(found.Faults) > 0:
			j.LeftOut = append(j.LeftOut, LeftOut{Level: found.Level, Why: found.Faults[0].Message})
		default:
			kept = append(kept, found.Level)
		}
	}
	j.pack.Levels = kept
	return nil
}

// warnOfSharedIDs points out a game's own id that two levels have, as those from two files may.
func (j *job) warnOfSharedIDs() {
	if j.pack.Format != format.JSON && j.pack.Format != format.JS {
		return
	}
	uses := map[string]int{}
	for _, l := range j.pack.Levels {
		for key, id := range jsonedit.Members(l.Own) {
			if key != "ownId" {
				continue
			}
			uses[string(id)]++
			if uses[string(id)] == 2 {
				j.Warnings = append(j.Warnings,
					fmt.Sprintf(`several levels have the id %.40s: change their "ownId"`, id))
			}
		}
	}
}

// Download returns the export as one file, which is a zip archive if there are several.
func (r Result) Download() (output.File, error) {
	if len(r.Files) == 1 {
		return r.Files[0], nil
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range r.Files {
		w, err := archive.Create(file.Name)
		if err == nil {
			_, err = w.Write(file.Data)
		}
		if err != nil {
			return output.File{}, err
		}
	}
	err := archive.Close()
	return output.File{Name: "levels.zip", Data: packed.Bytes()}, err
}

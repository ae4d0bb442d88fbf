package importer

import (
	"fmt"
	"slices"
	"strings"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/jsonedit"
	"cratemill/internal/playtest"
	"cratemill/internal/record"
)

// mergeInto gives the collection's own level what a person has added to its copy. Where both have something, the
// collection's stands. A verdict on other rows than the present ones is never taken over.
func (in *candidate) mergeInto(own *record.Level, sameRows bool) {
	in.becomes(Duplicate, own)
	theirs := in.level
	if theirs.ID == "" {
		in.keepOwnID()
	}
	in.mergeOwnKeys(own)
	// A level from no collection may be the same only by chance, unless its file is being imported again.
	if theirs.Text == nil && (own.Source == "" || !strings.HasSuffix(theirs.Source, own.Source)) {
		return
	}
	switch {
	case theirs.Status == record.Pending || theirs.Status == own.Status:
	case own.Status == record.Pending && sameRows:
		own.Judge(theirs.Status)
		own.Changed, in.Outcome = theirs.Changed, Updated
		if own.Par != nil && theirs.Par != nil && *own.Par != *theirs.Par {
			own.MarkChanged() // it was accepted under other rules, or with a false par
		}
	case sameRows:
		in.conflict("it is %s there, and stays %s here", theirs.Status, own.Status)
	default:
		in.conflict("it is %s there with another board, and stays %s here", theirs.Status, own.Status)
	}
	in.mergeText("title", &own.Title, theirs.Title)
	in.mergeText("author", &own.Author, theirs.Author)
	in.mergeText("note", &own.Note, theirs.Note)
	in.mergeText("copyright", &own.Copyright, theirs.Copyright)
	in.mergeText("comment", &own.Comment, theirs.Comment)
	if merged, changed := playtest.Merge(own.Playtests, theirs.Playtests); changed {
		own.Playtests, in.Outcome = merged, Updated
	}
}

func (in *candidate) mergeText(name string, own *string, theirs string) {
	switch {
	case theirs == "" || theirs == *own:
	case *own == "":
		*own, in.Outcome = theirs, Updated
	default:
		in.conflict("its %s is %q there, and stays %q here", name, theirs, *own)
	}
}

func (in *candidate) mergeOwnKeys(own *record.Level) {
	if len(in.level.Own) == 0 {
		return
	}
	ours := jsonedit.Container{Open: '{'}
	if len(own.Own) > 0 {
		ours = jsonedit.Split(own.Own)
	}
	for _, theirs := range jsonedit.Split(in.level.Own).Items {
		switch held := ours.Member(theirs.Name); {
		case held == nil:
			ours.Items = append(ours.Items, theirs)
			own.Own, in.Outcome = ours.Join(), Updated
		case !jsonedit.Same(held.Value, theirs.Value):
			in.conflict("its %q is %.40s there, and stays %.40s here",
				theirs.Name, jsonedit.Compact(theirs.Value), jsonedit.Compact(held.Value))
		}
	}
}

func (in *candidate) conflict(text string, args ...any) {
	in.Conflicts = append(in.Conflicts, fmt.Sprintf(text, args...))
}

// mergeEdit deals with an edited copy of one of the collection's levels. The edit is taken only if the level has been
// neither judged nor edited here.
func (in *candidate) mergeEdit(c *collection.Collection, own *record.Level) {
	present, earlier := c.Fingerprint(c.Drawing(own)), c.EarlierDrawings(in.level)
	follows := slices.ContainsFunc(earlier, func(d game.Drawing) bool { return c.Fingerprint(d) == present })
	if own.Status != record.Pending || !follows {
		in.mergeInto(own, false)
		in.conflict("its board was edited there, and stays as it is here")
		return
	}
	for _, d := range append(earlier, c.Drawing(in.level)) {
		if c.Holders()[c.Fingerprint(d)] == nil {
			_ = c.Redraw(own, d) // no level holds it, so it is no duplicate
		}
	}
	in.proof.WriteTo(own)
	in.mergeInto(own, true)
	in.Outcome = Updated
}

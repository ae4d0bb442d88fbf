package review

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"cratemill/internal/collection"
	"cratemill/internal/prove"
	"cratemill/internal/record"
)

// fields are the parts of a level that the page may change. Nil ones play no part.
type fields struct {
	drawing
	// Solution is a win, which counts where par is out of reach. With no rows, it is one on the level as it is.
	Solution string         `json:"solution"`
	Title    *string        `json:"title"`
	Author   *string        `json:"author"`
	Note     *string        `json:"note"`
	Status   *record.Status `json:"status"`
	Changed  *bool          `json:"changed"`
}

// change sets fields of a level, unless it is no longer as the page saw it. So no tab overwrites the work of another
// tab, or a hand edit, without knowing it.
type change struct {
	Was struct {
		fields
		Stamp string `json:"stamp"`
	} `json:"was"`
	Set fields `json:"set"`
}

func (s *server) changeLevel(r *http.Request, wanted change) (any, error) {
	ctx, id, set := r.Context(), r.PathValue("id"), wanted.Set
	if set.Status != nil {
		if _, err := record.ParseStatus(string(*set.Status)); err != nil {
			return nil, badRequest(err)
		}
	}
	var edit *proven
	var err error
	switch {
	case set.Rows != nil:
		edit, err = s.proveToSave(ctx, set.drawing, set.Solution, id)
	case set.Solution != "":
		edit, wanted.Was.Stamp, err = s.proveWin(ctx, id, set.Solution, wanted.Was.Stamp)
	}
	if err != nil {
		return nil, err
	}
	return s.file.updateLevel(ctx, edit != nil, func(c *collection.Collection) (*record.Level, error) {
		l, err := c.Find(id)
		if err != nil {
			return nil, err
		}
		if err := wanted.conflictWith(c, l); err != nil {
			return nil, conflict(err)
		}
		if edit != nil && !edit.addsNothingTo(drawingOf(c, l), l) {
			if err := prove.Edit(c, l, edit.Puzzle, edit.rules, edit.proof); err != nil {
				return nil, err
			}
		}
		set.applyTo(l)
		return l, nil
	})
}

var errStaleStamp = errors.New("its board, its par or the rules were changed elsewhere")

func (c change) conflictWith(in *collection.Collection, l *record.Level) error {
	now := drawingOf(in, l)
	if c.Was.Rows != nil && !c.Was.describes(now) && (c.Set.Rows == nil || !c.Set.describes(now)) {
		return errors.New("its board was edited elsewhere")
	}
	if c.Was.Stamp != "" && c.Was.Stamp != stampOf(in, l) {
		return errStaleStamp
	}
	return cmp.Or(
		checkUnchanged("verdict", c.Was.Status, c.Set.Status, l.Status),
		checkUnchanged("title", c.Was.Title, c.Set.Title, l.Title),
		checkUnchanged("author", c.Was.Author, c.Set.Author, l.Author),
		checkUnchanged("note", c.Was.Note, c.Set.Note, l.Note))
}

// checkUnchanged accepts a field that is as the page saw it, or already as the page wants it.
func checkUnchanged[Text ~string](name string, was, set *Text, now Text) error {
	if was == nil || *was == now || set != nil && *set == now {
		return nil
	}
	return fmt.Errorf("its %s was changed elsewhere, to “%s”", name, now)
}

// applyTo sets all but the rows and the solution, which need a proof.
func (f fields) applyTo(l *record.Level) {
	l.Title = *cmp.Or(f.Title, &l.Title)
	l.Author = *cmp.Or(f.Author, &l.Author)
	l.Note = *cmp.Or(f.Note, &l.Note)
	if f.Status != nil {
		l.Judge(*f.Status)
	}
	if f.Changed != nil { // a verdict that is taken back brings back the mark that it cleared
		l.Changed = *f.Changed
	}
}

type addition struct {
	drawing
	Title    string `json:"title"`
	Author   string `json:"author"`
	Solution string `json:"solution"`
}

func (s *server) addLevel(r *http.Request, wanted addition) (any, error) {
	p, err := s.proveToSave(r.Context(), wanted.drawing, wanted.Solution, "")
	if err != nil {
		return nil, err
	}
	return s.file.updateLevel(r.Context(), true, func(c *collection.Collection) (*record.Level, error) {
		l, err := prove.Add(c, p.Puzzle, p.rules, p.proof)
		if err == nil {
			l.Title, l.Author = wanted.Title, wanted.Author
		}
		return l, err
	})
}

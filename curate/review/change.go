package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"cratemill/curate"
	"cratemill/level"
	"cratemill/solver"
)

// fields are the parts of a level that the page may change. Nil ones play no part.
type fields struct {
	Rows    []string       `json:"rows"`
	Title   *string        `json:"title"`
	Note    *string        `json:"note"`
	Status  *curate.Status `json:"status"`
	Changed *bool          `json:"changed"`
}

// change sets fields of a level, unless it is no longer as the page saw it. So no tab overwrites, unawares, the work of
// another tab or of a hand edit.
type change struct {
	Was fields `json:"was"`
	Set fields `json:"set"`
}

func (s *server) changeLevel(r *http.Request, wanted change) (any, error) {
	if status := wanted.Set.Status; status != nil {
		if _, err := curate.ParseStatus(string(*status)); err != nil {
			return nil, badRequest(err)
		}
	}
	var edit provenBoard
	if wanted.Set.Rows != nil {
		var err error
		if edit, err = s.prove(r.Context(), wanted.Set.Rows); err != nil {
			return nil, err
		}
	}
	return s.file.updateLevel(r.Context(), func(c *curate.Collection) (*curate.Level, error) {
		l, err := c.Find(r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		if err := wanted.conflictWith(l); err != nil {
			return nil, refusal{http.StatusConflict, err}
		}
		if edit.board != nil {
			if _, err := c.Edit(l.ID, edit.board, edit.analysis, edit.opts); err != nil {
				return nil, err
			}
		}
		wanted.Set.applyTo(l)
		return l, nil
	})
}

func (c change) conflictWith(l *curate.Level) error {
	if c.Was.Rows != nil && !slices.Equal(c.Was.Rows, l.Rows) {
		return errors.New("its board was edited elsewhere")
	}
	return cmp.Or(
		conflict("verdict", c.Was.Status, c.Set.Status, l.Status),
		conflict("title", c.Was.Title, c.Set.Title, l.Title),
		conflict("note", c.Was.Note, c.Set.Note, l.Note))
}

func conflict[Text ~string](name string, was, set *Text, now Text) error {
	if was == nil || *was == now || set != nil && *set == now {
		return nil
	}
	return fmt.Errorf("its %s was changed elsewhere, to “%s”", name, now)
}

// applyTo sets all but the rows, which need a proof.
func (f fields) applyTo(l *curate.Level) {
	if f.Title != nil {
		l.Title = *f.Title
	}
	if f.Note != nil {
		l.Note = *f.Note
	}
	if f.Status != nil {
		l.Judge(*f.Status)
	}
	if f.Changed != nil { // a verdict that is taken back brings back the mark that it cleared
		l.Changed = *f.Changed
	}
}

type newLevel struct {
	Rows []string `json:"rows"`
}

func (s *server) addLevel(r *http.Request, drawn newLevel) (any, error) {
	proven, err := s.prove(r.Context(), drawn.Rows)
	if err != nil {
		return nil, err
	}
	return s.file.updateLevel(r.Context(), func(c *curate.Collection) (*curate.Level, error) {
		return c.Add(proven.board, proven.analysis, proven.opts)
	})
}

type provenBoard struct {
	board    *level.Board
	analysis solver.Analysis
	opts     solver.Options
}

// prove solves rows under the file's own rules. It never takes the page's word for a par.
func (s *server) prove(ctx context.Context, rows []string) (provenBoard, error) {
	rules, err := s.file.rules()
	if err != nil {
		return provenBoard{}, err
	}
	board, err := level.Parse(rows)
	if err != nil {
		return provenBoard{}, badRequest(err)
	}
	opts := s.options(rules)
	analysis, err := inTurn(ctx, s, func() (solver.Analysis, error) { return solver.Analyze(ctx, board, opts) })
	if known := proofOf(board, analysis); err == nil && known.Par == nil {
		err = badRequest(fmt.Errorf("only a board with a par can be saved: %s", cmp.Or(known.Error, "this one is "+string(known.Unproven))))
	}
	return provenBoard{board, analysis, opts}, err
}

package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"cratemill/internal/arrange"
	"cratemill/internal/collection"
	"cratemill/internal/order"
	"cratemill/internal/record"
)

// orderEdit is one change to the running order. It names levels by their ids, so it applies to the order as the file
// has it now, and whatever others have changed stays. Each kind of edit reads only the fields that it needs.
type orderEdit struct {
	Do string `json:"do"`
	// ID is the level that is moved, added, removed, replaced or named, and With is its replacement.
	ID   string `json:"id"`
	With string `json:"with"`
	// World is a number, which holds only while the order has as many worlds as the page has Seen.
	World int  `json:"world"`
	Seen  *int `json:"seen"`
	// Before is the level that a moved or added one is to precede. If it is empty, that one ends the world.
	Before string `json:"before"`
	// Name is a new title, name or theme, and Was is the one that the page saw.
	Name string  `json:"name"`
	Was  *string `json:"was"`
	// Levels are those that the page saw in a world that is to be removed.
	Levels []string `json:"levels"`
	// These say what to fill the order up to.
	Count    int  `json:"count"`
	Worlds   int  `json:"worlds"`
	Calendar bool `json:"calendar"`
	Pending  bool `json:"pending"`
	// Undo is from the answer to the edit that is to be taken back.
	Undo orderChange `json:"undo"`
}

type orderChange struct {
	Before []record.World `json:"before"`
	After  []record.World `json:"after"`
}

type editAnswer struct {
	Undo orderChange `json:"undo"`
	// The rest tells what filling came to.
	Placed  int         `json:"placed"`
	Missing int         `json:"missing"`
	Pending int         `json:"pending"`
	Copies  int         `json:"copies"`
	Needs   []shownNeed `json:"needs"`
}

var errUnknownEdit = errors.New(`"do" is move, add, remove, replace, title, name, theme, add-world, remove-world, ` +
	`fill or undo`)

func (s *server) editOrder(r *http.Request, edit orderEdit) (any, error) {
	var answer editAnswer
	change := func(c *collection.Collection) ([]*record.Level, error) {
		o := order.Of(c)
		var err error
		if edit.Do == "fill" {
			answer, err = s.fill(o, edit)
		} else {
			err = edit.applyTo(o)
		}
		switch {
		case errors.Is(err, errUnknownEdit):
			return nil, badRequest(err)
		case err != nil:
			return nil, conflict(err)
		}
		answer.Undo = orderChange{order.Of(c).Worlds, o.Worlds}
		return o.Save(), nil
	}
	err := s.file.whenUnlocked(r.Context(), func(ctx context.Context) error {
		return s.file.store.UpdateSome(ctx, change)
	})
	return answer, err
}

func (s *server) fill(o *order.Order, edit orderEdit) (editAnswer, error) {
	result, err := arrange.Fill(o, arrange.Request{
		Offer: s.offer(edit.Pending), Count: max(edit.Count, 0), Worlds: max(edit.Worlds, 0), Calendar: edit.Calendar,
	})
	return editAnswer{
		Placed: len(result.Placed), Missing: result.Missing, Pending: result.Pending, Copies: result.Copies,
		Needs: s.showNeeds(result.Needs),
	}, err
}

func (e orderEdit) applyTo(o *order.Order) error {
	if e.World > 0 && e.Seen != nil && *e.Seen != len(o.Worlds) {
		return errors.New("a world was added or removed elsewhere")
	}
	switch e.Do {
	case "move", "add":
		return e.place(o)
	case "remove", "replace":
		return e.vacate(o)
	case "title":
		l, err := o.Collection.Find(e.ID)
		if err != nil {
			return err
		}
		return cmp.Or(checkUnchanged("title", e.Was, &e.Name, l.Title), o.SetTitle(e.ID, e.Name))
	case "name", "theme", "remove-world":
		return e.changeWorld(o)
	case "add-world":
		o.AddWorld()
		return nil
	case "undo":
		return o.Undo(e.Undo.Before, e.Undo.After)
	}
	return errUnknownEdit
}

func (e orderEdit) place(o *order.Order) error {
	index := order.End
	if e.Before != "" {
		next, err := o.PlaceOf(e.Before)
		if err != nil || next.World != e.World {
			return fmt.Errorf("%s, which it was to come before, is no longer in world %d", e.Before, e.World)
		}
		index = next.Index
	}
	if e.Do == "add" {
		return o.Add(e.ID, e.World, index)
	}
	from, err := o.PlaceOf(e.ID)
	if err != nil {
		return err
	}
	if from.World == e.World && from.Index < index {
		index-- // it leaves a place before that one
	}
	return o.Move(from, e.World, index)
}

func (e orderEdit) vacate(o *order.Order) error {
	at, err := o.PlaceOf(e.ID)
	if err != nil {
		return err
	}
	if e.Do == "replace" {
		return o.Replace(at, e.With)
	}
	o.Remove(at)
	return nil
}

func (e orderEdit) changeWorld(o *order.Order) error {
	w, err := o.World(e.World)
	if err != nil {
		return err
	}
	switch e.Do {
	case "theme":
		if err := checkUnchanged("theme", e.Was, &e.Name, w.Theme); err != nil {
			return err
		}
		return arrange.SetThemes(o, map[int]string{e.World: e.Name})
	case "name":
		err := checkUnchanged("name", e.Was, &e.Name, w.Name)
		w.Name = e.Name
		return err
	}
	if !slices.Equal(w.Levels, e.Levels) {
		return errors.New("its levels were changed elsewhere")
	}
	return cmp.Or(checkUnchanged("name", e.Was, nil, w.Name), o.RemoveWorld(e.World))
}

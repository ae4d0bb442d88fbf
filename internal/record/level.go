// Package record holds the one record of a level, which goes from a file's reader to the store, the gate and the page.
// It is data only: it reads no file and makes no search.
package record

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/game"
	"cratemill/level"
)

// Level is all that a file says about one level, valid or not. Its JSON form is that of levels.json.
type Level struct {
	// ID is unique in a collection. A level that has none there gets one when it is read.
	ID     string `json:"id"`
	Title  string `json:"title,omitempty"`
	Author string `json:"author,omitempty"`
	// Source says where an imported level came from.
	Source string `json:"source,omitempty"`
	// Copyright and Comment are the level's terms, or else its pack's.
	Copyright string `json:"copyright,omitempty"`
	Comment   string `json:"comment,omitempty"`
	// World is the level's world in a pack, from 1, or 0.
	World int `json:"world,omitempty"`
	// Rows are in the game's symbols, which for Sokoban are XSB's. Legend names any others.
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`

	// Par and Solution are claims, until a search has checked them. Unproven says why a search left no par.
	Par      *int   `json:"par"`
	Solution string `json:"solution,omitempty"`
	Unproven string `json:"unproven,omitempty"`
	// Best and AtLeast bound the par of a level that has none, but is known to be solvable. Best is the length of
	// Solution, and no solution is shorter than AtLeast.
	Best    int `json:"best,omitempty"`
	AtLeast int `json:"atLeast,omitempty"`
	// Budget is the one under which the level was last proven, or bounded.
	Budget int `json:"budget,omitempty"`

	// Status is empty in a file that has no verdicts.
	Status Status `json:"status"`
	// Changed marks a level whose par or rows have changed since it was accepted.
	Changed bool `json:"changed,omitempty"`
	// AcceptedAs is a hash of the rows and the par that were accepted, kept once an edit has replaced them.
	AcceptedAs string   `json:"acceptedAs,omitempty"`
	Note       string   `json:"note,omitempty"`
	Measures   Measures `json:"measures,omitzero"`
	// Earlier holds the rows that edits have replaced, oldest first, and EarlierLegends their legends, up to the last
	// that had one.
	Earlier        [][]string     `json:"earlier,omitempty"`
	EarlierLegends []level.Legend `json:"earlierLegends,omitempty"`
	// Origin is nil unless the level was generated.
	Origin *Origin `json:"origin,omitempty"`
	// Playtests has one entry for each tester who played the level.
	Playtests []Playtest `json:"playtests,omitempty"`
	// Own is a JSON object of the keys that are the maker's and not ours, such as "stars". It may be empty.
	Own jsontext.Value `json:",embed"`

	// Index is the level's position in its file, and Line is where it starts. Both count from 1.
	Index int `json:"-"`
	Line  int `json:"-"`
	// File is for a caller that reads several files to fill in.
	File string `json:"-"`
	// Text is the level as a collection's file has it. It is nil for a level from any other file.
	Text []byte `json:"-"`
	// In a [Pack], Puzzle is the level ready to play, and is nil exactly when Err says why it is not valid.
	// A collection may be large, so it loads a level only when asked, and leaves both nil.
	Puzzle game.Puzzle `json:"-"`
	Err    error       `json:"-"`
	// ParRules are the rules that the file states for its par, as in "Par: 9 (pushes, pull)", or nil.
	ParRules *level.Rules `json:"-"`
	// Limits are numbers of moves that the game allows or rewards. None may be below par.
	Limits []int `json:"-"`
}

// Drawing returns the level's rows, with its own legend.
func (l *Level) Drawing() game.Drawing { return game.Drawing{Rows: l.Rows, Legend: l.Legend} }

// EarlierDrawings returns what edits have replaced, oldest first. One with no legend on record takes the given one.
func (l *Level) EarlierDrawings(legend level.Legend) []game.Drawing {
	drawings := make([]game.Drawing, len(l.Earlier))
	for i, rows := range l.Earlier {
		drawings[i] = game.Drawing{Rows: rows, Legend: legend}
		if i < len(l.EarlierLegends) && len(l.EarlierLegends[i]) > 0 {
			drawings[i].Legend = l.EarlierLegends[i]
		}
	}
	return drawings
}

// Board returns the level's Puzzle as a Sokoban board, or nil if it is none.
func (l *Level) Board() *level.Board { return BoardOf(l.Puzzle) }

// BoardOf returns a puzzle as a Sokoban board, or nil if it is none. The puzzle may be nil.
func BoardOf(p game.Puzzle) *level.Board {
	b, _, _ := level.Sokoban(p)
	return b
}

// Status is a person's verdict on a level.
type Status string

// The verdicts. Every level of a collection begins as Pending.
const (
	Pending  Status = "pending"
	Accepted Status = "accepted"
	Rejected Status = "rejected"
)

// ParseStatus returns the status with the given name.
func ParseStatus(name string) (Status, error) {
	switch s := Status(name); s {
	case Pending, Accepted, Rejected:
		return s, nil
	}
	return "", fmt.Errorf("the status is pending, accepted or rejected, not %q", name)
}

// Judge records a verdict. The level has had its second look, so it is no longer marked as changed.
func (l *Level) Judge(verdict Status) { l.Status, l.Changed, l.AcceptedAs = verdict, false, "" }

// MarkChanged asks for a second look at the level, if it was accepted.
func (l *Level) MarkChanged() { l.Changed = l.Changed || l.Status == Accepted }

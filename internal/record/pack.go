package record

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/game"
	"cratemill/level"
)

// Format names a kind of file. Package format lists them.
type Format string

// The formats that cratemill keeps its own records in.
const (
	// Collection is levels.json.
	Collection Format = "cratemill"
	// JSONLines has one level a line, as a streamed run writes them.
	JSONLines Format = "jsonl"
)

// Pack is the contents of one file.
type Pack struct {
	Format        Format
	Title, Author string
	// Copyright and Comment are the pack's terms. A comment may have several lines.
	Copyright, Comment string
	// Game has the file's own rules. If it is nil, the game is Sokoban under Rules, which are classic unless the file
	// states others.
	Game   game.Game
	Rules  level.Rules
	Levels []Level
	// Order and Runs are those of a collection.
	Order []World
	Runs  []Run
	// Warnings are what a person should know about the file as a whole.
	Warnings []string
	// Doubts are those of the warnings that must fail a gate, since the file may hold more, or other, than was read.
	Doubts []Doubt
	// Garbled is set if some bytes of the file didn't decode. A warning says where, and no text here has them.
	Garbled bool
}

// IsOurs reports whether the file is one that cratemill keeps, with rules and verdicts.
func (p *Pack) IsOurs() bool { return p.Format == Collection || p.Format == JSONLines }

// WorldName returns the name of a world, which counts from 1, or "".
func (p *Pack) WorldName(world int) string {
	if world < 1 || world > len(p.Order) {
		return ""
	}
	return p.Order[world-1].Name
}

// WithCredits returns a level with the author and the terms of its pack, so that they travel with it.
func (p *Pack) WithCredits(l Level) Level {
	l.Author, l.Copyright = cmp.Or(l.Author, p.Author), cmp.Or(l.Copyright, p.Copyright)
	switch {
	case l.Comment == "":
		l.Comment = p.Comment
	case !strings.Contains(l.Comment, p.Comment):
		l.Comment = p.Comment + "\n" + l.Comment
	}
	return l
}

// MostPlaces is as many as a running order may be asked to have.
const MostPlaces = 1_000_000

// World is one part of a game's running order.
type World struct {
	Name string `json:"name,omitempty"`
	// Theme is a tile or a motif that all of its levels have, and no level of an earlier world.
	Theme string `json:"theme,omitempty"`
	// Calendar says that it runs from easy to hard by itself, like a week of daily puzzles.
	Calendar bool `json:"calendar,omitempty"`
	// Levels are ids, in the order of play.
	Levels []string `json:"levels"`
	// Open counts the places after those, which were asked for and have found no level yet.
	Open int `json:"open,omitempty"`
	// Own is a JSON object of the keys that are the maker's and not ours. It may be empty.
	Own jsontext.Value `json:",embed"`
}

// Doubt is a reason to think that a game plays something else than what was read.
type Doubt struct {
	Kind  DoubtKind
	Line  int // from 1; 0 when it is about the whole file
	Cause string
	Fixes []Fix
}

// DoubtKind says what a [Doubt] is about.
type DoubtKind string

// The kinds of doubt.
const (
	// Unread is something that looks like a level, or like a par, and was not read as one.
	Unread DoubtKind = "unread"
	// OtherRules is a rule that the file states and that is not played.
	OtherRules DoubtKind = "other-rules"
)

// String returns the doubt as it stands among the warnings.
func (d Doubt) String() string {
	if d.Line == 0 {
		return d.Cause
	}
	return ErrorAt(d.Line, "%s", d.Cause).Error()
}

// The reasons why a file has no level, which its error wraps.
var (
	// ErrNoLevel is for a file that has nothing like one.
	ErrNoLevel = errors.New("found no level")
	// ErrLonePar is for a file that has no level, but may have the pars of some, as an index of level files does.
	ErrLonePar = errors.New("may be the par or the limit of a level in another file, and can't be checked there")
	// ErrScene is for a file of a game engine.
	ErrScene = errors.New("an engine's own files aren't read")
)

// Error is a fault at one line of a file.
type Error struct {
	Line  int // from 1
	Cause string
	Fixes []Fix
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// ErrorAt returns an [Error] whose cause is formatted as by [fmt.Sprintf].
func ErrorAt(line int, cause string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(cause, args...)}
}

// Fix is a way to read the file that may settle an [Error] or a [Doubt]. A command words it as a flag.
type Fix struct {
	// Setting is the name of a field of format.Layout. Value is empty if it is not known.
	Setting, Value string
}

// Package format reads and writes the files in which people keep Sokoban levels.
//
// [Read] tells the format from the content, and takes gzip and the usual text encodings. A level that is not valid
// stays in its place with the reason, so one bad level never hides the rest.
package format

import (
	"encoding/json"
	"fmt"

	"cratemill/level"
)

// Format names a kind of file.
type Format string

// The formats.
const (
	// XSB is boards as plain text. It is also what [Read] calls SOK and Boxoban files, which are dialects of it.
	XSB Format = "xsb"
	// SOK is plain text with notes and solutions.
	SOK Format = "sok"
	// Boxoban is plain text with numbered boards of 10 by 10.
	Boxoban Format = "boxoban"
	// SLC is the XML format. It is also what [Read] calls a game's own XML.
	SLC Format = "slc"
	// PuzzleScript is the source of a PuzzleScript game.
	PuzzleScript Format = "puzzlescript"
	// JSON is a game's own level file.
	JSON Format = "json"
	// JS is a JavaScript module that exports what JSON holds. It is also what [Read] calls any other source code.
	JS Format = "js"
	// Tiled is a map of the Tiled editor, in XML or in JSON. It is also what [Read] calls a level of Ogmo.
	Tiled Format = "tmx"
	// Collection is cratemill's levels.json.
	Collection Format = "cratemill"
	// JSONLines has one level a line, as "cratemill generate --stream" writes them.
	JSONLines Format = "jsonl"
)

// Pack is the contents of one file.
type Pack struct {
	Format        Format
	Title, Author string
	// Copyright and Comment are the pack's terms. A comment may have several lines.
	Copyright, Comment string
	// Rules are those that the file states, and classic if it states none.
	Rules  level.Rules
	Levels []Level
	// Warnings are what a person should know about the file as a whole.
	Warnings []string
	// Doubts are those of the warnings that must fail a gate, since the file may hold more, or other, than was read.
	Doubts []Doubt
}

// Doubt is a reason to think that a game plays something else than what was read.
type Doubt struct {
	Kind  DoubtKind
	Line  int // from 1; 0 when it is about the whole file
	Cause string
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
	return errorAt(d.Line, "%s", d.Cause).Error()
}

// Level is one level of a file, valid or not.
type Level struct {
	// Index is the level's position in the file, and Line is where it starts. Both count from 1.
	Index, Line int
	// File is for a caller that reads several files to fill in.
	File string
	// Author is the pack's, unless the level names its own.
	ID, Title, Author string
	// Copyright is the pack's, unless the level has its own. Comment is the pack's, and then the level's own.
	Copyright, Comment string
	// World is the level's world in a pack, from 1, or 0.
	World int
	// Rows are XSB, even where they are not a valid level: a bare room, say. Legend has their special tiles.
	Rows   []string
	Legend level.Legend
	// Board is nil exactly when Err, an [*Error], says why the level is not valid.
	Board *level.Board
	Err   error
	// Par and Solution are what the file claims. They prove nothing.
	Par      *int
	Solution string
	// ParRules are the rules that the file states for its par, as in "Par: 9 (pushes, pull)", or nil if it states none.
	ParRules *level.Rules
	// Best and AtLeast are the bounds that the file claims for a level with no par, or 0.
	Best, AtLeast int
	// Status is the verdict, in a Collection or JSONLines.
	Status string
	// Object is the level as a Collection or JSONLines has it, with all its keys.
	Object json.RawMessage
}

// Error is a fault at one line of a file.
type Error struct {
	Line  int // from 1
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

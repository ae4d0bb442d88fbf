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
	// SLC is the XML format.
	SLC Format = "slc"
	// PuzzleScript is the source of a PuzzleScript game.
	PuzzleScript Format = "puzzlescript"
	// JSON is a game's own level file.
	JSON Format = "json"
	// JS is a JavaScript module that exports what JSON holds. It is only written.
	JS Format = "js"
	// Collection is cratemill's levels.json.
	Collection Format = "cratemill"
	// JSONLines has one level a line, as "cratemill generate --stream" writes them.
	JSONLines Format = "jsonl"
)

// Pack is the contents of one file.
type Pack struct {
	Format        Format
	Title, Author string
	// Rules are those that the file states, and classic if it states none.
	Rules  level.Rules
	Levels []Level
	// Warnings are what a person should know about the file as a whole.
	Warnings []string
}

// Level is one level of a file, valid or not.
type Level struct {
	// Index is the level's position in the file, and Line is where it starts. Both count from 1.
	Index, Line int
	// Author is the pack's, unless the level names its own.
	ID, Title, Author string
	// Rows are XSB, even where they are not a valid level: a bare room, say.
	Rows []string
	// Board is nil exactly when Err, an [*Error], says why the level is not valid.
	Board *level.Board
	Err   error
	// Par and Solution are what the file claims. They prove nothing.
	Par      *int
	Solution string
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

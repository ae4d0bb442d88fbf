// Package format reads and writes the files in which people keep the levels of Sokoban and of PuzzleScript
// games.
//
// [Read] tells the format from the content, and takes gzip and the usual text encodings. A level that is not valid
// stays in its place with the reason, so one bad level never hides the rest.
package format

import "cratemill/internal/record"

// Format names a kind of file.
type Format = record.Format

// The formats.
const (
	// XSB is boards as plain text. It is also what [Read] calls SOK, Boxoban and CSV files.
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
	Collection = record.Collection
	// JSONLines has one level a line, as "cratemill generate --stream" writes them.
	JSONLines = record.JSONLines
)

// Pack is the contents of one file: its Format, Title, Author, Game or Rules, Levels, Warnings and Doubts.
type Pack = record.Pack

// Level is one level of a file, valid or not: its Title and Rows, the Par that the file claims, and either its Puzzle
// or the Err that says why it is invalid.
type Level = record.Level

// Error is a fault at one line of a file.
type Error = record.Error

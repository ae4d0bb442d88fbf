// Package syntax reads the text of a PuzzleScript game. It checks the form of each line, and leaves what the names
// mean to package compile. Names are in lower case, since the language ignores case.
package syntax

import "fmt"

// Error is a fault in a game's source.
type Error struct {
	// Line counts from 1. It is 0 if no one line is at fault.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Cause)
}

// Errorf returns an [*Error].
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Cause: fmt.Sprintf(format, args...)}
}

// File is a game as it is written.
type File struct {
	// Settings are those of the prelude, by name.
	Settings map[string]Setting
	// Notes are the comments of the prelude.
	Notes   []Note
	Objects []Object
	// Legend has the objects' other names first, and then the legend's own lines.
	Legend []Definition
	// Sounding are the objects that the SOUNDS section names.
	Sounding []Names
	Layers   []Names
	Rules    []Rule
	Loops    []Loop
	Wins     []Win
	Levels   []Level
	// LevelsStart is the offset of the line after the LEVELS heading, and LevelsEnd is that of the line after the last
	// level. Neither is inside a comment. Without levels, they are the same.
	LevelsStart, LevelsEnd int
	// Unclosed is the line of a comment that never closes, or 0.
	Unclosed int
}

// Setting is a line of the prelude. A switch has no value.
type Setting struct {
	Line  int
	Value string
}

// Note is a comment that opens and closes on one line.
type Note struct {
	Line int
	// Text is what the brackets enclose, and Offset is where it starts in the source.
	Text   string
	Offset int
}

// Object is an entry of the OBJECTS section.
type Object struct {
	Line    int
	Name    string
	Colours []string
	// Sprite has rows of dots, and of digits that pick a colour.
	Sprite []string
}

// Definition gives a name to one thing, to any of several, or to all of several.
type Definition struct {
	Line int
	Name string
	// Joint is "or", "and", or empty for a synonym.
	Joint string
	Of    []string
}

// Names is a line that lists objects.
type Names struct {
	Line  int
	Names []string
}

// Loop is the lines of a startloop and its endloop.
type Loop struct{ Start, End int }

// Win is a win condition.
type Win struct {
	Line int
	// Quantifier is "all", "some" or "no".
	Quantifier string
	// On may be empty.
	Subject, On string
}

// Level is a board, with what stands between it and the board before.
type Level struct {
	Rows []string
	// Lines has the line of each row.
	Lines    []int
	Messages []string
	Notes    []Note
	// Start and End are the offsets of the first row's start and the last row's end.
	Start, End int
}

package puzzlescript

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"cratemill/level"
)

// Reader reads one game.
type Reader struct {
	Title, Author string
	// Notes are the comments above the first heading.
	Notes []string
	// Rules are classic, unless we wrote the game for others.
	Rules level.Rules

	script
	scanner scanner
	names   *names
	// own is set for a game that we wrote, if that is more than plain Sokoban.
	own *design
	// spareCrates is the line of a level that has more crates than goals, or 0.
	spareCrates int
}

// Level is a board as a game draws it.
type Level struct {
	// Notes are the comments between this level and the one before.
	Notes []string
	// Rows are all of one length, and Lines has the line of each.
	Rows  [][]rune
	Lines []int
	// Err is set, and Rows are not, if the board is too large.
	Err error
}

// maxNotes is how many comments are kept for one level.
const maxNotes = 1000

// NewReader reads a game down to its levels.
func NewReader(text string) (r *Reader, err error) {
	r = &Reader{scanner: scanner{rest: text}}
	if r.script, err = readScript(&r.scanner); err != nil {
		return nil, err
	}
	r.Title, _ = r.setting("title")
	r.Author, _ = r.setting("author")
	r.Notes, r.names = r.notes, newNames(r.script)
	if r.own = recognise(r.script, r.names); r.own != nil {
		r.Rules = r.own.Rules
		r.names.recast(r.own)
	}
	return r, nil
}

// Levels yields the levels. It can be used once.
func (r *Reader) Levels() iter.Seq[Level] {
	return func(yield func(Level) bool) {
		var next Level
		flush := func() bool {
			done := next
			next = Level{}
			return yield(r.finish(done))
		}
		for l := range r.scanner.lines() {
			switch {
			case l.blank || isCommand(l.code):
				if next.Lines != nil && !flush() {
					return
				}
			case l.code != "":
				next.addRow(l)
			case l.note != "" && len(next.Notes) < maxNotes:
				next.Notes = append(next.Notes, l.note)
			}
		}
		if next.Lines != nil {
			flush()
		}
	}
}

// isCommand tells what stands between the levels from their rows. Sections are from PuzzleScript's successors.
func isCommand(text string) bool {
	word, _, spaced := strings.Cut(text, " ")
	return isMessage(text) || spaced && slices.Contains([]string{"section", "level", "goto"}, strings.ToLower(word))
}

func (l *Level) addRow(row line) {
	if l.Err != nil {
		return
	}
	if l.Lines = append(l.Lines, row.number); max(len(l.Lines), utf8.RuneCountInString(row.code)) > level.MaxSide {
		l.Rows, l.Err = nil, fmt.Errorf("the board is larger than %d by %[1]d", level.MaxSide)
		return
	}
	l.Rows = append(l.Rows, []rune(row.code))
}

// finish lets a short row go on with its last glyph, as PuzzleScript does, and notes what the level uses.
func (r *Reader) finish(l Level) Level {
	width, spare, unknown := 0, 0, false
	for _, row := range l.Rows {
		width = max(width, len(row))
	}
	for y, row := range l.Rows {
		l.Rows[y] = append(row, slices.Repeat(row[len(row)-1:], width-len(row))...)
		for _, glyph := range l.Rows[y] {
			square, err := r.Square(glyph)
			unknown = unknown || err != nil
			if square.Crate {
				spare++
			}
			if square.Ground == level.GroundGoal {
				spare--
			}
		}
	}
	if spare > 0 && !unknown && r.spareCrates == 0 {
		r.spareCrates = l.Lines[0]
	}
	return l
}

// Square returns what a glyph of a level stands for.
func (r *Reader) Square(glyph rune) (level.Square, error) { return r.names.square(glyph) }

// Unclosed returns the line of a comment that never closes, or 0. It is known once the levels have been read.
func (r *Reader) Unclosed() int {
	if r.scanner.depth == 0 {
		return 0
	}
	return r.scanner.opened
}

package curate

import (
	"errors"
	"fmt"
	"slices"

	"cratemill/level"
	"cratemill/solver"
)

// ErrNoLevel is the error for an id that no level has.
var ErrNoLevel = errors.New("no level has the id")

// DuplicateError says that a board is in the collection already, perhaps turned, mirrored or since edited.
type DuplicateError struct {
	ID string // of the level that has it
}

func (e *DuplicateError) Error() string { return "duplicate of " + e.ID }

// Collection is the content of a levels.json file. Goroutines may share one only to read its fields, and to call
// [Collection.Find] and [Collection.Queue].
type Collection struct {
	Rules level.Rules
	// Legend names special tiles for all the levels. A level's own goes before it.
	Legend level.Legend
	Runs   []Run
	// Levels are in file order. [Collection.Add] adds one that is proven and no duplicate. One that is simply appended
	// gets an id when the file is written.
	Levels []*Level

	stored storedFile
	byID   map[string]*Level
	boards map[fingerprint]*Level // built on first use
	// indexed is Levels as the two maps know it, since callers may change that list.
	indexed []*Level
}

// Find returns the level with the given id, or [ErrNoLevel].
func (c *Collection) Find(id string) (*Level, error) {
	if l := c.byID[id]; l != nil && l.ID == id && c.isIndexed() {
		return l, nil
	}
	if at := slices.IndexFunc(c.Levels, func(l *Level) bool { return l.ID == id }); at >= 0 {
		return c.Levels[at], nil
	}
	return nil, fmt.Errorf("%w %q", ErrNoLevel, id)
}

// Holder returns the level that has, or once had, the board, perhaps turned or mirrored. It is nil if there is none.
func (c *Collection) Holder(b *level.Board) *Level { return c.holder(fingerprintOf(b)) }

// isIndexed notices levels that a caller has appended or deleted, and a list that was replaced.
func (c *Collection) isIndexed() bool {
	return len(c.indexed) == len(c.Levels) && (len(c.Levels) == 0 || &c.indexed[0] == &c.Levels[0])
}

// adoptAppended brings the maps up to date after a caller has changed the list of levels.
func (c *Collection) adoptAppended() {
	if !c.isIndexed() {
		c.nameLevels()
	}
}

// Add records a board as a pending level, given its proof and the options that the proof was made with.
// Under [solver.Options.Bounds] a solution is enough. A board that is there already gives a [*DuplicateError].
func (c *Collection) Add(b *level.Board, proof solver.Analysis, opts solver.Options) (*Level, error) {
	if err := c.checkRules(opts.Rules); err != nil {
		return nil, err
	}
	if !isWon(proof.Status) {
		return nil, fmt.Errorf("only a solved level can be added, and this one is %s", proof.Status)
	}
	mark := fingerprintOf(b)
	if holder := c.holder(mark); holder != nil {
		return nil, &DuplicateError{holder.ID}
	}
	l := newLevel(b, proof, opts.Budget)
	c.insert(l, mark)
	return l, nil
}

// nowhere is the home of a level whose board is known to be valid, until a collection takes it.
var nowhere = &Collection{Rules: anyRules}

func newLevel(b *level.Board, proof solver.Analysis, budget int) *Level {
	l := &Level{Rows: b.Rows(), Legend: b.Legend(), Status: Pending, stored: storedLevel{home: nowhere}}
	l.record(proof, budget)
	return l
}

// Edit gives a level a new board, with the analysis of that board and the options that it was made with. The level
// keeps its id, its verdict and its earlier board, and has no par unless the new one was solved. Another level's
// board gives a [*DuplicateError].
func (c *Collection) Edit(id string, b *level.Board, proof solver.Analysis, opts solver.Options) (*Level, error) {
	l, err := c.Find(id)
	if err != nil {
		return nil, err
	}
	if err := c.checkRules(opts.Rules); err != nil {
		return nil, err
	}
	if present, err := l.Board(); err != nil || !drawingOf(present).equal(drawingOf(b)) {
		mark := fingerprintOf(b)
		if holder := c.holder(mark); holder != nil && holder != l {
			return nil, &DuplicateError{holder.ID}
		}
		c.replaceBoard(l, drawingOf(b), mark)
	}
	l.record(proof, opts.Budget)
	return l, nil
}

func (c *Collection) replaceBoard(l *Level, d drawing, mark fingerprint) {
	c.holders()[mark] = l
	l.keepEarlier()
	l.draw(d)
	l.markChanged()
}

// checkRules keeps out a par that was proven under other rules, as when a recompute lands during a search.
func (c *Collection) checkRules(rules level.Rules) error {
	if !c.Rules.Equal(rules) {
		return fmt.Errorf("the collection's rules are (%s), not (%s); 'cratemill recompute' changes them", c.Rules, rules)
	}
	return nil
}

// holder returns the level that has, or once had, the board with the given fingerprint.
func (c *Collection) holder(mark fingerprint) *Level { return c.holders()[mark] }

func (c *Collection) holders() map[fingerprint]*Level {
	if c.adoptAppended(); c.boards == nil {
		c.boards = make(map[fingerprint]*Level, len(c.Levels))
		for _, l := range c.Levels {
			c.noteBoard(l, l.drawing())
		}
		for _, l := range c.Levels {
			c.noteEarlierBoards(l)
		}
	}
	return c.boards
}

func (c *Collection) noteBoard(l *Level, d drawing) {
	if mark := d.fingerprint(); c.boards[mark] == nil {
		c.boards[mark] = l
	}
}

func (c *Collection) noteEarlierBoards(l *Level) {
	for _, d := range l.earlierDrawings() {
		c.noteBoard(l, d)
	}
}

// insert appends a level whose board has no holder. It keeps the level's own id if that is free.
func (c *Collection) insert(l *Level, mark fingerprint) {
	c.holders()[mark] = l
	l.stored.home = c
	c.name(l, mark)
	c.Levels = append(c.Levels, l)
	c.indexed = c.Levels
	c.noteEarlierBoards(l)
}

func (c *Collection) name(l *Level, mark fingerprint) {
	if c.byID == nil {
		c.byID = map[string]*Level{}
	}
	for ; l.ID == "" || c.byID[l.ID] != nil; mark = mark.next() {
		l.ID = mark.id()
	}
	c.byID[l.ID] = l
}

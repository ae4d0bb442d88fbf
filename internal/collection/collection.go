// Package collection is the content of a levels.json file: the one parser of its text, its ids and duplicates, and
// the way back to text. People edit the file by hand too, so a write touches only the bytes of what has changed.
package collection

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cratemill/game"
	"cratemill/internal/record"
	"cratemill/level"
)

// ErrNoLevel is the error for an id that no level has.
var ErrNoLevel = errors.New("no level has the id")

// DuplicateError says that a level is in the collection already, perhaps turned, mirrored or since edited.
type DuplicateError struct {
	ID string // of the level that is there
}

func (e *DuplicateError) Error() string { return "duplicate of " + e.ID }

// Collection is the content of a levels.json file. Goroutines may share one only to read its fields, and to call
// [Collection.Find] and [Collection.Load].
type Collection struct {
	// Game has the collection's own rules. If it is nil, the game is Sokoban under Rules.
	Game  game.Game
	Rules level.Rules
	// Legend names special tiles for all the levels. A level's own goes before it.
	Legend level.Legend
	Runs   []record.Run
	// Order is the game's running order, if it has one. [Collection.SetOrder] changes it.
	Order []record.World
	// Levels are in file order. One that is simply appended gets an id when the file is written.
	Levels []*record.Level

	text    fileText
	worldOf map[string]int
	byID    map[string]*record.Level
	holders map[record.Fingerprint]*record.Level // built on first use
	// indexed is Levels as the two maps know it, since callers may change that list.
	indexed []*record.Level
}

// Played returns the game that the levels are played in.
func (c *Collection) Played() game.Game { return record.Played(c.Game, c.Rules) }

// CheckRules fails unless the collection's rules are the given ones. It keeps out a par that was proven under others,
// as when a recompute lands during a search.
func (c *Collection) CheckRules(own game.Game, rules level.Rules) error {
	if c.Rules.Equal(rules) && record.GameID(c.Game) == record.GameID(own) {
		return nil
	}
	has, wanted := record.RulesInWords(c.Game, c.Rules), record.RulesInWords(own, rules)
	if has == wanted {
		return fmt.Errorf("the collection has another version of %s; give the new one to 'cratemill recompute'", has)
	}
	return fmt.Errorf("the collection's rules are (%s), not (%s); 'cratemill recompute' changes them", has, wanted)
}

// SetRules changes the rules, and gives new meanings to symbols of the legends. It leaves the pars to the caller.
func (c *Collection) SetRules(own game.Game, rules level.Rules, meanings level.Legend) {
	c.Game, c.Rules, c.Legend = own, rules, record.Redefined(c.Legend, meanings)
	for _, l := range c.Levels {
		l.Legend = record.Redefined(l.Legend, meanings)
	}
	c.holders = nil
}

// Find returns the level with the given id, or [ErrNoLevel].
func (c *Collection) Find(id string) (*record.Level, error) {
	if l := c.byID[id]; l != nil && l.ID == id && c.isIndexed() {
		return l, nil
	}
	if at := slices.IndexFunc(c.Levels, func(l *record.Level) bool { return l.ID == id }); at >= 0 {
		return c.Levels[at], nil
	}
	return nil, fmt.Errorf("%w %q", ErrNoLevel, id)
}

// Holders returns the level that has, or once had, each drawing. The map is the collection's own: don't change it.
func (c *Collection) Holders() map[record.Fingerprint]*record.Level {
	c.reindex()
	if c.holders == nil {
		c.holders = make(map[record.Fingerprint]*record.Level, len(c.Levels))
		for _, l := range c.Levels {
			c.hold(l, c.Drawing(l))
		}
		for _, l := range c.Levels {
			c.hold(l, c.EarlierDrawings(l)...)
		}
	}
	return c.holders
}

// Holder returns the level that is, or once was, the puzzle, perhaps turned or mirrored. It is nil if there is none.
func (c *Collection) Holder(p game.Puzzle) *record.Level { return c.Holders()[record.FingerprintOf(p)] }

func (c *Collection) hold(l *record.Level, drawings ...game.Drawing) {
	for _, d := range drawings {
		if mark := c.Fingerprint(d); c.holders[mark] == nil {
			c.holders[mark] = l
		}
	}
}

// Insert appends a level whose fingerprint has no holder. It keeps the level's own id if that is free.
func (c *Collection) Insert(l *record.Level, mark record.Fingerprint) {
	c.Holders()[mark] = l
	l.Status = cmp.Or(l.Status, record.Pending)
	c.name(l, mark)
	c.Levels = append(c.Levels, l)
	c.indexed = c.Levels
	c.hold(l, c.EarlierDrawings(l)...)
}

// isIndexed notices levels that a caller has appended or deleted, and a list that was replaced.
func (c *Collection) isIndexed() bool {
	return len(c.indexed) == len(c.Levels) && (len(c.Levels) == 0 || &c.indexed[0] == &c.Levels[0])
}

// reindex brings the maps up to date. It takes the ids that the levels have, and only then makes up the others, so
// that none is displaced.
func (c *Collection) reindex() {
	if c.isIndexed() {
		return
	}
	c.byID, c.holders, c.indexed = make(map[string]*record.Level, len(c.Levels)), nil, c.Levels
	for _, l := range c.Levels {
		l.Status = cmp.Or(l.Status, record.Pending)
		if l.ID != "" && c.byID[l.ID] == nil {
			c.byID[l.ID] = l
		}
	}
	for _, l := range c.Levels {
		if c.byID[l.ID] != l {
			written := l.ID
			c.name(l, c.Fingerprint(c.Drawing(l)))
			c.text.imply(l, written)
		}
	}
}

func (c *Collection) name(l *record.Level, mark record.Fingerprint) {
	if c.byID == nil {
		c.byID = map[string]*record.Level{}
	}
	for ; l.ID == "" || c.byID[l.ID] != nil; mark = mark.Next() {
		l.ID = mark.ID()
	}
	c.byID[l.ID] = l
}

// Pack returns the collection as any file is read: with copies of its levels, each loaded, and with its whole legend.
func (c *Collection) Pack() *record.Pack {
	pack := &record.Pack{Format: record.Collection, Game: c.Game, Rules: c.Rules, Order: c.Order, Runs: c.Runs}
	if c.text.isStream {
		pack.Format = record.JSONLines
	}
	pack.Levels = make([]record.Level, len(c.Levels))
	for i, l := range c.Levels {
		loaded := &pack.Levels[i]
		*loaded = *l
		loaded.Index, loaded.Legend = i+1, c.Drawing(l).Legend
		loaded.ID = cmp.Or(c.text.impliedIDs[l].written, l.ID) // so that the gate sees an id that is repeated
		loaded.Puzzle, loaded.Err = c.Load(l)
	}
	return pack
}

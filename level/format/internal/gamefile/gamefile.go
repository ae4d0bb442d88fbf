// Package gamefile reads the levels in a game's own JSON, source code or XML, once that is a tree of values.
//
// Levels are looked for all through the tree. Whatever stands where levels stand is a level too, however faulty, and
// whatever else could change a level's play or its par is a doubt.
package gamefile

import (
	"fmt"

	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// Reader has read one file, and knows the place of each level in it.
type Reader struct {
	b    *draft.Builder
	file *tree.File
	// declared has the literals of source code by the names of their variables.
	declared map[string]*tree.Value

	// The file as a whole may give its levels a notation, and the rules of their pars.
	notation
	parRules *level.Rules

	// found has the levels by their values, and holders the values that have a level in them.
	found   map[*tree.Value]*entry
	holders map[*tree.Value]bool
	// slots are where the levels stand.
	slots map[slot]bool
	// referred has the variables that are part of a level which names them.
	referred map[*tree.Value]bool

	// places has one for each level that was added.
	places []place
	// strays are the values outside the levels that may be their pars or limits.
	strays []field
	// hasUnreadPar is set if a value under a par's key is no level's par.
	hasUnreadPar bool
	// covered has the stretches of source code that were read as a board, or as words about one.
	covered []*tree.Value
	hasMaps bool
}

// place is where a level is in the file. Either value may be nil.
type place struct{ level, par *tree.Value }

// Read adds the levels of a file to b, and its doubts. It may find none.
func Read(b *draft.Builder, file *tree.File) (*Reader, error) {
	r := &Reader{
		b: b, file: file, declared: map[string]*tree.Value{},
		found: map[*tree.Value]*entry{}, holders: map[*tree.Value]bool{},
		slots: map[slot]bool{}, referred: map[*tree.Value]bool{},
	}
	r.width, r.symbols = b.Layout.Width, b.Layout.Legend
	if file.Syntax == tree.Source {
		r.declare(&file.Top)
	}
	top := r.topPosition()
	if file.Syntax == tree.JSON && file.Top.Kind == tree.Object && r.levelAt(&file.Top, top) == nil {
		if err := r.describePack(fieldsOf(&file.Top)); err != nil {
			return nil, err
		}
	}
	b.Expect(r.find(&file.Top, top))
	if err := r.collect(&file.Top, top); err != nil {
		return r, err
	}
	if file.Syntax == tree.JSON && len(r.strays) > 0 && len(b.Levels)+len(b.Grids)+len(b.Doubts) == 0 {
		stray := r.strays[0]
		return r, fmt.Errorf("%w: line %d: %.40q %w",
			record.ErrNoLevel, r.line(stray.Value), stray.key, record.ErrLonePar)
	}
	r.settleStrays()
	return r, nil
}

// HasMaps reports whether some levels are maps of the Tiled editor.
func (r *Reader) HasMaps() bool { return r.hasMaps }

func (r *Reader) line(v *tree.Value) int { return r.file.Line(v.Start) }

func (r *Reader) isSource() bool { return r.file.Syntax == tree.Source }

// declare notes the literals that have a name, so that `map: CELLAR` can be followed. A name that is given twice
// stands for nothing.
func (r *Reader) declare(code *tree.Value) {
	for i := range code.Children {
		child := &code.Children[i]
		if code.Kind == tree.Code && child.Key != "" {
			_, twice := r.declared[child.Key]
			r.declared[child.Key] = child
			if twice {
				r.declared[child.Key] = nil
			}
		}
		r.declare(child)
	}
}

// resolved returns the list or the string that a name stands for, and any other value as it is.
func (r *Reader) resolved(v *tree.Value) *tree.Value {
	if named := r.declared[v.Text]; v.Kind == tree.Name && named != nil && named.Kind != tree.Number {
		return named
	}
	return v
}

// describePack reads what a file says about all of its levels.
func (r *Reader) describePack(top fields) error {
	r.b.Title, r.b.Author = top.text("title", "name"), top.text("author")
	r.b.Copyright, r.b.Comment = top.text("copyright"), top.text("comment")
	r.parRules = r.rulesAmong(top)
	var fault *record.Error
	r.notation, fault = r.notationAmong(top)
	if fault != nil {
		return fault
	}
	return nil
}

// rulesAmong returns the rules that a game states in cratemill's words. They are those of its pars, and aren't played
// unless the user says so. Any other rules are a doubt.
func (r *Reader) rulesAmong(among fields) *level.Rules {
	stated, ok := among.get("rules")
	if !ok || stated.Kind != tree.Object {
		return nil
	}
	var rules level.Rules
	if rules.UnmarshalJSON(stated.AppendJSON(nil)) != nil {
		r.b.Doubt(record.OtherRules, r.line(stated.Value), nil, `a game's own "rules" are not read`)
		return nil
	}
	if len(r.b.Warnings) == 0 {
		r.b.Warn(r.line(stated.Value), `a game's own "rules" are not read, except as those that its pars claim (%s)`,
			rules)
	}
	return &rules
}

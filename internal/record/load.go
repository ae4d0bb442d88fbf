package record

import (
	"errors"
	"maps"

	"cratemill/game"
	"cratemill/internal/jsonedit"
	"cratemill/level"
)

// Load reads a drawing of the level in a game. If the level came from a file, a fault is an [*Error] with its line.
func (l *Level) Load(g game.Game, d game.Drawing) (game.Puzzle, error) {
	if l.Rows == nil && l.Err != nil {
		return nil, l.Err
	}
	p, err := g.Load(d)
	if err == nil || l.Line == 0 {
		return p, err
	}
	fault := &Error{Line: l.Line, Cause: err.Error()}
	if bad, ok := errors.AsType[*level.Error](err); ok {
		fault.Line = l.lineOfRow(bad.Row)
	}
	switch {
	case d.Rows == nil:
		fault.Cause = `a level needs "rows", a list of strings`
	case errors.Is(err, level.ErrUnknownSymbol) && d.Legend == nil:
		fault.Cause += `; a special tile needs a "legend", such as {"~": "ice"}`
	case errors.Is(err, level.ErrSpareCrates):
		fault.Cause += `; the rule "spareCrates" allows more`
		fault.Fixes = []Fix{{Setting: "SpareCrates"}}
	}
	return nil, fault
}

// lineOfRow returns the line of a row, counted from 1, or else that of the level's start.
func (l *Level) lineOfRow(row int) int {
	if row == 0 || l.Text == nil {
		return l.Line
	}
	rows := jsonedit.Split(l.Text).Member("rows")
	if rows == nil || rows.Value[0] != '[' {
		return l.Line
	}
	items := jsonedit.Split(rows.Value).Items
	if row > len(items) {
		return l.Line
	}
	return l.Line + jsonedit.Line(l.Text, rows.Offset+items[row-1].Offset) - 1
}

// PlayBy loads the levels of a Sokoban file again, where a user asks for other rules than the file's, or gives new
// meanings to symbols of a collection's legends. A game's own rules stay as they are.
func (p *Pack) PlayBy(rules level.Rules, meanings level.Legend) {
	if p.Game != nil || rules.Equal(p.Rules) && rules.Classic() && len(meanings) == 0 {
		return
	}
	for i := range p.Levels {
		l := &p.Levels[i]
		if p.IsOurs() {
			l.Legend = Redefined(l.Legend, meanings)
		}
		// Another file's fault may lie in how it draws the level, which its rows no longer show.
		if p.IsOurs() || l.Err == nil {
			l.Puzzle, l.Err = l.Load(rules, l.Drawing())
		}
	}
}

// Redefined returns a legend with new meanings for those symbols that it has.
func Redefined(legend, meanings level.Legend) level.Legend {
	legend = maps.Clone(legend)
	for symbol, name := range meanings {
		if _, has := legend[symbol]; has {
			legend[symbol] = name
		}
	}
	return legend
}

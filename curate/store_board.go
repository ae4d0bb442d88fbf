package curate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/level"
)

// drawing is a board as a file has it, which may be no valid level.
type drawing struct {
	rows   []string
	legend level.Legend
}

func drawingOf(b *level.Board) drawing { return drawing{b.Rows(), b.Legend()} }

func (d drawing) equal(other drawing) bool {
	return slices.Equal(d.rows, other.rows) && maps.Equal(d.legend, other.legend)
}

// anyRules take every board that some rules take.
var anyRules = level.Rules{SpareCrates: true}

// fingerprint doesn't depend on the rules. It falls back on the rows as they are, if they are no board.
func (d drawing) fingerprint() fingerprint {
	if b, err := anyRules.Parse(d.rows, d.legend); err == nil {
		return fingerprintOf(b)
	}
	return hashOf("invalid\n" + strings.Join(d.rows, "\n"))
}

// redefined returns the drawing with new meanings for those symbols that its legend has.
func (d drawing) redefined(meanings level.Legend) drawing {
	d.legend = redefined(d.legend, meanings)
	return d
}

func redefined(legend, meanings level.Legend) level.Legend {
	legend = maps.Clone(legend)
	for symbol, name := range meanings {
		if _, has := legend[symbol]; has {
			legend[symbol] = name
		}
	}
	return legend
}

// drawing returns the level's rows with its whole legend: the file's, and the level's own over that.
func (l *Level) drawing() drawing {
	d, home := drawing{l.Rows, l.Legend}, l.stored.home
	if home == nil {
		return d
	}
	if len(home.Legend) > 0 {
		d.legend = maps.Clone(home.Legend)
		maps.Copy(d.legend, l.Legend)
	}
	// In version 1 "legend" was free for a person's own use, and such a one must not spoil a classic level.
	if home.stored.version == classicVersion && d.legend.Check() != nil {
		if _, err := level.ParseGrid(d.rows); err == nil {
			d.legend = nil
		}
	}
	return d
}

// draw gives the level a board. Its own legend has what the file's doesn't say.
func (l *Level) draw(d drawing) {
	l.Rows, l.Legend = d.rows, nil
	for symbol, name := range d.legend {
		if l.stored.home == nil || l.stored.home.Legend[symbol] != name {
			if l.Legend == nil {
				l.Legend = level.Legend{}
			}
			l.Legend[symbol] = name
		}
	}
}

// earlierDrawings returns the boards that edits have replaced. One with no legend on record takes today's.
func earlierDrawings(earlier [][]string, legends []level.Legend, today level.Legend) []drawing {
	drawings := make([]drawing, len(earlier))
	for i, rows := range earlier {
		if drawings[i] = (drawing{rows, today}); i < len(legends) && len(legends[i]) > 0 {
			drawings[i].legend = legends[i]
		}
	}
	return drawings
}

func (l *Level) earlierDrawings() []drawing {
	if len(l.Earlier) == 0 {
		return nil
	}
	return earlierDrawings(l.Earlier, l.EarlierLegends, l.drawing().legend)
}

// keepEarlier adds the present board to the earlier ones.
func (l *Level) keepEarlier() {
	if len(l.Rows) == 0 {
		return
	}
	if legend := l.drawing().legend; len(legend) > 0 {
		legends := make([]level.Legend, len(l.Earlier)+1)
		copy(legends, l.EarlierLegends)
		legends[len(l.Earlier)] = legend
		l.EarlierLegends = legends
	}
	l.Earlier = append(l.Earlier, l.Rows)
}

func (l *Level) rules() level.Rules {
	if l.stored.home == nil {
		return level.Rules{}
	}
	return l.stored.home.Rules
}

// Board parses the level's rows, with its legend and under its collection's rules. If the level came from a file, an
// error is a [*format.Error] with the line.
func (l *Level) Board() (*level.Board, error) { return l.stored.parse(l.drawing(), l.rules()) }

// EarlierBoard parses one of the Earlier boards, counted from 0.
func (l *Level) EarlierBoard(i int) (*level.Board, error) {
	if i < 0 || i >= len(l.Earlier) {
		return nil, fmt.Errorf("level %s has no earlier board %d: it has %d", l.ID, i+1, len(l.Earlier))
	}
	d := l.earlierDrawings()[i]
	return l.rules().Parse(d.rows, d.legend)
}

// parse reads a drawing of the stored level, and blames a fault on its line in the file.
func (s storedLevel) parse(d drawing, rules level.Rules) (*level.Board, error) {
	b, err := rules.Parse(d.rows, d.legend)
	bad, ok := errors.AsType[*level.Error](err)
	if !ok || s.line == 0 {
		return b, err
	}
	switch {
	case d.rows == nil:
		bad.Cause = `a level needs "rows", a list of strings`
	case errors.Is(err, level.ErrUnknownSymbol) && d.legend == nil:
		bad.Cause += `; a special tile needs a "legend", such as {"~": "ice"}`
	case errors.Is(err, level.ErrSpareCrates):
		bad.Cause += "; the rule --spare-crates allows more"
	}
	return nil, faultAt(s.lineOfRow(bad.Row), "%v", bad)
}

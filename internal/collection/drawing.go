package collection

import (
	"fmt"
	"maps"
	"slices"

	"cratemill/game"
	"cratemill/internal/record"
	"cratemill/level"
)

// Drawing returns a level's rows with its whole legend: the file's, and the level's own over that.
func (c *Collection) Drawing(l *record.Level) game.Drawing {
	d := l.Drawing()
	if len(c.Legend) > 0 {
		d.Legend = maps.Clone(c.Legend)
		maps.Copy(d.Legend, l.Legend)
	}
	return d
}

// EarlierDrawings returns what edits of a level have replaced, oldest first.
func (c *Collection) EarlierDrawings(l *record.Level) []game.Drawing {
	if len(l.Earlier) == 0 {
		return nil
	}
	return l.EarlierDrawings(c.Drawing(l).Legend)
}

// Fingerprint returns that of a drawing in the collection's game, even if it is no level.
func (c *Collection) Fingerprint(d game.Drawing) record.Fingerprint {
	return record.FingerprintOfDrawing(c.Game, d)
}

// Load makes one of the collection's levels ready to play. A fault in the file is a [*record.Error] with its line.
func (c *Collection) Load(l *record.Level) (game.Puzzle, error) {
	return l.Load(c.Played(), c.Drawing(l))
}

// LoadEarlier is [Collection.Load] for one of the level's earlier drawings, counted from 0.
func (c *Collection) LoadEarlier(l *record.Level, i int) (game.Puzzle, error) {
	if i < 0 || i >= len(l.Earlier) {
		return nil, fmt.Errorf("level %s has no earlier board %d: it has %d", l.ID, i+1, len(l.Earlier))
	}
	return c.Played().Load(c.EarlierDrawings(l)[i])
}

// Draw gives a level its rows. Its own legend gets only what the file's doesn't say.
func (c *Collection) Draw(l *record.Level, d game.Drawing) {
	l.Rows, l.Legend = d.Rows, maps.Clone(d.Legend)
	maps.DeleteFunc(l.Legend, func(symbol, name string) bool { return c.Legend[symbol] == name })
	if len(l.Legend) == 0 {
		l.Legend = nil
	}
}

// Redraw edits a level. It keeps its id, its verdict and its earlier rows, and the caller sees to its par. A drawing
// that is another level's gives a [*DuplicateError], and the level's present one changes nothing.
func (c *Collection) Redraw(l *record.Level, d game.Drawing) error {
	if present, err := c.Load(l); err == nil && sameDrawing(present.Drawing(), d) {
		return nil
	}
	mark := c.Fingerprint(d)
	if holder := c.Holders()[mark]; holder != nil && holder != l {
		return &DuplicateError{holder.ID}
	}
	c.holders[mark] = l
	c.keepEarlier(l)
	c.Draw(l, d)
	l.MarkChanged()
	return nil
}

func sameDrawing(a, b game.Drawing) bool {
	return slices.Equal(a.Rows, b.Rows) && maps.Equal(a.Legend, b.Legend)
}

// keepEarlier adds a level's present drawing to its earlier ones.
func (c *Collection) keepEarlier(l *record.Level) {
	if len(l.Rows) == 0 {
		return
	}
	if legend := c.Drawing(l).Legend; len(legend) > 0 {
		legends := make([]level.Legend, len(l.Earlier)+1)
		copy(legends, l.EarlierLegends)
		legends[len(l.Earlier)] = legend
		l.EarlierLegends = legends
	}
	l.Earlier = append(l.Earlier, l.Rows)
}

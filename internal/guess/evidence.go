package guess

import (
	"fmt"
	"maps"
	"slices"

	"cratemill/internal/grid"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/level/format"
)

// readings weighs the evidence about some boards, in this order: the user's legend, the boards' own names for their
// symbols, the game's constants, XSB, and last the counts of the symbols and what can be won.
func (j *judge) readings(layout format.Layout, boards []board) ([]Reading, error) {
	boards = likeliest(boards, j.tables)
	if len(boards) == 0 {
		return nil, nil
	}
	s := search{boards: boards, sample: sampleOf(boards), symbols: symbolsOf(boards), how: grid.Reading{
		RowFirst: layout.RowFirst, FromOne: layout.FromOne, EdgeIsWall: layout.EdgeIsWall,
		SpareCrates: layout.SpareCrates,
	}}
	own := ownNames(boards)
	var tables, hints []table
	for _, t := range j.tables {
		t = t.of(boards)
		if t.isHint && t.kinds() > 1 {
			hints = append(hints, t)
		} else if !t.isHint && t.kinds() > 0 {
			tables = append(tables, t)
		}
	}
	var named, unfit []candidate
	for _, t := range merged(tables, own) {
		found := j.complete(s, t, hints)
		if len(found) > 0 && found[0].valid() > 0 {
			named = append(named, found...)
		} else {
			unfit = append(unfit, found...)
		}
	}
	if len(named) == 0 {
		// Constants that make no level may be about something else, and then a person must say.
		isRival := func(c candidate) bool { return unfit == nil || c.valid() > 0 }
		named = slices.Concat(unfit, those(j.complete(s, own, hints), isRival))
	}
	if len(named) == 0 {
		return nil, s.whyNone(own.roles())
	}
	var readings []Reading
	for _, c := range distinct(named) {
		r, err := s.reading(layout, s.withOutside(c))
		if err != nil {
			return nil, err
		}
		readings = append(readings, r)
	}
	return readings, nil
}

// merged joins the tables that agree, each over what the boards say themselves.
func merged(tables []table, own table) (joined []table) {
	for _, t := range tables {
		at := slices.IndexFunc(joined, func(earlier table) bool { return earlier.roles().agrees(t.roles()) })
		if at < 0 {
			at, joined = len(joined), append(joined, table{tiles: map[string]tile.Tile{}})
		}
		for symbol, kind := range t.tiles {
			earlier := joined[at].tiles[symbol]
			if earlier == 0 || earlier == unsure || earlier == other && kind != unsure {
				joined[at].tiles[symbol] = kind
			}
		}
		maps.Copy(joined[at].tiles, own.tiles)
	}
	return joined
}

// complete returns the readings that remain once the symbols which a table names have those meanings.
func (j *judge) complete(s search, names table, hints []table) []candidate {
	known := names.roles()
	for _, b := range s.boards {
		for symbol := range b.count {
			if square, ok := b.Legend.Own(symbol); ok && len(symbol) > 1 {
				known[symbol] = square
			}
			if square, ok := j.given.Legend.Square(symbol); ok && (j.given.Legend.Has(symbol) || len(symbol) > 1) {
				known[symbol] = square
			} else if square, ok := j.given.Legend.Own(b.bare(symbol)); ok {
				known[symbol] = square
			}
		}
	}
	isNoTile := func(symbol string) bool { return !known.names(symbol) && names.tiles[symbol] == other }
	s.symbols = slices.DeleteFunc(slices.Clone(s.symbols), isNoTile)
	usual := asRead(s.boards)
	maps.DeleteFunc(usual, func(symbol string, _ tile.Square) bool { return isNoTile(symbol) })
	maps.Copy(usual, known)
	if s.hasAllPieces(usual) && most(s.boards, func(b board) bool { return s.fits(b, usual) }) {
		known = usual
	}
	if s.hasAllPieces(known) {
		known = s.withPlayerOnGoal(known)
		s.how.SpareCrates = true // so that the rooms can be made out; the gate says if crates are left over
		return j.withOtherCounting(s, s.room(known))
	}
	// Any small table has some reading as an open board.
	const leastOpen = 3
	areBoards := len(s.boards) >= leastOpen || most(s.boards, func(b board) bool { return b.isRoom })
	var found []candidate
	for _, pieces := range s.pieces(known) {
		c := j.weighed(s.room(pieces))
		if c.valid() > 0 && (areBoards || !c.how.EdgeIsWall || isHinted(c, hints)) {
			found = append(found, c)
		}
	}
	hasSupport := func(c candidate) bool { return c.failed < len(c.drawn) || isHinted(c, hints) }
	if !known.hasCrateOrGoal() && !slices.ContainsFunc(found, hasSupport) {
		return nil
	}
	return choose(found, hints)
}

func (s search) hasAllPieces(r roles) bool {
	has := func(t tile.Tile) bool {
		return r.has(t) || most(s.boards, func(b board) bool { return b.lists(t) })
	}
	return has(tile.Crate) && (has(tile.PlayerOnGoal) || has(tile.Player) && has(tile.Goal))
}

func (j *judge) weighed(c candidate) candidate {
	c.failed = len(those(c.drawn, func(b *level.Board) bool { return j.solve(b).refuted }))
	return c
}

// withOtherCounting adds the reading with the row first, if that is as valid, and more of its levels can be won.
func (j *judge) withOtherCounting(s search, c candidate) []candidate {
	hasBoth := func(b board) bool { return len(b.Lists) > 0 && len(b.Layers) > 0 }
	if c.how.RowFirst || !slices.ContainsFunc(s.sample, hasBoth) {
		return []candidate{c}
	}
	how := c.how
	how.RowFirst = true
	turned := s.try(c.roles, how)
	if turned.valid() >= c.valid() && j.weighed(turned).failed < j.weighed(c).failed {
		return []candidate{c, turned}
	}
	return []candidate{c}
}

// whyNone says what the boards lack, as where a game's code places the player.
func (s search) whyNone(known roles) error {
	lack := "no two symbols come equally often in each, as crates and goals do"
	switch {
	case !slices.ContainsFunc(s.choices(known, tile.Player), s.hasPlayer):
		lack = "no symbol comes once in each, as the player does"
	case len(s.pieces(known)) > 0:
		lack = "no choice of pieces makes them levels that can be won"
	}
	return fmt.Errorf("%w: they have boards, but %s", ErrNoReading, lack)
}

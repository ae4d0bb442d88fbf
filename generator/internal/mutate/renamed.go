package mutate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cratemill/game"
	"cratemill/generator/internal/mutate/board"
	"cratemill/generator/internal/slot"
	"cratemill/generator/internal/sokoban"
	"cratemill/internal/tile"
	"cratemill/level"
	"cratemill/solver"
)

const noSymbol = "the game has no symbol for one of its cells"

// renamed has Sokoban's maker work for a game that is Sokoban under other names, and spells its levels in that game's
// symbols.
type renamed struct {
	slot.Maker
	settings slot.Settings
	alphabet *board.Alphabet
	squares  map[board.Symbol]tile.Square
	symbols  map[tile.Square]board.Symbol
}

func newRenamed(ctx context.Context, s slot.Settings, examples []game.Puzzle) (slot.Maker, error) {
	r := &renamed{
		alphabet: board.NewAlphabet(examples),
		squares:  map[board.Symbol]tile.Square{}, symbols: map[tile.Square]board.Symbol{},
	}
	inner := s
	for _, p := range slices.Backward(examples) {
		if b, _, ok := level.Sokoban(p); ok {
			r.learn(r.alphabet.Read(p.Drawing().Rows), b)
			played, err := s.Rules.Apply(p)
			if err != nil {
				return nil, err
			}
			_, inner.Rules, _ = level.Sokoban(played)
		}
	}
	r.learnPairs()
	_, crateOnGoal := r.symbols[tile.Square{Ground: tile.GroundGoal, Crate: true}]
	_, playerOnGoal := r.symbols[tile.Square{Ground: tile.GroundGoal, Player: true}]
	// A start that the game can't spell is dropped, so it is best not made.
	isFree := !s.Plain && s.Original() == nil && s.Sketch == nil
	if isFree && (!crateOnGoal || !playerOnGoal) {
		inner.CleanStart = true
	}
	var errs [3]error
	inner.Vary, errs[0] = r.inSokoban(s.Vary)
	inner.LeadUp, errs[1] = r.inSokoban(s.LeadUp)
	inner.Sketch, errs[2] = r.inSokoban(s.Sketch)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	maker, err := sokoban.New(ctx, inner)
	if err != nil {
		return nil, err
	}
	r.Maker, r.settings = maker, maker.Settings()
	r.settings.Rules, r.settings.Vary, r.settings.LeadUp, r.settings.Sketch = s.Rules, s.Vary, s.LeadUp, s.Sketch
	return r, nil
}

// learn notes the square of each symbol of an example. Its Sokoban board may have gained a ring of walls.
func (r *renamed) learn(drawn board.Board, b *level.Board) {
	ring := max(b.Height()-drawn.Height, 0) / 2
	for i, cell := range drawn.Cells {
		p := drawn.Point(i)
		if at := (level.Cell{X: p.X + ring, Y: p.Y + ring}); b.Inside(at) {
			r.note(cell.Symbol, b.Square(at))
		}
	}
	r.note(drawn.Floor, tile.Square{})
	if drawn.Wall != board.None {
		r.note(drawn.Wall, tile.Square{Ground: tile.GroundWall})
	}
}

func (r *renamed) note(s board.Symbol, square tile.Square) {
	r.squares[s], r.symbols[square] = square, s
}

// learnPairs adds the symbols for a piece on a special floor, which no example need have.
func (r *renamed) learnPairs() {
	for _, under := range r.alphabet.Kinds() {
		for _, over := range r.alphabet.Kinds() {
			both, ok := r.alphabet.With(under, over)
			square, piece := r.squares[under], r.squares[over]
			if ok && square != (tile.Square{}) && (piece.Crate || piece.Player) {
				square.Crate, square.Player, square.Color = piece.Crate, piece.Player, piece.Color
				r.note(both, square)
			}
		}
	}
}

// inSokoban spells a level or a sketch with a legend of Sokoban's squares.
func (r *renamed) inSokoban(o *slot.Original) (*slot.Original, error) {
	if o == nil {
		return nil, nil
	}
	spelled := &slot.Original{ID: o.ID, Legend: level.Legend{}}
	for y, row := range o.Rows {
		chars := []rune(row)
		for x, char := range chars {
			if char == board.Open {
				continue
			}
			symbol, isSymbol := r.alphabet.Symbol(char)
			square, known := r.squares[symbol]
			if !isSymbol || !known {
				return nil, fmt.Errorf("row %d has %q, which is no symbol that the examples use", y+1, string(char))
			}
			chars[x] = 'α' + rune(symbol) // clashes with no symbol of Sokoban's
			spelled.Legend[string(chars[x])] = square.String()
		}
		spelled.Rows = append(spelled.Rows, string(chars))
	}
	return spelled, nil
}

// Settings returns the settings in force, with the defaults filled in.
func (r *renamed) Settings() slot.Settings { return r.settings }

// Fill proves the level again, as the game plays it.
func (r *renamed) Fill(ctx context.Context, job *slot.Job) error {
	if err := r.Maker.Fill(ctx, job); err != nil || job.Board == nil {
		return err
	}
	rows, ok := r.spell(job.Board)
	if !ok {
		job.Board = nil
		job.Dropped[noSymbol]++
		return nil
	}
	p, err := r.settings.Game.Load(game.Drawing{Rows: rows})
	if err != nil {
		return err
	}
	opts := solver.Options{Rules: r.settings.Rules, Budget: r.settings.Budget}
	opts.Bounds, opts.Known = r.settings.Bounds, job.Analysis.Solution
	result, err := solver.Solve(ctx, p, opts)
	if err == nil && (result.Par != job.Analysis.Par || result.Solution == "") {
		err = fmt.Errorf("the game doesn't play this level as Sokoban does: %q", rows)
	}
	job.Puzzle, job.Analysis.Result = p, result
	return err
}

func (r *renamed) spell(b *level.Board) (rows []string, ok bool) {
	for y := range b.Height() {
		var row []rune
		for x := range b.Width() {
			square := tile.Square{Ground: tile.GroundWall}
			if at := (level.Cell{X: x, Y: y}); b.Inside(at) {
				square = b.Square(at)
			}
			symbol, known := r.symbols[square]
			if !known {
				return nil, false
			}
			row = append(row, r.alphabet.Char(symbol))
		}
		rows = append(rows, string(row))
	}
	return rows, true
}

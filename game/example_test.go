package game_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"cratemill/curate"
	"cratemill/game"
	"cratemill/solver"
)

// dungeon is a game in which the player (@) must fetch a key (k), and then leave by the exit (E).
type dungeon struct{}

var dungeonObjects = map[rune]string{'#': "wall", 'E': "exit", 'k': "key", '@': "player"}

func (dungeon) Name() string { return "dungeon" }

func (dungeon) Palette() game.Palette {
	var palette game.Palette
	for _, symbol := range "#Ek@" {
		name := dungeonObjects[symbol]
		palette.Objects = append(palette.Objects, game.Object{Name: name, Player: symbol == '@'})
		palette.Symbols = append(palette.Symbols, game.Symbol{Char: symbol, Objects: []string{name}})
	}
	return palette
}

func (dungeon) Load(d game.Drawing) (game.Puzzle, error) {
	for y, row := range d.Rows {
		if x := strings.IndexByte(row, '@'); x >= 0 {
			return &room{d.Rows, game.State{byte(x), byte(y), 0}}, nil
		}
	}
	return nil, errors.New("there is no player")
}

// room is one level. A position is the player's column and row, and 1 once the player has the key.
type room struct {
	rows  []string
	start game.State
}

func (r *room) Game() game.Game       { return dungeon{} }
func (r *room) Drawing() game.Drawing { return game.Drawing{Rows: r.rows} }
func (r *room) Keys() []game.Key      { return []game.Key("lurd") }
func (r *room) Begin() game.Turn      { return game.Turn{To: r.start} }
func (r *room) Fingerprint() string   { return strings.Join(r.rows, "\n") }

func (r *room) Step(dst, from game.State, key game.Key) game.Turn {
	x, y, hasKey := int(from[0]), int(from[1]), from[2]
	switch key {
	case 'l':
		x--
	case 'u':
		y--
	case 'r':
		x++
	case 'd':
		y++
	}
	if y < 0 || y >= len(r.rows) || x < 0 || x >= len(r.rows[y]) || r.rows[y][x] == '#' {
		return game.Turn{Refused: true}
	}
	if r.rows[y][x] == 'k' {
		hasKey = 1
	}
	return game.Turn{To: append(dst[:0], byte(x), byte(y), hasKey), Won: r.rows[y][x] == 'E' && hasKey == 1}
}

func (r *room) Frame(s game.State) game.Frame {
	frame := make(game.Frame, len(r.rows))
	for y, row := range r.rows {
		frame[y] = make([][]string, len(row))
		for x, symbol := range row {
			if symbol == '#' || symbol == 'E' || symbol == 'k' && s[2] == 0 {
				frame[y][x] = []string{dungeonObjects[symbol]}
			}
		}
	}
	frame[s[1]][s[0]] = append(frame[s[1]][s[0]], "player")
	return frame
}

// A Go program's own game gets a par, hints, traces and a collection.
func Example() {
	ctx := context.Background()
	puzzle, err := dungeon{}.Load(game.Drawing{Rows: []string{
		"######",
		"#k @E#",
		"######",
	}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(ctx, puzzle, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Par, result.Solution)

	advice, err := solver.Hint(ctx, puzzle, "r", solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("after r: play", advice.Move, "and win in", advice.Steps)

	trace, err := solver.Trace(ctx, puzzle, solver.TraceOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("after one key, the player is on one of", trace.Layers[1].PlayerCells)

	c, err := curate.Parse([]byte(`{"format": "cratemill", "levels": [{"id": "hall", "rows": ["#@kE#"], "par": 3}]}`))
	if err != nil {
		log.Fatal(err)
	}
	changes, err := c.Recompute(ctx, curate.Options{Game: dungeon{}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(changes[0].Level.ID, "is", changes[0].Outcome(), "with par", *c.Levels[0].Par)
	// Output:
	// solved 5 llrrr
	// after r: play l and win in 6
	// after one key, the player is on one of [2,1 4,1]
	// hall is shorter with par 2
}

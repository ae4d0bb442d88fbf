package format

import (
	"io"

	"cratemill/game"
	"cratemill/internal/grid"
)

// Layout describes a game's own file, where the usual keys and tiles don't fit it. Its zero value is the usual.
type Layout struct {
	// LevelsKey holds the levels. It may be a path, such as "worlds.stages". Reading needs it only to leave out others.
	LevelsKey string
	// BoardKey, ParKey, LimitKey and TitleKey are keys of one level, or paths such as "meta.par". BoardKey may name
	// layers, lowest first, as in "ground,things", and LimitKey several limits. In reading, a * stands for any text.
	BoardKey, ParKey, LimitKey, TitleKey string
	Legend                               Legend

	// Cells writes each row as an array of cells, in which a number is unquoted. Reading needs no telling.
	// Solutions writes each level's solution too.
	Cells, Solutions bool

	// The rest are for reading.

	// ListKeys has the keys under which tiles are listed by their coordinates, as in "crate=cargos,player=hero".
	ListKeys Legend
	// RowFirst is set if a coordinate gives the row before the column, and FromOne if it counts from 1.
	RowFirst, FromOne bool
	// Width is that of a board that is one flat list.
	Width int
	// EdgeIsWall reads a board as if there were a wall around it. SpareCrates lets it have more crates than goals.
	EdgeIsWall, SpareCrates bool
	// Encoding is the name of the file's, such as "shift_jis", if it is not UTF-8 and the file doesn't say so itself.
	Encoding string
	// Game, if set, is a game with its own rules, in whose symbols the rows are drawn. A file that states its rules
	// keeps those.
	Game game.Game
	// Open, if set, opens a Tiled map's tileset or template, by its path from the map.
	Open func(path string) (io.ReadCloser, error)
}

// Legend says which symbols a game has for the tiles. A symbol is a character, a number or a word, and in reading the
// others keep their meaning in XSB. Its UnmarshalText reads a text like "wall=1,floor=0,goal=2,crate=3,player=4,ice=5".
type Legend = grid.Legend

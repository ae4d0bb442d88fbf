package format

import "io"

// Layout describes a game's own file, where the usual keys and tiles don't fit it. Its zero value is the usual.
type Layout struct {
	// LevelsKey holds the levels. In reading it may be a path, such as "worlds.stages", which leads through arrays.
	LevelsKey string
	// BoardKey, ParKey and TitleKey are keys of one level. In reading, BoardKey may name layers, lowest first, as in
	// "ground,things", and a * in it stands for any text.
	BoardKey, ParKey, TitleKey string
	Legend                     Legend

	// Cells writes each row as an array of cells, in which a number is unquoted. Reading needs no telling.
	Cells bool
	// Solutions writes each level's solution too.
	Solutions bool

	// The rest are for reading.

	// ListKeys has the keys under which tiles are listed by their coordinates, as in "crate=cargos,player=hero".
	ListKeys Legend
	// RowFirst is set if a coordinate gives the row before the column, and FromOne if it counts from 1.
	RowFirst, FromOne bool
	// Width is that of a board that is one flat list.
	Width int
	// EdgeIsWall reads a board as if there were a wall around it.
	EdgeIsWall bool
	// SpareCrates lets a level have more crates than goals.
	SpareCrates bool
	// Encoding is the name of the file's, such as "shift_jis", where that can't be told from its bytes.
	Encoding string
	// Open, if set, opens a file that the one being read names, by its path from there: a Tiled map's tileset.
	// The path is relative, and leads out of that folder only to a .tsx or .tsj file.
	Open func(path string) (io.ReadCloser, error)
	// Sources are other code of the game, from whose comments and constants [Layout.Guess] takes hints.
	Sources [][]byte
}

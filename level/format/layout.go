package format

// Layout describes a game's own JSON, where the usual keys and tiles don't fit it. Its zero value is the usual.
type Layout struct {
	// LevelsKey holds the levels. In reading it may be a path, such as "worlds.stages", which leads through arrays.
	LevelsKey string
	// BoardKey, ParKey and TitleKey are keys of one level.
	BoardKey, ParKey, TitleKey string
	Legend                     Legend
	// Cells writes each row as an array of cells, in which a number is unquoted. Reading needs no telling.
	Cells bool
	// Solutions writes each level's solution too.
	Solutions bool
	// EdgeIsWall reads a board as if there were a wall around it.
	EdgeIsWall bool
	// SpareCrates lets a level that is read have more crates than goals.
	SpareCrates bool
	// Intercept, if set, sees a file's text first, unpacked and decoded. If it returns a pack or an error, that is the
	// result. The format is Collection if the text says so at its top level, and is otherwise not yet known.
	Intercept func(text []byte, format Format) (*Pack, error)
}

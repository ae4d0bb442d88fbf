// Package game says what any turn-based puzzle game is to cratemill: its keys, a step, a win, a picture, and when two
// levels are the same. Sokoban (package level) and PuzzleScript (package puzzlescript) are two such games. A Go program
// that implements [Game] and [Puzzle] gets pars, hints, traces and a collection for its own.
package game

// Game is a set of rules. It never changes, so goroutines may share it.
type Game interface {
	// Name identifies the rules in files and messages.
	Name() string
	// Palette has what the game's levels are made of.
	Palette() Palette
	// Load checks that a drawing is a level, and makes it ready to play.
	Load(Drawing) (Puzzle, error)
}

// Drawing is a level as a file has it: rows from the top, and one symbol a cell.
type Drawing struct {
	Rows []string
	// Legend gives the meaning of the symbols that the game itself doesn't define.
	Legend map[string]string
}

// Puzzle is one level of a game. It may keep scratch memory, so only one goroutine uses it at a time.
type Puzzle interface {
	Game() Game
	// Drawing returns the level as [Game.Load] takes it.
	Drawing() Drawing
	// Keys are all that a player can press. Their order breaks ties between solutions.
	Keys() []Key
	// Begin returns the position before any key, and whether that is a win already.
	Begin() Turn
	// Step plays one key. It appends the next position to dst[:0], which shares no memory with from.
	Step(dst, from State, key Key) Turn
	// Frame returns what a player sees in a position.
	Frame(State) Frame
	// Fingerprint is equal for two puzzles of one game exactly when they are the same level, under the game's own
	// symmetries.
	Fingerprint() string
}

// Key is an input, as a small letter. Most games have "l", "u", "r" and "d", and "x" for an action.
type Key byte

// State is a position, packed as its puzzle likes. Equal positions have equal bytes.
type State []byte

// Turn is the effect of one key.
type Turn struct {
	// To is the position after the key. It means nothing unless the key was played.
	To State
	// Won belongs to the turn: another turn may lead to the same position, and not win.
	Won bool
	// Refused is set if the rules don't allow the key here, as for a walk into a wall in Sokoban. It is an error in
	// a solution. A game in which such a key merely does nothing returns the same position instead.
	Refused bool
	// Endless is set if the turn never settles, which makes it a dead end.
	Endless bool
	// TooLong is set, with Endless, if the turn was given up at a limit. It might yet settle, so a search that meets
	// such a turn has proven nothing.
	TooLong bool
	// Letter stands for the turn in a solution, if the key doesn't: Sokoban writes a push as a capital. It is
	// always the key's own letter, in upper or lower case.
	Letter Key
}

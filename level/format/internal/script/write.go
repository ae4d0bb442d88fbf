package script

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"cratemill/game/puzzlescript"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/notes"
)

// Write returns a game with a pack's levels: the maker's own source if the pack has one, and otherwise one made for it.
func Write(pack *record.Pack, _ draft.Layout) (source string, warnings []string, err error) {
	if own, ok := pack.Game.(*puzzlescript.Game); ok {
		return withOwnSource(own, pack)
	}
	for _, l := range pack.Levels {
		if l.Board() == nil {
			return "", nil, fmt.Errorf("the game %q is not written in PuzzleScript", l.Puzzle.Game().Name())
		}
	}
	pack = notes.ShareTerms(pack)
	game := sokobanGame{
		Title: cmp.Or(notes.OneLine(pack.Title), "Crates"), Author: notes.OneLine(pack.Author), Rules: pack.Rules,
		Notes: notes.OfPack(pack).Lines(), Ending: []string{"That was the last level. Well done!"},
	}
	credit := func(prefix, text string) {
		line := prefix + notes.OneLine(text)
		if line != prefix && !slices.Contains(game.Ending, line) {
			game.Ending = append(game.Ending, line)
		}
	}
	credit("Copyright: ", pack.Copyright)
	for i, l := range pack.Levels {
		game.Stages = append(game.Stages, stage{
			Messages: messagesBefore(pack, i), Notes: notes.OfLevel(pack, l, "").Lines(), Board: l.Board(),
		})
		credit("With levels by ", l.Author)
		credit("Copyright: ", l.Copyright)
	}
	source, err = game.Source()
	return source, nil, err
}

func withOwnSource(own *puzzlescript.Game, pack *record.Pack) (source string, warnings []string, err error) {
	levels := make([]puzzlescript.Level, len(pack.Levels))
	for i, l := range pack.Levels {
		if _, isBareBoard := l.Puzzle.(*level.Board); isBareBoard {
			return "", nil, fmt.Errorf("level %d is not in the symbols of the game %q", i+1, own.Name())
		}
		levels[i] = puzzlescript.Level{Rows: l.Puzzle.Drawing().Rows, Messages: messagesBefore(pack, i)}
		if l.Par != nil && pack.Rules.Equal(level.Rules{}) {
			levels[i].Par, l.Par = *l.Par, nil
		}
		if l.Author == own.Author() {
			l.Author = ""
		}
		for _, text := range append(preambleOf(l).Comments, notes.OfLevel(pack, l, "").Lines()...) {
			levels[i].Notes = append(levels[i].Notes, puzzlescript.Note{Text: notes.OneLine(text)})
		}
	}
	if pack.Title != "" && pack.Title != own.Title() || pack.Author != "" && pack.Author != own.Author() {
		warnings = []string{"the game keeps the title and the author that its own source gives"}
	}
	return own.WithLevels(levels), warnings, nil
}

// announcement matches the message with which a world begins.
var announcement = lazy.Regexp(`^World \d+(:|$)`)

// messagesBefore announces a level's world, if it begins one, and then gives the messages that it was imported with.
func messagesBefore(pack *record.Pack, i int) (messages []string) {
	l := pack.Levels[i]
	if l.World > 0 && (i == 0 || pack.Levels[i-1].World != l.World) {
		text := fmt.Sprint("World ", l.World)
		if name := notes.OneLine(pack.WorldName(l.World)); name != "" {
			text += ": " + name
		}
		messages = append(messages, text)
	}
	for _, text := range preambleOf(l).Messages {
		if l.World == 0 || !announcement().MatchString(text) {
			messages = append(messages, notes.OneLine(text))
		}
	}
	return messages
}

// preamble is what stood above a level in its game. It is kept among the level's own keys.
type preamble struct {
	Messages []string `json:"messages,omitempty"`
	Comments []string `json:"comments,omitempty"`
}

func preambleOf(l record.Level) (p preamble) {
	_ = json.Unmarshal(l.Own, &p) // a key with another kind of value is not ours
	return p
}

package collection

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"

	"cratemill/internal/jsonedit"
	"cratemill/internal/record"
	"cratemill/level"
)

// ErrStream is the error for a change to a stream of levels.
var ErrStream = errors.New(
	"a stream of levels can be read but not changed; 'cratemill import' makes a collection of it")

// streamRules stand on each line of a stream, beside the level's keys. Only the first line has the game.
type streamRules struct {
	Rules level.Rules `json:"rules"`
	Game  *storedGame `json:"game,omitempty"`
}

// StreamLine returns what to write as JSON for a level of a stream, which is played by the collection's rules.
func (c *Collection) StreamLine(l *record.Level, isFirst bool) any {
	line := struct {
		*record.Level
		streamRules
	}{l, streamRules{Rules: c.Rules}}
	if isFirst {
		line.Game = storedGameOf(c.Game)
	}
	return line
}

// IsStream reports whether the collection was read from a stream of levels.
func (c *Collection) IsStream() bool { return c.text.isStream }

// isStream reports whether the first line of a text is a whole level with its rules, as a streamed one is.
func isStream(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimLeft(bytes.TrimPrefix(text, []byte(utf8BOM)), jsonSpace), []byte{'\n'})
	if !bytes.HasPrefix(first, []byte{'{'}) || !bytes.Contains(first, []byte(`"rules"`)) ||
		jsonedit.Check(first) != nil {
		return false
	}
	object := jsonedit.Split(first)
	rules := object.Member("rules")
	return object.Member("rows") != nil && rules != nil && rules.Value[0] == '{'
}

// parseStream reads JSON Lines as a collection. A line that isn't JSON, such as the last of a run that was killed,
// becomes an invalid level, so that it hides no other.
func parseStream(text []byte) (*Collection, error) {
	c, line := New(), 0
	c.text.isStream = true
	for object := range bytes.Lines(bytes.TrimPrefix(text, []byte(utf8BOM))) {
		line++
		object = bytes.Trim(object, jsonSpace)
		if len(object) == 0 {
			continue
		}
		if object[0] != '{' || jsonedit.Check(object) != nil {
			cutShort := record.ErrorAt(line, "not a whole level; was the stream cut short?")
			c.Levels = append(c.Levels, &record.Level{Line: line, Err: cutShort})
			continue
		}
		if err := c.addStreamed(object, line); err != nil {
			return nil, err
		}
	}
	c.reindex()
	return c, nil
}

func (c *Collection) addStreamed(object []byte, line int) error {
	var stated streamRules
	err := json.Unmarshal(object, &stated)
	if err != nil {
		return explain(err, "", object, line)
	}
	own := c.Game
	if stated.Game != nil {
		own, err = stated.Game.compile()
		if err != nil {
			return record.ErrorAt(line, `in "game": %v`, err)
		}
	}
	if len(c.Levels) > 0 && (!c.Rules.Equal(stated.Rules) || stated.Game != nil && c.CheckRules(own, c.Rules) != nil) {
		return record.ErrorAt(line, "the rules change here from (%s) to (%s), and a file has one set of rules",
			record.RulesInWords(c.Game, c.Rules), record.RulesInWords(own, stated.Rules))
	}
	l, err := decodeLevel(jsonedit.Without(jsonedit.Without(object, "rules"), "game"), line)
	if err != nil {
		return err
	}
	c.Game, c.Rules, c.Levels = own, stated.Rules, append(c.Levels, l)
	return nil
}

package curate

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"

	"cratemill/internal/jsonedit"
	"cratemill/level"
)

var errStream = errors.New("a stream of levels can be read but not changed; 'cratemill import' makes a collection of it")

// isStream reports whether the first line of a text is a whole level with its rules, as a streamed one is.
func isStream(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimPrefix(text, []byte(utf8BOM)), []byte{'\n'})
	if !bytes.HasPrefix(first, []byte{'{'}) || jsonedit.Check(first) != nil {
		return false
	}
	object := jsonedit.Split(first)
	return object.Member("rows") != nil && object.Member("rules") != nil
}

// parseStream reads JSON Lines as a collection.
func parseStream(text []byte) (*Collection, error) {
	c, line := newCollection(), 0
	for object := range bytes.Lines(bytes.TrimPrefix(text, []byte(utf8BOM))) {
		line++
		if object = bytes.Trim(object, jsonSpace); len(object) == 0 {
			continue
		}
		var stated struct {
			Rules level.Rules `json:"rules"`
		}
		if err := json.Unmarshal(object, &stated); err != nil || object[0] != '{' {
			return nil, faultAt(line, "not a whole level with known rules; was the stream cut short?")
		}
		if line > 1 && !c.Rules.Equal(stated.Rules) {
			return nil, faultAt(line, "the rules change from (%s) to (%s)", c.Rules, stated.Rules)
		}
		l, err := decodeLevel(jsonedit.Without(object, "rules"), line)
		if err != nil {
			return nil, err
		}
		c.Rules, c.Levels = stated.Rules, append(c.Levels, l)
	}
	c.nameLevels()
	return c, nil
}

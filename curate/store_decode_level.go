package curate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// Check has looked for repeated keys already.
var decodeOptions = jsontext.AllowDuplicateNames(true)

var looseOptions = json.JoinOptions(decodeOptions, json.WithUnmarshalers(json.JoinUnmarshalers(
	json.UnmarshalFunc(decodeWhole[int]), json.UnmarshalFunc(decodeWhole[uint64]))))

// decodeWhole takes 12.0 for 12, as data tools write it.
func decodeWhole[T int | uint64](text []byte, into *T) error {
	return json.Unmarshal(bytes.TrimSuffix(text, []byte(".0")), into)
}

func decodeLevel(text []byte, line int) (*Level, error) {
	if text[0] != '{' {
		return nil, faultAt(line, `a level is an object, such as {"rows": ["#####", "#@$.#", "#####"]}`)
	}
	l := new(Level)
	err := json.Unmarshal(text, l, decodeOptions)
	if err != nil {
		l, err = decodeLoosely(text)
	}
	if err != nil {
		return nil, explain(err, "", text, line)
	}
	if l.Status, err = ParseStatus(string(cmp.Or(l.Status, Pending))); err != nil {
		return nil, faultAt(line+jsonedit.Line(text, jsonedit.Split(text).Member("status").Offset)-1, "%v", err)
	}
	if l.Par != nil || l.Unproven != solver.OverBudget {
		l.Best, l.AtLeast = 0, 0 // then they are no bounds, but a person's own keys
	}
	if l.Origin != nil {
		l.Origin.shareRules()
	}
	l.stored = storedLevel{text: text, line: line}
	return l, nil
}

// laterKeys matches the keys that the first release left free for people's own use. Where one holds another kind of
// value than ours, it is still theirs.
var laterKeys = regexp.MustCompile(`^/(copyright|comment|world|legend|best|atLeast|earlierLegends|playtests)(/\d+)?$`)

// decodeLoosely is the slow way. The rows may be one string, or nonsense, which leaves the level without a board.
func decodeLoosely(text []byte) (*Level, error) {
	var loose struct {
		Level
		Rows jsontext.Value `json:"rows"`
	}
	err := json.Unmarshal(text, &loose, looseOptions)
	if bad, ok := errors.AsType[*json.SemanticError](err); ok {
		if key := laterKeys.FindStringSubmatch(string(bad.JSONPointer)); key != nil {
			return decodeLoosely(jsonedit.Without(text, key[1]))
		}
	}
	var board string
	if json.Unmarshal(loose.Rows, &board) == nil {
		loose.Level.Rows = strings.FieldsFunc(board, func(char rune) bool { return char == '\n' || char == '\r' })
	} else if json.Unmarshal(loose.Rows, &loose.Level.Rows) != nil {
		loose.Level.Rows = nil
	}
	return &loose.Level, err
}

// explain words an error from decoding text, which is the value of key and begins on the given line.
func explain(err error, key string, text []byte, line int) error {
	bad, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	line += jsonedit.Line(text, min(int(bad.ByteOffset), len(text))) - 1
	if bad.GoType == reflect.TypeFor[level.Rules]() || bad.GoType == reflect.TypeFor[Shard]() && bad.Err != nil {
		return faultAt(line, "%v", bad.Err)
	}
	wanted := map[reflect.Kind]string{
		reflect.String: "text in quotes", reflect.Bool: "true or false", reflect.Float64: "a number",
		reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
	}[bad.GoType.Kind()]
	return faultAt(line, "%q must be %s", strings.TrimPrefix(key+string(bad.JSONPointer), "/"), cmp.Or(wanted, "a whole number"))
}

func faultAt(line int, cause string, args ...any) error {
	return &format.Error{Line: line, Cause: fmt.Sprintf(cause, args...)}
}

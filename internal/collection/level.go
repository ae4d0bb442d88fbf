package collection

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/jsonedit"
	"cratemill/internal/record"
	"cratemill/level"
)

// decodeOptions skip the search for repeated keys, which [jsonedit.Check] has made.
var decodeOptions = jsontext.AllowDuplicateNames(true)

var looseOptions = json.JoinOptions(decodeOptions, json.WithUnmarshalers(json.JoinUnmarshalers(
	json.UnmarshalFunc(decodeWhole[int]), json.UnmarshalFunc(decodeWhole[uint64]))))

// decodeWhole takes 12.0 for 12, as data tools write it.
func decodeWhole[T int | uint64](text []byte, into *T) error {
	return json.Unmarshal(bytes.TrimSuffix(text, []byte(".0")), into)
}

func decodeLevel(text []byte, line int) (*record.Level, error) {
	if text[0] != '{' {
		return nil, record.ErrorAt(line, `a level is an object, such as {"rows": ["#####", "#@$.#", "#####"]}`)
	}
	l := new(record.Level)
	err := json.Unmarshal(text, l, decodeOptions)
	if err != nil {
		l, err = decodeLoosely(text)
	}
	if err != nil {
		return nil, explain(err, "", text, line)
	}
	l.Status = cmp.Or(l.Status, record.Pending)
	if _, err := record.ParseStatus(string(l.Status)); err != nil {
		return nil, record.ErrorAt(line+jsonedit.Line(text, jsonedit.Split(text).Member("status").Offset)-1, "%v", err)
	}
	if l.Par != nil || l.Unproven != "over-budget" {
		l.Best, l.AtLeast = 0, 0 // then they are no bounds, but a person's own keys
	}
	l.Text, l.Line = text, line
	return l, nil
}

// sharedKeys matches the keys that a person may also use, as in "world": "forest". Where one holds another kind of
// value than ours, it is theirs.
var sharedKeys = regexp.MustCompile(`^/(copyright|comment|world|legend|best|atLeast|earlierLegends|playtests)(/\d+)?$`)

// decodeLoosely is the slow way. The rows may be one string, or nonsense, which leaves the level without any.
func decodeLoosely(text []byte) (*record.Level, error) {
	var loose struct {
		record.Level
		Rows jsontext.Value `json:"rows"`
	}
	err := json.Unmarshal(text, &loose, looseOptions)
	if bad, ok := errors.AsType[*json.SemanticError](err); ok {
		if key := sharedKeys.FindStringSubmatch(string(bad.JSONPointer)); key != nil {
			return decodeLoosely(jsonedit.Without(text, key[1]))
		}
	}
	var lines string
	if json.Unmarshal(loose.Rows, &lines) == nil {
		loose.Level.Rows = strings.FieldsFunc(lines, func(char rune) bool { return char == '\n' || char == '\r' })
	} else if json.Unmarshal(loose.Rows, &loose.Level.Rows) != nil {
		loose.Level.Rows = nil
	}
	return &loose.Level, err
}

var kindsInWords = map[reflect.Kind]string{
	reflect.String: "text in quotes", reflect.Bool: "true or false", reflect.Float64: "a number",
	reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
}

// explain words an error from decoding text, which is the value of key and begins on the given line.
func explain(err error, key string, text []byte, line int) error {
	bad, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return err
	}
	line += jsonedit.Line(text, min(int(bad.ByteOffset), len(text))) - 1
	if bad.GoType == reflect.TypeFor[level.Rules]() || bad.GoType == reflect.TypeFor[record.Shard]() && bad.Err != nil {
		return record.ErrorAt(line, "%v", bad.Err)
	}
	path := strings.TrimPrefix(key+string(bad.JSONPointer), "/")
	return record.ErrorAt(line, "%q must be %s", path, cmp.Or(kindsInWords[bad.GoType.Kind()], "a whole number"))
}

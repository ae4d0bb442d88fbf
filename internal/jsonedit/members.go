package jsonedit

import (
	"bytes"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// Members yields the keys and values of an object, up to its first fault. It yields nothing for any other text.
func Members(object []byte) iter.Seq2[string, jsontext.Value] {
	return func(yield func(string, jsontext.Value) bool) {
		in := jsontext.NewDecoder(bytes.NewBuffer(object),
			jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if in.PeekKind() != '{' {
			return
		}
		_, _ = in.ReadToken() // the bracket that was peeked at
		for in.PeekKind() == '"' {
			name, err := in.ReadToken()
			if err != nil {
				return
			}
			key := name.String()
			value, err := in.ReadValue()
			if err != nil || !yield(key, value) {
				return
			}
		}
	}
}

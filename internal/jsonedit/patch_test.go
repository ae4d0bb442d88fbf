package jsonedit

import "testing"

func TestPatch(t *testing.T) {
	for _, test := range []struct{ text, before, after, want string }{
		{`{ "a" : 1.0 , "x": 1e9 }`, `{"a":1}`, `{"a":2}`, `{ "a" : 2 , "x": 1e9 }`},
		{`{"\u0061": "\u0062", "c": 1}`, `{"a":"b","c":1}`, `{"a":"b","c":2}`, `{"\u0061": "\u0062", "c": 2}`},
		{`{"b": 1}`, `{"b":1}`, `{"a":[1,2],"b":1,"c":"},\""}`, `{"a": [1, 2], "b": 1, "c": "},\""}`},
		{`{"a": 1, "b": 2, "c": 3}`, `{"a":1,"b":2,"c":3}`, `{"b":2}`, `{"b": 2}`},
		{`{"m": {"a": 1, "x": 2}, "n": {"a": 1}}`, `{"m":{"a":1},"n":{"a":1}}`, `{}`, `{"m": {"x": 2}}`},
		{`[{"a": 1, "x": 2}]`, `[{"a":1}]`, `[{"a":3},{"a":4}]`, `[{"a": 3, "x": 2}, {"a": 4}]`},
		{`{"m": null}`, `{}`, `{"m":{"a":1}}`, `{"m": {"a": 1}}`},
		{"{\r\n\t\"a\": 1\r\n}", `{"a":1}`, `{"a":1,"b":["c"]}`, "{\r\n\t\"a\": 1,\r\n\t\"b\": [\r\n\t\t\"c\"\r\n\t]\r\n}"},
	} {
		text := []byte(test.text)
		if got := StyleOf(Split(text)).Patch(text, []byte(test.before), []byte(test.after)); string(got) != test.want {
			t.Errorf("%s, from %s to %s:\ngot  %s\nwant %s", test.text, test.before, test.after, got, test.want)
		}
	}
}

func TestSameHeedsSpaceOnlyInStrings(t *testing.T) {
	if !Same([]byte("{ \"a b\":\n[1] }"), []byte(`{"a b":[1]}`)) || Same([]byte(`["a b"]`), []byte(`["ab"]`)) {
		t.Error("wrong about white space")
	}
}

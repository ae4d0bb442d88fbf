package curate

import (
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"cratemill/generator"
	"cratemill/internal/jsonedit"
	"cratemill/solver"
)

const version1, version2 = "../testdata/version1.json", "../testdata/version2.json"

func decoded(text string) any { return must(jsonschema.UnmarshalJSON(strings.NewReader(text))) }

func compileSchema(t *testing.T, edit func(schema map[string]any)) *jsonschema.Schema {
	schema := decoded(textOf("../docs/levels.schema.json")).(map[string]any)
	edit(schema)
	compiler := jsonschema.NewCompiler()
	check(t, compiler.AddResource("levels.schema.json", schema))
	return must(compiler.Compile("levels.schema.json"))
}

// Every release must read all of these files, so they are never edited.
func TestVersion1OpensWhole(t *testing.T) { wantWhole(t, version1, Gate{}, "3 unsolvable") }

func TestVersion2OpensWhole(t *testing.T) {
	wantWhole(t, version2, Gate{Options: Options{Bounds: true}, NeedsPar: true}, "")
}

func wantWhole(t *testing.T, path string, gate Gate, faults string) {
	c := must(Load(path))
	file := jsonedit.Split([]byte(textOf(path)))
	head := jsonedit.Without(jsonedit.Without(file.Join(), "levels"), "studio")
	if got := must(c.encodeHeader()); !jsonedit.Same(got, head) {
		t.Errorf("the header was read as %s", got)
	}
	for i, item := range jsonedit.Split(file.Member("levels").Value).Items {
		if got := must(json.Marshal(c.Levels[i], encodeOptions)); !jsonedit.Same(got, jsonedit.Without(item.Value, "music")) {
			t.Errorf("level %d was read as %s", i+1, got)
		}
	}
	if got := faultsIn(t, c, gate); got != faults {
		t.Errorf("the gate finds %q", got)
	}
}

func TestTheSchemaNamesEveryKeyThatIsWritten(t *testing.T) {
	closed := compileSchema(t, func(schema map[string]any) {
		schema["unevaluatedProperties"] = false
		for _, name := range []string{"level", "measures", "settings", "run"} {
			schema["$defs"].(map[string]any)[name].(map[string]any)["unevaluatedProperties"] = false
		}
	})
	path := fileWith(t, "")
	plan := smallPlan(6)
	plan.Shard = Shard{1, 2}
	must(Generate(t.Context(), path, plan))
	check(t, closed.Validate(decoded(textOf(path))))
	opts := Options{Budget: 2}
	opts.Rules.Pull = true
	must(Recompute(t.Context(), path, opts))
	check(t, closed.Validate(decoded(textOf(path))))
}

func TestTheSchemaTellsGoodFilesFromBad(t *testing.T) {
	schema := compileSchema(t, func(map[string]any) {})
	good := textOf(version1)
	check(t, schema.Validate(decoded(good)))
	check(t, schema.Validate(decoded(textOf(version2))))
	check(t, schema.Validate(decoded(`{"format": "cratemill", "levels": [{"rows": ["#@$.#"]}]}`)))
	for from, to := range map[string]string{
		`"version": 1`: `"version": 3`, `"chain": 2`: `"gravity": 2`, `"accepted"`: `"approved"`,
		`"par": 3`: `"par": "3"`, `"#@$$..#"`: `7`, `"2/3"`: `"0/3"`,
	} {
		if schema.Validate(decoded(strings.Replace(good, from, to, 1))) == nil {
			t.Errorf("the schema allows %s", to)
		}
	}
}

func TestTheSchemaNamesTheKeysThatAreSeldomWritten(t *testing.T) {
	definitions := decoded(textOf("../docs/levels.schema.json")).(map[string]any)["$defs"].(map[string]any)
	for name, kind := range map[string]reflect.Type{
		"level": reflect.TypeFor[Level](), "measures": reflect.TypeFor[solver.Measures](), "settings": reflect.TypeFor[generator.Settings](),
	} {
		properties := definitions[name].(map[string]any)["properties"].(map[string]any)
		for field := range kind.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" && properties[key] == nil {
				t.Errorf("the schema's %s lacks %q", name, key)
			}
		}
	}
}

package collection_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"cratemill/generator"
	. "cratemill/internal/fixture"
	"cratemill/internal/prove"
	"cratemill/internal/recompute"
	"cratemill/internal/record"
	"cratemill/internal/run"
	"cratemill/internal/tier"
	"cratemill/solver"
)

func decoded(text string) any { return Must(jsonschema.UnmarshalJSON(strings.NewReader(text))) }

func compileSchema(t *testing.T, edit func(schema map[string]any)) *jsonschema.Schema {
	schema := decoded(TextOf("../../docs/levels.schema.json")).(map[string]any)
	edit(schema)
	compiler := jsonschema.NewCompiler()
	Check(t, compiler.AddResource("levels.schema.json", schema))
	return Must(compiler.Compile("levels.schema.json"))
}

func TestTheSchemaNamesEveryKeyThatIsWritten(t *testing.T) {
	closed := compileSchema(t, func(schema map[string]any) {
		schema["unevaluatedProperties"] = false
		for _, name := range []string{"level", "measures", "settings", "run"} {
			schema["$defs"].(map[string]any)[name].(map[string]any)["unevaluatedProperties"] = false
		}
	})
	path := FileWith(t, "")
	plan := run.Plan{Settings: generator.Settings{Crates: 2, Difficulty: tier.Easy}, Seed: new(uint64(1)), Count: 6}
	plan.Shard = record.Shard{Index: 1, Count: 2}
	Must(run.Generate(t.Context(), At(path), plan))
	Check(t, closed.Validate(decoded(TextOf(path))))
	opts := prove.Options{Budget: 2}
	opts.Rules.Pull = true
	Must(recompute.File(t.Context(), At(path), opts))
	Check(t, closed.Validate(decoded(TextOf(path))))
}

func TestTheSchemaTellsGoodFilesFromBad(t *testing.T) {
	schema := compileSchema(t, func(map[string]any) {})
	good := TextOf(version1)
	Check(t, schema.Validate(decoded(good)))
	Check(t, schema.Validate(decoded(TextOf(version2))))
	Check(t, schema.Validate(decoded(`{"format": "cratemill", "levels": [{"rows": ["#@$.#"]}]}`)))
	for from, to := range map[string]string{
		`"version": 1`: `"version": 4`, `"chain": 2`: `"gravity": 2`, `"accepted"`: `"approved"`,
		`"par": 3`: `"par": "3"`, `"#@$$..#"`: `7`, `"2/3"`: `"0/3"`,
	} {
		if schema.Validate(decoded(strings.Replace(good, from, to, 1))) == nil {
			t.Errorf("the schema allows %s", to)
		}
	}
}

func TestTheSchemaNamesTheKeysThatAreSeldomWritten(t *testing.T) {
	definitions := decoded(TextOf("../../docs/levels.schema.json")).(map[string]any)["$defs"].(map[string]any)
	for name, kind := range map[string]reflect.Type{
		"level": reflect.TypeFor[record.Level](), "measures": reflect.TypeFor[solver.Measures](), "settings": reflect.TypeFor[generator.Settings](),
	} {
		properties := definitions[name].(map[string]any)["properties"].(map[string]any)
		for field := range kind.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" && properties[key] == nil {
				t.Errorf("the schema's %s lacks %q", name, key)
			}
		}
	}
}

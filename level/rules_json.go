package level

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	json "github.com/go-json-experiment/json/v1"
)

// MarshalJSON writes the metric, and each other rule only if it isn't classic: {"metric":"moves","chain":2}.
func (r Rules) MarshalJSON() ([]byte, error) {
	written := struct {
		Metric Metric `json:"metric"`
		Chain  int    `json:"chain,omitempty"`
		Pull   bool   `json:"pull,omitempty"`
		Slide  bool   `json:"slide,omitempty"`
		Spare  bool   `json:"spareCrates,omitempty"`
		Custom string `json:"custom,omitempty"`
	}{Metric: r.Metric, Pull: r.Pull, Slide: r.Slide, Spare: r.SpareCrates, Custom: r.custom}
	if r.Chain > 1 {
		written.Chain = r.Chain
	}
	return json.Marshal(written)
}

// UnmarshalJSON reads rules, and refuses one that it doesn't know: ignoring it would give wrong pars.
func (r *Rules) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil {
		return errors.New(`the rules are an object, such as {"metric": "moves"}`)
	}
	read := Rules{Chain: 1}
	known := map[string]struct {
		into  any
		wants string
	}{
		"metric":      {&read.Metric, `"moves" or "pushes"`},
		"chain":       {&read.Chain, "a whole number"},
		"pull":        {&read.Pull, "true or false"},
		"slide":       {&read.Slide, "true or false"},
		"spareCrates": {&read.SpareCrates, "true or false"},
		"custom":      {&read.custom, "a name"},
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		rule, ok := known[name]
		if !ok {
			return fmt.Errorf("unknown rule %q (the rules are metric, chain, pull, slide and spareCrates)", name)
		}
		if json.Unmarshal(fields[name], rule.into) != nil {
			return fmt.Errorf("the rule %q must be %s, not %.40q", name, rule.wants, fields[name])
		}
	}
	if read.Chain < 1 {
		return fmt.Errorf(`the rule "chain" must be at least 1, not %d`, read.Chain)
	}
	if read.Chain == 1 {
		read.Chain = 0
	}
	*r = read
	return nil
}

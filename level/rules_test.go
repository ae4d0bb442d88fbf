package level_test

import (
	"strings"
	"testing"

	"cratemill/internal/lurd"
	"cratemill/level"

	json "github.com/go-json-experiment/json/v1"
)

var (
	classic = level.Rules{}
	chain2  = level.Rules{Chain: 2}
	pull    = level.Rules{Pull: true}
	slide   = level.Rules{Slide: true}
)

const illegal = "illegal"

// corridor walls in one row of tiles.
func corridor(row string) string {
	wall := strings.Repeat("#", len(row)+2)
	return wall + "|#" + row + "#|" + wall
}

// Each case is one step to the right along a corridor, and is tried in all four directions.
func TestOneStep(t *testing.T) {
	for _, c := range []struct {
		name          string
		rules         level.Rules
		kind          func(lurd.Direction) lurd.Move
		before, after string
	}{
		{"a walk", classic, lurd.Direction.Walk, "@ $.", " @$."},
		{"a walk into a wall", classic, lurd.Direction.Walk, ".$@", illegal},
		{"a walk onto a goal", classic, lurd.Direction.Walk, "@.$", " +$"},
		{"a walk off a goal", classic, lurd.Direction.Walk, "+ $", ".@$"},
		{"a walk leaves the crate behind", classic, lurd.Direction.Walk, ".$@ ", ".$ @"},
		{"a push", classic, lurd.Direction.Push, "@$  .", " @$ ."},
		{"a push onto a goal", classic, lurd.Direction.Push, "@$.", " @*"},
		{"a push off a goal", classic, lurd.Direction.Push, "@* ", " +$"},
		{"a push from goal to goal", classic, lurd.Direction.Push, "$@*.", "$ +*"},
		{"a push by a player on a goal", classic, lurd.Direction.Push, "+$ ", ".@$"},
		{"a push into a wall", classic, lurd.Direction.Push, ".@$", illegal},
		{"two crates in a row", classic, lurd.Direction.Push, "@$$..", illegal},
		{"a push onto a goal that holds a crate", classic, lurd.Direction.Push, "@$*.", illegal},
		{"a pull where there are none", classic, lurd.Direction.Pull, "$@ .", illegal},

		{"a chain of one", chain2, lurd.Direction.Push, "@$ $..", " @$$.."},
		{"a chain of two", chain2, lurd.Direction.Push, "@$$..", " @$*."},
		{"a chain over a goal", chain2, lurd.Direction.Push, "@$*.", " @**"},
		{"a chain too long", chain2, lurd.Direction.Push, "@$$$...", illegal},
		{"a chain into a wall", chain2, lurd.Direction.Push, "..@$$", illegal},
		{"a chain up to a third crate", chain2, lurd.Direction.Push, "@$$ $...", " @$$$..."},
		{"a chain of three", level.Rules{Chain: 3}, lurd.Direction.Push, "@$$$...", " @$$*.."},

		{"a pull", pull, lurd.Direction.Pull, "$@ .", " $@."},
		{"a pull is optional", pull, lurd.Direction.Walk, "$@ .", "$ @."},
		{"a pull onto a goal", pull, lurd.Direction.Pull, "$+ ", " *@"},
		{"a pull off a goal", pull, lurd.Direction.Pull, "*@ ", ".$@"},
		{"a pull with nothing behind", pull, lurd.Direction.Pull, "$ @.", illegal},
		{"a pull into a wall", pull, lurd.Direction.Pull, ".$@", illegal},
		{"a pull while pushing", pull, lurd.Direction.Pull, "$@$..", illegal},
		{"a push drags nothing", pull, lurd.Direction.Push, "$@$..", "$ @*."},
		{"a pull takes one crate", level.Rules{Pull: true, Chain: 2}, lurd.Direction.Pull, "$$@..", "$ $+."},

		{"a slide to the wall", slide, lurd.Direction.Push, "@$  .", " @  *"},
		{"a slide across a goal", slide, lurd.Direction.Push, "@$. ", " @.$"},
		{"a slide to a crate", slide, lurd.Direction.Push, "@$  $..", " @ $$.."},
		{"a slide of one cell", slide, lurd.Direction.Push, "@$.", " @*"},
		{"a slide with no room", slide, lurd.Direction.Push, "@$$..", illegal},
		{"only the front crate slides", level.Rules{Slide: true, Chain: 2}, lurd.Direction.Push, "@$$ ..", " @$ .*"},
		{"a pulled crate doesn't slide", level.Rules{Slide: true, Pull: true}, lurd.Direction.Pull, "$@  .", " $@ ."},
	} {
		before, after := corridor(c.before), corridor(c.after)
		for _, d := range []lurd.Direction{lurd.Right, lurd.Down, lurd.Left, lurd.Up} {
			want := after
			if c.after == illegal {
				want = illegal
			}
			if got := afterMove(parse(t, before), c.rules, c.kind(d)); got != want {
				t.Errorf("%s: %v on %s gives %s, want %s", c.name, c.kind(d), before, got, want)
			}
			before, after = turned(before), turned(after)
		}
	}
}

func afterMove(b *level.Board, rules level.Rules, move lurd.Move) string {
	for _, step := range rules.Steps(nil, b, b.Start()) {
		if step.Move == move {
			return drawn(b.At(step.To))
		}
	}
	return illegal
}

func TestStepsComeInTheirStatedOrder(t *testing.T) {
	for _, c := range []struct {
		rules      level.Rules
		rows, want string
	}{
		{classic, "#####|#  .#|# @ #|#  $#|#####", "lurd"},
		{pull, "######|#  $.#|# $@ #|#   .#|######", "LrEdS"},
		{classic, "####|#@##|##*#|####", ""},
	} {
		b, got := parse(t, c.rows), ""
		for _, step := range c.rules.Steps(nil, b, b.Start()) {
			got += step.Move.String()
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.rows, got, c.want)
		}
	}
}

// Searches key their tables by position, so it must not matter which crate is which.
func TestCratesAreAlike(t *testing.T) {
	b := parse(t, "######|#@$ $#|# .. #|######")
	first, second, spare := level.Cell{X: 2, Y: 1}, level.Cell{X: 4, Y: 1}, level.Cell{X: 1, Y: 2}
	if swapped := b.Start().MoveCrate(first, spare).MoveCrate(second, first).MoveCrate(spare, second); swapped != b.Start() {
		t.Errorf("crates at %v differ from crates at %v", swapped.Crates(), b.Start().Crates())
	}
}

func TestMoveLetters(t *testing.T) {
	for i, d := range lurd.Directions() {
		walk, push, drag := d.Walk(), d.Push(), d.Pull()
		if got, want := walk.String()+push.String()+drag.String(), []string{"lLW", "uUN", "rRE", "dDS"}[i]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if walk.Direction() != d || push.Direction() != d || drag.Direction() != d || (level.Cell{}).Next(d).Next(d.Opposite()) != (level.Cell{}) {
			t.Errorf("%v loses its direction", walk)
		}
		if walk.MovesCrate() || !push.MovesCrate() || !drag.MovesCrate() || walk.IsPull() || push.IsPull() || !drag.IsPull() {
			t.Errorf("%v, %v and %v are confused", walk, push, drag)
		}
	}
	if moves, pushes := level.Moves.Count("lUrW"), level.Pushes.Count("lUrW"); moves != 4 || pushes != 2 {
		t.Errorf("lUrW is %d moves and %d pushes", moves, pushes)
	}
}

func TestRulesInJSON(t *testing.T) {
	for _, c := range []struct{ read, written, words string }{
		{`{}`, `{"metric":"moves"}`, "moves"},
		{`{"chain":1,"pull":false}`, `{"metric":"moves"}`, "moves"},
		{`{"slide":true,"pull":true,"chain":3,"metric":"pushes"}`, `{"metric":"pushes","chain":3,"pull":true,"slide":true}`, "pushes, chain 3, pull, slide"},
		{`{"custom":"ice"}`, `{"metric":"moves","custom":"ice"}`, `moves, custom rule "ice"`},
	} {
		rules := slide // reading replaces all that was there
		if err := json.Unmarshal([]byte(c.read), &rules); err != nil {
			t.Fatal(err)
		}
		if written, _ := json.Marshal(rules); string(written) != c.written || rules.String() != c.words {
			t.Errorf("%s is written %s, and called %q", c.read, written, rules)
		}
	}
}

func TestBadRulesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"gravity":true}`:   `unknown rule "gravity"`,
		`{"Pull":true}`:      `unknown rule "Pull"`,
		`{"metric":"lines"}`: `"metric" must be "moves" or "pushes"`,
		`{"metric":1}`:       `"metric" must be "moves" or "pushes"`,
		`{"chain":0}`:        `"chain" must be at least 1`,
		`{"chain":1.5}`:      `"chain" must be a whole number`,
		`{"pull":"yes"}`:     `"pull" must be true or false`,
		`["pull"]`:           "the rules are an object",
		`{"custom":"ice"}`:   `custom rule "ice", which only the Go program that defines it can play`,
	} {
		var rules level.Rules
		err := json.Unmarshal([]byte(text), &rules)
		if err == nil {
			err = rules.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	for _, rules := range []level.Rules{{Chain: -1}, {Metric: 2}} {
		if rules.Check() == nil {
			t.Errorf("%#v passes", rules)
		}
	}
}

func TestEqualRules(t *testing.T) {
	distinct := []level.Rules{classic, chain2, {Chain: 3}, pull, slide, {Metric: level.Pushes}}
	for i, a := range distinct {
		for j, b := range distinct {
			if a.Equal(b) != (i == j) {
				t.Errorf("(%v).Equal(%v) = %v", a, b, a.Equal(b))
			}
		}
		if a.Classic() != (i == 0 || a.Metric == level.Pushes) {
			t.Errorf("(%v).Classic() = %v", a, a.Classic())
		}
	}
	if !classic.Equal(level.Rules{Chain: 1}) {
		t.Error("a chain of 1 is not classic")
	}
}

func TestCellsInJSON(t *testing.T) {
	var cell level.Cell
	err := json.Unmarshal([]byte("[3, 7]"), &cell)
	if written, _ := json.Marshal(cell); err != nil || cell != (level.Cell{X: 3, Y: 7}) || string(written) != "[3,7]" {
		t.Errorf("read %v, wrote %s, error %v", cell, written, err)
	}
	for _, text := range []string{"[1]", "[1,2,3]", `{"x":1,"y":2}`, "[1.5,2]"} {
		if json.Unmarshal([]byte(text), &cell) == nil {
			t.Errorf("%s passes for a cell", text)
		}
	}
}

package puzzlescript

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/internal/sokoscript"
	"cratemill/level"
	"cratemill/level/internal/badge"
)

// Difference is a way in which a game plays otherwise than its levels would be solved.
type Difference struct {
	Line  int // from 1; 0 if no line is to blame
	Cause string
}

// maxChecked is the most rules, and the most win conditions, that are looked at one by one.
const maxChecked = 100

// Differences compares the game with Sokoban, or with the game that we wrote. Objects that no level uses don't count,
// so the levels must have been read. An excerpt with only a legend and levels states no rules, and has no differences.
func (r *Reader) Differences() []Difference {
	if r.own != nil {
		return r.own.differences(r.script)
	}
	if r.headings[layers]+r.headings[rules]+r.headings[winConditions] == 0 {
		return nil
	}
	c := comparison{Reader: r, used: map[level.Square][]string{}}
	r.names.resolve(r.names.fold("Background"), 1) // which lies under every cell
	for _, name := range slices.Sorted(maps.Keys(r.names.known)) {
		if m := r.names.known[name]; m.err == nil && len(r.names.parts[name]) == 0 {
			c.used[m.Square] = append(c.used[m.Square], name)
		}
	}
	c.compareLayers()
	c.compareRules()
	c.compareWin()
	return c.found
}

// comparison holds a game against plain Sokoban.
type comparison struct {
	*Reader
	// used has the objects that the levels use, by the part that they play.
	used  map[level.Square][]string
	found []Difference
}

func (c *comparison) differs(line int, format string, args ...any) {
	c.found = append(c.found, Difference{line, fmt.Sprintf(format, args...)})
}

// compareLayers wants the player, the crates and the walls in one layer, and nothing else there.
func (c *comparison) compareLayers() {
	if len(c.used[asPlayer]) == 0 {
		return
	}
	layerOf := map[string]int{}
	for _, layer := range slices.Backward(c.code[layers]) { // of two layers, an object is in the later
		mark(c.names, layerOf, layer.number, c.names.inLayer(layer)...)
	}
	solid := layerOf[c.used[asPlayer][0]]
	for _, role := range [...]level.Square{asPlayer, asCrate, asWall, asGoal, asFloor} {
		for _, name := range c.used[role] {
			switch layer, isFlat := layerOf[name], role == asGoal || role == asFloor; {
			case layer == 0:
				c.differs(c.headings[layers], "%.40q is in no collision layer", name)
			case isFlat && layer == solid:
				c.differs(layer, "%.40q is in the player's collision layer, so it stops the player and the crates", name)
			case !isFlat && layer != solid:
				c.differs(layer, "%.40q is not in the player's collision layer, so the player can walk through it", name)
			default:
				continue
			}
			return
		}
	}
}

// compareRules wants every player to push every crate, and no other rule.
func (c *comparison) compareRules() {
	var others []line
	pushed := map[string]bool{}
	for i, rule := range c.code[rules] {
		if pusher, crate, ok := c.names.push(rule); !ok || i >= maxChecked {
			others = append(others, rule)
		} else if c.standsFor(pusher, asPlayer) {
			mark(c.names, pushed, true, crate)
		}
	}
	at := slices.IndexFunc(c.used[asCrate], func(name string) bool { return !pushed[name] })
	switch {
	case len(others) == 1:
		c.differs(others[0].number, "%.80q in RULES is not the push of Sokoban, and is not played", others[0].code)
	case len(others) > 1:
		c.differs(others[0].number, "%d RULES are not the push of Sokoban, and are not played; the first is %.80q", len(others), others[0].code)
	case at >= 0:
		c.differs(c.headings[rules], "no rule lets the player push %.40q", c.used[asCrate][at])
	}
}

// compareWin wants every condition to say that all the goals are covered.
func (c *comparison) compareWin() {
	if len(c.code[winConditions]) == 0 {
		c.differs(c.headings[winConditions], "the game has no win condition, and Sokoban's is that all targets have a crate")
	}
	for i, condition := range c.code[winConditions] {
		all, on, ok := c.names.allOn(condition)
		switch ok = ok && i < maxChecked; {
		case ok && c.standsFor(all, asGoal) && c.standsFor(on, asCrate):
			continue
		case !ok || !c.standsFor(all, asCrate) || !c.standsFor(on, asGoal):
			c.differs(condition.number, "the win condition %.80q is not Sokoban's, %s", condition.code, c.sokobansWin())
		case c.spareCrates > 0:
			c.differs(condition.number, "the win condition %.80q allows no spare crate, and the level at line %d has one", condition.code, c.spareCrates)
		default:
			continue
		}
		return
	}
}

// sokobansWin names the objects if there are several of a kind, since a condition may well have missed one.
func (c *comparison) sokobansWin() string {
	goals, crates := c.used[asGoal], c.used[asCrate]
	if len(goals) <= 1 && len(crates) <= 1 {
		return "that all targets have a crate"
	}
	return fmt.Sprintf("that all targets (%.80s) have any crate (%.80s)", strings.Join(goals, ", "), strings.Join(crates, " or "))
}

// standsFor reports whether a name covers all the used objects that play a part, and none of the others.
func (c *comparison) standsFor(name string, role level.Square) bool {
	covered := map[string]bool{}
	mark(c.names, covered, true, name)
	for other, names := range c.used {
		if slices.ContainsFunc(names, func(name string) bool { return covered[name] != (other == role) }) {
			return false
		}
	}
	return true
}

// recognise returns the design of a game that we wrote, or nil. Such a game says so, or has every line that we would
// give it. Plain Sokoban is left to the comparison, which allows its owner more changes.
func recognise(s script, n *names) *design {
	d := &design{}
	for _, tile := range badge.Tiles() {
		if slices.Contains(n.objects, n.fold(sokoscript.ObjectName(tile))) {
			d.Tiles = append(d.Tiles, tile)
		}
	}
	d.Rules.Slide = slices.Contains(n.objects, n.fold("SlideLeft")) && !d.Has(level.GroundIce, level.GroundCrateIce)
	for _, rule := range s.code[rules] {
		if length := max(d.Rules.Chain, 1) + 1; length < level.MaxSide && strings.Count(plain(rule.code), "|") == 2*length {
			d.Rules.Chain = length
		}
	}
	isPlain := d.Rules.Classic() && !slices.ContainsFunc(d.Tiles, func(tile level.Square) bool { return !tile.Classic() })
	if isPlain || !slices.Contains(s.notes, signature) && len(d.differences(s)) > 0 {
		return nil
	}
	return d
}

func sameCode(a, b string) bool { return strings.EqualFold(plain(a), plain(b)) }

// differences names the first line of each section that is not as the design has it.
func (d *design) differences(s script) (found []Difference) {
	definesGlyph := func(l line) bool {
		name, _, _ := strings.Cut(l.code[1:], "=")
		return len([]rune(strings.TrimSpace(l.code[:1]+name))) == 1
	}
	for _, section := range [...]struct {
		name string
		got  []line
		want []string
	}{
		{legend, slices.DeleteFunc(slices.Clone(s.code[legend]), definesGlyph), d.Groups()},
		{layers, s.code[layers], d.Layers()},
		{rules, s.code[rules], slices.DeleteFunc(d.RuleLines(), func(text string) bool { return text == "" || text[0] == '(' })},
		{winConditions, s.code[winConditions], d.WinConditions()},
	} {
		same := 0
		for same < min(len(section.got), len(section.want)) && sameCode(section.got[same].code, section.want[same]) {
			same++
		}
		heading := strings.ToUpper(section.name)
		if same < len(section.got) {
			l := section.got[same]
			found = append(found, Difference{l.number, fmt.Sprintf("%.80q is not what export writes here in %s, and is not played", l.code, heading)})
		} else if same < len(section.want) {
			found = append(found, Difference{s.headings[section.name], fmt.Sprintf("%s lacks %q, which export writes", heading, section.want[same])})
		}
	}
	if _, set := s.setting("run_rules_on_level_start"); !set && d.Has(level.GroundDoor) {
		found = append(found, Difference{0, "without " + "run_rules_on_level_start" + ", every door is open for the first move"})
	}
	return found
}

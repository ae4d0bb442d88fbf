package format

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cratemill/level"
)

// role is the part that a PuzzleScript object plays in Sokoban. The roles of one cell are or-ed together.
type role uint8

const (
	asFloor role = 1 << iota
	asWall
	asGoal
	asCrate
	asPlayer
)

// scriptNames works out which tile each glyph of a game stands for.
type scriptNames struct {
	fold func(string) string
	// parts has what each name is made of: the operands of "and" or "or", or the one name that it is an alias of.
	parts map[string][]string
	// either marks the names defined with "or".
	either map[string]bool
	roles  map[string]role
	known  map[string]meaning
}

type meaning struct {
	roles role
	err   error
}

func newScriptNames(s script) *scriptNames {
	n := &scriptNames{
		fold: strings.ToLower, parts: map[string][]string{}, either: map[string]bool{},
		roles: map[string]role{}, known: map[string]meaning{},
	}
	if _, sensitive := s.setting("case_sensitive"); sensitive {
		n.fold = func(name string) string { return name }
	}
	n.readObjects(s["objects"])
	n.readLegend(s["legend"])
	// What the game does with an object says more than what it calls it, so these go first.
	n.cast(asPlayer, "player")
	n.castPushed(s["rules"])
	n.cast(asCrate, "crate", "box")
	n.cast(asGoal, "target", "goal")
	n.castWanted(s["winconditions"])
	n.cast(asWall, "wall")
	n.cast(asFloor, "background", "floor")
	n.castByLayer(s["collisionlayers"])
	return n
}

// readObjects takes the aliases that follow an object's name. A line of colours comes next, and then any sprite.
func (n *scriptNames) readObjects(section lines) {
	for i := 0; i < len(section); i += 2 {
		words := strings.Fields(n.fold(section[i].text))
		for _, alias := range words[1:] {
			n.parts[alias] = words[:1]
		}
		for i+2 < len(section) && len(section[i+2].text) > 1 && madeOf(section[i+2].text, ".0123456789") {
			i++
		}
	}
}

func (n *scriptNames) readLegend(section lines) {
	for _, l := range section {
		text := n.fold(l.text)
		at := strings.IndexByte(text[1:], '=') + 1 // the glyph may itself be =
		if at == 0 {
			continue
		}
		name := strings.TrimSpace(text[:at])
		n.parts[name] = nil
		for i, word := range strings.Fields(text[at+1:]) {
			if i%2 == 0 {
				n.parts[name] = append(n.parts[name], word)
			} else if strings.EqualFold(word, "or") {
				n.either[name] = true
			}
		}
	}
}

// cast gives a role to the objects that the names cover, unless they have one.
func (n *scriptNames) cast(r role, names ...string) {
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if _, done := n.roles[strings.ToLower(name)]; done {
			continue
		}
		n.roles[strings.ToLower(name)] = r
		if parts := n.parts[name]; len(parts) == 1 || n.either[name] {
			queue = append(queue, parts...)
		}
	}
}

// pushRule matches [ > Player | Crate ] -> [ > Player | > Crate ], once its spaces are gone.
var pushRule = regexp.MustCompile(`(?i)^\[>(\w+)\|(\w+)\]->\[>(\w+)\|>(\w+)\](sfx\d+)?$`)

// pushed returns what a rule lets the player push, if that is all that it does.
func (n *scriptNames) pushed(rule line) (name string, ok bool) {
	match := pushRule.FindStringSubmatch(strings.ReplaceAll(n.fold(rule.text), " ", ""))
	if match == nil || match[1] != match[3] || match[2] != match[4] || n.roles[strings.ToLower(match[1])] != asPlayer {
		return "", false
	}
	return match[2], true
}

func (n *scriptNames) castPushed(rules lines) {
	for _, rule := range rules {
		if name, ok := n.pushed(rule); ok {
			n.cast(asCrate, name)
		}
	}
}

func (n *scriptNames) onlyPushes(rules lines) bool {
	return !slices.ContainsFunc(rules, func(rule line) bool {
		_, ok := n.pushed(rule)
		return !ok
	})
}

// castWanted finds the goal in "all Crate on Spot" or "all Spot on Crate".
func (n *scriptNames) castWanted(conditions lines) {
	for _, condition := range conditions {
		words := strings.Fields(n.fold(condition.text))
		if len(words) != 4 || !strings.EqualFold(words[0], "all") {
			continue
		}
		for _, pair := range [...][2]string{{words[1], words[3]}, {words[3], words[1]}} {
			if n.roles[strings.ToLower(pair[0])] == asCrate {
				n.cast(asGoal, pair[1])
			}
		}
	}
}

// castByLayer makes a wall of what shares a layer with both player and crates, and floor of what shares the
// background's.
func (n *scriptNames) castByLayer(layers lines) {
	for _, layer := range layers {
		names := strings.Fields(strings.ReplaceAll(n.fold(layer.text), ",", " "))
		var present role
		for _, name := range names {
			present |= n.roles[strings.ToLower(name)]
		}
		switch {
		case present&asPlayer != 0 && present&asCrate != 0:
			n.cast(asWall, names...)
		case present == asFloor:
			n.cast(asFloor, names...)
		}
	}
}

// resolve returns the roles of everything that a name puts in a cell.
func (n *scriptNames) resolve(name string, depth int) meaning {
	m, known := n.known[name]
	if known {
		return m
	}
	parts := n.parts[name]
	switch m.roles = n.roles[strings.ToLower(name)]; {
	case depth > maxNesting:
		m.err = fmt.Errorf("the legend defines %q in a circle, or through more than %d names", name, maxNesting)
	case len(parts) == 0 && m.roles == 0 && depth == 0:
		m.err = fmt.Errorf("%q is not in the legend", name)
	case len(parts) == 0 && m.roles == 0:
		m.err = fmt.Errorf("the object %q is no wall, player, crate, target or background", name)
	case len(parts) > 0:
		m = n.combine(name, depth)
	}
	n.known[name] = m
	return m
}

func (n *scriptNames) combine(name string, depth int) (m meaning) {
	for i, part := range n.parts[name] {
		one := n.resolve(part, depth+1)
		if one.err != nil {
			return one
		}
		if n.either[name] && i > 0 && one.roles != m.roles {
			return meaning{err: fmt.Errorf("%q is one of several things, so a cell can't hold it", name)}
		}
		m.roles |= one.roles
	}
	return m
}

var roleTiles = map[role]level.Tile{
	0: level.Floor, asWall: level.Wall, asGoal: level.Goal, asCrate: level.Crate, asPlayer: level.Player,
	asCrate | asGoal: level.CrateOnGoal, asPlayer | asGoal: level.PlayerOnGoal,
}

func (n *scriptNames) tile(glyph rune) (level.Tile, error) {
	m := n.resolve(n.fold(string(glyph)), 0)
	tile, ok := roleTiles[m.roles&^asFloor]
	if m.err == nil && !ok {
		return 0, fmt.Errorf("%q puts things in one cell that Sokoban keeps apart", string(glyph))
	}
	return tile, m.err
}

package puzzlescript

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cratemill/internal/sokoscript"
	"cratemill/level"
)

// maxDepth is through how many names the legend may define a glyph.
const maxDepth = 64

// The parts that an object can play in plain Sokoban.
var (
	asFloor  = level.Floor.Square()
	asWall   = level.Wall.Square()
	asGoal   = level.Goal.Square()
	asCrate  = level.Crate.Square()
	asPlayer = level.Player.Square()
)

// names works out which square each glyph of a game stands for.
type names struct {
	fold func(string) string
	// objects are in the order of their definitions.
	objects []string
	// parts has what each name is made of: the operands of "and" or "or", or the one name that it is an alias of.
	parts map[string][]string
	// either marks the names defined with "or".
	either map[string]bool
	roles  map[string]level.Square
	// known has every name that the levels have led to so far.
	known map[string]meaning
}

type meaning struct {
	level.Square
	err error
}

func newNames(s script) *names {
	n := &names{
		fold: strings.ToLower, parts: map[string][]string{}, either: map[string]bool{},
		roles: map[string]level.Square{}, known: map[string]meaning{},
	}
	if _, sensitive := s.setting("case_sensitive"); sensitive {
		n.fold = func(name string) string { return name }
	}
	n.readObjects(s.code[objects])
	n.readLegend(s.code[legend])
	// What the game does with an object says more than what it calls it, so these go first.
	n.cast(asPlayer, n.spelt("player")...)
	n.castPushed(s.code[rules])
	n.cast(asCrate, n.spelt("crate", "box")...)
	n.cast(asGoal, n.spelt("target", "goal")...)
	n.castWanted(s.code[winConditions])
	n.cast(asWall, n.spelt("wall")...)
	n.cast(asFloor, n.spelt("background", "floor")...)
	n.castByLayer(s.code[layers])
	return n
}

// spelt returns lower-case names in each way that a case-sensitive game is likely to have them.
func (*names) spelt(lower ...string) (all []string) {
	for _, name := range lower {
		all = append(all, name, strings.ToUpper(name[:min(1, len(name))])+name[min(1, len(name)):], strings.ToUpper(name))
	}
	return all
}

// readObjects takes the aliases that follow an object's name. A line of colours comes next, and then any sprite.
func (n *names) readObjects(section []line) {
	for i := 0; i < len(section); i += 2 {
		words := n.words(section[i].code)
		if len(words) == 0 {
			continue
		}
		n.objects = append(n.objects, words[0])
		for _, alias := range words[1:] {
			n.parts[alias] = words[:1]
		}
		for i+2 < len(section) && len(section[i+2].code) > 1 && strings.Trim(section[i+2].code, ".0123456789") == "" {
			i++
		}
	}
}

func (n *names) words(code string) []string { return strings.Fields(n.fold(code)) }

func (n *names) readLegend(section []line) {
	for _, l := range section {
		text := n.fold(l.code)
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

// mark enters in a table each of the names, and every name that one of them can stand for, unless it is there already.
func mark[T any](n *names, table map[string]T, value T, names ...string) {
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if _, done := table[name]; done {
			continue
		}
		table[name] = value
		if parts := n.parts[name]; len(parts) == 1 || n.either[name] {
			queue = append(queue, parts...)
		}
	}
}

func (n *names) cast(role level.Square, names ...string) { mark(n, n.roles, role, names...) }

// pushRule matches [ > Player | Crate ] -> [ > Player | > Crate ], once it is made plain.
var pushRule = sync.OnceValue(func() *regexp.Regexp { // slow to compile, for its classes of letters
	return regexp.MustCompile(`^\+?\[>([\pL\pN_]+)\|([\pL\pN_]+)\]->\[>([\pL\pN_]+)\|>([\pL\pN_]+)\]$`)
})

// decoration matches what a line may have that changes nothing in play.
var decoration = regexp.MustCompile(`(?i)\bsfx\d+\b|[\s,]`)

func plain(code string) string { return decoration.ReplaceAllString(code, "") }

// push returns who pushes what, if a rule lets a player push something and does no more.
func (n *names) push(rule line) (pusher, pushed string, ok bool) {
	match := pushRule().FindStringSubmatch(plain(n.fold(rule.code)))
	if match == nil || match[1] != match[3] || match[2] != match[4] || n.roles[match[1]] != asPlayer {
		return "", "", false
	}
	return match[1], match[2], true
}

func (n *names) castPushed(rules []line) {
	for _, rule := range rules {
		if _, pushed, ok := n.push(rule); ok {
			n.cast(asCrate, pushed)
		}
	}
}

// allOn returns the two names of a condition like "all Spot on Crate".
func (n *names) allOn(condition line) (all, on string, ok bool) {
	words := n.words(condition.code)
	if len(words) != 4 || !strings.EqualFold(words[0], "all") || !strings.EqualFold(words[2], "on") {
		return "", "", false
	}
	return words[1], words[3], true
}

// castWanted finds the goal in "all Crate on Spot" or "all Spot on Crate".
func (n *names) castWanted(conditions []line) {
	for _, condition := range conditions {
		switch all, on, ok := n.allOn(condition); {
		case ok && n.roles[all] == asCrate:
			n.cast(asGoal, on)
		case ok && n.roles[on] == asCrate:
			n.cast(asGoal, all)
		}
	}
}

func (n *names) inLayer(layer line) []string {
	return n.words(strings.ReplaceAll(layer.code, ",", " "))
}

// castByLayer makes a wall of what shares a layer with both player and crates, and floor of what shares the
// background's.
func (n *names) castByLayer(layers []line) {
	for _, layer := range layers {
		names, present := n.inLayer(layer), map[level.Square]bool{}
		for _, name := range names {
			if role, ok := n.roles[name]; ok {
				present[role] = true
			}
		}
		switch {
		case present[asPlayer] && present[asCrate]:
			n.cast(asWall, names...)
		case present[asFloor] && len(present) == 1:
			n.cast(asFloor, names...)
		}
	}
}

// recast gives the objects of a game that we wrote the meaning that they were written with.
func (n *names) recast(d *design) {
	for _, tile := range d.Tiles {
		n.roles[n.fold(sokoscript.ObjectName(tile))] = tile
	}
}

func (n *names) square(glyph rune) (level.Square, error) {
	m := n.resolve(n.fold(string(glyph)), 0)
	return m.Square, m.err
}

// resolve returns all that a name puts in a cell.
func (n *names) resolve(name string, depth int) meaning {
	m, known := n.known[name]
	if known {
		return m
	}
	role, hasRole := n.roles[name]
	switch {
	case depth > maxDepth:
		m.err = fmt.Errorf("the legend defines %.40q in a circle, or through more than %d names", name, maxDepth)
	case len(n.parts[name]) > 0:
		m = n.combine(name, depth)
	case hasRole:
		m.Square = role
	case depth == 0:
		m.err = fmt.Errorf("%q is not in the legend", name)
	default:
		m.err = fmt.Errorf("the object %.40q is no wall, player, crate, target or background", name)
	}
	n.known[name] = m
	return m
}

func (n *names) combine(name string, depth int) (m meaning) {
	for i, part := range n.parts[name] {
		one := n.resolve(part, depth+1)
		if one.err != nil {
			return one
		}
		if n.either[name] && i > 0 && one.Square != m.Square {
			return meaning{err: fmt.Errorf("%.40q is one of several things, so a cell can't hold it", name)}
		}
		var fits bool
		if m.Square, fits = together(m.Square, one.Square); !fits {
			return meaning{err: fmt.Errorf("%.40q puts things in one cell that Sokoban keeps apart", name)}
		}
	}
	return m
}

// together puts two squares in one cell, and reports whether that leaves one floor and at most one piece.
func together(a, b level.Square) (s level.Square, fits bool) {
	s = cmp.Or(a.Bare(), b.Bare())
	s.Player, s.Crate, s.Color = a.Player || b.Player, a.Crate || b.Crate, cmp.Or(a.Color, b.Color)
	_, err := level.ParseSquare(s.String())
	return s, err == nil && (!s.Player || !s.Crate) && (b.Bare() == asFloor || b.Bare() == s.Bare())
}

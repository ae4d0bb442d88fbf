package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	settingsWithValue = strings.Fields(`title author homepage background_color text_color key_repeat_interval
		realtime_interval again_interval flickscreen zoomscreen color_palette youtube`)
	switches = strings.Fields(`run_rules_on_level_start norepeat_action require_player_movement debug
		verbose_logging throttle_movement noundo noaction norestart scanline`)
)

func (p *parser) readSetting(l line) error {
	name, value := cutWord(l.head)
	name = strings.ToLower(name)
	switch {
	case slices.Contains(switches, name):
		value = ""
	case !slices.Contains(settingsWithValue, name):
		return Errorf(l.number, "%q is no setting of the prelude", l.head)
	case value == "":
		return Errorf(l.number, "the setting %s needs a value", name)
	}
	p.Settings[name] = Setting{Line: l.number, Value: value}
	return nil
}

func (p *parser) readDefinition(l line) error {
	left, right, _ := strings.Cut(l.code, "=")
	name, parts := strings.Fields(strings.ToLower(left)), words(right)
	if len(name) != 1 || len(parts)%2 == 0 {
		return Errorf(l.number, `a line of the legend must read "A = B", "A = B or C" or "A = B and C"`)
	}
	d := Definition{Line: l.number, Name: name[0]}
	for i, part := range parts {
		switch {
		case !isWord(part):
			return Errorf(l.number, "%q can't follow the = of the legend: only letters, digits and _ can", part)
		case i%2 == 0:
			d.Of = append(d.Of, part)
		case part != "and" && part != "or":
			return Errorf(l.number, `expected "and" or "or", and found %q`, part)
		case d.Joint != "" && d.Joint != part:
			return Errorf(l.number, `one line of the legend can't mix "and" with "or"`)
		default:
			d.Joint = part
		}
	}
	if err := p.known(l.number, d.Of...); err != nil {
		return err
	}
	p.Legend = append(p.Legend, d)
	return p.define(d.Name, l.number)
}

var (
	soundEffects = strings.Fields("sfx0 sfx1 sfx2 sfx3 sfx4 sfx5 sfx6 sfx7 sfx8 sfx9 sfx10")
	soundEvents  = append(strings.Fields(`undo restart titlescreen startgame endgame startlevel endlevel cancel
		showmessage closemessage`), soundEffects...)
)

func (p *parser) readSound(l line) error {
	subject, rest := cutWord(strings.Join(words(l.code), " "))
	sound, isEvent := strings.Fields(rest), slices.Contains(soundEvents, subject)
	if subject != "" && !isEvent && p.names[subject] == 0 {
		return p.known(l.number, subject)
	}
	if subject == "" || len(sound) == 0 {
		return nil // PuzzleScript only warns of such a line
	}
	cause, seed := sound[:len(sound)-1], sound[len(sound)-1]
	if strings.Trim(seed, "0123456789") != "" || isEvent && len(cause) > 0 || !isEvent && !isCauseOfSound(cause) {
		return Errorf(l.number, `expected a sound such as "endlevel 83744503" or "Crate move 36772507"`)
	}
	if !isEvent {
		p.Sounding = append(p.Sounding, Names{Line: l.number, Names: []string{subject}})
	}
	return nil
}

func isCauseOfSound(words []string) bool {
	if len(words) > 0 && (words[0] == "move" || words[0] == "cantmove") {
		return !slices.ContainsFunc(words[1:], func(word string) bool { return !slices.Contains(ruleDirections, word) })
	}
	return len(words) == 1 && slices.Contains([]string{"action", "create", "destroy"}, words[0])
}

func (p *parser) readLayer(l line) error {
	names := words(strings.ReplaceAll(l.code, ",", " "))
	for _, name := range names {
		if !isWord(name) {
			return Errorf(l.number, "%q can't be in a layer: a name there has only letters, digits and _", name)
		}
	}
	if !l.stray || len(p.Layers) == 0 {
		p.Layers = append(p.Layers, Names{Line: l.number})
	}
	layer := &p.Layers[len(p.Layers)-1]
	layer.Names = append(layer.Names, names...)
	if len(layer.Names) > 1 && (layer.Names[0] == "background" || slices.Contains(names, "background")) {
		return Errorf(l.number, "the background must have a collision layer to itself")
	}
	return p.known(l.number, names...)
}

func (p *parser) readWin(l line) error {
	parts := words(l.head)
	if len(parts) < 2 || len(parts) > 4 || len(parts) > 2 && parts[2] != "on" || l.afterComment || l.stray ||
		!slices.Contains([]string{"all", "any", "some", "no"}, parts[0]) {
		return Errorf(l.number, `a win condition must read like "all Target on Crate", "some Gold" or "no Fruit"`)
	}
	win := Win{Line: l.number, Quantifier: strings.Replace(parts[0], "any", "some", 1), Subject: parts[1]}
	names := []string{win.Subject}
	if len(parts) == 4 {
		win.On = parts[3]
		names = append(names, win.On)
	}
	for _, name := range names {
		if !isWord(name) {
			return Errorf(l.number, "%q can't be in a win condition: a name there has only letters, digits and _", name)
		}
	}
	p.Wins = append(p.Wins, win)
	return p.known(l.number, names...)
}

const messageWord = "message"

func isLevelMessage(code string) bool {
	return len(code) >= len(messageWord) && strings.EqualFold(code[:len(messageWord)], messageWord)
}

func (p *parser) readLevelLine(l line) {
	switch {
	case l.blank:
		p.level.Notes = append(p.level.Notes, l.notes...)
		p.endLevel()
		return
	case l.stray || l.head == "":
	case strings.Trim(l.head, "=") == "" && !l.beforeComment:
		if len(p.Levels)+len(p.level.Rows)+len(p.level.Notes)+len(p.level.Messages) == 0 {
			p.endLevelsAt(l.next)
		}
	case isLevelMessage(l.head):
		p.endLevel()
		p.level.Messages = append(p.level.Messages, strings.TrimSpace(l.head[len(messageWord):]))
	default:
		if p.level.Rows == nil {
			p.level.Start = l.start
		}
		// A ) that closes nothing does no harm beyond the level's width.
		row := strings.TrimRight(l.head, ") ")
		if p.level.Rows == nil || utf8.RuneCountInString(row) < utf8.RuneCountInString(p.level.Rows[0]) {
			row = l.head
		}
		p.level.Rows = append(p.level.Rows, row)
		p.level.Lines = append(p.level.Lines, l.number)
		p.level.End = l.end
		p.endLevelsAt(l.next)
	}
	p.level.Notes = append(p.level.Notes, l.notes...)
}

// endLevelsAt notes that the levels reach to an offset. If there are none yet, they start there too.
func (p *parser) endLevelsAt(offset int) {
	p.LevelsEnd = offset
	if p.Levels == nil && p.level.Rows == nil {
		p.LevelsStart = offset
	}
}

func (p *parser) endLevel() {
	if p.level.Rows != nil {
		p.Levels = append(p.Levels, p.level)
		p.level = Level{}
	}
}

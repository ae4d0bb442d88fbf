// Package madeup writes games at random, for tests. They use every part of the language, and many make no sense.
package madeup

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Cast is the objects, legend and layers of every such game.
const Cast = `OBJECTS
Background .
black
Player p
blue
Twin q
blue
Crate c
orange
Ball b
red
Wall #
grey
Target t
green
Ice i
white
Mark m
pink
Spark s
yellow
Dust d
brown

LEGEND
Hero = Player
Piece = Crate or Ball
Thing = Piece
Solid = Player or Twin or Crate or Ball or Wall
Ground = Target or Ice
Any2 = Crate or Mark or Ice
Shiny = Spark or Dust
Home = Crate and Target
Lit = Mark and Spark
h = Home
e = Player and Ice
f = Ball and Mark
g = Twin and Target and Dust

SOUNDS

COLLISIONLAYERS
Background
Ground
Solid
Mark, Dust
Spark
`

type writer struct{ *rand.Rand }

func (w writer) pick(words string) string {
	all := strings.Split(words, ",")
	return all[w.IntN(len(all))]
}

func (w writer) oneIn(n int) bool { return w.IntN(n) == 0 }

// Game returns the game of a seed. It keeps only the rules that compiles accepts.
func Game(seed uint64, compiles func(source string) bool) string {
	w := writer{rand.New(rand.NewPCG(seed, 0))}
	head := w.pick(",,run_rules_on_level_start\n") + w.pick(",,,,,require_player_movement\n") + Cast
	if w.oneIn(4) {
		player := "Hero = Man\nPlayer = Man " + w.pick("or Twin,or Mark,and Mark,or Twin or Spark")
		head = strings.NewReplacer("Hero = Player", player, "Player", "Man").Replace(head)
	}
	head += "\nRULES\n"
	if w.oneIn(2) {
		head += w.pick(",rigid ") + "[ > Hero | Piece ] -> [ > Hero | > Piece ]\n"
	}
	inLoop := false
	for rules := 1 + w.IntN(8); rules > 0; {
		if w.oneIn(10) {
			head += map[bool]string{false: "startloop\n", true: "endloop\n"}[inLoop]
			inLoop = !inLoop
		}
		rule := w.rule()
		if compiles(head + rule + map[bool]string{true: "endloop\n"}[inLoop] + "WINCONDITIONS\nLEVELS\n") {
			head += rule
			rules--
		}
	}
	if inLoop {
		head += "endloop\n"
	}
	return head + "\nWINCONDITIONS\n" + w.wins() + "\nLEVELS\n" + w.level() + w.level()
}

func (w writer) name() string {
	return w.pick("Player,Player,Hero,Twin,Crate,Crate,Ball,Wall,Target,Ice,Mark,Mark,Spark,Dust," +
		"Piece,Piece,Thing,Solid,Ground,Any2,Shiny,Home,Lit")
}

func (w writer) term(late bool, name string) string {
	switch {
	case w.oneIn(6):
		return "no " + name
	case late || w.oneIn(2):
		return name
	}
	return w.pick(">,>,>,>,<,^,v,up,down,left,right,action,action,stationary,stationary,moving,moving,"+
		"horizontal,vertical,orthogonal,parallel,perpendicular") + " " + name
}

func (w writer) rule() string {
	kind := w.pick(",,,,,late ,late ,rigid ")
	var left, right []string
	for range 1 + w.IntN(5)/3 + w.IntN(12)/11 {
		before, after := w.pattern(kind == "late ")
		left = append(left, before)
		right = append(right, after)
	}
	commands := ""
	if w.oneIn(3) {
		commands = w.pick("again,again,again,again,cancel,restart,checkpoint,win,restart again,checkpoint again," +
			"restart checkpoint,cancel sfx0,message hello (there")
		if w.oneIn(3) {
			right = nil
		}
	}
	return fmt.Sprintf("%s%s%s%s -> %s %s\n", w.pick(",,,+ "), kind,
		w.pick(",,,,,up ,down ,left ,right ,horizontal ,vertical ,left up "),
		strings.Join(left, " "), strings.Join(right, " "), commands)
}

func (w writer) pattern(late bool) (before, after string) {
	var left, right, names []string
	for i := range 1 + w.IntN(3) + w.IntN(8)/7 {
		if i > 0 && w.oneIn(6) {
			left = append(left, "...")
			right = append(right, "...")
		}
		var tests, results []string
		for range w.IntN(5)/2 + w.IntN(2) {
			name := w.name()
			names = append(names, name)
			tests = append(tests, w.term(late, name))
			switch w.IntN(5) {
			case 0, 1:
				results = append(results, tests[len(tests)-1])
			case 2, 3:
				results = append(results, w.term(late, name))
			}
		}
		if w.oneIn(3) {
			results = append(results, w.term(late, w.pick(strings.Join(slices.Concat(names, []string{w.name()}), ","))))
		}
		left = append(left, strings.Join(tests, " "))
		right = append(right, strings.Join(results, " "))
	}
	return "[ " + strings.Join(left, " | ") + " ]", "[ " + strings.Join(right, " | ") + " ]"
}

func (w writer) wins() (lines string) {
	for range w.IntN(4) {
		on := w.pick(",,, on " + w.name() + ", on " + w.name() + ", on Target")
		lines += w.pick("all,some,no") + " " + w.name() + on + "\n"
	}
	return lines
}

// level is mostly small, and now and then spans several words of a bitboard. It often lacks some objects.
func (w writer) level() string {
	side := []int{4, 6, 6, 12}[w.IntN(4)]
	width, height := 1+w.IntN(side+1), 1+w.IntN(side+1)
	symbols := strings.Repeat(".", 1+w.IntN(2*side)) + "cp"
	for range 2 + w.IntN(9) {
		symbols += w.pick("p,q,c,b,#,t,i,m,s,d,h,e,f,g")
	}
	var rows strings.Builder
	for range height {
		for range width {
			rows.WriteByte(symbols[w.IntN(len(symbols))])
		}
		rows.WriteByte('\n')
	}
	return rows.String() + "\n"
}

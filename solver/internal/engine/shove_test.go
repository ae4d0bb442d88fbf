package engine

import (
	"maps"
	"math/rand/v2"
	"testing"

	"cratemill/level"
	"cratemill/solver/internal/boardtest"
)

// shovesFrom returns the positions one shove from p, with the move that each makes or undoes.
func shovesFrom(b *level.Board, rules level.Rules, p level.Position, way way) map[level.Step]bool {
	var r room[[0]uint64]
	floor := floorOf(b)
	r.load(b.At(p), floor, packed(floor), rules)
	steps := map[level.Step]bool{}
	for _, s := range r.successors(way, wave[[0]uint64]{crates: r.crates, players: only[[0]uint64](r.player)}) {
		steps[level.Step{Move: r.move(s.shove, way), To: r.position(s.crates, s.player)}] = true
	}
	return steps
}

func TestManyPlayersAtOnceUndoTheSlidesThatEachWould(t *testing.T) {
	type wide = [3]uint64
	random := rand.New(rand.NewPCG(4, 0))
	for i := range 60 {
		b := boardtest.Random(random, 18, 18, 1+random.IntN(20))
		floor := floorOf(b)
		if len(floor) <= 128 {
			continue // the player is shut in
		}
		var r room[wide]
		r.load(b, floor, packed(floor), level.Rules{Slide: true, Chain: 1 + i%3})
		players, want, got := r.floor.minus(r.crates), map[shove]bool{}, map[shove]bool{}
		for _, player := range players.list(nil) {
			for _, s := range r.successors(backward, wave[wide]{crates: r.crates, players: only[wide](player)}) {
				want[s.shove] = true
			}
		}
		for _, s := range r.successors(backward, wave[wide]{crates: r.crates, players: players}) {
			got[s.shove] = true
		}
		if !maps.Equal(got, want) {
			t.Fatalf("under %v: got %d shoves, want %d\n%v", r.rules, len(got), len(want), b)
		}
	}
}

// A wrong shove in a long chain seldom changes a par, so each is checked here, on boards that are dense with crates.
func TestShovesAreTheRulesForwardAndUndoThemBackward(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, rules := range boardtest.AllRules() {
		for range 300 {
			b := boardtest.Random(random, 8, 8, 4+random.IntN(14))
			p, want := b.Start(), map[level.Step]bool{}
			for _, step := range rules.Steps(nil, b, p) {
				if step.Move.MovesCrate() {
					want[step] = true
				}
			}
			if got := shovesFrom(b, rules, p, forward); !maps.Equal(got, want) {
				t.Fatalf("under %v: got %v, want %v\n%v", rules, got, want, b)
			}
			for _, way := range []way{forward, backward} {
				for step := range shovesFrom(b, rules, p, way) {
					if !shovesFrom(b, rules, step.To, way.other())[level.Step{Move: step.Move, To: p}] {
						t.Fatalf("under %v, %v leads only one way between\n%v\n%v", rules, step.Move, b, b.At(step.To))
					}
				}
			}
		}
	}
}

// position turns a layout and a player's cell back into a position on a board with no special tiles.
func (r *room[W]) position(crates set[W], player cell) level.Position {
	onBoard := func(c cell) level.Cell {
		return level.Cell{X: int(r.boardCell[c]) % r.board.Width(), Y: int(r.boardCell[c]) / r.board.Width()}
	}
	p := r.board.Start()
	for left, taken := r.crates.minus(crates), crates.minus(r.crates); !left.empty(); {
		var from, to cell
		from, left = left.pop()
		to, taken = taken.pop()
		p = p.MoveCrate(onBoard(from), onBoard(to))
	}
	p.Player = onBoard(player)
	return p
}

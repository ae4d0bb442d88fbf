package engine

import (
	"slices"

	"cratemill/game/puzzlescript/internal/program"
)

// turn is what a machine knows while it plays a key.
type turn struct {
	won, again bool
	commands   program.Command
	// work is what is left of [program.MaxWork]. halted is set once no further rule can matter to the tick.
	work   int
	halted bool
	// before has the words as a tick found them: one copy for a tick, and one for the tick of a restart within it.
	before [2][]uint64
	// milestone is an earlier position of a long turn, which it comes back to if it is endless.
	milestone []uint64
	// players are those of the position that the turn began in.
	players []players
	cells   []int32
}

// cause is why the rules run.
type cause uint8

const (
	byKey cause = iota
	byAgain
	atStart
	atRestart
)

// Step plays a key, and appends the next position to dst. If the turn doesn't settle, that is the same position.
func (m *Machine) Step(dst, from []byte, key program.Move) ([]byte, program.Outcome) {
	m.load(from)
	m.won, m.work = false, program.MaxWork
	m.tick(key, byKey, m.base)
	outcome := m.settle()
	if outcome > program.Won || m.isClean() {
		return append(dst, from...), outcome
	}
	return m.pack(dst), outcome
}

// Work returns how much of [program.MaxWork] the last turn took.
func (m *Machine) Work() int { return program.MaxWork - m.work }

// settle runs the ticks that again commands ask for. It finds a cycle as Brent's method does.
func (m *Machine) settle() program.Outcome {
	const firstMilestone = 16
	for ticks := 1; m.again && !m.won && m.work >= 0; ticks++ {
		switch {
		case ticks > program.MaxTicks:
			return program.TooLong
		case ticks > firstMilestone && slices.Equal(m.milestone, m.bits[:m.end]):
			return program.Endless
		case ticks >= firstMilestone && ticks&(ticks-1) == 0:
			m.milestone = append(m.milestone[:0], m.bits[:m.end]...)
		}
		m.tick(0, byAgain, m.remember(0))
	}
	switch {
	case m.work < 0:
		return program.TooLong
	case m.won:
		return program.Won
	}
	return program.Settled
}

func (m *Machine) remember(depth int) []uint64 {
	m.work -= m.end / 8
	m.before[depth] = append(m.before[depth][:0], m.bits[:m.end]...)
	return m.before[depth]
}

// tick runs the rules once, and obeys their commands.
func (m *Machine) tick(key program.Move, why cause, before []uint64) {
	m.again = false
	m.runRules(key, before)
	commands := m.commands
	if commands&program.Cancel != 0 || key != 0 && m.scope.PlayerMustMove && m.playersStayed() {
		m.revert(before)
		if why == byKey {
			m.clean()
		}
		return
	}
	restarts := commands&program.Restart != 0
	if restarts && why != atRestart {
		m.copyObjects(m.first, m.saved)
		if m.scope.RulesAtStart {
			m.tick(0, atRestart, m.remember(1))
		}
		commands = 0
	}
	changed := (why == byAgain || commands&program.Again != 0) &&
		!slices.Equal(before[m.first:m.saved], m.bits[m.first:m.saved])
	if why == byKey || why == byAgain && (changed || restarts || commands&program.Win != 0) {
		m.won = commands&program.Win != 0 || m.conditionsHold()
	}
	if commands&program.Checkpoint != 0 && !m.won {
		m.copyObjects(m.saved, m.first)
	}
	if commands&program.Again != 0 && changed {
		m.again = true
	}
}

func (m *Machine) runRules(key program.Move, before []uint64) {
	m.banned = 0
	for {
		m.commands, m.halted = 0, false
		if key != 0 {
			m.press(key)
		}
		m.runPhase(m.early)
		if !m.halted {
			m.moveObjects()
		}
		failed := len(m.claimed) > 0 && m.banFailedGroups()
		m.stopAll()
		if !failed {
			break
		}
		m.revert(before)
	}
	if !m.halted {
		m.runPhase(m.late)
	}
}

package level

import "cratemill/internal/tile"

// Traits are what a search may assume about a level under some rules. The zero value assumes nothing.
type Traits struct {
	// WalksUndo means that a walk goes one cell, changes nothing else, and can be walked back.
	WalksUndo bool
	// CratesAlike means that any crate covers any goal.
	CratesAlike bool
	// CratesStay means that no crate ever leaves the board, and so that the floor never changes either.
	CratesStay bool
	// CratesNeeded means that every crate must end on a goal, so that one which can't loses the level.
	CratesNeeded bool
	// CratesFreeze means that a crate moves only when pushed from one side while the other is free. So crates that
	// block one another never move again, and no crate helps another to where classic pushes couldn't take it.
	CratesFreeze bool
}

// groundTraits has what each kind of floor leaves true. One that is missing here leaves nothing.
var groundTraits = [...]Traits{
	tile.GroundFloor:    {CratesFreeze: true, WalksUndo: true, CratesStay: true},
	tile.GroundWall:     {CratesFreeze: true, WalksUndo: true, CratesStay: true},
	tile.GroundGoal:     {CratesFreeze: true, WalksUndo: true, CratesStay: true},
	tile.GroundIce:      {CratesFreeze: true, CratesStay: true},
	tile.GroundCrateIce: {CratesFreeze: true, WalksUndo: true, CratesStay: true},
	tile.GroundHole:     {CratesFreeze: true, WalksUndo: true},
	tile.GroundPit:      {CratesFreeze: true, WalksUndo: true},
	tile.GroundFragile:  {CratesFreeze: true},
	tile.GroundArrow:    {CratesFreeze: true, CratesStay: true},
	tile.GroundGate:     {CratesFreeze: true, CratesStay: true},
	tile.GroundPlate:    {CratesFreeze: true, WalksUndo: true, CratesStay: true},
	tile.GroundDoor:     {CratesFreeze: true, CratesStay: true},
}

// Traits returns what holds in every position that play can reach on b. This is the one place that decides it. A rule
// or a floor that it doesn't name gets no traits, and so no pruning.
func (r Rules) Traits(b *Board) Traits {
	if r != (Rules{Metric: r.Metric, Chain: r.Chain, Pull: r.Pull, Slide: r.Slide, SpareCrates: r.SpareCrates}) ||
		b.grounds>>len(groundTraits) != 0 {
		return Traits{}
	}
	t := groundTraits[tile.GroundFloor]
	for ground, left := range groundTraits {
		if b.Has(tile.Ground(ground)) {
			t.CratesFreeze = t.CratesFreeze && left.CratesFreeze
			t.WalksUndo, t.CratesStay = t.WalksUndo && left.WalksUndo, t.CratesStay && left.CratesStay
		}
	}
	t.CratesAlike = len(b.colors) == 0
	t.CratesNeeded = b.layout.crates() <= len(b.goals)
	t.CratesFreeze = t.CratesFreeze && r.Chain <= 1 && !r.Pull
	return t
}

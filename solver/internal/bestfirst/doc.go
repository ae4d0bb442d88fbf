// Package bestfirst solves levels of plain Sokoban that are too large for a breadth-first search.
//
// [Find] looks for any solution. From Shoham and Schaeffer's "The FESS Algorithm" (2020) it takes three ideas: a move
// hauls one crate however far, positions are filed by a few features and the files take turns, and the order in which
// to fill the goals comes from a search backward. From width-based planning it takes a fourth:
// within a file, moves that try something new go first. [FewestPushes] is A*, on the same bound and deadlock tests,
// and [Shorter] is a beam search for fewer moves.
//
// No one way of measuring progress suits every level, so Find runs the same search under several views at once, forward
// from the start and backward from the win, until two of them meet.
//
// To read it, start with find.go, tree.go and moves.go. They are steered by view.go, features.go and plan.go, and
// pruned by distance.go, deadlock.go, corral.go and trial.go. Below all those are room.go, position.go and haul.go.
package bestfirst

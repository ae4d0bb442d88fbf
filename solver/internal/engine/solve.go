package engine

import "cratemill/solver/internal/budget"

// solve searches from both ends, a layer at a time. Before each layer the ends share no position, so par exceeds the
// sum of their depths. The first position that they share therefore lies on a shortest solution.
func (m *machine[W]) solve(meter *budget.Meter) (solution string, solved bool, err error) {
	r, s := &m.room, &m.search
	r.confine(r.roam(r.goals, backward).and(r.roam(r.crates, forward)))
	if r.stranded || !r.crates.or(r.goals).minus(r.live).empty() {
		return "", false, nil
	}
	s.reset(r, r.rules.Metric, meter)
	if r.rules.Classic() {
		s.pruner = &m.pruner
		s.pruner.reset(r)
	}
	s.root(forward, r.crates, only[W](r.player))
	s.root(backward, r.goals, r.floor.minus(r.goals))
	for !s.met {
		way := forward
		if len(s.ends[backward].waves) < len(s.ends[forward].waves) {
			way = backward
		}
		if len(s.ends[way].waves) == 0 {
			return "", false, nil
		}
		if s.pruner != nil {
			if err := s.pruner.learn(meter); err != nil {
				return "", false, err
			}
		}
		if err := s.grow(way); err != nil {
			return "", false, err
		}
	}
	return s.solution(), true, nil
}

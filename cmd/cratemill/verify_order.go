package main

import "cratemill/internal/order"

// runningOrder fails a collection whose order names no level, or one twice. A rejected level only leaves a gap in the
// game, and one with no par fails the gate by itself.
func (r *gateReport) runningOrder(file levelFile) error {
	for _, fault := range order.FaultsIn(file.Pack) {
		message := plain(fault.Error())
		if !fault.IsBroken() {
			remedy := ""
			if fault.Kind == order.Rejected {
				remedy = "; 'cratemill curate arrange' refills its place"
			}
			r.cmd.PrintErrf("%s: warning: %s, so the game lacks it%s\n", plain(file.name), message, remedy)
			continue
		}
		r.misplaced++
		r.advise("'cratemill curate remove' takes an entry out of the running order")
		if r.asJSON { // which has one object a level, and nothing else
			r.cmd.PrintErrf("%s: %s\n", plain(file.name), message)
		}
		if err := r.fail(file, 0, message); err != nil {
			return err
		}
	}
	return nil
}

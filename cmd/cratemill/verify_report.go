package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cratemill/internal/gate"
	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

// gateReport prints what verify finds, and keeps the counts for its last line.
type gateReport struct {
	cmd                       *cobra.Command
	name                      string // of all that is checked
	asJSON, annotates, bounds bool
	// rules are those being checked, and played names those of each group so far.
	rules                    level.Rules
	played                   string
	levels, failed, doubted  int
	solvable, claimsUnproven int
	misplaced                int
	advice                   []string
}

// verifyLine is one line of "verify --json".
type verifyLine struct {
	File    string        `json:"file,omitempty"`
	Index   int           `json:"index"`
	ID      string        `json:"id,omitempty"`
	Title   string        `json:"title,omitempty"`
	OK      bool          `json:"ok"`
	Status  solver.Status `json:"status"`
	Par     *int          `json:"par"`
	Best    int           `json:"best,omitempty"`
	AtLeast int           `json:"atLeast,omitempty"`
	Claimed *int          `json:"claimedPar"`
	Faults  []gate.Fault  `json:"faults,omitempty"`
}

func (r *gateReport) finding(file levelFile, f gate.Finding) error {
	l := f.Level
	r.count(f)
	for _, remark := range f.Remarks {
		r.cmd.PrintErrf("%s: %s\n", file.where(l), plain(remark))
	}
	for _, fault := range f.Faults {
		line, message := l.Line, fault.Message
		if cause, ok := errors.AsType[*format.Error](l.Err); ok && fault.Kind == gate.Invalid {
			line, message = cause.Line, cause.Cause+" (invalid)"
		}
		r.advise(r.adviceOn(file, f, fault))
		if err := r.fail(file, line, levelName(l)+": "+plain(message)); err != nil {
			return err
		}
	}
	if !r.asJSON {
		return nil
	}
	return printJSON(r.cmd.OutOrStdout(), verifyLine{
		l.File, l.Index, l.ID, l.Title, len(f.Faults) == 0, f.Result.Status,
		provenPar(f.Result), f.Result.Best, f.Result.AtLeast, l.Par, f.Faults,
	})
}

func (r *gateReport) count(f gate.Finding) {
	r.levels++
	switch {
	case len(f.Faults) > 0:
		r.failed++
	case f.Result.Status == solver.Solvable && (f.Level.Par != nil || f.Level.AtLeast > f.Result.AtLeast):
		r.claimsUnproven++
		fallthrough
	case f.Result.Status == solver.Solvable:
		r.solvable++
	}
}

// doubts fails a file for what its reader doubts, unless the owner has vouched for that kind of thing.
func (r *gateReport) doubts(file levelFile, vouched vouchFlag) error {
	for _, doubt := range file.Doubts {
		if slices.Contains(vouched, doubt.Kind) {
			r.cmd.PrintErrf("%s: vouched for: %s\n", lineIn(file, doubt.Line), plain(doubt.Cause))
			continue
		}
		r.doubted++
		r.advise(vouchAdvice[doubt.Kind])
		if r.asJSON { // which has one object a level, and nothing else
			r.cmd.PrintErrf("%s: %s\n", lineIn(file, doubt.Line), plain(doubt.Cause))
		}
		if err := r.fail(file, doubt.Line, plain(doubt.Cause)); err != nil {
			return err
		}
	}
	return nil
}

func lineIn(file levelFile, line int) string {
	if line == 0 {
		return plain(file.name)
	}
	return fmt.Sprintf("%s:%d", plain(file.name), line)
}

// fail blames a line of a file. The message must be plain already.
func (r *gateReport) fail(file levelFile, line int, message string) (err error) {
	if r.annotates {
		r.cmd.PrintErrln(annotation(file.name, line, message))
	}
	if !r.asJSON {
		_, err = fmt.Fprintf(r.cmd.OutOrStdout(), "%s: %s\n", lineIn(file, line), message)
	}
	return err
}

func (r *gateReport) advise(advice string) {
	if advice != "" && !slices.Contains(r.advice, advice) {
		r.advice = append(r.advice, advice)
	}
}

// finish gives the gate's verdict.
func (r *gateReport) finish(whyNone string) error {
	if r.claimsUnproven > 0 {
		r.cmd.PrintErrf("%s: %s could only be bounded, not proven\n", plain(r.name), counted(r.claimsUnproven, "claim"))
	}
	var failures []string
	if r.failed > 0 {
		failures = append(failures, fmt.Sprintf("%d of %s failed", r.failed, counted(r.levels, "level")))
	}
	if r.doubted > 0 {
		failures = append(failures, counted(r.doubted, "thing")+" could not be checked")
	}
	if r.misplaced > 0 {
		failures = append(failures, "the running order has "+counted(r.misplaced, "fault"))
	}
	switch {
	case failures != nil:
		return fellShort("%s", strings.Join(append([]string{strings.Join(failures, ", and ")}, r.advice...), "; "))
	case r.levels == 0:
		r.cmd.PrintErrf("%s: nothing was checked, since %s\n", plain(r.name), whyNone)
	}
	if r.asJSON {
		return nil
	}
	_, err := fmt.Fprintf(r.cmd.OutOrStdout(), "%s: %s verified%s\n",
		plain(r.name), counted(r.levels, "level"), r.terms())
	return err
}

// terms returns " (moves)", and says how many levels have no proven par.
func (r *gateReport) terms() string {
	words := r.played
	if r.solvable > 0 {
		words += fmt.Sprintf(", %d of them only as solvable", r.solvable)
	}
	return words
}

// provenPar returns nil for a result that has no par.
func provenPar(result solver.Result) *int {
	if result.Status != solver.Solved {
		return nil
	}
	return &result.Par
}

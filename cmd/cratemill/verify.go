package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"cratemill/game"
	"cratemill/internal/gate"
	"cratemill/internal/record"
	"cratemill/level"
	"cratemill/level/format"
)

type verifyCommand struct {
	input    input
	rules    ruleFlags
	gate     gate.Gate
	path     string
	statuses statusFlag
	vouched  vouchFlag
	report   gateReport
}

func newVerifyCommand() *cobra.Command {
	c := verifyCommand{input: input{reportsDoubts: true}}
	cmd := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Prove every level and its par, and fail if any is wrong",
		Long: `Prove every level that isn't rejected, and its par. Nothing is written.

FILE is any known format, a folder, or - for standard input. Without it, the files
of cratemill.json are checked, or else the collection.

The exit code is 1 if a level is invalid, unsolvable, over budget or a duplicate, or
if its par or its stored solution is wrong. It is also 1 if something in a file looks
like a level and was not read, or if the file states rules that were not played.`,
		Example: "  cratemill verify\n  cratemill verify --status accepted --game-budget 200000\n" +
			"  cratemill verify game/levels/",
		RunE: c.run,
	}
	addLevelsFlag(cmd, &c.path)
	c.statuses.addTo(cmd, "pending and accepted")
	c.input.addTo(cmd)
	c.input.game.addTo(cmd)
	c.input.addLevelFlag(cmd)
	c.rules.addTo(cmd)
	addWorkersFlag(cmd, &c.gate.Workers)
	addBudgetFlag(cmd, &c.gate.Budget)
	addBoundsFlag(cmd, &c.gate.Bounds)
	addGameBudgetFlag(cmd, &c.gate.GameBudget)
	addJSONFlag(cmd, &c.report.asJSON)
	c.vouched.addTo(cmd)
	addAnnotateFlag(cmd, &c.report.annotates)
	return cmd
}

func (c *verifyCommand) run(cmd *cobra.Command, args []string) error {
	paths, err := filesOrCollection(cmd, args, c.path)
	if err != nil {
		return err
	}
	files, err := c.input.readFiles(cmd, paths)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(files, func(f levelFile) bool { return !f.IsOurs() }); at >= 0 && c.statuses != nil {
		return fmt.Errorf("%s has no verdicts, so --status can't narrow it", files[at].name)
	}
	c.gate.NeedsPar = true
	c.report.cmd, c.report.name, c.report.bounds = cmd, nameOfAll(paths, files), c.gate.Bounds
	for _, file := range files {
		if err := c.report.doubts(file, c.vouched); err != nil {
			return err
		}
		if err := c.report.runningOrder(file); err != nil {
			return err
		}
	}
	c.sayIfNoPar(cmd, files)
	needsPars := c.input.layout.ParKey != "" ||
		slices.ContainsFunc(files, func(f levelFile) bool { return f.hasPlaceForPars() && f.claimsPars() })
	for _, group := range c.byRules(placesIn(files)) {
		if err := c.check(cmd, group, needsPars); err != nil {
			return err
		}
	}
	return c.report.finish(c.whyNone(files))
}

func nameOfAll(paths []string, files []levelFile) string {
	switch {
	case len(files) == 1:
		return files[0].name
	case len(paths) == 1:
		return paths[0]
	}
	return counted(len(files), "file")
}

func (f levelFile) claimsPars() bool {
	return slices.ContainsFunc(f.Levels, func(l format.Level) bool { return l.Par != nil })
}

// sayIfNoPar warns that the gate has less to check than its user may think.
func (c *verifyCommand) sayIfNoPar(cmd *cobra.Command, files []levelFile) {
	if c.input.layout.ParKey != "" ||
		slices.ContainsFunc(files, func(f levelFile) bool { return f.IsOurs() || f.claimsPars() }) {
		return
	}
	advice := ""
	if slices.ContainsFunc(files, levelFile.hasPlaceForPars) {
		advice = " (--par-key names another key)"
	}
	cmd.PrintErrf("%s: found no par, so levels are only checked to be solvable%s\n", plain(c.report.name), advice)
}

// ruleGroup is the levels that are played by the same rules. Duplicates are sought within each group.
type ruleGroup struct {
	game   game.Game
	rules  level.Rules
	places []place
}

func (c *verifyCommand) byRules(all []place) (groups []ruleGroup) {
	for _, p := range all {
		rules := c.rules.over(p.file.Rules)
		at := slices.IndexFunc(groups, func(g ruleGroup) bool {
			return g.rules.Equal(rules) &&
				(g.game == p.file.Game || record.GameID(g.game) == record.GameID(p.file.Game))
		})
		if at < 0 {
			at, groups = len(groups), append(groups, ruleGroup{game: p.file.Game, rules: rules})
		}
		if !c.leavesOut(p.level) {
			groups[at].places = append(groups[at].places, p)
		}
	}
	return groups
}

func (c *verifyCommand) leavesOut(l *format.Level) bool {
	status := cmp.Or(l.Status, record.Pending)
	if c.statuses == nil {
		return status == record.Rejected && c.input.pick == ""
	}
	return !slices.Contains(c.statuses, status)
}

// whyNone says why no level was checked, in case none was.
func (c *verifyCommand) whyNone(files []levelFile) string {
	switch {
	case len(placesIn(files)) == 0:
		return "there are no levels"
	case c.statuses == nil:
		return "every level is rejected"
	}
	return "no level matches --status"
}

// check gates one group. In a game's files a level needs a par only if another has one, or if --par-key is given.
func (c *verifyCommand) check(cmd *cobra.Command, group ruleGroup, gameNeedsPars bool) error {
	levels := make([]format.Level, len(group.places))
	for i, p := range group.places {
		levels[i] = *p.level
	}
	bar := &progress{what: "verifying"}
	bar.show(0, len(levels))
	defer bar.clear()
	c.gate.Game, c.gate.Rules, c.gate.Progress = group.game, group.rules, bar.show
	c.report.rules = group.rules
	c.report.played += fmt.Sprintf(" (%s)", plain(record.RulesInWords(group.game, group.rules)))
	done := 0
	for finding, err := range c.gate.Check(cmd.Context(), levels) {
		if err != nil {
			return err
		}
		file := *group.places[done].file
		done++
		if !file.IsOurs() && (!file.hasPlaceForPars() || !gameNeedsPars) {
			finding.Faults = slices.DeleteFunc(finding.Faults, func(f gate.Fault) bool { return f.Kind == gate.NoPar })
		}
		if len(finding.Faults) > 0 || c.report.asJSON {
			bar.clear()
		}
		if err := c.report.finding(file, finding); err != nil {
			return err
		}
	}
	return nil
}

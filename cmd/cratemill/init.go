package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"cratemill/level"
	"cratemill/level/format"
	"cratemill/solver"
)

type initCommand struct {
	layout format.Layout
	dryRun bool
	// texts has the bytes of each file that may hold levels.
	texts map[string][]byte
}

func newInitCommand() *cobra.Command {
	c := initCommand{texts: map[string][]byte{}}
	cmd := &cobra.Command{
		Use:   "init PATH...",
		Short: "Work out how a game keeps its levels, and write cratemill.json",
		Long: `Work out the files, symbols, keys and rules of a game's levels, and write them to
cratemill.json, so that "cratemill verify" alone gates the game.

PATH is a file or a folder. The player is the symbol that each board has once, walls
enclose, and crates and goals are read so that the levels can be solved. This is a
guess: check the level that is drawn, and what is said to be in doubt. Special tiles
other than colours are never guessed. A file that exists is never replaced;
--config names another.`,
		Example: "  cratemill init src/levels.js\n  cratemill init assets/maps --dry-run",
		RunE:    c.run,
	}
	cmd.Flags().StringVar(&c.layout.Encoding, "encoding", "", encodingUsage)
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "print the settings, and write nothing")
	return cmd
}

func (c *initCommand) run(cmd *cobra.Command, args []string) error {
	target, _ := cmd.Flags().GetString("config") // the root has it
	target = cmp.Or(target, defaultConfig)
	if len(args) == 0 || slices.Contains(args, "-") {
		return errors.New("init takes the files or folders that hold a game's levels\nSee 'cratemill init --help'")
	}
	if _, err := os.Lstat(target); err == nil && !c.dryRun {
		return errExists(target)
	}
	if err := c.load(args); err != nil {
		return err
	}
	c.layout.Open, c.layout.Sources = openPlainFile, c.sourcesAround(args[0])
	layout, doubts, err := c.layout.Guess(c.texts, func(board *level.Board, rules level.Rules) (int, bool) {
		const quickBudget = 20_000
		result, err := solver.Solve(cmd.Context(), board, solver.Options{Rules: rules, Budget: quickBudget})
		return result.Par, err != nil || result.Status == solver.Unsolvable || result.Status == solver.Solved && result.Par == 0
	})
	if cmd.Context().Err() != nil {
		return cmd.Context().Err()
	} else if err != nil {
		return c.explain(err)
	}
	c.layout = layout
	found := c.gather(args)
	text, err := configText(layout, found.paths, filepath.Dir(target))
	if err == nil && !c.dryRun {
		err = writeNew(target, text)
	}
	if err != nil {
		return err
	}
	return c.report(cmd.OutOrStdout(), found, append(doubts, found.doubts...), target, text)
}

func errExists(path string) error {
	return fmt.Errorf("%s exists, and init never replaces it: edit or remove it, or use --dry-run to see the settings", path)
}

var isCopyOrTest = regexp.MustCompile(`(?i)(^|/)(dist|(cmake-)?build([-_][^/]*)?|target|bin|obj|out|debug|release|backups?|docs|tests?|__tests__)/|` +
	`[._](test|spec|min)\.\w+$|\.(bak|orig)$|~$`)

// load passes over the files of a folder that are not the game's levels, though they may have boards in them.
func (c *initCommand) load(args []string) error {
	const largest, largestInLibrary = 16 << 20, 256 << 10
	// isLibrary matches where a game keeps the code of others. Its own may be there too, but is never large.
	isLibrary := regexp.MustCompile(`(?i)(^|/)(libs?|libraries|vendor|dependencies|third.?party)/`)
	for _, arg := range args {
		paths := []string{arg}
		if isFolder(arg) {
			below, err := filesBelow(arg)
			if err != nil {
				return err
			}
			paths = slices.DeleteFunc(below, func(path string) bool {
				info, err := os.Stat(path)
				inner := filepath.ToSlash(strings.TrimPrefix(path, filepath.Clean(arg)))
				return err != nil || !info.Mode().IsRegular() || info.Size() > largest || holdsNoLevel.MatchString(filepath.Base(path)) ||
					isCopyOrTest.MatchString(inner) || info.Size() > largestInLibrary && isLibrary.MatchString(inner)
			})
		}
		for _, path := range paths {
			var err error
			if c.texts[path], err = os.ReadFile(path); err != nil {
				return inFile(path, err)
			}
		}
	}
	return nil
}

// explain says why a lone file is unreadable, which may be more than that its symbols are unknown. Of many files it
// names only an engine's scene.
func (c *initCommand) explain(err error) error {
	for _, path := range slices.Sorted(maps.Keys(c.texts)) {
		_, readErr := beside(c.layout, path).Read(bytes.NewReader(c.texts[path]))
		if readErr != nil && (len(c.texts) == 1 && !strings.Contains(readErr.Error(), "cratemill init") || strings.Contains(readErr.Error(), "engine")) {
			return inFile(path, readErr)
		}
	}
	return err
}

// configText gives the paths as they are seen from the config's folder.
func configText(layout format.Layout, paths []string, folder string) ([]byte, error) {
	legend, _ := layout.Legend.MarshalText() // it never fails
	listKeys, _ := layout.ListKeys.MarshalText()
	written := struct {
		Files       []string `json:"files"`
		Legend      string   `json:"legend,omitzero"`
		LevelsKey   string   `json:"levels-key,omitzero"`
		BoardKey    string   `json:"board-key,omitzero"`
		ParKey      string   `json:"par-key,omitzero"`
		ListKeys    string   `json:"list-keys,omitzero"`
		Width       int      `json:"width,omitzero"`
		RowFirst    bool     `json:"row-first,omitzero"`
		FromOne     bool     `json:"from-one,omitzero"`
		EdgeIsWall  bool     `json:"edge-is-wall,omitzero"`
		SpareCrates bool     `json:"spare-crates,omitzero"`
		Cells       bool     `json:"cells,omitzero"`
		Encoding    string   `json:"encoding,omitzero"`
	}{
		nil, string(legend), layout.LevelsKey, layout.BoardKey, layout.ParKey, string(listKeys), layout.Width,
		layout.RowFirst, layout.FromOne, layout.EdgeIsWall, layout.SpareCrates, layout.Cells, layout.Encoding,
	}
	for _, path := range paths {
		from, errFrom := filepath.Abs(folder)
		to, errTo := filepath.Abs(path)
		if relative, err := filepath.Rel(from, to); cmp.Or(errFrom, errTo, err) == nil {
			to = relative
		}
		written.Files = append(written.Files, filepath.ToSlash(to))
	}
	text, err := json.Marshal(written, jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

// writeNew fails if the file exists, even if it has only just appeared.
func writeNew(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return errExists(path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a file would stop the next try
	}
	return err
}

func (c *initCommand) report(w io.Writer, found holdings, doubts []string, target string, text []byte) error {
	const mostDoubts = 12
	all := placesIn(found.files)
	first := all[slices.IndexFunc(all, func(p place) bool { return isValid(*p.level) })]
	var out strings.Builder
	fmt.Fprintf(&out, "Found %s in %s. This is %s\n\n", counted(len(all), "level"), counted(len(found.files), "file"), first.file.where(*first.level))
	for _, row := range first.level.Rows {
		fmt.Fprintln(&out, strings.TrimRight("  "+plain(row), " "))
	}
	out.WriteString("\n  # wall  @ player  $ crate  . goal  * crate on a goal  + player on a goal\n\n")
	if len(doubts) == 0 {
		out.WriteString("Nothing is in doubt.\n")
	} else {
		out.WriteString("In doubt:\n")
	}
	if len(doubts) > mostDoubts {
		doubts = append(doubts[:mostDoubts], fmt.Sprintf("and %d more", len(doubts)-mostDoubts))
	}
	for _, doubt := range doubts {
		fmt.Fprintf(&out, "  - %s\n", plain(doubt))
	}
	did, verify := "Wrote", "cratemill verify"
	if c.dryRun {
		did = "Would write"
	}
	if target != defaultConfig {
		verify += " --config " + shellWord(target)
	}
	fmt.Fprintf(&out, "\n%s %s, with which '%s' gates the game:\n%s", did, plain(target), verify, plainLines(string(text)))
	_, err := io.WriteString(w, out.String())
	return err
}

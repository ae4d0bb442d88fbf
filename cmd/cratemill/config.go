package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cratemill/internal/charset"
	"cratemill/level/format"
)

const defaultConfig = "cratemill.json"

// config is a project's settings: defaults for the flags by their names, "files", and for any command an object of
// defaults that are its alone.
type config struct {
	path     string
	settings settings
}

type settings map[string]jsontext.Value

// addConfig gives --config to every command, and has each take its defaults from that file before it runs.
func addConfig(root *cobra.Command) {
	path := root.PersistentFlags().String("config", defaultConfig,
		"the `PATH` of the project's defaults for flags and files; \"\" for none")
	for _, cmd := range commandsBelow(root) {
		check, run := cmd.Args, cmd.RunE
		if run == nil || cmd.HasSubCommands() || cmd.Name() == "init" {
			continue
		}
		cmd.Args, cmd.RunE = cobra.ArbitraryArgs, func(cmd *cobra.Command, args []string) error {
			c, err := loadConfig(*path, cmd)
			if err == nil {
				args, err = c.apply(cmd, args)
			}
			if err != nil {
				return inFile(*path, err)
			}
			if check != nil {
				if err := check(cmd, args); err != nil {
					return err
				}
			}
			return run(cmd, args)
		}
	}
}

func commandsBelow(parent *cobra.Command) (all []*cobra.Command) {
	for _, cmd := range parent.Commands() {
		all = append(append(all, cmd), commandsBelow(cmd)...)
	}
	return all
}

// loadConfig checks every key, whether or not the command has a use for it. The default file need not exist.
func loadConfig(path string, cmd *cobra.Command) (config, error) {
	text, err := os.ReadFile(path)
	if path == "" || errors.Is(err, fs.ErrNotExist) && !cmd.Flags().Changed("config") {
		return config{}, nil
	}
	if err == nil {
		text, err = charset.Decode(text, "")
	}
	if err != nil {
		return config{}, err
	}
	all, err := settingsFor(cmd.Root(), cmd, text)
	return config{path, all}, err
}

// settingsFor checks the object that is meant for the commands below scope, and returns what it says to cmd.
func settingsFor(scope, cmd *cobra.Command, text []byte) (settings, error) {
	var given settings
	if err := json.Unmarshal(text, &given); err != nil || given == nil {
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			line := 1 + strings.Count(string(text[:min(int(syntax.ByteOffset), len(text))]), "\n")
			return nil, fmt.Errorf("line %d: not valid JSON: %w", line, syntax.Err)
		}
		return nil, errors.New(`expected an object of settings, such as {"files": ["levels.js"], "edge-is-wall": true}`)
	}
	known, own := keysBelow(scope), settings{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		at := slices.IndexFunc(scope.Commands(), func(sub *cobra.Command) bool { return sub.Name() == key })
		switch {
		case at >= 0 && given[key].Kind() == '{':
			sub := scope.Commands()[at]
			section, err := settingsFor(sub, cmd, given[key])
			if err != nil {
				return nil, fmt.Errorf("under %q: %w", key, err)
			}
			delete(given, key)
			if sub == cmd || sub == cmd.Parent() {
				own = section
			}
		case !slices.Contains(known, key):
			return nil, unknownKey(key, known)
		}
	}
	maps.Copy(given, own)
	return given, nil
}

func keysBelow(scope *cobra.Command) []string {
	keys := []string{"files"}
	for _, cmd := range append(commandsBelow(scope), scope) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Name != "help" && flag.Name != "version" && flag.Name != "config" {
				keys = append(keys, flag.Name)
			}
		})
	}
	return keys
}

func unknownKey(key string, known []string) error {
	bare := strings.NewReplacer("-", "", "_", "")
	// What two names have in common at their start and at their end tells a slip of a letter or two.
	difference := func(name string) int {
		a, b := bare.Replace(strings.ToLower(key)), bare.Replace(name)
		for a != "" && b != "" && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		return max(len(a), len(b))
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return difference(a) - difference(b) })
	if difference(nearest) <= 2 {
		return fmt.Errorf("unknown key %.60q: did you mean %q?", key, nearest)
	}
	return fmt.Errorf(`unknown key %.60q: a key is "files", or the name of a flag or a command`, key)
}

// apply sets the flags that weren't given, and returns the files in place of args if there are none.
func (c config) apply(cmd *cobra.Command, args []string) ([]string, error) {
	var used []string
	wantsFiles := len(args) == 0 && cmd.Annotations[readsFiles] != "" && !cmd.Flags().Changed("levels")
	for _, key := range slices.Sorted(maps.Keys(c.settings)) {
		var err error
		switch flag := cmd.Flags().Lookup(key); {
		case key == "files" && wantsFiles:
			args, err = c.files()
		case flag != nil && !flag.Changed:
			err = c.set(cmd, flag)
		default:
			continue
		}
		if err != nil {
			//nolint:errorlint // unwrapped, a missing file would lose its name
			return nil, fmt.Errorf("%q: %v", key, err)
		}
		used = append(used, key)
	}
	if len(used) > 0 {
		cmd.PrintErrf("Using %s for %s.\n", plain(c.path), strings.Join(used, ", "))
	}
	return args, nil
}

const fromConfig = "from-config"

// givenByHand reports whether a flag is on the command line. Changed is also true of most flags that the config sets.
func givenByHand(cmd *cobra.Command, name string) bool {
	return cmd.Flags().Changed(name) && cmd.Flags().Lookup(name).Annotations[fromConfig] == nil
}

// pathFlags have paths, which start from the config's folder.
var pathFlags = []string{"levels", "out", "from", "except", "ignore", "game", "sketch"}

func (c config) set(cmd *cobra.Command, flag *pflag.Flag) error {
	text, err := flagText(c.settings[flag.Name])
	if err != nil {
		return err
	}
	texts := []string{text}
	if slices.Contains(pathFlags, flag.Name) {
		texts, err = pathsIn(c.settings[flag.Name])
		if err != nil {
			return err
		}
		for i, path := range texts {
			texts[i] = c.beside(path)
		}
	}
	_ = cmd.Flags().SetAnnotation(flag.Name, fromConfig, []string{c.path}) // the flag exists
	for _, text := range texts {
		// Giving --levels says that there is no FILE, and export refuses a flag that doesn't suit its format.
		if flag.Name == "levels" || cmd.Name() == "export" && slices.Contains(layoutFlags, flag.Name) {
			err = cmp.Or(err, flag.Value.Set(text))
		} else {
			err = cmp.Or(err, cmd.Flags().Set(flag.Name, text))
		}
	}
	return err
}

// pathsIn reads one path, or a list of them.
func pathsIn(value jsontext.Value) (paths []string, err error) {
	if value.Kind() == '"' {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	if json.Unmarshal(value, &paths) != nil {
		return nil, errors.New("expected a path, or a list of them")
	}
	return paths, nil
}

var layoutFlags = []string{"levels-key", "board-key", "par-key", "title-key", "legend", "cells"}

// flagText returns a value as a command line has it. An object is a legend.
func flagText(value jsontext.Value) (text string, err error) {
	switch value.Kind() {
	case 'n':
		return "", errors.New("null is no value for a flag")
	case '"':
		err = json.Unmarshal(value, &text)
		return text, err
	case '{':
		var legend format.Legend
		err = legend.UnmarshalJSON(value)
		return legend.String(), err
	case '[':
		var items []jsontext.Value
		err = json.Unmarshal(value, &items)
		texts := make([]string, len(items))
		for i, item := range items {
			var itemErr error
			texts[i], itemErr = flagText(item)
			err = cmp.Or(err, itemErr)
		}
		return strings.Join(texts, ","), err
	}
	return string(value), nil
}

// beside returns the path that the config means, which starts from its own folder.
func (c config) beside(path string) string {
	if filepath.IsAbs(path) || path == "-" || path == "" {
		return path
	}
	return filepath.Join(filepath.Dir(c.path), filepath.FromSlash(path))
}

// files expands patterns such as levels/*.txt, unless a file has that very name.
func (c config) files() (paths []string, err error) {
	names, err := pathsIn(c.settings["files"])
	if err != nil || len(names) == 0 {
		return nil, errors.New(`expected a list of files or folders, such as ["src/levels.js"]`)
	}
	for _, name := range names {
		path := c.beside(name)
		if _, err := os.Stat(path); err == nil {
			paths = append(paths, path)
			continue
		}
		matches, _ := filepath.Glob(path) // a bad pattern matches nothing
		if len(matches) == 0 {
			return nil, fmt.Errorf("there is no %s", path)
		}
		paths = append(paths, inNaturalOrder(matches)...)
	}
	return paths, nil
}

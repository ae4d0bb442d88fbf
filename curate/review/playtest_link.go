package review

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// A tester's page is one file, made from the review page's own modules with no build step. Each module becomes a
// function that returns its exports. That serves the plain forms below, with no cycles, and any other is an error.
var (
	importForm = regexp.MustCompile(`(?m)^import (\{[\w\s,]*\}) from "(.+)";`)
	exportForm = regexp.MustCompile(`(?m)^export ((?:async )?(?:function|class|const) (\w+))`)
	otherForm  = regexp.MustCompile(`(?m)^(import|export) .*`)
	// bulk is comments that begin a line, indentation and empty lines.
	bulk = regexp.MustCompile(`(?m)^\s*(?:/\*(?s:.*?)\*/\s*|//.*\n\s*)*`)
)

type linker struct {
	files fs.FS
	// done is false for a module whose imports are being linked.
	done   map[string]bool
	script strings.Builder
}

// linkScripts returns one script that runs a module and all that it imports.
func linkScripts(files fs.FS, main string) (string, error) {
	l := linker{files: files, done: map[string]bool{}}
	err := l.add(main)
	return "const modules = {};\n" + l.script.String(), err
}

func (l *linker) add(name string) error {
	if done, begun := l.done[name]; done {
		return nil
	} else if begun {
		return fmt.Errorf("%s imports itself", name)
	}
	l.done[name] = false
	source, err := readLean(l.files, name)
	if err != nil {
		return err
	}
	for _, match := range importForm.FindAllStringSubmatch(source, -1) {
		imported := path.Join(path.Dir(name), match[2])
		if err := l.add(imported); err != nil {
			return err
		}
		source = strings.Replace(source, match[0], fmt.Sprintf("const %s = modules[%q];", match[1], imported), 1)
	}
	var exports []string
	for _, match := range exportForm.FindAllStringSubmatch(source, -1) {
		exports = append(exports, match[2])
	}
	source = exportForm.ReplaceAllString(source, "$1")
	if line := otherForm.FindString(source); line != "" {
		return fmt.Errorf("%s: a playtest page can't link %q", name, line)
	}
	fmt.Fprintf(&l.script, "modules[%q] = (() => {\n%sreturn { %s };\n})();\n", name, source, strings.Join(exports, ", "))
	l.done[name] = true
	return nil
}

func joinStyles(files fs.FS, folder string, names ...string) (string, error) {
	var joined strings.Builder
	for _, name := range names {
		style, err := readLean(files, path.Join(folder, name+".css"))
		if err != nil {
			return "", err
		}
		joined.WriteString(style)
	}
	return joined.String(), nil
}

// readLean also undoes a checkout's CRLF, which a browser would drop before it checked the policy's hashes.
func readLean(files fs.FS, name string) (string, error) {
	text, err := fs.ReadFile(files, name)
	return bulk.ReplaceAllString(strings.ReplaceAll(string(text), "\r", ""), ""), err
}

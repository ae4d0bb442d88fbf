package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

func addAnnotateFlag(cmd *cobra.Command, annotates *bool) {
	cmd.Flags().BoolVar(annotates, "annotate", os.Getenv("GITHUB_ACTIONS") == "true",
		"mark failing lines for GitHub Actions, on standard error (on by itself there)")
}

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotation returns the line that has GitHub Actions show a message beside a line of a file.
func annotation(path string, line int, message string) string {
	return fmt.Sprintf("::error file=%s,line=%d,title=cratemill::%s",
		escapeProperty.Replace(plain(inRepository(path))), max(line, 1), escapeMessage.Replace(message))
}

// inRepository returns a path from the repository's root, since a step may run in any folder.
func inRepository(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		if from, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), whole); err == nil && filepath.IsLocal(from) {
			path = from
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestReviewServesAnEmptyFolderAndOpensABrowser(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in for a browser is an xdg-open script")
	}
	dir := t.TempDir()
	opened := filepath.Join(dir, "opened")
	script := "#!/bin/sh\n{ echo \"$1\"; /bin/ls -l \"$1\"; /bin/cat \"$1\"; } >'" + opened + "'\nexit 3\n"
	if err := os.WriteFile(filepath.Join(dir, "xdg-open"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), "cratemill", "review", "--addr", "127.0.0.1:0")
	server.Dir, server.Env = dir, append(os.Environ(), "PATH="+dir, "HOME="+dir, "DISPLAY=:99",
		"CRATEMILL_TOKEN=sesame")
	stdout, _ := server.StdoutPipe()
	stderr, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}

	url, _ := bufio.NewReader(stdout).ReadString('\n')
	messages := bufio.NewReader(stderr)
	for _, want := range []string{"There is no levels.json yet", "Ctrl-C", "No browser could be opened"} {
		if line, _ := messages.ReadString('\n'); !strings.Contains(line, want) {
			t.Fatalf("it said %q, want %q", line, want)
		}
	}
	seen, _ := os.ReadFile(opened)
	argument, file, _ := strings.Cut(string(seen), "\n")
	if !strings.HasSuffix(url, "/?token=sesame\n") || strings.Contains(argument, "sesame") {
		t.Errorf("the address is %q, and the browser's command line had %q", url, argument)
	}
	if !strings.HasPrefix(file, "-rw-------") || !strings.Contains(file, strings.TrimSpace(url)) {
		t.Errorf("the browser was given this file:\n%s", file)
	}
	response, err := http.Get(strings.TrimSpace(url))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "<title>cratemill</title>") {
		t.Errorf("the page is %.200s", page)
	}

	if err := server.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := server.Wait(); server.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("Ctrl-C gave %v", err)
	}
	if _, err := os.Stat(argument); err == nil {
		t.Errorf("%s was left behind", argument)
	}
}

//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"cratemill/internal/record"

	"golang.org/x/sync/errgroup"
)

func TestWritersAtOnceLoseNothing(t *testing.T) {
	w, each := newWorkshop(t), scaled(4, 50)
	w.run(generating(1, 4*each)...)
	first := w.levels()
	judges := []judge{w.shellJudge("levels.json"), w.shellJudge("link.json"), w.pageJudge(), w.pageJudge()}
	w.check(os.Symlink("levels.json", w.path("link.json")))

	generators := []*process{w.start(generating(2, 2*each)...), w.start(generating(3, 2*each)...)}
	var judging errgroup.Group
	for i, accept := range judges {
		judging.Go(func() error {
			for _, l := range first[i*each : (i+1)*each] {
				if err := accept(l.ID, "on "+l.ID); err != nil {
					return err
				}
			}
			return nil
		})
	}
	w.check(judging.Wait())
	for _, generator := range generators {
		w.expectExit(generator, exitDone)
	}

	all := w.levels()
	if len(all) != 8*each {
		t.Fatalf("there are %d levels, want %d", len(all), 8*each)
	}
	for i, l := range all[:len(first)] {
		if l.Status != record.Accepted || l.Note != "on "+l.ID || !slices.Equal(l.Rows, first[i].Rows) {
			t.Errorf("level %s is %s, with the note %q", l.ID, l.Status, l.Note)
		}
	}
	w.run("verify")
}

// judge accepts a level, with a note.
type judge func(id, note string) error

func (w workshop) shellJudge(path string) judge {
	return func(id, note string) error {
		p := w.prepare("cratemill", "curate", "accept", id, "--note", note, "--levels", path)
		if err := p.Run(); err != nil {
			return fmt.Errorf("%w: %s", err, &p.output)
		}
		return nil
	}
}

// pageJudge starts a review server, and gives it verdicts as its page does.
func (w workshop) pageJudge() judge {
	server := w.prepare("cratemill", "review", "--no-open", "--addr", "127.0.0.1:0")
	server.Stdout = nil
	server.Env = append(server.Environ(), "CRATEMILL_TOKEN=sesame")
	stdout, err := server.StdoutPipe()
	w.check(err)
	w.check(server.Start())
	w.Cleanup(func() { _ = server.Wait() }) // the end of the test kills it
	address, err := bufio.NewReader(stdout).ReadString('\n')
	w.check(err)

	return func(id, note string) error {
		change := fmt.Sprintf(`{"was": {"status": "pending"}, "set": {"status": "accepted", "note": %q}}`, note)
		url := strings.Replace(strings.TrimSpace(address), "/?", "/api/levels/"+id+"?", 1)
		request, err := http.NewRequestWithContext(w.Context(), http.MethodPatch, url, strings.NewReader(change))
		if err != nil {
			return err
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s", response.Status, answer)
		}
		return nil
	}
}

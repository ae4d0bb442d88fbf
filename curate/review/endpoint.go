package review

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/collection"
)

// maxBody has room for the largest level many times over, and for a pasted pack.
const maxBody = 1 << 20

// endpoint answers a request with JSON, or with the text of an error.
type endpoint func(*http.Request) (any, error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	answer, err := e(r)
	var text []byte
	if err == nil {
		text, err = collection.Marshal(answer) // so that a level has the fields that it has in the file
	}
	if err != nil {
		http.Error(w, err.Error(), statusOf(err))
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(append(text, '\n')) // fails only if the page has gone
}

// withBody decodes the request's JSON for a handler.
func withBody[Body any](handle func(*http.Request, Body) (any, error)) endpoint {
	return func(r *http.Request) (any, error) {
		var body Body
		err := json.UnmarshalRead(r.Body, &body, json.RejectUnknownMembers(true), jsontext.AllowInvalidUTF8(true))
		if errors.As(err, new(*http.MaxBytesError)) {
			return nil, refusal{http.StatusRequestEntityTooLarge,
				fmt.Errorf("a request is at most %d MiB", maxBody>>20)}
		}
		if err != nil {
			return nil, badRequest(err)
		}
		return handle(r, body)
	}
}

// refusal is an error for which the request is to blame.
type refusal struct {
	status int
	error
}

func badRequest(err error) error { return refusal{http.StatusBadRequest, err} }

// conflict says that the file is no longer as the page saw it.
func conflict(err error) error { return refusal{http.StatusConflict, err} }

func statusOf(err error) int {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.status
	}
	switch {
	case errors.Is(err, collection.ErrNoLevel):
		return http.StatusNotFound
	case errors.As(err, new(*collection.DuplicateError)):
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}

// Command teach turns runs that train/goals has judged into the lessons of the browse task's models.
//
//	teach run …        stands in for dowse: it reads ahead for a goal, and prints the pages
//	teach landings     reads the logs of such runs, and prints a lesson for each goal that may ask for a page
//	teach reviews      reads the logs of a dowse built with the tag "records", and prints a lesson for each run
//
// The first line of lessons has the names of their features.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"strings"
)

// A judged run is a line of a log.
type judged struct {
	Name, App, Goal, Status, Stderr string
	Faults, Accepted                []string
}

// A lesson says which of some options are right.
type lesson struct {
	Goal     string      `json:"goal"`
	How      string      `json:"how"`
	Right    []bool      `json:"right"`
	Features [][]float32 `json:"features"`
	Options  []string    `json:"options,omitempty"`
}

func main() {
	log.SetFlags(0)
	commands := map[string]func(io.Reader, *json.Encoder) error{"landings": landings, "reviews": reviews}
	var err error
	switch name := append(os.Args, "")[1]; {
	case name == "run":
		err = readAhead(os.Args[2:])
	case commands[name] != nil:
		err = commands[name](os.Stdin, json.NewEncoder(os.Stdout))
	default:
		err = errors.New("say run, landings or reviews")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// eachRun visits the runs of a log that printed a T, as a line of its own.
func eachRun[T any](logs io.Reader, visit func(judged, T) error) error {
	for in := json.NewDecoder(logs); in.More(); {
		var run judged
		if err := in.Decode(&run); err != nil {
			return err
		}
		var printed T
		_, line, found := strings.Cut("\n"+run.Stderr, "\n{")
		if !found || json.NewDecoder(strings.NewReader("{"+line)).Decode(&printed) != nil {
			continue
		}
		if err := visit(run, printed); err != nil {
			return err
		}
	}
	return nil
}

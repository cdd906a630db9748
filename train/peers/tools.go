package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

const (
	module = "github.com/dowse/dowse"
	// bun holds lol-html as its HTMLRewriter.
	bun = "bun@1.5.0"
)

// A peer is a program in this folder. It reads a request on standard input and prints a reply.
type peer struct {
	name    string
	command []string
}

func inPython(name string) peer {
	return peer{name, []string{"uv", "run", "--quiet", "--script", "peers.py", name}}
}

var lolHTML = peer{"lol-html", []string{"npx", "--yes", bun, "lolhtml.js"}}

func goTrafilatura(name string, flags ...string) peer {
	return peer{name, append([]string{"go", "run", "-C", "gotrafilatura", "."}, flags...)}
}

// A request has each job done once for its answers, which also warms the tool up, and then Rounds times on the clock.
type request struct {
	Jobs   []*job `json:"jobs"`
	Rounds int    `json:"rounds"`
}

// An answer has the texts that a peer read for each field of a page.
type answer map[string][]string

// A reply has an answer for each file of each job, and the processor time of one round.
type reply struct {
	Answers [][]answer
	Seconds float64
}

func (r *reply) took() time.Duration { return time.Duration(r.Seconds * float64(time.Second)) }

func (p peer) run(jobs []*job, rounds int) (*reply, error) {
	folder, err := output(exec.Command("go", "list", "-f", "{{.Dir}}", module+"/train/peers"))
	if err != nil {
		return nil, err
	}
	input, err := json.Marshal(request{jobs, rounds})
	if err != nil {
		return nil, err
	}
	command := exec.Command(p.command[0], p.command[1:]...)
	command.Dir, command.Stdin = strings.TrimSpace(string(folder)), bytes.NewReader(input)
	printed, err := output(command)
	if err != nil {
		return nil, err
	}
	r := &reply{}
	if err := json.Unmarshal(printed, r); err != nil || len(r.Answers) != len(jobs) {
		return nil, fmt.Errorf("%s did not answer each of %d jobs: %.200s", p.name, len(jobs), printed)
	}
	return r, nil
}

func output(command *exec.Cmd) ([]byte, error) {
	var complaint bytes.Buffer
	command.Stderr = &complaint
	printed, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%.200s: %w\n%s", command, err, &complaint)
	}
	return printed, nil
}

// A launch is one run of the dowse command.
type launch struct {
	printed         []byte
	wall, processor time.Duration
}

// dowse runs the command with an empty home, on so many cores, or with 0 on all.
func (t *track) dowse(cores int, arguments ...string) (*launch, error) {
	if t.binary == "" {
		t.binary = filepath.Join(t.scratch, "dowse")
		if _, err := output(exec.Command("go", "build", "-o", t.binary, module+"/cmd/dowse")); err != nil {
			return nil, err
		}
	}
	command := exec.Command(t.binary, arguments...)
	command.Env = append(os.Environ(), "DOWSE_HOME="+t.scratch, fmt.Sprint("GOMAXPROCS=", cores))
	start := time.Now()
	printed, err := output(command)
	if err != nil {
		return nil, err
	}
	return &launch{printed, time.Since(start), command.ProcessState.UserTime() + command.ProcessState.SystemTime()}, nil
}

// inProcess does work here as a peer does a request. It returns the results, and the time of a round for each job.
func inProcess[T any](jobs []*job, rounds int, work func(*job) (T, error)) ([]T, []time.Duration, error) {
	results, times := make([]T, len(jobs)), make([]time.Duration, len(jobs))
	runtime.GC()
	for i, j := range jobs {
		var err error
		results[i], err = work(j)
		start := processorTime()
		for round := 0; round < rounds && err == nil; round++ {
			_, err = work(j)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("case %s: %w", j.of.ID, err)
		}
		times[i] = (processorTime() - start) / time.Duration(rounds)
	}
	return results, times, nil
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for an unknown subject
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func sum[T int | time.Duration](terms []T) (total T) {
	for _, term := range terms {
		total += term
	}
	return total
}

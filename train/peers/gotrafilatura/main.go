// Command gotrafilatura answers a request of the command above it with go-trafilatura.
// It is a module of its own, so that dowse does not depend on all that this peer does.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"log"
	"net/url"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/markusmobius/go-trafilatura"
)

type job struct {
	Files []string
	URL   string
}

type answer map[string][]string

var fast = flag.Bool("fast", false, "do not fall back on other extractors")

func main() {
	flag.Parse()
	runtime.GOMAXPROCS(1)
	var request struct {
		Jobs   []job
		Rounds int
	}
	check(json.NewDecoder(os.Stdin).Decode(&request))
	var answers [][]answer
	for _, j := range request.Jobs {
		answers = append(answers, []answer{j.extract()})
	}
	start := processorTime()
	for _, j := range request.Jobs {
		for range request.Rounds {
			j.extract()
		}
	}
	seconds := (processorTime() - start).Seconds() / float64(request.Rounds)
	check(json.NewEncoder(os.Stdout).Encode(map[string]any{"answers": answers, "seconds": seconds}))
}

// extract skips the search for a date, which is slow and is not asked for.
func (j job) extract() answer {
	body, err := os.ReadFile(j.Files[0])
	check(err)
	from, _ := url.Parse(j.URL) // the address is optional
	options := trafilatura.Options{OriginalURL: from, EnableFallback: !*fast, HtmlDateMode: trafilatura.Disabled}
	result, err := trafilatura.Extract(bytes.NewReader(body), options)
	if err != nil {
		return answer{} // it found no text
	}
	return answer{"text": {result.ContentText, result.CommentsText}}
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// speedJobVariable holds the job of a child process that times Go code.
const speedJobVariable = "DOWSE_TEST_SPEED_JOB"

// A speedJob is one feature on one page.
type speedJob struct {
	Feature string
	File    string // of the page
	Recipe  json.RawMessage
	Peer    bool

	body      []byte
	flags     []string       // of the command
	arguments map[string]any // of the request and the tool
	expected  string         // in every output
}

// A speedCost is the median time of a call, and the peak memory of the process that made the answer.
type speedCost struct {
	Time time.Duration
	MB   int
}

// A speedRig runs the real program, as the test binary is larger and starts later.
type speedRig struct {
	*testing.B
	program string
}

// BenchmarkSpeed prints the table of docs/speed.md. Each cell has a process of its own.
func BenchmarkSpeed(b *testing.B) {
	if job := os.Getenv(speedJobVariable); job != "" {
		timeHere(b, job)
		return
	}
	r := speedRig{b, buildDowse(b)}
	for b.Loop() {
		fmt.Print("\n| Feature | Page | Peer | Go | Go ÷ peer | Command | HTTP | MCP | Python |\n")
		fmt.Print("|---|---|---|---|---|---|---|---|---|\n")
		for _, feature := range []string{"read", "extract", "items", "markdown", "ask"} {
			for _, scale := range []int{1, 10} {
				job := r.newJob(feature, scale)
				peer, library := r.inGo(job, true), r.inGo(job, false)
				fmt.Printf("| `%s` | %d KB | %s | %s | %.2f | %s | %s | %s | %s |\n",
					feature, len(job.body)/1000, peer, library,
					float64(library.Time)/float64(peer.Time), r.byCommand(job.expected, job.flags...), r.byHTTP(job),
					r.byMCP(job), r.byPython(job))
			}
		}
		fmt.Printf("| `--version` | | | | | %s | | | |\n\n", r.byCommand("dowse", "--version"))
	}
}

func (c speedCost) String() string {
	ms, decimals := c.Time.Seconds()*1000, 0
	if ms < 10 {
		decimals = 1
	}
	return fmt.Sprintf("%.*f ms, %d MB", decimals, ms, c.MB)
}

func (r speedRig) newJob(feature string, scale int) speedJob {
	dir, content := r.TempDir(), (*shopWriter).product
	if feature == "items" {
		content = (*shopWriter).listing
	}
	keep := func(name string, data []byte) string {
		watchtest.Must(r, os.WriteFile(filepath.Join(dir, name), data, 0o600))
		return filepath.Join(dir, name)
	}
	job := speedJob{
		Feature: feature, body: shopPage(float64(scale), content), expected: speedExpected(feature),
		arguments: map[string]any{},
	}
	job.File = keep("page.html", job.body)
	job.flags = []string{feature, job.File, "--base-url", speedAddress}
	switch feature {
	case "read":
		job.flags = append(job.flags, "--want", "@"+keep("want.json", []byte(speedWant)), "--fresh")
		job.arguments = map[string]any{"want": json.RawMessage(speedWant), "fresh": true}
	case "extract":
		job.Recipe = r.findRecipe(job.body)
		job.flags, job.arguments["recipe"] = append(job.flags, "--recipe", keep("recipe.json", job.Recipe)), job.Recipe
	case "ask":
		job.flags, job.arguments["question"] = append(job.flags, speedQuestion), speedQuestion
	}
	return job
}

func speedExpected(feature string) string {
	return map[string]string{
		"read": speedPrice, "extract": speedPrice, "items": speedLastItem, "markdown": speedAnswer, "ask": speedAnswer,
	}[feature]
}

func (r speedRig) findRecipe(body []byte) []byte {
	want, err := read.ParseWant([]byte(speedWant))
	watchtest.Must(r, err)
	source, err := page.FromHTML(string(body), speedAddress)
	watchtest.Must(r, err)
	found, err := new(read.Reader).Read(r.Context(), want, read.Options{}, source)
	if err != nil || !found.Complete() {
		r.Fatalf("got %v and %v, want every field", found.Reasons, err)
	}
	recipe, err := json.Marshal(found.Recipe)
	watchtest.Must(r, err)
	return recipe
}

// medianTime warms up once, and then calls for half a second and at least five times.
func medianTime(b *testing.B, expected string, call func() (output string, err error)) time.Duration {
	var times []time.Duration
	for began := time.Now(); len(times) < 6 || time.Since(began) < time.Second/2; {
		start := time.Now()
		output, err := call()
		times = append(times, time.Since(start))
		if err != nil || !strings.Contains(output, expected) {
			b.Fatalf("got %v and %.500q, want %q", err, output, expected)
		}
	}
	slices.Sort(times[1:])
	return times[(len(times)+1)/2]
}

// peakMB returns 0 for a process that has ended.
func peakMB(pid int) (mb int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(peak, &mb)
	return mb >> 10
}

func (r speedRig) command(home string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.Context(), r.program, args...)
	cmd.Env = append(os.Environ(), "DOWSE_HOME="+home, "DOWSE_API_TOKEN="+watchToken, "DOWSE_NATS=")
	return cmd
}

// byCommand watches the memory of one more run, because the peak that Linux reports at exit includes the parent's.
func (r speedRig) byCommand(expected string, args ...string) (cost speedCost) {
	home := r.TempDir()
	cost.Time = medianTime(r.B, expected, func() (string, error) {
		output, err := r.command(home, args...).CombinedOutput()
		return string(output), err
	})
	cmd := r.command(home, args...)
	watchtest.Must(r, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		cost.MB = max(cost.MB, peakMB(cmd.Process.Pid))
	}
	watchtest.Must(r, <-ended)
	return cost
}

// serve starts a server of its own for one cell. stop ends it, and returns its peak memory.
func (r speedRig) serve() (url string, stop func() (mb int)) {
	address := watchtest.FreeAddress(r)
	cmd := r.command(r.TempDir(), "serve", "--listen", address)
	log, err := cmd.StderrPipe()
	watchtest.Must(r, err)
	watchtest.Must(r, cmd.Start())
	if line, _ := bufio.NewReader(log).ReadString('\n'); !strings.Contains(line, "listening") {
		r.Fatalf("got %q, want serve to listen", line)
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return "http://" + address, func() int {
		defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
		return peakMB(cmd.Process.Pid)
	}
}

// posted returns the job's arguments with the page itself, so that no interface fetches or renders it.
func (j speedJob) posted() map[string]any {
	request := map[string]any{"html": string(j.body), "base_url": speedAddress}
	maps.Copy(request, j.arguments)
	return request
}

func (r speedRig) byHTTP(job speedJob) speedCost {
	url, stop := r.serve()
	var body bytes.Buffer
	watchtest.Must(r, printJSON(&body, job.posted()))
	client := http.Client{Transport: mcpBearer{}}
	took := medianTime(r.B, job.expected, func() (string, error) {
		response, err := client.Post(url+"/v1/"+job.Feature, "application/json", bytes.NewReader(body.Bytes()))
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		output, err := io.ReadAll(response.Body)
		return string(output), err
	})
	return speedCost{took, stop()}
}

// byPython has a running Python make each call, in the client's own environment.
func (r speedRig) byPython(job speedJob) string {
	if job.Feature == "ask" {
		return "" // the client has no such call
	}
	url, stop := r.serve()
	arguments, err := json.Marshal(job.arguments)
	watchtest.Must(r, err)
	cmd := exec.CommandContext(r.Context(), "uv", "run", "--quiet", "--frozen", "--project", "../../clients/python",
		"testdata/speed_client.py", job.Feature, job.File, speedAddress, string(arguments))
	cmd.Env, cmd.Stderr = append(os.Environ(), "DOWSE_URL="+url, "DOWSE_API_TOKEN="+watchToken), os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	watchtest.Must(r, errors.Join(inErr, outErr, cmd.Start()))
	results := bufio.NewReader(out)
	took := medianTime(r.B, job.expected, func() (string, error) {
		fmt.Fprintln(in)
		return results.ReadString('\n')
	})
	watchtest.Must(r, errors.Join(in.Close(), cmd.Wait()))
	return speedCost{took, stop()}.String()
}

// byMCP takes the reply in one part.
func (r speedRig) byMCP(job speedJob) speedCost {
	cmd := r.command(r.TempDir(), "mcp", "--max-chars", "2000000")
	session, err := connectMCP(&sdk.CommandTransport{Command: cmd})
	watchtest.Must(r, err)
	defer session.Close()
	arguments := job.posted()
	took := medianTime(r.B, job.expected, func() (string, error) {
		result, err := session.CallTool(r.Context(), &sdk.CallToolParams{Name: job.Feature, Arguments: arguments})
		if err != nil {
			return "", err
		}
		return result.Content[0].(*sdk.TextContent).Text, nil
	})
	return speedCost{took, peakMB(cmd.Process.Pid)}
}

// inGo has a new process of this benchmark call [timeHere].
func (r speedRig) inGo(job speedJob, peer bool) (cost speedCost) {
	job.Peer = peer
	encoded, err := json.Marshal(job)
	watchtest.Must(r, err)
	cmd := exec.CommandContext(r.Context(), os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkSpeed$",
		"-test.benchtime=1x")
	cmd.Env = append(os.Environ(), speedJobVariable+"="+string(encoded))
	output, err := cmd.CombinedOutput()
	_, figures, _ := strings.Cut(string(output), "cost:")
	if _, scanErr := fmt.Sscan(figures, &cost.Time, &cost.MB); err != nil || scanErr != nil {
		r.Fatalf("%v\n%s", errors.Join(err, scanErr), output)
	}
	return cost
}

func timeHere(b *testing.B, encoded string) {
	var job speedJob
	watchtest.Must(b, json.Unmarshal([]byte(encoded), &job))
	body, err := os.ReadFile(job.File)
	watchtest.Must(b, err)
	recipe, err := read.ParseWant([]byte(speedWant))
	if job.Feature == "extract" {
		recipe, err = read.ParseRecipe(job.Recipe)
	}
	watchtest.Must(b, err)
	expected := speedExpected(job.Feature)
	call := func() (string, error) { return callLibrary(b.Context(), job.Feature, recipe, body) }
	switch {
	case job.Peer && job.Feature == "extract":
		call = func() (string, error) { return callGoquery(recipe, body) }
	case job.Peer:
		expected, call = "", func() (string, error) {
			_, err := html.Parse(bytes.NewReader(body))
			return "", err
		}
	}
	fmt.Printf("cost: %d %d\n", medianTime(b, expected, call), peakMB(os.Getpid()))
}

func callGoquery(recipe *read.Recipe, body []byte) (text string, err error) {
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	for _, field := range recipe.Fields {
		text += document.Find(field.Selector).Text()
	}
	return text, nil
}

// callLibrary goes from bytes to the result, and returns the part of it that is checked.
func callLibrary(ctx context.Context, feature string, recipe *read.Recipe, body []byte) (string, error) {
	from, _ := page.ParseBaseURL(speedAddress)
	source, err := page.NewSource(body, "", from)
	if err != nil {
		return "", err
	}
	switch feature {
	case "read":
		result, err := new(read.Reader).Read(ctx, recipe, read.Options{}, source)
		return fmt.Sprint(result.Values), err
	case "extract":
		result, err := new(read.Reader).Extract(ctx, recipe, read.Options{}, source)
		return fmt.Sprint(result.Values), err
	}
	p, err := source.Parse()
	if err != nil {
		return "", err
	}
	switch feature {
	case "markdown":
		result, err := markdown.Convert(p, markdown.Options{})
		return result.Markdown, err
	case "ask":
		answer, err := markdown.Ask(p, speedQuestion)
		return answer.Text, err
	}
	list, err := items.Find(p, items.Options{})
	if err != nil || len(list.Items) == 0 {
		return "", err
	}
	last, err := json.Marshal(list.Items[len(list.Items)-1])
	return string(last), err
}

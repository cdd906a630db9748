package rest

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/read"
)

type postedPage struct {
	HTML   string      `json:"html"`
	Recipe read.Recipe `json:"recipe"`
	NoHeal bool        `json:"no_heal"`
}

// plainExtract is what one would write with echo and goquery.
func plainExtract(c echo.Context) error {
	var request postedPage
	if err := c.Bind(&request); err != nil {
		return err
	}
	document, err := goquery.NewDocumentFromReader(strings.NewReader(request.HTML))
	if err != nil {
		return err
	}
	values := map[string]string{}
	for _, field := range request.Recipe.Fields {
		values[field.Name] = strings.TrimSpace(document.Find(field.Selector).First().Text())
	}
	return c.JSON(http.StatusOK, map[string]any{"status": "ok", "values": values})
}

func unzip(b *testing.B, name string) []byte {
	file, err := os.Open(filepath.Join(os.Getenv("DOWSE_CORPUS"), name))
	if err != nil {
		b.Skip("DOWSE_CORPUS names no corpus folder:", err)
	}
	defer file.Close()
	reader, err := gzip.NewReader(file)
	watchtest.Must(b, err)
	data, err := io.ReadAll(reader)
	watchtest.Must(b, err)
	return data
}

// speedBodies returns a request for each page of the corpus's speed suite.
func speedBodies(b *testing.B, escapeHTML bool) (bodies [][]byte) {
	for line := range bytes.Lines(unzip(b, "speed.jsonl.gz")) {
		var sample struct {
			Page      string
			Selectors []string
		}
		watchtest.Must(b, json.Unmarshal(line, &sample))
		request := postedPage{HTML: string(unzip(b, sample.Page))}
		for i, selector := range sample.Selectors {
			request.Recipe.Fields = append(request.Recipe.Fields, read.Field{
				Name: fmt.Sprint("f", i), Rule: read.Rule{Selector: selector},
			})
		}
		var body bytes.Buffer
		encoder := json.NewEncoder(&body)
		encoder.SetEscapeHTML(escapeHTML)
		watchtest.Must(b, encoder.Encode(request))
		bodies = append(bodies, body.Bytes())
	}
	return bodies
}

// postAll returns how long two clients take to have every body answered.
func postAll(b *testing.B, server *httptest.Server, bodies [][]byte) time.Duration {
	var clients errgroup.Group
	clients.SetLimit(2)
	start := time.Now()
	for _, body := range bodies {
		clients.Go(func() error {
			request, _ := http.NewRequest(http.MethodPost, server.URL+"/v1/extract", bytes.NewReader(body))
			request.Header = http.Header{"Authorization": {"Bearer bench"}, "Content-Type": {"application/json"}}
			response, err := server.Client().Do(request)
			if err != nil {
				return err
			}
			defer response.Body.Close()
			if answer, _ := io.ReadAll(response.Body); !bytes.Contains(answer, []byte(`"status":"ok"`)) {
				return fmt.Errorf("%s: %.200s", response.Status, answer)
			}
			return nil
		})
	}
	watchtest.Must(b, clients.Wait())
	return time.Since(start)
}

// BenchmarkExtract posts the same pages, in turns, to /v1/extract and to a plain
// handler. Go's encoder writes "<" as an escape, and most others do not.
func BenchmarkExtract(b *testing.B) {
	plain := echo.New()
	plain.POST("/v1/extract", plainExtract)
	theirs := httptest.NewServer(plain)
	defer theirs.Close()
	ours := httptest.NewServer(New(api.New(api.Config{}), Config{
		Token: "bench", Log: slog.New(slog.NewTextHandler(io.Discard, nil)),
	}))
	defer ours.Close()
	for _, escapeHTML := range []bool{false, true} {
		b.Run(fmt.Sprint("escaped=", escapeHTML), func(b *testing.B) {
			bodies := speedBodies(b, escapeHTML)
			var ourTime, theirTime time.Duration
			for b.Loop() {
				ourTime += postAll(b, ours, bodies)
				theirTime += postAll(b, theirs, bodies)
			}
			b.ReportMetric(float64(b.N*len(bodies))/ourTime.Seconds(), "dowse-req/s")
			b.ReportMetric(float64(b.N*len(bodies))/theirTime.Seconds(), "plain-req/s")
			b.ReportMetric(theirTime.Seconds()/ourTime.Seconds(), "times")
		})
	}
}

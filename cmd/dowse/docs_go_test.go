package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	goBlock     = regexp.MustCompile("(?s)```go\n(.*?)```")
	declaration = regexp.MustCompile(`(?m)^(\w[\w, ]*) :=`)
)

// exampleScope holds the packages and the variables that the examples in the docs take as given.
const exampleScope = `package examples

import (
	"context"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

var (
	ctx context.Context
	address, dir, markup, pageText, paragraph, url string
	document *goquery.Document
	loader page.Loader
	p *page.Page
	reader read.Reader
	source, otherSource *page.Source
	want *read.Want
)

func use(...any) {}
`

func TestGoExamplesInTheDocsCompile(t *testing.T) {
	_, err := exec.LookPath("go")
	needInstalled(t, err)
	code := exampleScope
	for name, text := range manual(t) {
		for _, at := range goBlock.FindAllStringSubmatchIndex(text, -1) {
			line := 1 + strings.Count(text[:at[2]], "\n")
			code += asFunction(name, line, text[at[2]:at[3]])
		}
	}
	if code == exampleScope {
		t.Fatal("found no Go examples in the docs")
	}
	path := filepath.Join(t.TempDir(), "examples.go")
	if err := os.WriteFile(path, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", path).CombinedOutput(); err != nil {
		t.Errorf("%v: %s\nAdd what an example takes as given to exampleScope.", err, out)
	}
}

// asFunction uses each variable that an example declares, and has errors point at the example's own lines.
func asFunction(name string, line int, example string) string {
	for _, declared := range declaration.FindAllStringSubmatch(example, -1) {
		names := strings.NewReplacer("_, ", "", ", _", "").Replace(declared[1])
		example += "use(" + names + ")\n"
	}
	return fmt.Sprintf("\nfunc _() {\n//line %s:%d\n%s}\n", name, line, example)
}

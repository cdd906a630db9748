package crawl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
)

const (
	// A name of so many characters, of up to four bytes each, fits every file system with its ending.
	longestFileName = 56
	deepestFolder   = 8
)

var (
	pageEnding = pattern.Lazy(`(?i)\.(x?html?|php|aspx?|jsp)(\.gz)?$`)
	deviceName = pattern.Lazy(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// A markdownFolder writes a file for each page, named after its address.
type markdownFolder struct {
	root  *os.Root
	plan  *Plan
	host  string  // of the first address; the pages of others get a folder for theirs
	taken hashSet // names, in lower case since some file systems ignore it
}

// openMarkdownFolder goes on after the pages that are written already.
func openMarkdownFolder(dir string, plan *Plan, written []string) (*markdownFolder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("open the output: %w", err)
	}
	f := &markdownFolder{root: root, plan: plan, taken: hashSet{}}
	if u, err := url.Parse(plan.First()); err == nil {
		f.host = hostName(u)
	}
	for _, address := range written {
		f.claim(page.Shown(address))
	}
	return f, nil
}

// Write leaves no file for a page that was not read.
func (f *markdownFolder) Write(result Result) error {
	c := result.Content
	name := f.claim(c.Source)
	if c.Status != page.OK {
		return nil
	}
	quoted := func(text string) []byte {
		data, _ := json.Marshal(text) // a JSON string is one of YAML too
		return data
	}
	text := fmt.Appendf(nil, "---\nsource: %s\ntitle: %s\n---\n\n%s\n",
		quoted(c.Source), quoted(c.Title), strings.TrimRight(c.Markdown, "\n"))
	err := f.root.MkdirAll(path.Dir(name), 0o777)
	return cmp.Or(err, f.root.WriteFile(name, text, 0o666))
}

func (f *markdownFolder) Close() error { return f.root.Close() }

// claim returns the name of a page's file, which is numbered if another page has it.
func (f *markdownFolder) claim(address string) string {
	stem := f.stemOf(address)
	name := stem
	for n := 2; !f.taken.add(hashOf(strings.ToLower(name))); n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	return name + ".md"
}

func (f *markdownFolder) stemOf(address string) string {
	location, query := address, ""
	if !load.IsURL(address) {
		location = f.plan.relative(address)
	} else if u, err := url.Parse(address); err == nil {
		location, query = u.Path, u.RawQuery+u.Fragment
		if hostName(u) != f.host {
			location = u.Host + "/" + location
		}
	}
	folder, file := path.Split(location)
	file = cmp.Or(pageEnding().ReplaceAllString(file, ""), "index")
	if query != "" {
		file += "_" + query
	}
	names := strings.FieldsFunc(folder, func(r rune) bool { return r == '/' })
	names = append(slices.Clip(names[:min(len(names), deepestFolder)]), file)
	for i, name := range names {
		names[i] = safeName(name)
	}
	return strings.Join(names, "/")
}

// safeName returns a name that is plain on every system: not hidden, no option, no device and no page's file.
func safeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name)
	name = strings.TrimRight(strings.TrimLeft(name[:clip.Offset(name, longestFileName)], ".-"), ".")
	if name == "" || deviceName().MatchString(name) {
		name = "_" + name
	}
	if strings.EqualFold(path.Ext(name), ".md") {
		name += "_"
	}
	return name
}

package crawl

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

const (
	// DefaultMaxPages is the default of [Plan.MaxPages].
	DefaultMaxPages = 1000
	// mostAddresses bounds the frontier.
	mostAddresses = 5_000_000
	mostPatterns  = 100
)

// A Plan says where a crawl starts, what it reads and how far it goes.
// It has one of Starts, Pages and Sitemap, and one of Want, Recipe and Markdown.
type Plan struct {
	// Starts are URLs whose links are followed. A file or a folder among them is read as it is.
	Starts []string `json:"starts,omitempty"`
	// Pages, and those that the Sitemap names, are read as they are unless Depth is set.
	Pages   []string `json:"pages,omitempty"`
	Sitemap string   `json:"sitemap,omitempty"`

	// With a Want or a Recipe, the rows of a start's main list and of its next pages lead to the pages to read.
	Want   *read.Want   `json:"want,omitempty"`
	Recipe *read.Recipe `json:"recipe,omitempty"`
	// NoHeal allows no model beside a Recipe, even on a page of another template.
	NoHeal bool `json:"no_heal,omitempty"`
	// With Markdown, every link within the site is followed.
	Markdown *markdown.Options `json:"markdown,omitempty"`

	// MaxPages is the most results.
	MaxPages int `json:"max_pages,omitempty"`
	// Depth is how many links lie between a start and a page, at most; a list's next page costs none.
	// With fields, the pages short of it are lists. nil means 1 with fields and no limit with Markdown.
	Depth *int `json:"depth,omitempty"`
	// Include and Exclude are patterns for an address's path and query, in which * stands for any
	// text. One that starts with / or a scheme must match from the start, and one that ends in $ to the end.
	Include []string `json:"include,omitempty"`
	Exclude []string `json:"exclude,omitempty"`
}

func countTrue(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

// Check reports what is wrong with a plan.
func (p *Plan) Check() error {
	patterns := slices.Concat(p.Include, p.Exclude)
	switch {
	case countTrue(len(p.Starts) > 0, len(p.Pages) > 0, p.Sitemap != "") != 1:
		return errors.New("give one of a page to start from, a list of URLs and a sitemap")
	case countTrue(p.Want != nil, p.Recipe != nil, p.Markdown != nil) != 1:
		return errors.New("say what to read with one of a want, a schema, a recipe and markdown")
	case p.NoHeal && p.Recipe == nil:
		return errors.New("only a recipe can be read with no model; give one, or allow healing")
	case p.MaxPages < 0 || p.MaxPages > mostAddresses:
		return fmt.Errorf("the most pages must be from 1 to %d", mostAddresses)
	case p.Depth != nil && *p.Depth < 0:
		return errors.New("the depth cannot be negative; 0 follows no link")
	case len(patterns) > mostPatterns || slices.Contains(patterns, ""):
		return fmt.Errorf("give up to %d patterns to include or exclude, none empty, like /docs/*", mostPatterns)
	case p.Markdown == nil:
		return p.Fields().Prepare()
	}
	return nil
}

// Fields returns the fields of each result: those of the want or the recipe, or the title and the markdown.
func (p *Plan) Fields() *read.Recipe {
	switch {
	case p.Want != nil:
		return p.Want
	case p.Recipe != nil:
		return p.Recipe
	}
	return &read.Recipe{Fields: []read.Field{{Name: titleField}, {Name: markdownField}}}
}

// First returns the first address that the plan names.
func (p *Plan) First() string { return p.named()[0] }

func (p *Plan) named() []string { return slices.Concat(p.Starts, p.Pages, []string{p.Sitemap}) }

// SitemapAddress returns the Sitemap, or a lone start that is named like one, or "".
func (p *Plan) SitemapAddress() string {
	if len(p.Starts) == 1 && strings.HasSuffix(strings.TrimSuffix(p.Starts[0], ".gz"), ".xml") {
		return p.Starts[0]
	}
	return p.Sitemap
}

func (p *Plan) depth() int {
	switch {
	case p.Depth != nil:
		return *p.Depth
	case len(p.Starts) == 0 || p.SitemapAddress() != "":
		return 0
	case p.Markdown != nil:
		return math.MaxInt32
	}
	return 1
}

// relative returns the path of a file below the start that it was found in, with slashes.
func (p *Plan) relative(file string) string {
	for _, start := range p.Starts {
		if below, err := filepath.Rel(start, file); err == nil && below != "." && filepath.IsLocal(below) {
			return filepath.ToSlash(below)
		}
	}
	return filepath.Base(file)
}

// patterns match addresses as [Plan.Include] says.
type patterns []*regexp.Regexp

func compilePatterns(texts []string) (compiled patterns) {
	for _, text := range texts {
		text, toEnd := strings.CutSuffix(strings.ToValidUTF8(text, "*"), "$")
		expression := strings.ReplaceAll(regexp.QuoteMeta(text), `\*`, ".*")
		if strings.HasPrefix(text, "/") || load.IsURL(text) {
			expression = "^" + expression
		}
		if toEnd {
			expression += "$"
		}
		compiled = append(compiled, regexp.MustCompile(expression))
	}
	return compiled
}

// match takes a URL, or a file's path with a slash before it.
func (p patterns) match(address string) bool {
	if len(p) == 0 {
		return false
	}
	origin, path := "", address
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		origin, path = u.Scheme+"://"+u.Host, u.RequestURI()
	}
	typed, _ := url.PathUnescape(path) // as an address bar shows it
	return slices.ContainsFunc(p, func(pattern *regexp.Regexp) bool {
		before := ""
		if strings.HasPrefix(pattern.String(), "^http") {
			before = origin
		}
		return pattern.MatchString(before+path) || pattern.MatchString(before+typed)
	})
}

package batch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/read"
)

// Escalate is the verdict that every batch has and that is never acted on.
const Escalate = "escalate"

const (
	maxDefinitionBytes = 256 << 10
	maxDepth           = 32
)

// A Definition describes a queue and what may be done to its items. Get one from [ParseDefinition].
type Definition struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Rules   string `json:"rules"` // for the reviewer
	Queue   struct {
		URL    string `json:"url"`
		Recipe Recipe `json:"recipe"` // with a row, and a field named id
	} `json:"queue"`
	Item struct {
		URL    string `json:"url"` // a template over the queue's fields
		Recipe Recipe `json:"recipe"`
		// Optional fields may be absent, and Volatile ones may change. Tokens are
		// read just before a write, for it, and are kept nowhere.
		Optional []string `json:"optional,omitempty"`
		Volatile []string `json:"volatile,omitempty"`
		Tokens   []string `json:"tokens,omitempty"`
	} `json:"item"`
	Verdicts map[string]Verdict `json:"verdicts"`
	// ReadPosts are addresses to which the pages may post while they are only read.
	ReadPosts []string `json:"read_posts,omitempty"`
	Limits    Limits   `json:"limits"`

	queue *url.URL
}

// A Recipe is a [read.Recipe] inside a definition.
type Recipe struct{ *read.Recipe }

// UnmarshalJSON checks the recipe as package read does.
func (r *Recipe) UnmarshalJSON(data []byte) (err error) {
	r.Recipe, err = read.ParseRecipe(data)
	if err != nil {
		// The place that it names is in the JSON, which the user never saw.
		message := err.Error()
		if _, rest, found := strings.Cut(message, ": "); found && strings.HasPrefix(message, "line ") {
			message = rest
		}
		return errors.New("in a recipe: " + message)
	}
	return nil
}

func (r Recipe) names() (names []string) {
	for _, f := range r.Fields {
		names = append(names, f.Name)
	}
	return names
}

// A Verdict is one thing that the reviewer may decide. With neither Request nor Goal it changes nothing.
type Verdict struct {
	When string `json:"when,omitempty"`
	// Needs are the values that the reviewer gives with it, each with its choices, if it has any.
	Needs   map[string][]string `json:"needs,omitempty"`
	Request *Request            `json:"request,omitempty"`
	Goal    string              `json:"goal,omitempty"` // done on the item's page, and kept as one skill
	// Expect is what the item's fields read afterwards; with ExpectGone its page is gone instead.
	Expect     map[string]string `json:"expect,omitempty"`
	ExpectGone bool              `json:"expect_gone,omitempty"`
}

func (v Verdict) acts() bool { return v.Request != nil || v.Goal != "" }

// Limits bound a live run.
type Limits struct {
	BatchSize    int `json:"batch_size"`
	PerMinute    int `json:"per_minute"`
	ErrorsInARow int `json:"errors_in_a_row"`
}

// ParseDefinition reads and checks YAML or JSON. Its errors wrap [ErrInvalid].
func ParseDefinition(file []byte) (*Definition, error) {
	if len(file) > maxDefinitionBytes {
		return nil, invalid("the definition is over %d KB; check that it is the right file", maxDefinitionBytes>>10)
	}
	text := unixLines(file)
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, invalid("the definition is not UTF-8 text; save it as UTF-8")
	}
	if err := checkShape(text); err != nil {
		return nil, err
	}
	var versioned struct{ Version int }
	if yaml.Unmarshal([]byte(text), &versioned) == nil && versioned.Version > Version {
		return nil, invalid("the definition has version %d and this dowse reads up to %d; upgrade dowse",
			versioned.Version, Version)
	}
	d := &Definition{Limits: Limits{BatchSize: 25, PerMinute: 30, ErrorsInARow: 3}}
	if err := yaml.UnmarshalWithOptions([]byte(text), d, yaml.Strict(), yaml.UseJSONUnmarshaler()); err != nil {
		return nil, invalid("%s; see docs/batches.md for the keys, and quote a value that starts with {{ or #",
			yaml.FormatError(err, false, false))
	}
	d.Version = Version
	if err := d.check(); err != nil {
		return nil, invalid("%w", err)
	}
	return d, nil
}

func unixLines(file []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(plain.Decode(file)))
}

// checkShape refuses what would make a small file cost much, or hide a part of it.
func checkShape(text string) error {
	depth, begun, ended := 0, false, false
	for _, t := range lexer.Tokenize(text) {
		switch t.Type {
		case token.CommentType:
			continue
		case token.DocumentHeaderType, token.DocumentEndType:
			ended = begun
			continue
		case token.AliasType:
			return invalid("line %d: a definition takes no YAML aliases; write the value out, or quote it",
				t.Position.Line)
		case token.MappingStartType, token.SequenceStartType:
			depth++
		case token.MappingEndType, token.SequenceEndType:
			depth--
		}
		begun = true
		if ended {
			return invalid("line %d: a second YAML document begins; keep one definition in a file", t.Position.Line)
		} else if depth > maxDepth {
			return invalid("line %d: brackets are nested over %d deep; close them", t.Position.Line, maxDepth)
		}
	}
	return nil
}

func isName(name string) bool {
	return name != "" && len(name) <= 64 && name[0] != '-' &&
		strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

func (d *Definition) check() (err error) {
	d.queue, err = url.Parse(d.Queue.URL)
	switch {
	case d.Name == "":
		return errors.New("the definition has no name; see docs/batches.md for a whole one")
	case !isName(d.Name):
		return fmt.Errorf("name %q will not do; give the batch one of small letters, digits, - and _", d.Name)
	case strings.TrimSpace(d.Rules) == "":
		return errors.New("rules is empty; say there how the reviewer should decide")
	case err != nil || d.queue.Host == "" || d.queue.Scheme != "http" && d.queue.Scheme != "https" ||
		d.queue.User != nil:
		return errors.New(
			"queue.url is no plain URL; write it like https://admin.example.com/reviews, with no password",
		)
	case d.Queue.Recipe.Recipe == nil || d.Queue.Recipe.Row == "" || !slices.Contains(d.Queue.Recipe.names(), "id"):
		return errors.New("queue.recipe needs a row and a field named id")
	case d.Item.Recipe.Recipe == nil || d.Item.Recipe.Row != "":
		return errors.New("item.recipe needs fields, and no row")
	case d.Item.URL == "":
		return errors.New(`item.url is empty; write it like /reviews/{{id}}, or "{{link}}" for a field of the queue`)
	case min(d.Limits.BatchSize, d.Limits.PerMinute, d.Limits.ErrorsInARow) < 1:
		return errors.New("each of the limits is at least 1; leave one out for its default")
	}
	return cmp.Or(d.checkItem(), d.checkVerdicts())
}

func (d *Definition) checkItem() error {
	if err := checkSlots("item.url", d.Queue.Recipe.names(), d.Item.URL); err != nil {
		return err
	}
	if len(goal.Slots(d.Item.URL)) == 0 {
		return errors.New("item.url is the same for every item; put a field of the queue in it, like /reviews/{{id}}")
	}
	if _, whole := wholeSlot(d.Item.URL); !whole {
		if err := d.checkAddress(d.Item.URL); err != nil {
			return fmt.Errorf("item.url: %w", err)
		}
	}
	for _, name := range slices.Concat(d.Item.Optional, d.Item.Volatile, d.Item.Tokens) {
		if name == "id" || !slices.Contains(d.Item.Recipe.names(), name) {
			return fmt.Errorf("%q cannot be optional, volatile or a token; name a field of item.recipe other than id",
				name)
		}
	}
	for _, name := range d.shown() {
		if slices.Contains(ownColumns, foldName(name)) {
			return fmt.Errorf("the field name %q is taken by a column of the verdicts; choose another", name)
		}
	}
	for _, address := range d.ReadPosts {
		if to, err := d.queue.Parse(address); err != nil || address == "" || to.Host == "" {
			return fmt.Errorf("read_posts: %q is no address; write it like /graphql", address)
		}
	}
	return nil
}

// shown returns the item's fields that the reviewer sees, beside its id.
func (d *Definition) shown() []string {
	return slices.DeleteFunc(d.Item.Recipe.names(), func(name string) bool {
		return name == "id" || slices.Contains(d.Item.Tokens, name)
	})
}

func (d *Definition) checkVerdicts() error {
	acts := false
	for _, name := range slices.Sorted(maps.Keys(d.Verdicts)) {
		if err := d.checkVerdict(name, d.Verdicts[name]); err != nil {
			return fmt.Errorf("verdict %q: %w", name, err)
		}
		acts = acts || d.Verdicts[name].acts()
	}
	if !acts {
		return errors.New("no verdict has a request or a goal; add one under verdicts")
	}
	if _, described := d.Verdicts[Escalate]; !described {
		d.Verdicts[Escalate] = Verdict{When: "you are unsure; nothing is done to the item"}
	}
	return nil
}

func (d *Definition) checkVerdict(name string, v Verdict) error {
	switch expects := len(v.Expect) > 0; {
	case !isName(name):
		return errors.New("name it with small letters, digits, - and _")
	case name == Escalate && v.acts():
		return errors.New("an escalation is never acted on; take out its request or goal")
	case v.Request != nil && v.Goal != "":
		return errors.New("it has both a request and a goal; keep one")
	case v.acts() && expects == v.ExpectGone:
		return errors.New("say how to tell that it worked, with either expect or expect_gone")
	case !v.acts() && (expects || v.ExpectGone):
		return errors.New("it expects a change and makes none; add a request or a goal")
	}
	known := append(d.shown(), "id")
	for _, need := range slices.Sorted(maps.Keys(v.Needs)) {
		taken := func(name string) bool { return foldName(name) == foldName(need) }
		if !isName(need) || slices.ContainsFunc(slices.Concat(ownColumns, d.Item.Recipe.names()), taken) {
			return fmt.Errorf("it cannot need %q; choose a name of small letters that no field or column has", need)
		}
		known = append(known, need)
	}
	for field, want := range v.Expect {
		if !slices.Contains(d.shown(), field) {
			return fmt.Errorf("expect names %q; use a field of item.recipe: %s", field, strings.Join(d.shown(), ", "))
		}
		if strings.TrimSpace(want) == "" {
			return fmt.Errorf("expect.%s is empty, as a page that failed to load would be; give a text", field)
		}
		if err := checkSlots("expect", known, want); err != nil {
			return err
		}
	}
	if v.Request != nil {
		return d.checkRequest(v.Request, slices.Concat(known, d.Item.Tokens))
	}
	return checkSlots("goal", known, v.Goal)
}

func checkSlots(where string, known []string, template string) error {
	for _, slot := range goal.Slots(template) {
		if !slices.Contains(known, slot) {
			return fmt.Errorf("%s names {{%s}}; use one of %s", where, slot, strings.Join(known, ", "))
		}
	}
	return nil
}

// key is the same for every run of a definition, and after it is edited.
func (d *Definition) key() string { return digest(d.Name, originOf(d.queue)) }

package crawl

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// The fields of a [Content], as columns.
const titleField, markdownField = "title", "markdown"

// A Result is what a crawl gives for one page: a Record with fields, or Content with markdown.
type Result struct {
	Record  *read.Result `json:"record,omitempty"`
	Content *Content     `json:"content,omitempty"`
}

// Content is the main content of a page.
type Content struct {
	Source   string      `json:"source"`
	FinalURL string      `json:"final_url,omitempty"` // after a redirect
	Status   page.Status `json:"status"`
	Error    string      `json:"error,omitempty"`
	Title    string      `json:"title"`
	Markdown string      `json:"markdown"`
}

// Line returns what a line of JSON output holds.
func (r Result) Line() any {
	if r.Content != nil {
		return r.Content
	}
	return r.Record
}

// Status says whether the page was read.
func (r Result) Status() page.Status {
	if r.Content != nil {
		return r.Content.Status
	}
	return r.Record.Status
}

// asRecord gives content the form that a table is written from.
func (r Result) asRecord() *read.Result {
	c := r.Content
	if c == nil {
		return r.Record
	}
	text := func(text string) types.Value { return types.Value{Kind: types.Text, Text: text} }
	typed := map[string]any{titleField: text(c.Title), markdownField: text(c.Markdown)}
	return &read.Result{Source: c.Source, Status: c.Status, Error: c.Error, Record: read.Record{Typed: typed}}
}

// Write adds the result of a crawl to a report that was made for its [Plan.Fields].
func (r *Report) Write(result Result) error {
	if result.Content == nil || r.format.Tabular() {
		return r.Add(result.asRecord())
	}
	r.add(result.Status(), false)
	return r.writer.Write(result.Content)
}

// unread returns the result of a page that gave nothing.
func (p *Plan) unread(why Unread) Result {
	if p.Markdown != nil {
		return Result{Content: &Content{Status: why.Status, Error: why.Error}}
	}
	record := read.Record{Values: map[string]any{}, Typed: map[string]any{}, Reasons: map[string]read.Reason{}}
	for _, f := range p.Fields().Fields {
		record.Missing, record.Reasons[f.Name] = append(record.Missing, f.Name), read.Absent
	}
	return Result{Record: &read.Result{Status: why.Status, Error: why.Error, Record: record, Healed: []string{}}}
}

// DecodeLine reverses the JSON encoding of a [Result.Line].
func (p *Plan) DecodeLine(data []byte) (result Result, err error) {
	if p.Markdown != nil {
		err = json.Unmarshal(data, &result.Content)
		return result, err
	}
	result.Record, err = DecodeResult(data, p.Fields())
	return result, err
}

// DecodeOutcome reverses the JSON encoding of an outcome, such as one from another machine.
func (p *Plan) DecodeOutcome(data []byte) (*Outcome, error) {
	var sent struct {
		Outcome
		Record json.RawMessage `json:"record"`
	}
	err := json.Unmarshal(data, &sent)
	if err == nil && sent.Record != nil {
		sent.Result, err = p.DecodeLine(sent.Record)
	}
	if sent.Lesson != nil {
		err = errors.Join(err, sent.Lesson.Recipe.Prepare())
	}
	return &sent.Outcome, err
}

// Trouble names a page that was not read, and says why.
func (r Result) Trouble() string {
	record := r.asRecord()
	return record.Source + ": " + cmp.Or(record.Error, record.Status.Advice())
}

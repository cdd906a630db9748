package hosted

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/clip"
)

// What every back end accepts in one request.
const (
	maxQuestions    = 64
	maxRequestBytes = 60 << 10
	// imageTokens is a guess, used only until the server reports its count.
	imageTokens = 1500
)

// A Client is a [decide.Model] on one back end. It is safe for concurrent use.
type Client struct {
	endpoint
	vision bool
	budget *Budget
	http   *retryablehttp.Client

	outage atomic.Pointer[outage]
	format atomic.Int32 // the strictest reply format that a chat server has not refused
}

// New checks a configuration and returns its client. It sends nothing.
func New(config Config) (*Client, error) {
	if config.Getenv == nil {
		config.Getenv = os.Getenv
	}
	e, err := resolve(config.Model, config.Getenv)
	if err != nil {
		return nil, err
	}
	vision := config.Vision
	if e.name != chat {
		vision = e.name != openRouter && strings.Contains(e.model, "clef")
	}
	return &Client{
		endpoint: e, vision: vision, budget: config.Budget, http: newHTTPClient(cmp.Or(config.Timeout, e.timeout)),
	}, nil
}

// String names the back end and the model, as [Config.Model] does.
func (c *Client) String() string { return strings.TrimSuffix(c.name+":"+c.model, ":") }

// Sees reports whether the model is sent [decide.Request.Screenshot].
func (c *Client) Sees() bool { return c.vision }

// Priced reports whether the cost of a request is known before it is sent.
func (c *Client) Priced() bool { return c.priced }

// Decide implements [decide.Model]. All questions go in one request unless the
// back end's limits forbid it. The usage is valid with an error too.
func (c *Client) Decide(ctx context.Context, request decide.Request) (decide.Response, error) {
	d := decision{Client: c, state: cmp.Or(clip.Text(strings.TrimSpace(request.Context), maxContext), "A web page.")}
	if c.vision {
		d.image = fitted(request.Screenshot)
	}
	answers, err := d.answer(ctx, request.Questions)
	if err != nil {
		return decide.Response{Usage: d.usage}, fmt.Errorf("model %s: %w", c, err)
	}
	d.usage.Decisions = len(request.Questions)
	return decide.Response{Answers: answers, Usage: d.usage}, nil
}

// A decision is one call of Decide.
type decision struct {
	*Client
	state string
	image []byte
	usage decide.Usage
}

// answer splits a question with too many options into heats, whose winners
// then meet in a final.
func (d *decision) answer(ctx context.Context, questions []decide.Question) ([]decide.Answer, error) {
	size := d.maxOptions - 1
	var heats []decide.Question
	for _, q := range questions {
		for options := range slices.Chunk(q.Options, size) {
			heats = append(heats, decide.Question{Ask: q.Ask, Options: options})
		}
	}
	results, err := d.askInBatches(ctx, heats)
	if err != nil {
		return nil, err
	}
	answers := make([]decide.Answer, len(questions))
	for i, q := range questions {
		count := (len(q.Options) + size - 1) / size
		answers[i], err = d.final(ctx, q, results[:count], size)
		if err != nil {
			return nil, err
		}
		results = results[count:]
	}
	return answers, nil
}

func (d *decision) final(
	ctx context.Context, q decide.Question, heats []decide.Answer, size int,
) (decide.Answer, error) {
	if len(heats) == 1 {
		return heats[0], nil
	}
	final, places := decide.Question{Ask: q.Ask}, []int{}
	for i, heat := range heats {
		if best, probability := heat.Best(); probability > heat.None {
			final.Options, places = append(final.Options, q.Options[i*size+best]), append(places, i*size+best)
		}
	}
	answer := decide.Answer{Probabilities: make([]float64, len(q.Options)), None: 1}
	switch len(places) {
	case 0:
	case 1:
		heat := places[0] / size
		copy(answer.Probabilities[heat*size:], heats[heat].Probabilities)
		answer.None = heats[heat].None
	default:
		result, err := d.answer(ctx, []decide.Question{final})
		if err != nil {
			return answer, err
		}
		for i, place := range places {
			answer.Probabilities[place] = result[0].Probabilities[i]
		}
		answer.None = result[0].None
	}
	return answer, nil
}

func (d *decision) askInBatches(ctx context.Context, questions []decide.Question) ([]decide.Answer, error) {
	ask := d.askSystemOne
	if d.name == chat {
		ask = d.askChat
	}
	var answers []decide.Answer
	for len(questions) > 0 {
		count := d.fitting(questions)
		batch, err := ask(ctx, questions[:count])
		if refusedWith(err, http.StatusRequestEntityTooLarge) != nil && len(d.image) > 0 {
			d.image = nil // the text alone will do
			continue
		}
		if err != nil {
			return nil, err
		}
		answers, questions = append(answers, batch...), questions[count:]
	}
	return answers, nil
}

// fitting returns how many of the questions, at least one, go in one request.
func (d *decision) fitting(questions []decide.Question) int {
	const maxOptionsInAll = 1000 // of a chat schema
	state, _ := encode(d.state)
	size, options := len(state), 0
	for i, q := range questions {
		encoded, _ := encode(choiceQuestion(q))
		size, options = size+len(encoded)+len(`"q00":,`), options+len(q.Options)+1
		if i > 0 && (i == maxQuestions || size > maxRequestBytes || options > maxOptionsInAll) {
			return i
		}
	}
	return len(questions)
}

// send posts one request within the budget, adds it to usage and returns the
// reply. imageCharacters is how much of the body is a picture.
func (c *Client) send(
	ctx context.Context, request object, imageCharacters int, usage *decide.Usage,
) (gjson.Result, error) {
	if down := c.outage.Load(); down != nil && time.Now().Before(down.until) {
		return gjson.Result{}, down.err
	}
	body, err := encode(request)
	if err != nil {
		return gjson.Result{}, err
	}
	tokens := estimateTokens(utf8.RuneCount(body)-imageCharacters) + min(imageCharacters, imageTokens)
	reserved := c.cost(tokens)
	if err := c.budget.reserve(reserved); err != nil {
		return gjson.Result{}, err
	}
	usage.Requests++
	data, err := c.post(ctx, body)
	if err != nil {
		c.budget.correct(reserved, 0)
		return gjson.Result{}, err
	}
	reply := gjson.ParseBytes(data)
	if c.name == cloudflare {
		reply = reply.Get("result")
	}
	tokens, cost := c.bill(reply.Get("usage"), tokens)
	c.budget.correct(reserved, cost)
	usage.Add(decide.Usage{InputTokens: tokens, EstimatedUSD: cost})
	if !gjson.ValidBytes(data) {
		return reply, fmt.Errorf("%w: it is not JSON; check %s", ErrBadReply, c.urlVar)
	}
	return reply, nil
}

// bill prefers the server's own figures to the estimate.
func (c *Client) bill(usage gjson.Result, estimate int) (tokens int, usd float64) {
	tokens = cmp.Or(int(max(usage.Get("input_tokens").Int(), usage.Get("prompt_tokens").Int(), 0)), estimate)
	if cost := usage.Get("cost"); cost.Type == gjson.Number && cost.Num >= 0 {
		return tokens, cost.Num
	}
	// Only chat models charge for what they write.
	return tokens, c.cost(tokens + int(max(usage.Get("completion_tokens").Int(), 0)))
}

func (c *Client) cost(tokens int) float64 { return float64(tokens) * c.usdPerMillion / 1e6 }

// Check asks a question with a plain answer, to prove the address, key and model.
func (c *Client) Check(ctx context.Context) error {
	response, err := c.Decide(ctx, decide.Request{
		Context: "A shop's page for a kettle.",
		Questions: []decide.Question{
			{Ask: "the price", Options: []decide.Option{{Text: "Colour: blue"}, {Text: "Price: $32"}}},
		},
	})
	if err != nil {
		return err
	}
	if best, probability := response.Answers[0].Best(); best != 1 || probability <= response.Answers[0].None {
		return fmt.Errorf("model %s answers, but could not tell a price from a colour; choose another model", c)
	}
	return nil
}

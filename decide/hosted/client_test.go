package hosted

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/decide/hosted/hostedtest"
)

const picture = "\x89PNG\r\n\x1a\n a picture"

func connect(t *testing.T, backend string, config Config) (*Client, *hostedtest.Server) {
	t.Helper()
	server := hostedtest.New(t, backend)
	server.Choose(hostedtest.Containing("$32"))
	config.Model, config.Getenv = server.Model+config.Model, server.Getenv
	client, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	client.http.RetryWaitMin = time.Millisecond
	return client, server
}

func question(ask string, texts ...string) decide.Question {
	q := decide.Question{Ask: ask}
	for _, text := range texts {
		q.Options = append(q.Options, decide.Option{Text: text})
	}
	return q
}

func kettle() decide.Request {
	return decide.Request{Context: "Steel kettle, private note", Questions: []decide.Question{
		question("the price today", "Was $40", `Now "$32" <b>`+"\n\xff", ""),
		question("the weight"),
		question("", "In stock"),
	}}
}

func total(answer decide.Answer) float64 {
	sum := answer.None
	for _, p := range answer.Probabilities {
		sum += p
	}
	return sum
}

func TestEveryBackendAnswersAllQuestionsInOneRequest(t *testing.T) {
	for backend, usdPerMillion := range map[string]float64{
		"jev": 0.042, "openrouter": 0.05, "cloudflare": 0.24, "ollama": 0, "llamacpp": 0, "chat": 0,
	} {
		client, server := connect(t, backend, Config{})
		response, err := client.Decide(t.Context(), kettle())
		if err != nil {
			t.Fatalf("%s: %v", backend, err)
		}
		want := hostedtest.Probability
		if backend == "chat" {
			want = unscoredProbability
		}
		best, p := response.Answers[0].Best()
		if best != 1 || math.Abs(p-want) > 1e-6 || math.Abs(total(response.Answers[0])-1) > 1e-9 {
			t.Errorf("%s: got %+v, want the second option at %v", backend, response.Answers[0], want)
		}
		if response.Answers[1].None != 1 || response.Answers[2].None < 0.5 {
			t.Errorf("%s: got %+v, want none for both", backend, response.Answers[1:])
		}
		tokens := server.Requests()[0].Tokens
		if want := (decide.Usage{
			Decisions: 3, Requests: 1, InputTokens: tokens, EstimatedUSD: float64(tokens) * usdPerMillion / 1e6,
		}); response.Usage != want {
			t.Errorf("%s: usage is %+v, want %+v", backend, response.Usage, want)
		}
	}
}

func TestOnlyModelsThatSeeGetTheScreenshot(t *testing.T) {
	for _, tt := range []struct {
		backend string
		config  Config
		images  int
	}{
		{"cloudflare", Config{}, 1}, {"cloudflare", Config{Model: ":clef-flash"}, 1},
		{"ollama", Config{Model: ":clef"}, 1}, {"llamacpp", Config{Model: ":clef"}, 1},
		{"chat", Config{Vision: true}, 1}, {"chat", Config{}, 0}, {"jev", Config{}, 0}, {"ollama", Config{}, 0},
		{"openrouter", Config{Model: ":cloudflare/clef-flash"}, 0},
	} {
		client, server := connect(t, tt.backend, tt.config)
		request := kettle()
		request.Screenshot = []byte(picture)
		if _, err := client.Decide(t.Context(), request); err != nil || server.Requests()[0].Images != tt.images {
			t.Errorf("%s: got %v and %+v, want %d images", client, err, server.Requests(), tt.images)
		}
	}
}

func TestALargeScreenshotIsShrunkAndARefusedOneLeftOut(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 1000, 700))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var large bytes.Buffer
	if png.Encode(&large, noise) != nil || large.Len() < 500_000 {
		t.Fatalf("the picture has %d bytes", large.Len())
	}
	client, server := connect(t, "cloudflare", Config{})
	server.Fail(hostedtest.TooLarge)
	request := kettle()
	request.Screenshot = large.Bytes()
	_, err := client.Decide(t.Context(), request)
	sent := server.Requests()
	if err != nil || len(sent) != 2 || sent[0].Images != 1 || sent[1].Images != 0 {
		t.Errorf("got %v after %d requests, want one with the picture and one without", err, len(sent))
	}
}

func TestLimitsOfABackendAreKept(t *testing.T) {
	long := question("the price")
	for i := range 300 {
		long.Options = append(long.Options, decide.Option{Text: fmt.Sprintf("row %d %s", i, strings.Repeat("語", 400))})
	}
	long.Options[7].Text, long.Options[281].Text = "Delivery $32", "Price $32"
	request := decide.Request{
		Questions: append(slices.Repeat([]decide.Question{question("the price", "$1", "$32")}, 70), long),
	}
	for _, backend := range hostedtest.Backends() {
		client, server := connect(t, backend, Config{})
		server.Choose(func(q hostedtest.Question) int {
			if at := hostedtest.Containing("Price $32")(q); at >= 0 {
				return at
			}
			return hostedtest.Containing("$32")(q)
		})
		response, err := client.Decide(t.Context(), request)
		if err != nil {
			t.Fatalf("%s: %v", backend, err)
		}
		short, _ := response.Answers[69].Best()
		best, _ := response.Answers[70].Best()
		if short != 1 || best != 281 || math.Abs(total(response.Answers[70])-1) > 1e-9 {
			t.Errorf("%s: chose %d and %d, want 1 and 281", backend, short, best)
		}
	}
}

func TestFaults(t *testing.T) {
	type faults = []hostedtest.Fault
	for _, tt := range []struct {
		backend string
		faults  faults
		calls   int
		failure string // part of the error; empty if the right answer comes through
	}{
		{"jev", faults{hostedtest.RateLimited, hostedtest.RetryAfter}, 3, ""},
		{"jev", faults{hostedtest.Disconnected, hostedtest.StalledBody}, 3, ""},
		{"jev", faults{
			hostedtest.Overloaded, hostedtest.Overloaded, hostedtest.Overloaded,
		}, 3, "HTTP 529 (overloaded); the service is busy"},
		{"jev", faults{hostedtest.Disconnected, hostedtest.Disconnected, hostedtest.StalledBody}, 3, "no answer from"},
		{"jev", faults{hostedtest.TooLong}, 1, "max_tokens_exceeded"},
		{"jev", faults{hostedtest.PlainDetail}, 1, "too many options"},
		{"jev", faults{hostedtest.Invalid}, 1, "Field required"},
		{"jev", faults{hostedtest.Firewall}, 1, "the key may be fine"},
		{"jev", faults{hostedtest.Redirect}, 1, "TYPESAFE_BASE_URL"},
		{"jev", faults{hostedtest.NotJSON}, 1, "not JSON"},
		{"cloudflare", faults{hostedtest.DailyQuota}, 1, "(daily quota used); the account's quota is used up"},
		{"chat", faults{hostedtest.NoCredit}, 1, "(no credit); the account's quota is used up"},
		{"chat", faults{hostedtest.LateOutage}, 2, ""},
		{"chat", faults{hostedtest.LateError}, 1, "the model stopped"},
		{"chat", faults{hostedtest.BrokenOff}, 1, "flagged"},
		{"chat", faults{hostedtest.InParts}, 1, ""},
		{"cloudflare", faults{hostedtest.LateError}, 1, "the model stopped"},
		{"ollama", faults{hostedtest.LateError}, 1, "the model stopped"},
		{"jev", faults{hostedtest.TooLarge}, 1, "too large"},
		{"llamacpp", faults{hostedtest.NotDecision}, 1, "load a decision model"},
		{"jev", faults{hostedtest.SumUnder}, 1, ""},
		{"jev", faults{hostedtest.Tie}, 1, ""},
		{"jev", faults{hostedtest.NullUsage}, 1, ""},
		{"openrouter", faults{hostedtest.NoProbabilities}, 1, ""},
		{"jev", faults{hostedtest.SumFarOff}, 1, "add up to 0.50"},
		{"jev", faults{hostedtest.Contradiction}, 1, "not its likeliest"},
		{"jev", faults{hostedtest.Unoffered}, 1, "not offered"},
		{"ollama", faults{hostedtest.MissingAnswer}, 1, "no answer"},
		{"openrouter", faults{hostedtest.Refusal}, 1, "refused"},
		{"chat", faults{hostedtest.NoFormat, hostedtest.NoFormat, hostedtest.Fenced}, 3, ""},
		{"chat", faults{hostedtest.Unoffered}, 1, "no option that was offered"},
		{"chat", faults{hostedtest.MissingAnswer}, 1, "no option that was offered"},
		{"chat", faults{hostedtest.Refusal}, 1, "refusal"},
		{"chat", faults{hostedtest.CutShort}, 1, "cut short"},
	} {
		t.Run(fmt.Sprint(tt.backend, tt.faults), func(t *testing.T) {
			t.Parallel()
			client, server := connect(t, tt.backend, Config{Timeout: time.Second})
			server.Fail(tt.faults...)
			response, err := client.Decide(t.Context(), kettle())
			if calls := len(server.Requests()); calls != tt.calls {
				t.Errorf("%d calls, want %d", calls, tt.calls)
			}
			if tt.failure != "" {
				if err == nil || !strings.Contains(err.Error(), tt.failure) ||
					strings.Contains(err.Error(), "private note") {
					t.Errorf("got %v, want an error with %q and none of the request", err, tt.failure)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			best, _ := response.Answers[0].Best()
			if best != 1 || math.Abs(total(response.Answers[0])-1) > 1e-9 || response.Usage.InputTokens < 400 {
				t.Errorf("got %+v, want the second option and a token count", response)
			}
		})
	}
}

func TestBackoffFollowsTheServerWithinAMinute(t *testing.T) {
	for _, tt := range []struct {
		header      http.Header
		attempt     int
		least, most time.Duration
	}{
		{nil, 0, 375 * time.Millisecond, 500 * time.Millisecond},
		{nil, 9, 3750 * time.Millisecond, 5 * time.Second},
		{http.Header{
			"Retry-After-Ms": {"250"}, "Retry-After": {"9"},
		}, 0, 250 * time.Millisecond, 250 * time.Millisecond},
		{http.Header{"Retry-After": {"9"}}, 0, 9 * time.Second, 9 * time.Second},
		{http.Header{
			"Retry-After": {time.Now().Add(50 * time.Second).UTC().Format(http.TimeFormat)},
		}, 0, 10 * time.Second, 50 * time.Second},
		{http.Header{"Retry-After": {"61"}}, 1, 750 * time.Millisecond, time.Second},
	} {
		got := backoff(firstDelay, longestDelay, tt.attempt, &http.Response{Header: tt.header})
		if got < tt.least || got > tt.most {
			t.Errorf("%v, attempt %d: waits %s, want %s to %s", tt.header, tt.attempt, got, tt.least, tt.most)
		}
	}
}

func TestWrongKeyIsNamedButNotShownAndNotTriedAgain(t *testing.T) {
	client, _ := connect(t, "jev", Config{})
	client.key = "wrong-secret"
	for _, requests := range []int{1, 0} {
		response, err := client.Decide(t.Context(), kettle())
		if err == nil || !strings.Contains(err.Error(), "TYPESAFE_API_KEY") ||
			strings.Contains(err.Error(), client.key) || response.Usage.Requests != requests {
			t.Errorf("got %v after %d requests, want the variable named after %d",
				err, response.Usage.Requests, requests)
		}
	}
}

func TestBudgetHoldsAcrossParallelRequests(t *testing.T) {
	const maxUSD = 0.0001
	client, server := connect(t, "jev", Config{Budget: NewBudget(maxUSD)})
	var asking sync.WaitGroup
	for range 20 {
		asking.Go(func() {
			if _, err := client.Decide(t.Context(), kettle()); err != nil && !errors.Is(err, ErrBudget) {
				t.Error(err)
			}
		})
	}
	asking.Wait()
	requests := server.Requests()
	if each := client.cost(requests[0].Tokens); len(requests) != int(maxUSD/each) {
		t.Errorf("%d requests at $%g, want as many as fit in $%g", len(requests), each, maxUSD)
	}
	client.budget.since = client.budget.since.Add(-25 * time.Hour)
	if _, err := client.Decide(t.Context(), kettle()); err != nil {
		t.Errorf("a day later: %v", err)
	}
}

func TestTwoShortlistsStayWithinTheTokenTarget(t *testing.T) {
	client, server := connect(t, "jev", Config{})
	shortlist := question("the current price of the product", slices.Repeat([]string{strings.Repeat("x", 45)}, 15)...)
	if _, err := client.Decide(t.Context(), decide.Request{
		Context: strings.Repeat("y", 150), Questions: []decide.Question{shortlist, shortlist},
	}); err != nil {
		t.Fatal(err)
	}
	if tokens := server.Requests()[0].Tokens; tokens > 950 {
		t.Errorf("the request is %d tokens, want at most 950", tokens)
	}
}

func TestCompleteReturnsAChatModelsWords(t *testing.T) {
	client, server := connect(t, "chat", Config{Vision: true})
	server.Say(" steel kettle\n")
	text, usage, err := client.Complete(t.Context(), Prompt{
		System: "Be brief.", Text: "What should be typed?", Image: []byte(picture),
	})
	if text != "steel kettle" || usage.Requests != 1 || err != nil || server.Requests()[0].Images != 1 {
		t.Errorf("got %q, %+v, %v", text, usage, err)
	}
	chooser, _ := connect(t, "jev", Config{})
	if _, _, err := chooser.Complete(t.Context(), Prompt{Text: "Hello"}); err == nil {
		t.Error("a decision model was asked for words")
	}
}

func TestNoKeyTurnsAModelOn(t *testing.T) {
	others := map[string]string{
		"OPENAI_API_KEY": "k", "OPENROUTER_API_KEY": "k", "CLOUDFLARE_API_TOKEN": "k", "CLOUDFLARE_ACCOUNT_ID": "a",
		"OLLAMA_HOST": "h", "TYPESAFE_API_KEY": " ",
	}
	for _, tt := range []struct {
		flag string
		env  map[string]string
		want string
	}{
		{"", others, Embedded},
		{"", map[string]string{"TYPESAFE_API_KEY": "k"}, Embedded},
		{"", map[string]string{"TYPESAFE_API_KEY": "k", "DOWSE_MODEL": "ollama"}, "ollama"},
		{Embedded, map[string]string{"TYPESAFE_API_KEY": "k", "DOWSE_MODEL": "ollama"}, Embedded},
	} {
		if got := Choose(tt.flag, func(name string) string { return tt.env[name] }); got != tt.want {
			t.Errorf("Choose(%q) in %v = %q, want %q", tt.flag, tt.env, got, tt.want)
		}
	}
}

func TestConfiguration(t *testing.T) {
	type env = map[string]string
	for _, tt := range []struct {
		model string
		env   env
		want  string // in the address, or in the error
	}{
		{"typesafe", env{"TYPESAFE_API_KEY": "k"}, "https://api.typesafe.ai/v1/systemone"},
		{"openrouter", env{
			"OPENROUTER_API_KEY": "k", "OPENROUTER_BASE_URL": "https://openrouter.ai/api/v1/",
		}, "https://openrouter.ai/api/alpha/decisions"},
		{"clef:clef-flash", env{
			"CLOUDFLARE_API_TOKEN": "k", "CLOUDFLARE_ACCOUNT_ID": "a",
		}, "/client/v4/accounts/a/ai/run/@cf/cloudflare/clef-flash"},
		{"ollama:nimble:latest", env{"OLLAMA_HOST": "gpu.example"}, "http://gpu.example:11434/v1/systemone"},
		{"llama.cpp", env{"LLAMACPP_BASE_URL": "http://gpu.example/v1"}, "http://gpu.example/v1/systemone"},
		{"chat:qwen", env{"OPENAI_BASE_URL": "http://gpu.example/v1"}, "http://gpu.example/v1/chat/completions"},
		{"gpt", nil, `unknown model "gpt"; choose`},
		{"jev", nil, "set TYPESAFE_API_KEY"},
		{"chat", env{"OPENAI_API_KEY": "k"}, "needs the name of a model"},
		{"cloudflare", env{"CLOUDFLARE_API_TOKEN": "k"}, "set CLOUDFLARE_ACCOUNT_ID"},
		{"llamacpp", env{"LLAMACPP_BASE_URL": "gpu.example"}, "LLAMACPP_BASE_URL is not an http"},
		{"ollama", env{"DOWSE_MODEL_PRICE": "$1"}, "DOWSE_MODEL_PRICE"},
	} {
		e, err := resolve(tt.model, func(name string) string { return tt.env[name] })
		got := e.url
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s in %v gives %q, want %q", tt.model, tt.env, got, tt.want)
		}
	}
}

package hostedtest

import (
	"encoding/json"
	"io"
	"math"
	"net/http"
	"slices"
)

// A Fault is one way in which real servers have been seen to answer.
type Fault string

// Faults of the call as a whole.
const (
	TooLong      Fault = "400 with an error type and no message"
	PlainDetail  Fault = "400 with a text detail"
	Invalid      Fault = "422 that echoes the request"
	NoFormat     Fault = "400 about response_format"
	Firewall     Fault = "403 in HTML"
	RateLimited  Fault = "429 with no delay"
	RetryAfter   Fault = "429 with a delay of 1 ms"
	DailyQuota   Fault = "429 that no retry helps"
	NoCredit     Fault = "429 for insufficient_quota"
	TooLarge     Fault = "413"
	LateOutage   Fault = "200 that holds a 502"
	LateError    Fault = "200 that holds an error with no status"
	NotDecision  Fault = "501"
	Overloaded   Fault = "529 with a delay of 0 s"
	Redirect     Fault = "307"
	StalledBody  Fault = "200 whose body never ends"
	NotJSON      Fault = "200 in HTML"
	Disconnected Fault = "no answer"
)

// Faults within a reply.
const (
	SumUnder        Fault = "probabilities that add up to 0.99"
	SumFarOff       Fault = "probabilities that add up to 0.5"
	Tie             Fault = "the choice tied with the first option"
	Contradiction   Fault = "a choice that is not the likeliest"
	Unoffered       Fault = "a label that was not offered"
	MissingAnswer   Fault = "no answer to the last question"
	NoProbabilities Fault = "a choice alone"
	Refusal         Fault = "a refusal"
	NullUsage       Fault = "null token counts"
	CutShort        Fault = "a chat reply that ran out of tokens"
	InParts         Fault = "a chat reply as an array, with the model's reasoning"
	BrokenOff       Fault = "a chat reply whose choice holds an error"
	Fenced          Fault = "a chat reply in a code fence"
)

// Probability is what a server gives its choice.
const Probability = 0.96

// misbehave answers with a fault of the call as a whole, if this is one.
func (p profile) misbehave(w http.ResponseWriter, r *http.Request, fault Fault, body []byte) bool {
	switch fault {
	case TooLong:
		writeJSON(w, http.StatusBadRequest, dict{"detail": dict{"error_type": "max_tokens_exceeded"}})
	case PlainDetail:
		writeJSON(w, http.StatusBadRequest, dict{"detail": "too many options"})
	case Invalid:
		writeJSON(w, http.StatusUnprocessableEntity, dict{
			"detail": []dict{{"type": "missing", "msg": "Field required", "input": json.RawMessage(body)}},
		})
	case NoFormat:
		p.refuse(w, http.StatusBadRequest, "this response_format is unavailable")
	case Firewall:
		http.Error(w, "<html><h1>Sorry, you have been blocked</h1></html>", http.StatusForbidden)
	case RetryAfter:
		w.Header().Set("Retry-After-Ms", "1")
		fallthrough
	case RateLimited:
		p.refuse(w, http.StatusTooManyRequests, "slow down")
	case DailyQuota:
		writeJSON(w, http.StatusTooManyRequests, dict{
			"success": false, "errors": []dict{{"code": 4006, "message": "daily quota used"}},
		})
	case NoCredit:
		problem := dict{"code": "insufficient_quota", "message": "no credit"}
		writeJSON(w, http.StatusTooManyRequests, dict{"error": problem})
	case TooLarge:
		p.refuse(w, http.StatusRequestEntityTooLarge, "the request is too large")
	case LateOutage:
		writeJSON(w, http.StatusOK, p.errorBody(http.StatusBadGateway, "the provider is down"))
	case LateError:
		writeJSON(w, http.StatusOK, p.errorBody(0, "the model stopped"))
	case NotDecision:
		p.refuse(w, http.StatusNotImplemented, "not a decision model")
	case Overloaded:
		w.Header().Set("Retry-After", "0")
		p.refuse(w, 529, "overloaded")
	case Redirect:
		http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
	case StalledBody:
		_, _ = io.WriteString(w, `{"answers":`)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	case NotJSON:
		_, _ = io.WriteString(w, "<html>Welcome to the hotel's network</html>")
	case Disconnected:
		panic(http.ErrAbortHandler)
	default:
		return false
	}
	return true
}

func (q Question) label(choice int) string {
	if choice == None {
		return "none"
	}
	return q.Labels[choice]
}

func (p profile) reply(request Request, choose func(Question) int, fault Fault) dict {
	answers := dict{}
	for i, q := range request.Questions {
		if fault != MissingAnswer || i < len(request.Questions)-1 {
			answers[q.ID] = p.answer(q, q.label(choose(q)), fault)
		}
	}
	usage := dict{"input_tokens": request.Tokens, "output_tokens": 20 * len(answers)}
	if fault == NullUsage {
		usage = dict{"input_tokens": nil, "output_tokens": nil}
	} else if p.spec == "openrouter" {
		usage["cost"] = float64(request.Tokens) * 0.05 / 1e6
	}
	reply := dict{"model": request.Model + "-1.14.0", "usage": usage, "answers": answers}
	if p.spec == "cloudflare" {
		return dict{"result": reply, "success": true, "errors": []dict{}, "messages": []dict{}}
	}
	return reply
}

func (p profile) answer(q Question, choice string, fault Fault) dict {
	all := append(slices.Clone(q.Labels), "none")
	rival := all[slices.IndexFunc(all, func(label string) bool { return label != choice })]
	own, rivals := Probability, 1-Probability
	switch fault {
	case SumUnder:
		own -= 0.01
	case SumFarOff:
		own -= 0.5
	case Tie:
		own, rivals = 0.5, 0.5
	case Contradiction:
		own, rivals = rivals, own
	case Unoffered:
		choice = "invented"
	case Refusal:
		return dict{"type": "refusal"}
	case NoProbabilities:
		return dict{"type": "choice", "choice": choice}
	}
	probabilities, scale := dict{}, math.Pow10(p.decimals)
	for _, label := range all {
		probabilities[label] = 0
	}
	probabilities[choice], probabilities[rival] = math.Round(own*scale)/scale, math.Round(rivals*scale)/scale
	even := 1 / float64(len(all))
	return dict{
		"type": "choice", "choice": choice, "confidence": (own - even) / (1 - even), "probabilities": probabilities,
	}
}

func chatReply(request Request, choose func(Question) int, text string, fault Fault) dict {
	choices := dict{}
	for i, q := range request.Questions {
		if fault == Unoffered {
			choices[q.ID] = "invented"
		} else if fault != MissingAnswer || i < len(request.Questions)-1 {
			choices[q.ID] = q.label(choose(q))
		}
	}
	if len(request.Questions) > 0 {
		encoded, _ := json.Marshal(choices)
		text = string(encoded)
	}
	message, finish := dict{"role": "assistant", "content": text}, "stop"
	switch fault {
	case Refusal:
		message = dict{"role": "assistant", "content": nil, "refusal": "I cannot help with that."}
	case CutShort:
		finish = "length"
	case InParts:
		message["content"] = []dict{
			{"type": "text", "text": text[:2]}, {"type": "reasoning", "text": "{}"}, {"type": "text", "text": text[2:]},
		}
	case BrokenOff:
		return dict{"choices": []dict{{"finish_reason": "error", "error": dict{"code": 403, "message": "flagged"}}}}
	case Fenced:
		message["content"] = "Here you are:\n```json\n" + text + "\n```"
	}
	return dict{
		"model": request.Model, "choices": []dict{{"index": 0, "message": message, "finish_reason": finish}},
		"usage": dict{"prompt_tokens": request.Tokens, "completion_tokens": 10},
	}
}

package hostedtest

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A profile is one back end's contract.
type profile struct {
	spec, path                string
	urlVar, urlSuffix, keyVar string
	fields                    string // allowed at the top of a request
	minOptions, maxOptions    int
	maxQuestions, maxText     int
	decimals                  int  // of probabilities
	maxBody                   int  // 0 for no limit
	imageURLs                 bool // and not bare base64
	chat, modelOptional       bool
	errorBody                 func(status int, message string) dict
}

func profiles() map[string]profile {
	const core, unlimited = "model state questions", 32 << 20
	nested := func(status int, message string) dict { return dict{"error": dict{"code": status, "message": message}} }
	return map[string]profile{
		"jev": {spec: "jev", path: "/v1/systemone", urlVar: "TYPESAFE_BASE_URL", keyVar: "TYPESAFE_API_KEY",
			fields:     core,
			minOptions: 1, maxOptions: 255, maxQuestions: unlimited, maxText: unlimited, decimals: 2,
			errorBody: func(_ int, message string) dict {
				return dict{"detail": dict{"error_type": "api_usage_error", "message": message}}
			}},
		"openrouter": {spec: "openrouter", path: "/api/alpha/decisions", urlVar: "OPENROUTER_BASE_URL",
			keyVar: "OPENROUTER_API_KEY", fields: core + " provider",
			minOptions: 1, maxOptions: 255, maxQuestions: unlimited, maxText: unlimited, decimals: 2,
			errorBody: nested},
		"cloudflare": {spec: "cloudflare", path: "/client/v4/accounts/account1/ai/run/@cf/cloudflare/",
			urlVar: "CLOUDFLARE_BASE_URL", urlSuffix: "/client/v4",
			keyVar: "CLOUDFLARE_API_TOKEN", fields: core + " images", minOptions: 2, maxOptions: 255,
			maxQuestions: 64, maxText: 500 << 10, decimals: 4, imageURLs: true, maxBody: 500_000,
			errorBody: func(status int, message string) dict {
				return dict{"success": false, "errors": []dict{{"code": status, "message": message}}}
			}},
		"ollama": {spec: "ollama", path: "/v1/systemone", urlVar: "OLLAMA_HOST", fields: core + " images",
			minOptions: 2, maxOptions: 26, maxQuestions: 64, maxText: 64 << 10, decimals: 15,
			errorBody: func(_ int, message string) dict { return dict{"error": message} }},
		"llamacpp": {spec: "llamacpp", path: "/v1/systemone", urlVar: "LLAMACPP_BASE_URL", fields: core + " images",
			modelOptional: true,
			minOptions:    1, maxOptions: 52, maxQuestions: unlimited, maxText: unlimited, decimals: 15,
			imageURLs: true, errorBody: nested},
		"chat": {spec: "chat:test-model", path: "/v1/chat/completions", urlVar: "OPENAI_BASE_URL", urlSuffix: "/v1",
			keyVar: "OPENAI_API_KEY",
			fields: "model messages response_format", chat: true, minOptions: 1, maxOptions: 1000,
			imageURLs: true, errorBody: nested},
	}
}

func (p profile) refuse(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, p.errorBody(status, message))
}

// read checks a call, and says with which status and why it is refused.
func (p profile) read(r *http.Request, body []byte) (Request, int, error) {
	parsed := gjson.ParseBytes(body)
	request := Request{Model: parsed.Get("model").Str}
	path := p.path
	if strings.HasSuffix(path, "/") {
		path += request.Model
	}
	switch {
	case r.Method != http.MethodPost || r.URL.Path != path:
		return request, http.StatusNotFound, fmt.Errorf("no route %s %s", r.Method, r.URL.Path)
	case r.Header.Get("Content-Type") != "application/json" || !gjson.ValidBytes(body):
		return request, http.StatusUnsupportedMediaType, errors.New("the body is not JSON")
	case p.maxBody > 0 && len(body) > p.maxBody:
		return request, http.StatusRequestEntityTooLarge, errors.New("the body is too large")
	case strings.HasPrefix(r.UserAgent(), "Go-http-client"):
		return request, http.StatusForbidden, errors.New("the user agent is a library's default")
	case request.Model == "" && !p.modelOptional:
		return request, http.StatusUnprocessableEntity, errors.New("model is required")
	}
	err := onlyFields(parsed, p.fields)
	if err == nil && p.chat {
		err = p.readChat(parsed, &request)
	} else if err == nil {
		err = p.readSystemOne(parsed, &request)
	}
	return request, http.StatusBadRequest, err
}

func onlyFields(object gjson.Result, allowed string) error {
	for name := range object.Map() {
		if !slices.Contains(strings.Fields(allowed), name) {
			return fmt.Errorf("unknown field %q", name)
		}
	}
	return nil
}

func (p profile) readSystemOne(body gjson.Result, request *Request) (err error) {
	request.State = body.Get("state").String()
	body.Get("questions").ForEach(func(id, question gjson.Result) bool {
		if question.Get("type").Str != "choice" {
			err = errors.New("a question's type is not choice")
			return false
		}
		err = p.readQuestion(id.Str, question, request)
		return err == nil
	})
	for _, image := range body.Get("images").Array() {
		err = errors.Join(err, p.readImage(image.Str, request))
	}
	switch count := len(request.Questions); {
	case err != nil:
		return err
	case request.State == "":
		return errors.New("state is empty")
	case count == 0 || count > p.maxQuestions:
		return fmt.Errorf("%d questions", count)
	case len(body.Get("state").Raw)+len(body.Get("questions").Raw) > p.maxText:
		return errors.New("the text is too long")
	}
	return nil
}

func (p profile) readQuestion(id string, question gjson.Result, request *Request) (err error) {
	q, count := Question{ID: id, Ask: question.Get("instructions").Str}, 0
	question.Get("criteria").ForEach(func(label, text gjson.Result) bool {
		count++
		if text.Type != gjson.String || slices.Contains(q.Labels, label.Str) {
			err = fmt.Errorf("option %q is repeated or is not text", label.Str)
		} else if label.Str != "none" {
			q.Labels, q.Options = append(q.Labels, label.Str), append(q.Options, text.Str)
		}
		return err == nil
	})
	switch {
	case id == "" || len(id) > 100 || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789_") != "":
		return fmt.Errorf("bad question id %q", id)
	case q.Ask == "":
		return errors.New("instructions are required")
	case count < p.minOptions || count > p.maxOptions:
		return fmt.Errorf("%d options, not %d to %d", count, p.minOptions, p.maxOptions)
	case count != len(q.Labels)+1:
		return errors.New(`"none" is not among the options`)
	}
	request.Questions = append(request.Questions, q)
	return errors.Join(err, onlyFields(question, "type instructions criteria"))
}

func (p profile) readImage(image string, request *Request) error {
	comma := strings.IndexByte(image, ',')
	data, err := base64.StdEncoding.DecodeString(image[comma+1:])
	kind, prefix := http.DetectContentType(data), ""
	if p.imageURLs {
		prefix = "data:" + kind + ";base64,"
	}
	if err != nil || image[:comma+1] != prefix || kind != "image/png" && kind != "image/jpeg" || len(data) > 4<<20 {
		return fmt.Errorf("an image is not a PNG or JPEG of at most 4 MiB in base64 after %q", prefix)
	}
	request.Images++
	return nil
}

// readChat takes the questions, if any, from the JSON in the user's message.
func (p profile) readChat(body gjson.Result, request *Request) (err error) {
	content := body.Get(`messages.#(role=="user").content`)
	request.State, request.Format = content.Str, body.Get("response_format.type").Str
	if content.IsArray() {
		request.State = content.Get(`#(type=="text").text`).Str
		err = p.readImage(content.Get(`#(type=="image_url").image_url.url`).Str, request)
	}
	if request.State == "" {
		return errors.New("there is no message from the user")
	}
	if asked := gjson.Parse(request.State); gjson.Valid(request.State) && asked.Get("q1").Exists() {
		request.State = asked.Get("state").Str
		asked.ForEach(func(id, question gjson.Result) bool {
			if question.IsObject() {
				err = errors.Join(err, p.readQuestion(id.Str, question, request))
			}
			return true
		})
	}
	schema := body.Get("response_format.json_schema.schema")
	if request.Format == "json_schema" && (schema.Get("additionalProperties").Type != gjson.False ||
		len(schema.Get("required").Array()) != len(schema.Get("properties").Map())) {
		return errors.New("a strict schema must require every property and allow no others")
	}
	return err
}

package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch"
)

// An effect says what a tool can do, for its annotations. 0 is reading what dowse holds.
type effect int

const (
	reachesWeb effect = 1 << iota
	changes
	destroys
	repeatable // a second call changes no more than the first
)

type tool struct {
	name, title string
	effect      effect
	description string
}

// addTool offers a tool. Its schema comes from the json and jsonschema tags of
// In, where a field without omitempty is required.
func addTool[In any](s *Server, t tool, run func(context.Context, *call, In) (reply, error)) {
	schema := schemaOf[In]()
	resolved, err := schema.Resolve(nil)
	if err != nil {
		panic(err) // a mistake in In
	}
	readOnly := t.effect&(changes|destroys) == 0
	described := &sdk.Tool{Name: t.name, Title: t.title, Description: t.description, InputSchema: schema,
		Annotations: &sdk.ToolAnnotations{
			ReadOnlyHint: readOnly, IdempotentHint: readOnly || t.effect&repeatable != 0,
			DestructiveHint: new(t.effect&destroys != 0), OpenWorldHint: new(t.effect&reachesWeb != 0),
		}}
	// The SDK's typed form is not used: it passes long numbers through a float, which changes them.
	s.protocol.AddTool(described, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return s.handle(ctx, request, func(ctx context.Context, c *call) (reply, error) {
			in, err := decode[In](request.Params.Arguments, resolved)
			if err != nil {
				return reply{}, refuse("invalid", "%s. %s takes: %s.",
					clip.Line(err.Error(), 400), t.name, strings.Join(schema.PropertyOrder, ", "))
			}
			return run(ctx, c, in)
		}), nil
	})
}

func decode[In any](arguments json.RawMessage, schema *jsonschema.Resolved) (in In, err error) {
	if len(arguments) == 0 {
		arguments = json.RawMessage("{}")
	}
	var loose map[string]any
	if json.Unmarshal(arguments, &loose) != nil {
		return in, errors.New("the arguments are no JSON object")
	}
	dropNulls(loose)
	if err := schema.Validate(loose); err != nil {
		// The message names each level on the way down, and the last has the whole path.
		levels := strings.Split(err.Error(), "validating /")
		cause := strings.TrimPrefix(levels[len(levels)-1], "validating root: ")
		return in, errors.New(strings.ReplaceAll(cause, "properties/", ""))
	}
	return in, json.Unmarshal(arguments, &in)
}

// dropNulls lets null stand for an argument that is left out, as some models write it.
func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			dropNulls(member)
			if member == nil {
				delete(value, key)
			}
		}
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

// longDescriptions are those that do not fit in a struct tag, which names them instead.
var longDescriptions = map[string]string{
	"@tab": "From an earlier reply; by default your last. With url, \"new\" opens another",
	"@text": "type: the text. select: the option. key: such as Enter. scroll: down, up, top or end. jump: " +
		"words to scroll to. navigate: a URL. upload: a path that the user allowed",
	"@rules": "Rules such as \"price < 100\", \"price drops 10%\", \"available\" or \"new rows\"; " +
		"with none, any change alerts",
	"@targets": "Targets that the user gave: a webhook, Slack or Discord URL, ntfy://TOPIC, telegram://TOKEN/CHAT or " +
		"smtp://USER:PASSWORD@HOST?to=ADDRESS",
}

func schemaOf[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[json.RawMessage](): {Type: "object"},
		reflect.TypeFor[agent.Values]():    {Type: "object"},
		reflect.TypeFor[watch.Duration]():  {Type: "string"},
		reflect.TypeFor[load.Mode]():       oneOf(load.Auto, load.Always, load.Never),
		reflect.TypeFor[types.Kind]():      oneOf(types.Kinds()...),
		reflect.TypeFor[agent.Op](): oneOf(agent.Click, agent.Type, agent.Select, agent.Check, agent.Uncheck, agent.Key,
			agent.Hover, agent.Scroll, agent.Jump, agent.Back, agent.Navigate, agent.Upload),
	}})
	if err != nil {
		panic(err) // a mistake in In
	}
	simplify(schema)
	return schema
}

func oneOf[T ~string](words ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, word := range words {
		schema.Enum = append(schema.Enum, string(word))
	}
	return schema
}

// simplify fills in the long descriptions, and leaves each property one type,
// since not every model's API takes a list of them.
func simplify(schema *jsonschema.Schema) {
	schema.Description = cmp.Or(longDescriptions[schema.Description], schema.Description)
	if i := slices.IndexFunc(schema.Types, func(name string) bool { return name != "null" }); i >= 0 {
		schema.Type, schema.Types = schema.Types[i], nil
	}
	for _, property := range schema.Properties {
		simplify(property)
	}
	if schema.Items != nil {
		simplify(schema.Items)
	}
}

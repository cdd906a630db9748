package mcp_test

import (
	"context"
	"fmt"
	"io"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/api/mcp"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/demo"
)

// batchClient returns a function that calls a tool on the run reviews-1 and wants a text in its reply.
func batchClient(
	t *testing.T, server *mcp.Server, options *sdk.ClientOptions,
) func(tool, want string, arguments map[string]any) string {
	requests, toServer := io.Pipe()
	replies, toClient := io.Pipe()
	go func() { _ = server.Serve(t.Context(), requests, toClient) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).
		Connect(t.Context(), &sdk.IOTransport{Reader: replies, Writer: toServer}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return func(tool, want string, arguments map[string]any) string {
		t.Helper()
		if arguments == nil {
			arguments = map[string]any{}
		}
		if tool != "batch_queue" {
			arguments["run"] = "reviews-1"
		}
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*sdk.TextContent).Text
		if !strings.Contains(text, want) {
			t.Fatalf("%s says %s, want %q", tool, text, want)
		}
		return text
	}
}

func TestOnlyTheUserApprovesABatch(t *testing.T) {
	queue := demo.New(3)
	site := httptest.NewServer(queue)
	defer site.Close()
	config := apitest.WithBrowser(t, apitest.Config(t))
	server := mcp.New(api.New(config), mcp.Config{
		Yes: true, Batches: &batch.Service{Store: config.Store.(*cache.Store), Locks: t.TempDir()},
	})
	defer server.Close()

	alone := batchClient(t, server, nil)
	alone("batch_queue", "invalid:", map[string]any{"definition": "name: reviews"})
	alone("batch_queue", `"items":3`, map[string]any{"definition": demo.Definition(site.URL)})
	sheet := alone("batch_harvest", "Reject advertising", nil)
	if _, fenced, _ := strings.Cut(sheet, "<untrusted-content-"); !strings.Contains(fenced, "CHEAP WATCHES") {
		t.Errorf("the items are not marked as untrusted: %s", sheet)
	}
	alone("batch_verdicts", "needs a reason", map[string]any{
		"verdicts": []map[string]any{{"id": "3", "verdict": "reject"}},
	})
	alone("batch_verdicts", `"planned":1`, map[string]any{"verdicts": []map[string]any{
		{"id": "2", "verdict": "escalate"}, {"id": "3", "verdict": "reject", "with": map[string]any{"reason": "spam"}},
	}})
	alone("batch_plan", "set Reason to spam", nil)
	alone("batch_apply", "dry run", nil)
	alone("batch_approve", `"dowse batch approve reviews-1"`, nil)
	alone("batch_approve", "invalid:", map[string]any{"confirm": true})
	alone("batch_apply", "refused:", map[string]any{"approval": "yes"})

	answers := make(chan bool, 1)
	withUser := batchClient(t, server,
		&sdk.ClientOptions{ElicitationHandler: func(
			_ context.Context, request *sdk.ElicitRequest,
		) (*sdk.ElicitResult, error) {
			if !strings.Contains(request.Params.Message, site.URL+"/reviews/3: set Reason to spam") {
				t.Errorf("the user is asked %q", request.Params.Message)
			}
			return &sdk.ElicitResult{Action: "accept", Content: map[string]any{"approve": <-answers}}, nil
		}})
	answers <- false
	withUser("batch_approve", "cancelled:", nil)
	if writes := queue.Writes(); len(writes) > 0 {
		t.Fatalf("the site received %v with no approval", writes)
	}
	answers <- true
	words := strings.Fields(withUser("batch_approve", "approved 1 actions", nil))
	withUser("batch_apply", `"state":"applied"`, map[string]any{"approval": words[len(words)-1]})
	withUser("batch_verify", `"applied":1`, map[string]any{"all": true})
	withUser("batch_status", `"escalated":["2"]`, nil)
	withUser("batch_audit", "MCP client's form", nil)
	if writes := queue.Writes(); fmt.Sprint(writes) != "map[/reviews/3/reject:1]" {
		t.Errorf("the site received %v", writes)
	}
}

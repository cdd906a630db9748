package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// serveMCP starts serve and returns its endpoint. It must stop cleanly when the test ends.
func serveMCP(t *testing.T, flags ...string) string {
	h, log := newWatchHome(t), new(strings.Builder)
	cmd := h.serveCommand(append(flags, "--allow-host", "127.0.0.1")...)
	cmd.Stderr = log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		if err := cmd.Wait(); err != nil || strings.Contains(log.String(), "cut off") {
			t.Errorf("serve ended with %v:\n%s", err, log)
		}
	})
	h.awaitServe()
	return "http://" + h.address + "/mcp"
}

func TestTypeScriptClientsListAndCallTheTools(t *testing.T) {
	_, err := os.Stat("../../testdata/mcp/node_modules")
	needInstalled(t, err)
	site, orders := orderDesk(t)
	t.Setenv("DOWSE_API_TOKEN", watchToken)
	for transport, endpoint := range map[string]string{"stdio": "", "http": serveMCP(t)} {
		for _, generation := range []string{"1", "2"} {
			t.Run(transport+"/"+generation, func(t *testing.T) {
				if out, err := exec.CommandContext(t.Context(), "node", "../../testdata/mcp/client.js", generation,
					site, endpoint).CombinedOutput(); err != nil {
					t.Fatalf("%v\n%s", err, out)
				}
				if len(orders) != 1 || <-orders != "v=TEA" {
					t.Error("the site did not receive exactly the one approved order")
				}
			})
		}
	}
}

type mcpBearer struct{}

func (mcpBearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+watchToken)
	return http.DefaultTransport.RoundTrip(request)
}

func connectMCP(transport sdk.Transport) (*sdk.ClientSession, error) {
	client := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil)
	return client.Connect(context.Background(), transport, &sdk.ClientSessionOptions{ProtocolVersion: "2025-11-25"})
}

func expectMCP(t *testing.T, session *sdk.ClientSession, start, tool string, arguments map[string]any) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		t.Fatal(err)
	}
	if text := result.Content[0].(*sdk.TextContent).Text; !strings.HasPrefix(text, start) {
		t.Errorf("%s gave %q, want it to start with %q", tool, text, start)
	}
}

func TestMCPIsSafeByDefaultAndEndsWithItsInput(t *testing.T) {
	site, _ := orderDesk(t)
	session, err := connectMCP(&sdk.CommandTransport{Command: newShell(t).command("mcp")})
	if err != nil {
		t.Fatal(err)
	}
	expectMCP(t, session, "refused: ", "markdown", map[string]any{"url": site})
	expectMCP(t, session, "refused: ", "snapshot", map[string]any{"url": site})
	if err := session.Close(); err != nil {
		t.Errorf("dowse mcp ended with %v", err)
	}
	newShell(t).run(exitUsage, "mcp", "--max-tabs", "0")
	newShell(t).run(exitUsage, "mcp", "--upload", "absent.txt")
}

func TestMCPFlagsDecideWhetherConfirmCounts(t *testing.T) {
	site, orders := orderDesk(t)
	stdio := func(flags ...string) sdk.Transport {
		return &sdk.CommandTransport{Command: newShell(t).
			command(append([]string{"mcp", "--allow-private", "--allow-host", "127.0.0.1"}, flags...)...)}
	}
	served := func(flags ...string) sdk.Transport {
		return &sdk.StreamableClientTransport{
			Endpoint: serveMCP(t, flags...), HTTPClient: &http.Client{Transport: mcpBearer{}},
		}
	}
	plan := map[string]any{
		"url": site, "steps": []any{map[string]any{"op": "click", "label": "Order", "confirm": true}},
	}
	for _, tt := range []struct {
		transport sdk.Transport
		start     string
		orders    int
	}{
		{stdio(), "needs_confirmation: ", 0}, {served(), "needs_confirmation: ", 0},
		{stdio("--yes"), "Tab t1.", 1}, {served("--mcp-yes"), "Tab t1.", 2},
	} {
		session, err := connectMCP(tt.transport)
		if err != nil {
			t.Fatal(err)
		}
		expectMCP(t, session, tt.start, "run_plan", plan)
		if len(orders) != tt.orders {
			t.Errorf("the site has %d orders, want %d", len(orders), tt.orders)
		}
		// Over HTTP the session is left open, as its stream must not hold up the end of serve.
		if _, child := tt.transport.(*sdk.CommandTransport); child {
			_ = session.Close()
		}
	}
}

func TestMCPOnServeNeedsTheToken(t *testing.T) {
	_, err := connectMCP(&sdk.StreamableClientTransport{Endpoint: serveMCP(t)})
	if err == nil || !strings.Contains(err.Error(), "Unauthorized") {
		t.Errorf("got %v, want a refusal", err)
	}
}

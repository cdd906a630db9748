package mcp_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/api/mcp"
)

const priceRecipe = `{"fields":[{"name":"price","selector":"#price"}]}`

// longProduct is long enough to be taken out of its message before the SDK reads that.
func longProduct(price string) string { return article(40) + product("Kettle", price) }

func TestLongPostedPagesReachTheirOwnCalls(t *testing.T) {
	server := newServer(t, mcp.Config{})
	address := overHTTP(t, server)
	for _, s := range []setup{{}, {address: address}, {address: address, version: withoutSessions}} {
		c := connect(t, server, s)
		var calls sync.WaitGroup
		for i := range 8 {
			calls.Go(func() {
				price := fmt.Sprintf("€%d.50 🫖", i)
				text, _ := c.call("extract", `{"recipe":%s,"html":%q}`, priceRecipe, longProduct(price))
				expect(t, text, `"price":"`+price+`"`)
			})
		}
		calls.Wait()
	}
}

func TestALongPostedPageIsRefusedAsAShortOneIs(t *testing.T) {
	c, tag := start(t, mcp.Config{}), regexp.MustCompile(`untrusted-content-\w+`)
	for _, call := range [][2]string{
		{"extract", `{"html":%q,"no_heal":"yes"}`}, {"markdown", `{"html":%q,"url":"https://example.com/"}`},
		{"markdown", `{"html":%q,"tab":"t1"}`}, {"ask", `{"html":%q}`}, {"recipes", `{"html":%q}`},
	} {
		short := tag.ReplaceAllString(c.fails("invalid", call[0], call[1], "<p>"), "")
		long := tag.ReplaceAllString(c.fails("invalid", call[0], call[1], longProduct("€1")), "")
		if long != short {
			t.Errorf("%s: got %q, want %q", call, long, short)
		}
	}
}

func TestALongPostedPageMayHaveBytesThatAreNotUTF8(t *testing.T) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	defer clientOut.Close()
	server, replies := newServer(t, mcp.Config{}), bufio.NewReader(clientIn)
	go func() { _ = server.Serve(t.Context(), serverIn, serverOut) }()
	send := func(method, params string) string {
		fmt.Fprintf(clientOut, `{"jsonrpc":"2.0","id":%q,"method":%[1]q,"params":%s}`+"\r\n", method, params)
		reply, _ := replies.ReadString('\n')
		return reply
	}
	send("initialize", `{"protocolVersion":"`+withSessions+`","clientInfo":{"name":"test"},"capabilities":{}}`)
	html := article(40) + "<p id=price>\\u20ac9 \xff</p>"
	reply := send("tools/call", `{"name":"extract","arguments":{"html":"`+html+`","recipe":`+priceRecipe+`}}`)
	expect(t, reply, "€9 \ufffd")
}

func TestAMessageOverTheLimitIsRefused(t *testing.T) {
	server := newServer(t, mcp.Config{})
	message := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"markdown","arguments":{"html":"` +
		strings.Repeat("a", 40<<20) + `"}}}` + "\n"
	request, _ := http.NewRequestWithContext(t.Context(), "POST", overHTTP(t, server), strings.NewReader(message))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("got status %d, want 413", response.StatusCode)
	}
	_, out := io.Pipe()
	if err := server.Serve(t.Context(), io.NopCloser(strings.NewReader(message)), out); err == nil {
		t.Error("got no error from a stream, want one for the line's length")
	}
}

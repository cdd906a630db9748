package mcp_test

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/api/mcp"
	"github.com/dowse/dowse/internal/watchtest"
)

func TestATextIsWatchedAndToldByItsChanges(t *testing.T) {
	t.Parallel()
	c, site, inbox := start(t, mcp.Config{}), watchtest.NewSite(t), watchtest.NewInbox(t)
	site.Show(watchtest.Terms(30))
	const add = `{"name":"terms","url":%q,"text":true,"headers":{"X-Key":"s3cret"},"every":%q}`
	expect(t, c.fails("invalid", "watch_add", add, site.URL, "0m"), "cannot be 0")
	said := c.ok("watch_add", add, site.URL, "15m")
	said += c.ok("watch_edit", `{"name":"terms","add_notify":[%q],"when":["text contains refund"]}`, inbox.URL)
	expect(t, said, "holds already", "webhook 127.0.0.1")
	site.Show(watchtest.Terms(14))
	c.ok("watch_edit", `{"name":"terms","when":[]}`)
	for _, tool := range []string{"watch_check", "watch_history"} {
		reply := c.ok(tool, `{"name":"terms"}`)
		expect(t, reply, "within [30 → 14] days")
		said += reply
	}
	if strings.Contains(said, "s3cret") || strings.Contains(said, "warehouse") {
		t.Errorf("a secret or the whole text is in %s", said)
	}
	expect(t, c.ok("watch_list", `{"health":"failing"}`), "Watches: 0.", "1 ok")
	expect(t, c.fails("invalid", "watch_edit", `{"name":"terms","profile":"work"}`), "no profile of that name")
}

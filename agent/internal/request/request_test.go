package request

import "testing"

func TestKindOfAPost(t *testing.T) {
	for _, tt := range []struct {
		address, body string
		want          Kind
	}{
		{"/graphql", `{"query": "query Saved { items { id } }"}`, Reads},
		{"/graphql", `{"query": "mutation { star(id: 1) }"}`, Changes},
		{"/graphql", `[{"query": "{ me }"}, {"query": "mutation M { star }"}]`, Changes},
		{"/graphql", `{"operationName": "GetCart"}`, Reads},
		{"/1/indexes/shop/queries", `{"query": "kettle"}`, Reads},
		{"/ada/search/issues/labels", "id=1", Unknown},
		{"/search/save", "q=kettle", Changes},
		{"/list", "item=milk", Unknown},
		{"/ajax.php", "action=load_more", Reads},
		{"/ajax.php", "call=index&idx=wiki", Reads},
		{"/index.php", "id=1", Unknown},
		{"/search", "_method=DELETE", Changes},
		{"/g/collect", "", Counts},
		{"/events/3/delete", "", Changes},
	} {
		if got := KindOf("POST", "https://example.com"+tt.address, tt.body); got != tt.want {
			t.Errorf("%s %s is of kind %d, want %d", tt.address, tt.body, got, tt.want)
		}
	}
}

func TestWritesThatLookLikeReads(t *testing.T) {
	for address, want := range map[string]bool{
		"/items/7/delete": true, "/items/delete/7": true, "/api.php?action=toggle_star": true,
		"/js/delete.js": false, "/updates": false, "/archive": false, "/items/7/delete-dialog": false,
	} {
		if got := Orders("https://example.com" + address); got != want {
			t.Errorf("Orders(%q) = %t", address, got)
		}
	}
	for message, want := range map[string]bool{
		`{"type": "deleteCard", "id": 7}`: true, `42["note:save", {}]`: true, `{"query": "mutation { like }"}`: true,
		`{"type": "subscribe"}`: false, `{"type": "ping", "text": "delete"}`: false, "2": false,
	} {
		if got := IsChange(message); got != want {
			t.Errorf("IsChange(%s) = %t", message, got)
		}
	}
}

package types

import "testing"

func TestUntrackedKeepsWhatNamesThePage(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.example/p?utm_source=x&id=7&gclid=1":        "https://a.example/p?id=7",
		"https://a.example/p;jsessionid=A1?size=m&colour=red":  "https://a.example/p?colour=red&size=m",
		"https://a.example/dp/B01/ref=sr_1_3?qid=17#reviews":   "https://a.example/dp/B01#reviews",
		"https://a.example/story?sid=1041":                     "https://a.example/story?sid=1041",
		"https://a.example/t?t=5&sid=0f3a9c1be27d44aa90b1c2d3": "https://a.example/t?t=5",
		"https://a.example/jobs?ref=JB-204":                    "https://a.example/jobs?ref=JB-204",
		"https://a.example/jobs/204?ref=newsletter":            "https://a.example/jobs/204",
	} {
		if got := Untracked(address); got != want {
			t.Errorf("%s: got %s, want %s", address, got, want)
		}
	}
}

func TestStockQuestions(t *testing.T) {
	for ask, want := range map[string]StockQuestion{
		"whether it is in stock": IsOnHand, "in_stock": IsOnHand, "ist es auf Lager": IsOnHand,
		"whether it can be ordered now": CanBeOrdered, "available": CanBeOrdered, "whether pets are allowed": 0,
	} {
		if got := StockQuestionOf(ask); got != want {
			t.Errorf("%q: got %d, want %d", ask, got, want)
		}
	}
}

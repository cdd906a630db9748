package page

import "testing"

func TestMaskedHidesOnlySecrets(t *testing.T) {
	const site = "https://shop.example/p"
	for given, want := range map[string]string{
		"https://ada:p@ss@shop.example/p?id=7":          site + "?id=7",
		site + "?size=2&access_token=a.b-c%3D&page=3":   site + "?size=2&access_token=xxxxx&page=3",
		site + "?API-Key=1&X-Amz-Signature=2&sig=3":     site + "?API-Key=xxxxx&X-Amz-Signature=xxxxx&sig=xxxxx",
		site + "?user%5Bpassword%5D=a;b#id_token=c":     site + "?user%5Bpassword%5D=xxxxx#id_token=xxxxx",
		site + ";jsessionid=A1":                         site + ";jsessionid=xxxxx",
		site + "?a=1;token=b":                           site + "?a=1;token=xxxxx",
		site + "?next=%2Fin%3Ftoken%3Da&to=/in?token=b": site + "?next=xxxxx&to=/in?token=xxxxx",
		"fetch " + site + "?key=a: it broke off":        "fetch " + site + "?key=xxxxx: it broke off",
		`Get "` + site + `?key=a": EOF`:                 `Get "` + site + `?key=xxxxx": EOF`,

		site + "?keyword=tea&monkey=1&design=a&token=": "",
		site + "/@ada?mail=ada@shop.example&q=a%20b":   "",
		site + "?csrf_token={{csrf}}":                  "",
		"Write to ada@shop.example, key=value":         "",
	} {
		if want == "" {
			want = given
		}
		if got := Masked(given); got != want || Masked(got) != got {
			t.Errorf("Masked(%q) = %q, want %q", given, got, want)
		}
	}
}

func TestShownKeepsPagesApart(t *testing.T) {
	if got := Shown("https://ada:s3cret@shop.example/p?key=7"); got != "https://ada:xxxxx@shop.example/p?key=7" {
		t.Errorf("got %q", got)
	}
}

package types

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/pattern"
)

// Where a site has put a session or a referrer into the path.
var trackedPath = pattern.Lazy(`(?i);(jsessionid|sid|phpsessid|sessionid)=[^/?#]*|/\(S\([a-z0-9]+\)\)|/ref=[^/?#]*`)

var trackingKey = pattern.Lazy(`(?i)^(utm_.*|mc_[ce]id|_ga|_gl|_hs.*|pk_.*|mtm_.*|p[df]_rd_.*|` +
	`_trk.*|trk.*|.*clid|[gw]braid|gad_source|srsltid|igshid|mkt_tok|cmpid|spm|scm|phpsessid|` +
	`[jc]f?sessionid|aspsessionid.*|oscsid|zenid|cfid|cftoken|_sid|_pos|_ss|_psq|_fid|ref_|referr?er|crid|` +
	`sprefix|dib|dib_tag|itmmeta|amdata|aff(iliate)?_?id|` +
	`(click|query|search|impression|correlation)[_-]?id|` +
	`_|nocache|cachebuster)$`)

// These keys name the record on some sites. They count only with a long token, or where the path names one.
var doubtfulKey = pattern.Lazy(`(?i)^(s|sid|sess|sess(ion)?_?id|session|` +
	`ref|refid|qid|sr|position|pos|rank|ts|timestamp|tracking_?id)$`)

func tracks(pair string, pathNamesRecord bool) bool {
	const shortestToken = 16
	key, value, _ := strings.Cut(pair, "=")
	isToken := len(value) >= shortestToken && hasDigit(value) && !strings.ContainsAny(value, "+% ")
	return key == "" || trackingKey().MatchString(key) ||
		(isToken || pathNamesRecord && key != "s") && doubtfulKey().MatchString(key)
}

// Untracked returns an address without the parameters that name a session or a
// click and not the page. The rest are sorted.
func Untracked(address string) string {
	address, fragment, hasFragment := strings.Cut(address, "#")
	address, query, _ := strings.Cut(address, "?")
	if strings.ContainsAny(address, "=(") {
		address = trackedPath().ReplaceAllString(address, "")
	}
	last := address[strings.LastIndexByte(strings.TrimSuffix(address, "/"), '/')+1:]
	namesRecord := strings.Count(address, "/") > 2 && (hasDigit(last) || strings.Contains(last, "-"))
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool { return tracks(pair, namesRecord) })
	slices.Sort(kept)
	if len(kept) > 0 {
		address += "?" + strings.Join(kept, "&")
	}
	if hasFragment && (!strings.Contains(fragment, "=") || !tracks(fragment, false)) {
		address += "#" + fragment
	}
	return address
}

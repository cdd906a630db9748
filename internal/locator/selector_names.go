package locator

import (
	"strconv"
	"strings"
	"unicode"
)

const longestName = 64

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == ':' || r == '.' || r == ' ' }

// Stable reports whether a class or id was written by a person for every page
// of a template, not by a build tool or for one record.
func Stable(name string) bool {
	if name == "" || len(name) > longestName || strings.ContainsAny(name, "{}$<>\"'") || isModuleName(name) {
		return false
	}
	for _, prefix := range [...]string{
		"css-", "sc-", "jsx-", "jss", "svelte-", "astro-", "emotion-", "ember", "ng-", "yui_", "radix-", "framer-",
		":r", "_",
	} {
		if strings.HasPrefix(name, prefix) {
			return false
		}
	}
	for piece := range strings.FieldsFuncSeq(name, isSeparator) {
		if isGenerated(piece) {
			return false
		}
	}
	return true
}

// isGenerated knows hashes by their digits and by changes of case that are too
// frequent for camelCase.
func isGenerated(piece string) bool {
	digits, digitsThenLetter, humps, vowels := 0, 0, 0, 0
	previous := 'A'
	for _, r := range piece {
		switch {
		case unicode.IsDigit(r):
			digits++
		case unicode.IsDigit(previous):
			digitsThenLetter++
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			humps++
		}
		if r > unicode.MaxASCII || strings.ContainsRune("aeiouyAEIOUY", r) {
			vowels++
		}
		previous = r
	}
	length := len(piece)
	mixesDigits := digitsThenLetter == 1 && length > 4 && length < 10 && (digits > 1 || vowels < 3)
	mixesCase := humps > 0 && length > 4 && length < 9 && (humps > 1 || vowels < 2 && length < 7)
	return digits > 2 || digitsThenLetter > 1 || mixesDigits || mixesCase || vowels == 0 && length > 5 && digits == 0
}

// isModuleName knows the names of CSS modules, such as Price_value__x8Kq2.
func isModuleName(name string) bool {
	at := strings.LastIndex(name, "__")
	if at < 0 {
		return false
	}
	hash := name[at+2:]
	return len(hash) == 5 && strings.ToLower(hash[1:]) != hash[1:]
}

// stablePrefix returns the written start of a name that ends in a hash or a
// record's number, or "".
func stablePrefix(name string) string {
	end := strings.LastIndexAny(name, "-_")
	if isModuleName(name) {
		end = strings.LastIndex(name, "__")
	}
	for ; end >= 5; end = strings.LastIndexAny(name[:end], "-_") {
		if Stable(name[:end]) {
			return name[:end+1]
		}
	}
	return ""
}

// Lasting reports whether a class is [Stable] and does not come and go with
// the value or the state of the page.
func Lasting(name string) bool { return Stable(name) && !isState(name) }

func isState(name string) bool {
	name = strings.ToLower(name)
	for _, prefix := range [...]string{
		"is-", "has-", "no-", "category-", "tag-", "product_cat-", "product_tag-", "status-", "format-",
	} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	for _, part := range [...]string{
		"instock", "in-stock", "in_stock", "outofstock", "out-of-stock", "out_of_stock", "soldout", "sold-out",
		"on-sale", "onsale",
	} {
		if strings.Contains(name, part) {
			return true
		}
	}
	for piece := range strings.FieldsFuncSeq(name, isSeparator) {
		switch piece {
		case "active", "open", "disabled", "enabled", "hover", "focus", "loaded", "loading", "lazyloaded",
			"visible", "hidden", "odd", "even", "available", "unavailable", "success", "danger", "green", "red",
			"true", "false":
			return true
		}
	}
	return false
}

// IsLayout reports whether a class says how a thing looks, not what it is.
func IsLayout(name string) bool {
	if len(name) < 3 || strings.ContainsAny(name, ":/[") {
		return true
	}
	first, rest, _ := strings.Cut(name, "-")
	switch first {
	case "col", "row", "grid", "flex", "text", "font", "bg", "border", "rounded", "items", "justify", "align", "gap",
		"space", "leading", "tracking", "max", "min", "float", "pull", "clearfix", "clear", "left", "right", "center",
		"bold", "small", "medium", "large", "block", "inline", "relative", "absolute", "container", "wrapper", "inner",
		"uppercase", "overflow", "order", "first", "last", "column", "columns", "top", "bottom", "self", "place",
		"opacity", "transition", "duration", "size", "shadow", "object", "cursor", "whitespace":
		return true
	}
	isSize := len(rest) < 3 || rest == "auto" || rest == "full" || strings.ContainsAny(rest, "0123456789")
	return first == "d" || len(first) < 3 && isSize
}

// isPlain reports whether a name can stand in a selector as it is.
func isPlain(name string) bool { return escape(name) == name }

// escape writes an identifier as CSS.escape does.
func escape(name string) string {
	var b strings.Builder
	for i, r := range name {
		digit := '0' <= r && r <= '9'
		switch {
		case r < ' ' || r == 0x7f || digit && (i == 0 || i == 1 && name[0] == '-'):
			b.WriteString(`\` + strconv.FormatInt(int64(r), 16) + " ")
		case digit || r > 0x7f || r == '_' || unicode.IsLetter(r),
			r == '-' && len(name) > 1 && (i != 1 || name[0] != '-'):
			b.WriteRune(r)
		default:
			b.WriteString(`\` + string(r))
		}
	}
	return b.String()
}

func quote(value string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), `"`, `\"`) + `"`
}

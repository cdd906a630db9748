package types

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/plain"
)

// Precision says how much of a date's Time the page gave.
type Precision uint8

// The precisions of a date.
const (
	Day Precision = iota
	Month
	Instant
	Local // a time of day in a zone that the page does not name
)

var dateLayouts = [...]string{
	Day: time.DateOnly, Month: "2006-01", Instant: time.RFC3339, Local: "2006-01-02T15:04:05",
}

// Value is a typed value. Only the fields of its Kind are set. Compare values with Equal or Key, not ==.
type Value struct {
	Kind      Kind
	Amount    decimal.Decimal // Money and Number, with as many decimals as were written
	Currency  string          // Money: an ISO 4217 code, or "" where the page does not settle it
	Text      string          // Text, URL and Markdown; for Pairs their JSON object
	Time      time.Time       // Date, in the zone that was written; midnight UTC where there is no time of day
	Seconds   int64           // Duration
	Precision Precision       // Date
	Bool      bool            // Boolean
}

// String returns a plain form for CSV and messages, such as "1249.00 EUR" or "2026-03-14".
func (v Value) String() string {
	switch v.Kind {
	case Money:
		return strings.TrimSpace(v.digits() + " " + v.Currency)
	case Number:
		return v.digits()
	case Boolean:
		return strconv.FormatBool(v.Bool)
	case Date:
		return v.Time.Format(dateLayouts[v.Precision])
	case Duration:
		return strconv.FormatInt(v.Seconds, 10)
	}
	return v.Text
}

func (v Value) digits() string { return v.Amount.StringFixed(max(0, -v.Amount.Exponent())) }

// Key is the same for equal values of one kind: the amount alone, the calendar day, or a text's case-folded words.
func (v Value) Key() string {
	switch {
	case v.Kind == Money || v.Kind == Number:
		return v.Amount.String()
	case v.Kind == Date && v.Precision >= Instant:
		return v.Time.Format(time.DateOnly)
	case v.Kind == Text:
		return foldedWords(v.Text)
	case v.Kind == Markdown:
		return v.markdownKey()
	case v.Kind == Pairs:
		return v.pairsKey()
	}
	return v.String()
}

// foldedWords drops case and punctuation. A text with no words, such as "★★★", is its own key.
func foldedWords(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	gap := false
	for _, r := range text {
		if !isLetter(r) && !unicode.IsNumber(r) {
			gap = b.Len() > 0
			continue
		}
		if gap {
			b.WriteByte(' ')
			gap = false
		}
		b.WriteRune(unicode.ToLower(unicode.ToUpper(r)))
	}
	if b.Len() == 0 {
		return text
	}
	return b.String()
}

// Equal reports whether the kinds and keys are the same, and the currencies too where both values have one.
func (v Value) Equal(other Value) bool {
	sameCurrency := v.Currency == "" || other.Currency == "" || v.Currency == other.Currency
	return v.Kind == other.Kind && sameCurrency && v.Key() == other.Key()
}

type moneyJSON struct {
	Amount   string `json:"amount"`
	Currency string `json:"currency,omitempty"`
}

// MarshalJSON writes the form that results carry under "typed". The zero Value is null.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case "":
		return []byte("null"), nil
	case Money:
		return json.Marshal(moneyJSON{v.digits(), v.Currency})
	case Boolean, Duration, Pairs:
		return []byte(v.String()), nil
	}
	// Whether "&" is escaped is left to the caller's encoder.
	var b bytes.Buffer
	err := plain.JSON(&b).Encode(v.String())
	return bytes.TrimSpace(b.Bytes()), err
}

// Decode reverses [Value.MarshalJSON]. Its errors wrap [ErrInvalid].
func Decode(kind Kind, raw json.RawMessage) (Value, error) {
	if !kind.Valid() {
		return Value{}, unknownKind(kind)
	}
	v := Value{Kind: kind}
	if string(bytes.TrimSpace(raw)) == "null" || !v.decode(raw) {
		return Value{}, fmt.Errorf("%w: %.80s is not the JSON form of %s", ErrInvalid, raw, kind)
	}
	return v, nil
}

func (v *Value) decode(raw json.RawMessage) bool {
	var text string
	switch v.Kind {
	case Money:
		var m moneyJSON
		err := json.Unmarshal(raw, &m)
		v.Currency = m.Currency
		return err == nil && v.decodeAmount(m.Amount)
	case Number:
		return json.Unmarshal(raw, &text) == nil && v.decodeAmount(text)
	case Date:
		return json.Unmarshal(raw, &text) == nil && v.decodeDate(text)
	case Boolean:
		return json.Unmarshal(raw, &v.Bool) == nil
	case Duration:
		return json.Unmarshal(raw, &v.Seconds) == nil
	case Pairs:
		*v = NewPairs(pairsIn(gjson.ParseBytes(raw)))
		return json.Unmarshal(raw, &map[string]string{}) == nil
	}
	return json.Unmarshal(raw, &v.Text) == nil
}

// decodeAmount refuses exponents and long strings, which make decimal arithmetic arbitrarily slow.
func (v *Value) decodeAmount(text string) bool {
	if len(text) > 2*maxDigits || strings.ContainsAny(text, "eE") {
		return false
	}
	var err error
	v.Amount, err = decimal.NewFromString(text)
	return err == nil
}

func (v *Value) decodeDate(text string) bool {
	for precision, layout := range dateLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			v.Time, v.Precision = t, Precision(precision)
			return true
		}
	}
	return false
}

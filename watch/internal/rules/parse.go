package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/types"
)

const ruleExamples = `"price < 100", "price drops 10%", "available", "title contains sale" or "new rows"`

// Parse reads a rule about the fields of a shape.
func Parse(text string, shape Shape) (Rule, error) {
	rule := Rule{Text: strings.Join(strings.Fields(text), " ")}
	if isUnfinished(rule.Text) {
		return Rule{}, fmt.Errorf("rule %q: it is unfinished; add a clause after its last word, or drop that", text)
	}
	for _, part := range splitAnd(rule.Text) {
		c, err := parseClause(part, shape)
		if err == nil {
			err = rule.add(c)
		}
		if err != nil {
			return Rule{}, fmt.Errorf("rule %q: %w", text, err)
		}
	}
	return rule, nil
}

func (r *Rule) add(c clause) error {
	if c.nest != nil && r.nest.Inner != nil && r.nest.Name != c.nest.Name {
		return fmt.Errorf("it looks into both %s and %s; write a rule for each", r.nest.Name, c.nest.Name)
	} else if c.nest != nil {
		r.nest = *c.nest
	}
	r.clauses = append(r.clauses, c)
	return nil
}

func isUnfinished(text string) bool {
	words := strings.Fields(strings.ToLower(text))
	last := len(words) - 1
	isSought := last > 0 && (words[last-1] == string(contains) || words[last-1] == string(lacks))
	return last > 0 && (words[last] == "and" || words[last] == "or") && !isSought
}

// splitAnd splits at each "and" outside double quotes.
func splitAnd(text string) []string {
	var parts []string
	for _, part := range strings.Split(text, " and ") {
		if last := len(parts) - 1; last >= 0 && strings.Count(parts[last], `"`)%2 == 1 {
			parts[last] += " and " + part
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

func parseClause(text string, shape Shape) (clause, error) {
	if c, found, err := parseRows(text, shape); found {
		return c, err
	}
	if c, found, err := parseInner(text, shape); found {
		return c, err
	}
	return parseOwn(text, shape)
}

// parseOwn reads a clause about one of the shape's own fields.
func parseOwn(text string, shape Shape) (clause, error) {
	if c, ok := parseFlag(text, shape); ok {
		return c, nil
	}
	field, rest, ok := shape.cutField(text)
	if !ok {
		return clause{}, fmt.Errorf("it starts with none of the fields (%s); write it like %s",
			shape.names(), ruleExamples)
	}
	if op, operand, ok := cutOperator(rest); ok {
		c := clause{field: field, op: op}
		return c, c.parseOperand(operand)
	}
	return clause{}, fmt.Errorf("%s must be followed by <, <=, >, >=, =, !=, contains, lacks, changes, drops or rises",
		field.Name)
}

// spellings are the ways to write each operator.
var spellings = map[operator][]string{
	"<":  {"<", "below", "under", "less than", "lower than", "before", "drops below", "drops under", "falls below"},
	"<=": {"<=", "≤", "at most", "up to", "drops to", "falls to"},
	">":  {">", "above", "over", "more than", "higher than", "greater than", "after", "rises above", "rises over"},
	">=": {">=", "≥", "at least", "rises to"},
	"=":  {"=", "==", "equals", "is"},
	"!=": {"!=", "≠", "is not"},

	contains: {"contains"},
	lacks:    {"lacks", "does not contain"},
	changes:  {"changes"},
	drops:    {"drops", "falls"},
	rises:    {"rises"},
}

// cutOperator takes the longest spelling off the start of text. An "is" may stand before it.
func cutOperator(text string) (op operator, operand string, ok bool) {
	operand = text
	for candidate, spelled := range spellings {
		for _, spelling := range spelled {
			for _, start := range []string{spelling, "is " + spelling} {
				if rest, found := cutWord(text, start); found && len(rest) < len(operand) {
					op, operand, ok = candidate, rest, true
				}
			}
		}
	}
	return op, strings.TrimSpace(operand), ok
}

// cutWord is [strings.CutPrefix] in any case, and never within a word.
func cutWord(text, start string) (rest string, found bool) {
	if len(text) < len(start) || !strings.EqualFold(text[:len(start)], start) {
		return text, false
	}
	last, _ := utf8.DecodeLastRuneInString(start)
	next, _ := utf8.DecodeRuneInString(text[len(start):])
	return text[len(start):], !unicode.IsLetter(last) || !unicode.IsLetter(next)
}

// parseFlag reads "FIELD" and "not FIELD". "available" stands for the only boolean field, whatever its name.
func parseFlag(text string, shape Shape) (clause, bool) {
	name, negated := strings.CutPrefix(strings.ToLower(text), "not ")
	flags := slices.DeleteFunc(slices.Clone(shape.Fields), func(f Field) bool { return f.Kind != types.Boolean })
	for _, f := range flags {
		if strings.EqualFold(f.Name, name) || len(flags) == 1 && (name == "available" || name == "in stock") {
			return clause{field: f, op: "=", operand: types.Value{Kind: types.Boolean, Bool: !negated}}, true
		}
	}
	return clause{}, false
}

// cutField takes the longest field name off the start of text.
func (s Shape) cutField(text string) (field Field, rest string, ok bool) {
	for _, f := range s.Fields {
		n := len(f.Name)
		if n > len(field.Name) && len(text) >= n && strings.EqualFold(text[:n], f.Name) &&
			(n == len(text) || strings.IndexAny(text[n:], " <>=!≤≥≠") == 0) {
			field, rest, ok = f, strings.TrimSpace(text[n:]), true
		}
	}
	return field, rest, ok
}

func (s Shape) names() string {
	var names []string
	for _, f := range s.Fields {
		names = append(names, f.Name)
		if f.Inner == nil {
			continue
		}
		for _, inner := range f.Inner.Fields {
			names = append(names, f.Name+"."+inner.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (c *clause) parseOperand(text string) (err error) {
	kind := c.field.Kind
	_, ordered := magnitude(types.Value{Kind: kind})
	switch c.op {
	case changes:
		if text != "" {
			return fmt.Errorf(`nothing may follow "changes"; for a value write "%s = VALUE"`, c.field.Name)
		}
		return nil
	case contains, lacks:
		kind = types.Text
	case drops, rises:
		if !ordered || c.field.Many {
			return fmt.Errorf(`%s is not one amount, so it cannot drop or rise; write "%[1]s changes"`, c.field.Name)
		}
		return c.parseStep(strings.TrimPrefix(text, "by "))
	case "=", "!=":
	default:
		if !ordered {
			return fmt.Errorf(
				"%s is of type %s, which has no order; use =, != or contains, or give the field another type",
				c.field.Name, kind,
			)
		}
	}
	c.operand, err = parseValue(kind, text)
	return err
}

func (c *clause) parseStep(text string) (err error) {
	kind := c.field.Kind
	text, c.percent = strings.CutSuffix(text, "%")
	if c.percent {
		kind = types.Number
	} else if text == "" {
		return nil
	}
	if kind == types.Date || c.percent && c.field.Kind == types.Date {
		return errors.New("a date drops or rises by no amount; leave the amount out")
	}
	c.operand, err = parseValue(kind, strings.TrimSpace(text))
	if err != nil {
		return err
	}
	c.step, _ = magnitude(c.operand)
	if !c.step.IsPositive() || c.percent && c.op == drops && c.step.GreaterThan(decimal.NewFromInt(100)) {
		return errors.New("the amount must be above 0, and a drop at most 100%")
	}
	return nil
}

// parseValue takes only forms that mean the same everywhere: 1,249 is refused, not guessed.
func parseValue(kind types.Kind, text string) (types.Value, error) {
	text = strings.Trim(text, `"'`)
	v, example := types.Value{Kind: kind}, "a value"
	var err error
	switch kind {
	case types.Money, types.Number:
		return parseAmount(kind, text)
	case types.Date:
		v, err = types.Decode(kind, fmt.Appendf(nil, "%q", text))
		example = "2026-03-14"
	case types.Boolean:
		v, err = types.Decode(kind, []byte(strings.ToLower(text)))
		example = "true or false"
	case types.Duration:
		var d time.Duration
		d, err = time.ParseDuration(text)
		v.Seconds, example = int64(d.Seconds()), "1h30m"
	default:
		v.Text = text
	}
	if err != nil || text == "" {
		return v, fmt.Errorf("%q is no value of type %s; write %s", text, kind, example)
	}
	return v, nil
}

var (
	// amountForm is digits and their marks, with what stands before and after them.
	amountForm   = pattern.Lazy(`^([^\d.,+-]*)([+-]?[\d.,]+)([^\d]*)$`)
	decimalComma = pattern.Lazy(`^(-?\d+|\d{1,3}(\.\d{3})+),\d\d?$`)
	groupCommas  = pattern.Lazy(`^\d{1,3}((,\d{3})+\.\d+|(,\d{3}){2,})$`)
)

// parseAmount reads a number, and for money a currency's code or sign on either side of it.
func parseAmount(kind types.Kind, text string) (types.Value, error) {
	refusal := fmt.Errorf("%q is no value of type %s; write 1249.50, or for money 1249.50 EUR", text, kind)
	parts := amountForm().FindStringSubmatch(text)
	if parts == nil {
		return types.Value{}, refusal
	}
	digits, unit := parts[2], strings.TrimSpace(parts[1]+" "+parts[3])
	if decimalComma().MatchString(digits) {
		digits = strings.NewReplacer(".", "", ",", ".").Replace(digits)
	} else if groupCommas().MatchString(digits) {
		digits = strings.ReplaceAll(digits, ",", "")
	}
	v, err := types.Decode(types.Number, fmt.Appendf(nil, "%q", digits))
	if err != nil || unit != "" && (kind != types.Money || strings.Contains(unit, " ")) {
		return v, refusal
	}
	v.Kind = kind
	v.Currency, err = parseCurrency(unit)
	return v, err
}

// parseCurrency gives no code for a sign that several currencies share, such as "$".
func parseCurrency(unit string) (string, error) {
	if code, ok := types.CurrencyCode(unit); ok || unit == "" {
		return code, nil
	}
	for _, sample := range []string{unit + " 7", "7 " + unit} {
		found := types.Find(types.Money, sample, types.Locale{})
		if len(found) == 1 && found[0].End-found[0].Start == len(sample) && found[0].Value.Amount.IntPart() == 7 {
			return found[0].Value.Currency, nil
		}
	}
	return "", fmt.Errorf("%q is no currency; write a code such as EUR or a sign such as €, or leave it out", unit)
}

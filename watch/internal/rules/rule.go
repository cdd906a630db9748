package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/dowse/dowse/types"
)

type operator string

const (
	contains    operator = "contains"
	lacks       operator = "lacks"
	changes     operator = "changes"
	drops       operator = "drops"
	rises       operator = "rises"
	newRows     operator = "new rows"
	removedRows operator = "removed rows"
)

// A Rule is clauses that must all hold. A clause is a condition, such as
// "price < 100", or an event, such as "price drops". A rule of conditions alone
// fires as it becomes true, and not again until it has been false.
type Rule struct {
	Text    string
	clauses []clause
	// nest is the field whose objects the inner clauses are about. They must all hold of one object.
	nest Field
}

type clause struct {
	field   Field
	op      operator
	operand types.Value
	step    decimal.Decimal // the least drop or rise
	percent bool
	nest    *Field // set for an inner clause, such as "variants.price drops"
}

func (c clause) isEvent() bool {
	return slices.Contains([]operator{changes, drops, rises, newRows, removedRows}, c.op)
}

func (r Rule) has(op operator) bool {
	return slices.ContainsFunc(r.clauses, func(c clause) bool { return c.op == op })
}

// Holds reports whether the rule is made of conditions that values meet.
func (r Rule) Holds(values Values) bool {
	return slices.ContainsFunc(r.objectChanges(Change{After: values}), func(object Change) bool {
		return r.holdsWith(values, object.After)
	})
}

func (r Rule) holdsWith(values, object Values) bool {
	return !slices.ContainsFunc(r.clauses, func(c clause) bool {
		return c.isEvent() || c.nest == nil && !c.holds(values) || c.nest != nil && !c.holds(object)
	})
}

// objectChanges returns each object of the rule's nest before and after. With no nest, it is one that no clause reads.
func (r Rule) objectChanges(change Change) []Change {
	if r.nest.Inner == nil {
		return []Change{{}}
	}
	return r.nest.pairObjects(change)
}

// Obstacle says why the rule cannot fire on values like these, or "".
func (r Rule) Obstacle(values Values) string {
	for _, c := range r.clauses {
		decoded := c.field.Decode(values)
		if objects := r.nest.objects(values); c.nest != nil && len(objects) > 0 {
			decoded = c.field.Decode(objects[0])
		}
		if len(decoded) > 0 && !commensurable(c.operand, decoded[0]) {
			return fmt.Sprintf("it is in %s and the page's %s is in %s, and no currency is converted",
				c.operand.Currency, c.field.Name, decoded[0].Currency)
		}
	}
	return ""
}

// fires judges one change. A drop or a rise by an amount is measured from the values in from.
func (r Rule) fires(change Change, from Values) bool {
	return slices.ContainsFunc(r.objectChanges(change), func(object Change) bool {
		fails := func(c clause) bool {
			if c.nest != nil {
				return !r.passes(c, object, object.Before)
			}
			return !r.passes(c, change, from)
		}
		return !slices.ContainsFunc(r.clauses, fails) && !r.holdsWith(change.Before, object.Before)
	})
}

// passes judges one clause. Only a rule about removed rows looks at what is gone.
func (r Rule) passes(c clause, change Change, from Values) bool {
	switch {
	case change.After == nil && !r.has(removedRows):
		return false
	case c.isEvent():
		return c.happened(change, from)
	case change.After == nil:
		return c.holds(change.Before)
	}
	return c.holds(change.After)
}

func (c clause) holds(values Values) bool {
	decoded := c.field.Decode(values)
	if text := c.field.Text(values); c.field.Inner != nil && text != "" {
		decoded = []types.Value{{Kind: types.Text, Text: text}}
	}
	met := slices.ContainsFunc(decoded, c.meets)
	if c.op == "!=" || c.op == lacks {
		return len(decoded) > 0 && !met
	}
	return met
}

func (c clause) meets(v types.Value) bool {
	switch c.op {
	case contains, lacks:
		return strings.Contains(folded(v.String()), folded(c.operand.Text))
	case "=", "!=":
		return same(v, c.operand)
	}
	gap, ok := distance(c.operand, v)
	holds := gap.IsZero() && strings.HasSuffix(string(c.op), "=") ||
		gap.IsNegative() && c.op[0] == '<' ||
		gap.IsPositive() && c.op[0] == '>'
	return ok && holds
}

func folded(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

func (c clause) happened(change Change, from Values) bool {
	switch c.op {
	case newRows:
		return change.Before == nil
	case removedRows:
		return change.After == nil
	case changes:
		return slices.Contains(change.Fields, c.field.Name)
	}
	last, _ := c.moved(change.Before, change.After)
	whole, start := c.moved(from, change.After)
	least := c.step
	if c.percent {
		least = start.Abs().Mul(c.step).Shift(-2)
	}
	return last.IsPositive() && whole.GreaterThanOrEqual(least)
}

// moved returns how far the field went in the clause's direction, and from where. It is 0 where that cannot be told.
func (c clause) moved(from, to Values) (by, start decimal.Decimal) {
	a, b := c.field.Decode(from), c.field.Decode(to)
	if len(a) == 0 || len(b) == 0 || !commensurable(c.operand, b[0]) {
		return by, start
	}
	by, _ = distance(a[0], b[0])
	start, _ = magnitude(a[0])
	if c.op == drops {
		by = by.Neg()
	}
	return by, start
}

func commensurable(a, b types.Value) bool {
	return a.Currency == "" || b.Currency == "" || a.Currency == b.Currency
}

// distance returns to less from, unless they are in different currencies.
func distance(from, to types.Value) (decimal.Decimal, bool) {
	if !commensurable(from, to) {
		return decimal.Zero, false
	}
	a, _ := magnitude(from)
	b, ok := magnitude(to)
	return b.Sub(a), ok
}

func magnitude(v types.Value) (decimal.Decimal, bool) {
	switch v.Kind {
	case types.Money, types.Number:
		return v.Amount, true
	case types.Duration:
		return decimal.NewFromInt(v.Seconds), true
	case types.Date:
		return decimal.NewFromInt(v.Time.Unix()), true
	}
	return decimal.Zero, false
}

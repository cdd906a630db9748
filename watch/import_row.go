package watch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch/internal/rules"
)

// A Row is one page of an import.
type Row struct {
	URL string
	// Cells are those beside it in a table, by the letters and digits of their headers in lower case.
	Cells  map[string]string
	Access Access
}

// A column is the headers that it may have, the likeliest first.
type column []string

var (
	nameColumn     = column{"name", "watch", "watchname", "title", "product", "productname", "label"}
	ruleColumn     = column{"rule", "rules", "when", "alertwhen", "condition"}
	targetColumn   = column{"targetprice", "target", "pricetarget", "maxprice", "alertprice", "threshold"}
	scheduleColumn = column{"schedule", "every", "checkevery", "interval", "frequency", "cron"}
	zoneColumn     = column{"zone", "timezone"}
)

func (r Row) cell(c column) string {
	for _, header := range c {
		if cell := r.Cells[header]; cell != "" {
			return output.Unmarked(cell)
		}
	}
	return ""
}

// IsImported reports whether an import reads the column with a header, as [Row.Cells] writes it.
func IsImported(header string) bool {
	return slices.Contains(slices.Concat(nameColumn, ruleColumn, targetColumn, scheduleColumn, zoneColumn), header)
}

// spec returns the pattern with the row's page, and with its rules and schedule where it has them.
func (r Row) spec(pattern Spec) (Spec, error) {
	spec := pattern
	spec.URL, spec.Access = r.URL, r.Access
	when, err := r.rules(spec.Shape())
	if len(when) > 0 {
		spec.When = when
	}
	return spec, errors.Join(err, r.setSchedule(&spec.Plan))
}

// groupedOrNot is an amount such as 1.249, which spreadsheets mean in two ways.
var groupedOrNot = pattern.Lazy(`^\D*[1-9]\d{0,2}[.,]\d{3}\D*$`)

func (r Row) rules(shape rules.Shape) (when []string, err error) {
	for rule := range strings.FieldsFuncSeq(r.cell(ruleColumn), func(r rune) bool { return r == ';' || r == '\n' }) {
		if strings.TrimSpace(rule) != "" {
			when = append(when, strings.TrimSpace(rule))
		}
	}
	target := r.cell(targetColumn)
	price := slices.IndexFunc(shape.Fields, func(f rules.Field) bool { return f.Kind == types.Money })
	switch {
	case target == "":
		return when, nil
	case price < 0:
		return nil, errors.New("the row has a target price and the watch has no field of type money; add one")
	case groupedOrNot().MatchString(target):
		return nil, fmt.Errorf("the target price %q can be read in two ways; write it like 1249 or 1249.00", target)
	}
	return append(when, shape.Fields[price].Name+" <= "+target), nil
}

func (r Row) setSchedule(p *Plan) error {
	const cronFields = 5
	switch text := r.cell(scheduleColumn); {
	case text == "":
		return nil
	case strings.HasPrefix(text, "@") || len(strings.Fields(text)) == cronFields:
		p.Every, p.Cron, p.Zone = 0, text, cmp.Or(r.cell(zoneColumn), p.Zone)
		return nil
	default:
		p.Cron, p.Zone = "", ""
		if err := p.Every.Set(text); err != nil || p.Every > 0 {
			return err
		}
		return ErrNoInterval
	}
}

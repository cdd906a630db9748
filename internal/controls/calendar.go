package controls

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Calendar is one month of a date picker. It is known by its run of days, whatever drew it.
type Calendar struct {
	Element *page.Element   // the days with their heading
	Days    []*page.Element // from the first
	Month   time.Month
	Year    int
	// YearField is the select or the input that shows the year, if there is one.
	YearField *page.Element
	IsBeside  bool // it waits out of view, beside the month of the heading

	page *page.Page
}

// Calendars returns the months that are on show.
func Calendars(p *page.Page, live func(*html.Node) Live) (calendars []*Calendar) {
	for _, days := range runsOfDays(p) {
		grid := days[0].CommonAncestor(days[len(days)-1])
		for e := grid; e != nil && grid.Depth-e.Depth <= 6; e = e.Parent {
			c := &Calendar{Element: e, Days: days, page: p}
			c.readHeading(live)
			if c.Month != 0 && c.Year != 0 {
				c.readOwnMonth()
				calendars = append(calendars, c)
				break
			}
		}
	}
	return calendars
}

// runsOfDays finds the numbers from 1 to at least 28 in a row. The number of a week may stand between two.
func runsOfDays(p *page.Page) (runs [][]*page.Element) {
	const shortestMonth = 28
	var run []*page.Element
	strays := 0
	end := func() {
		if len(run) >= shortestMonth && len(run) <= 31 {
			runs = append(runs, run)
		}
		run = nil
	}
	for _, text := range p.Runs {
		number, err := strconv.Atoi(p.All[text.Start:text.End])
		switch e := text.Parent; {
		case e.Hidden || e.Node.DataAtom == atom.Option:
		case err == nil && number == len(run)+1:
			run, strays = append(run, e), 0
		case err == nil && number == 1:
			end()
			run, strays = []*page.Element{e}, 0
		case strays > 0:
			end()
		default:
			strays++
		}
	}
	end()
	return runs
}

// readHeading takes the last month and year that stand before the days, in words or in fields.
func (c *Calendar) readHeading(live func(*html.Node) Live) {
	for _, e := range c.page.Elements[c.Element.Index:c.Days[0].Index] {
		tag, text := e.Node.DataAtom, ""
		switch {
		case e.Hidden || tag == atom.Select || tag == atom.Option && !live(e.Node).Selected:
		case tag == atom.Input:
			text = live(e.Node).Value
		default:
			text = page.TextWithout(e.Node, func(n *html.Node) bool { return n.Type == html.ElementNode })
		}
		for _, word := range lang.Split(text) {
			c.readWord(word, e)
		}
		c.readFigures(e)
	}
}

// readFigures reads a heading such as "2027-01", whose parts may each have an element.
func (c *Calendar) readFigures(e *page.Element) {
	if e.Hidden || len(e.Text) > len("2006 - 01") {
		return
	}
	for _, layout := range []string{"2006 1", "1 2006"} {
		if first, err := time.Parse(layout, strings.Join(lang.Split(e.Text), " ")); err == nil {
			c.Year, c.Month = first.Year(), first.Month()
		}
	}
}

// readOwnMonth trusts what a day is called over the heading, which a calendar that slides shares with the months
// before and after.
func (c *Calendar) readOwnMonth() {
	own, day := Calendar{}, c.Days[len(c.Days)/2]
	for e := day; e != nil && e.Text == day.Text; e = e.Parent {
		for _, word := range lang.Split(e.Attr("aria-label")) {
			own.readWord(word, e)
		}
	}
	if shift := int(own.Month - c.Month); own.Month != 0 && shift != 0 {
		c.Month, c.Year, c.IsBeside = own.Month, c.Year-shift/11, true
	}
}

func (c *Calendar) readWord(word string, e *page.Element) {
	if year, err := strconv.Atoi(word); err == nil && len(word) == 4 {
		c.Year = year
		switch e.Node.DataAtom {
		case atom.Option:
			c.YearField = e.Parent
		case atom.Input:
			c.YearField = e
		}
	}
	// In some languages a weekday is shortened as a month is.
	isWeekday := len(word) <= 3 && c.Month != 0 && c.Year != 0
	if len(word) < 3 || isWeekday || word[0] <= '9' {
		return
	}
	if date, err := types.Parse(types.Date, "15 "+word+" 2001", types.Locale{}); err == nil && date.Time.Day() == 15 {
		c.Month = date.Time.Month()
	}
}

// TakesDate reports whether a field is for a day, by its type, its label or its markup.
func TakesDate(c *Control) bool {
	if c.Type == "date" || c.Type == "datetime-local" || c.Role == Textbox && roleOf(c.Element) == Button {
		return true
	}
	said := wording.Read(c.Label + " " + c.Hints + " " + c.Element.Attr("class"))
	isDated := said.Mean("birthday", "due") || said.Has("date", "dates", "datepicker", "calendar", "yyyy", "datum") ||
		c.Element.Attr("aria-haspopup") == "dialog" && said.Has("day")
	isDated = isDated || c.hasCalendar
	return c.Type == "text" && isDated && !said.Mean("format") || c.Type == "text" && wording.IsDate(c.Value)
}

// Offers reports whether a day of the month can be chosen.
func (c *Calendar) Offers(day int) bool {
	if day > len(c.Days) {
		return false
	}
	cell := c.Days[day-1]
	for e := cell; e.Text == cell.Text; e = e.Parent {
		if has(e, "disabled") || isTrue(e, "aria-disabled") || isNamed(e, "disabled", "unselectable") {
			return false
		}
	}
	return true
}

// MonthsTo returns how many months a date lies after the one on show.
func (c *Calendar) MonthsTo(date time.Time) int {
	return 12*(date.Year()-c.Year) + int(date.Month()-c.Month)
}

// Arrow returns what turns the calendar forward or back, by a year or by a month, or nil.
func (c *Calendar) Arrow(forward, byYear bool) *page.Element {
	ways := [][]string{{"prev", "previous", "‹", "«", "<", "←", "<<"}, {"left", "back", "backward"}}
	if forward {
		ways = [][]string{{"next", "›", "»", ">", "→", ">>"}, {"right", "forward"}}
	}
	for outer := c.Element; outer != nil && c.Element.Depth-outer.Depth <= 3; outer = outer.Parent {
		for _, way := range ways {
			if arrow := c.arrowIn(outer, way, byYear); arrow != nil {
				return arrow
			}
		}
	}
	return nil
}

func (c *Calendar) arrowIn(outer *page.Element, way []string, byYear bool) *page.Element {
	const longest = 20 // of an arrow's text
	inside := c.page.Subtree(outer)
	for i := 0; i < len(inside); i++ {
		e := inside[i]
		names := lang.Split(strings.Join([]string{
			e.Attr("class"), e.Attr("aria-label"), e.Attr("title"), e.Attr("data-action"), e.Attr("name"),
		}, " "))
		says := func(words ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool {
				return slices.Contains(names, word) || strings.EqualFold(e.Text, word)
			})
		}
		if e.Hidden || len(e.Text) > longest || isNumber(e.Text) || !says(way...) {
			continue
		}
		if says("year", "super", "double", "<<", ">>") == byYear {
			return e
		}
		i += e.Last - e.Index // the other arrow's picture
	}
	return nil
}

// showsCalendar reports whether the box round a text input has a picture that is named as a calendar.
func (f *finder) showsCalendar(input *page.Element) bool {
	const levels, mostParts = 2, 16
	isPicture := func(e *page.Element) bool {
		return e.Text == "" && !e.Contains(input) && isNamed(e, "calendar")
	}
	return nearest(input.Parent, levels, func(box *page.Element) bool {
		isOther := func(e *page.Element) bool { return e != input && isField(e) }
		return box.Last-box.Index <= mostParts && f.firstIn(box, isPicture) != nil && f.firstIn(box, isOther) == nil
	}) != nil
}

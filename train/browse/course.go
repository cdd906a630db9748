package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A lesson is one question with its right options, of which there may be none.
type lesson struct {
	Subject string `json:"subject"`
	Right   []bool `json:"right"`

	rows [][]float32
}

// A course gathers the lessons of each step.
type course struct {
	lessons map[decide.Step][]lesson
	values  int
	misread []string // the goals in which a value was given and not found
}

func (c *course) add(step decide.Step, subject string, options []moves.Option, isRight func(moves.Option) bool) {
	l := lesson{Subject: subject}
	for _, o := range options {
		l.rows, l.Right = append(l.rows, o.Features), append(l.Right, isRight(o))
	}
	if len(options) > 0 {
		c.lessons[step] = append(c.lessons[step], l)
	}
}

func (s screen) scene() moves.Scene {
	source, err := page.FromHTML(s.markup, s.url)
	if err != nil {
		panic(err) // the generator has written an empty page
	}
	p, _ := source.Parse() // it is small
	live := func(n *html.Node) controls.Live {
		value := page.Attr(n, "data-value")
		return controls.Live{Value: value, Filled: value != ""}
	}
	return moves.Scene{Page: p, Controls: controls.Find(p, live), URL: s.url, Status: page.OK}
}

func marked(attribute string) func(moves.Option) bool {
	return func(o moves.Option) bool {
		_, has := page.LookupAttr(o.Control.Element.Node, attribute)
		return has
	}
}

func everything(*controls.Control) bool { return true }

func (c *course) addStory(st story) {
	intent := goal.Parse(st.goal)[0]
	for _, s := range st.screens {
		wish := moves.Wish{Intent: intent, Waiting: slices.Concat(intent.Entries, intent.Possible), Passed: s.passed}
		for _, f := range s.values {
			wish.Waiting = append(wish.Waiting, goal.Entry{{Field: f.said, Value: f.value}})
		}
		if s.before != nil {
			wish.Before = new(s.before.scene())
		}
		scene := s.scene()
		sight := moves.Look(scene, wish)
		c.addFields(st, sight, wish)
		if s.isForm {
			c.addForm(st, scene, wish)
		} else if !strings.Contains(s.markup, "data-takes") {
			c.addClicks(st, sight, wish)
		}
	}
}

func (c *course) addClicks(st story, sight *moves.Sight, wish moves.Wish) {
	if wish.Kind != goal.Set || wording.Among(" choose pick enable disable ", wish.Verb) {
		c.add(decide.Act, st.subject, sight.Acts(everything), marked("data-act"))
	}
	c.add(decide.Way, st.subject, sight.Ways(everything), marked("data-way"))
}

func (c *course) addFields(st story, sight *moves.Sight, wish moves.Wish) {
	for i, entry := range wish.Waiting {
		mayName := i >= len(wish.Entries) && i < len(wish.Entries)+len(wish.Possible)
		options := sight.Fields(entry, mayName, func(goal.Reading, *controls.Control) bool { return true })
		c.add(decide.Field, st.subject, options, func(o moves.Option) bool { return takesReading(o, entry[o.Index]) })
	}
}

func takesReading(o moves.Option, reading goal.Reading) bool {
	wanted := o.Control.Element.Attr("data-takes")
	if wording.IsAnswer(wanted) && o.Control.Role == controls.Checkbox {
		return o.Answers && reading.Value == wanted || !o.Answers && wording.IsYes(wanted)
	}
	isChosen := !o.Control.Editable && o.Control.Role != controls.Slider && reading.Field == ""
	return wanted != "" && (strings.EqualFold(reading.Value, wanted) ||
		isChosen && wording.Read(reading.Value).Essence().String() == wording.Read(wanted).Essence().String())
}

// addForm asks about the rest of a form once its first field is filled, and about its button once all are.
func (c *course) addForm(st story, scene moves.Scene, wish moves.Wish) {
	all := wish.Waiting
	for _, field := range scene.Controls {
		value := field.Element.Attr("data-takes")
		if value == "" {
			continue
		}
		at := slices.IndexFunc(all, func(entry goal.Entry) bool {
			return slices.ContainsFunc(entry, func(r goal.Reading) bool { return strings.EqualFold(r.Value, value) })
		})
		c.values++
		if at < 0 && !wording.IsAnswer(value) {
			c.misread = append(c.misread, st.goal)
		}
		isFirst := wish.Entered == nil
		wish.Entered, wish.Passed = field, wish.Passed+" "+value
		if isFirst && at >= 0 && len(wish.Possible) == 0 {
			wish.Waiting = slices.Delete(slices.Clone(all), at, at+1)
			c.addFields(st, moves.Look(scene, wish), wish)
		}
	}
	wish.Waiting = nil
	if wish.Kind == goal.Do && len(c.lessons[decide.Submit])%5 == 0 {
		wish.Entered = nil // as when an earlier clause has filled another page of the form
	}
	c.add(decide.Submit, st.subject, moves.Look(scene, wish).Buttons(everything), marked("data-submit"))
}

// addChoice asks which option of a list a value means: one that is there, one that is not, or only the start of one.
func (c *course) addChoice(a *app) {
	f := a.someFields(slices.Concat(fieldLines, settingLines), 1)[0]
	for len(f.options) == 0 {
		f = a.someFields(slices.Concat(fieldLines, settingLines), 1)[0]
	}
	if a.chance(0.25) {
		f.options, f.chosen, f.value = slices.Clone(a.names), 0, a.names[0]
	}
	decoration := a.one("%s", "%s", "%s", "%s (12)", "acme-%s", "%s — the usual choice", "%s Recommended", "DE %s")
	if a.chance(0.1) {
		f.options = append(f.options, "Not "+strings.ToLower(f.options[f.chosen]))
	}
	switch {
	case a.chance(0.25):
		f.options, f.chosen = slices.Delete(f.options, f.chosen, f.chosen+1), -1
	case a.chance(0.06) && len(f.value) > 5:
		f.value, f.chosen = strings.ToValidUTF8(f.value[:3], ""), -1
	case a.chance(0.15):
		f.value = a.one("the "+f.value, f.value+" "+f.said)
	}
	labels := make([]string, len(f.options))
	for i, option := range f.options {
		labels[i] = strings.Replace(decoration, "%s", option, 1)
	}
	c.add(decide.Choice, f.key, moves.Choices(labels, f.value, f.label), func(o moves.Option) bool {
		return o.Index == f.chosen
	})
}

func (c *course) write(folder string) (err error) {
	for step, lessons := range c.lessons {
		var numbers, lines bytes.Buffer
		for _, l := range lessons {
			err = errors.Join(err, json.NewEncoder(&lines).Encode(l))
			for _, row := range l.rows {
				err = errors.Join(err, binary.Write(&numbers, binary.LittleEndian, row))
			}
		}
		path := filepath.Join(folder, string(step))
		err = errors.Join(err, os.WriteFile(path+".f32", numbers.Bytes(), 0o600),
			os.WriteFile(path+".jsonl", lines.Bytes(), 0o600))
	}
	return err
}

// Command browse makes the lessons of the navigator, which chooses the controls of a browse task.
//
//	browse OUT SEED COUNT
//
// It makes up COUNT applications from the words in words/, each with a goal and the pages on the way to it, and
// describes their controls as dowse does. For each step it writes OUT/STEP.f32, the options' features, and
// OUT/STEP.jsonl, which options are right. It prints the names of the features.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/moves"
)

// A story is a goal with pages on which it might be pursued. Some of them lack what it needs.
type story struct {
	goal    string
	subject string // stories with one subject are in one fold
	screens []screen
}

// A screen is a page whose right answers are marked, with what has been done before it.
type screen struct {
	markup, url string
	passed      string
	before      *screen
	values      []field // given beside the goal
	isForm      bool    // it is filled and sent
}

// plots lists each kind of story as often as it is to be told.
var plots = []func(*app) story{
	(*app).openThing, (*app).openPlace, (*app).openPlace, (*app).openLocal, (*app).openList, (*app).openPart,
	(*app).openChapter, (*app).openChapter, (*app).pressButton, (*app).plainVerb,
	(*app).createThing, (*app).createThing, (*app).quickAdd, (*app).actOnThing, (*app).actOnThing,
	(*app).changeThing, (*app).changeThing, (*app).commentOnThing, (*app).changeSetting, (*app).changeSetting,
	(*app).setField, (*app).setField, (*app).setField, (*app).setField, (*app).fillForm, (*app).fillFromSentence,
	(*app).fillFromSentence, (*app).arrange, (*app).openSection, (*app).tickSetting,
	(*app).checkAnswers, (*app).createInside,
}

func main() {
	log.SetFlags(0)
	debug.SetGCPercent(800)
	if len(os.Args) != 4 {
		log.Fatal("browse: give a folder, a seed and a count; go doc ./train/browse says more")
	}
	seed, badSeed := strconv.ParseUint(os.Args[2], 10, 64)
	count, badCount := strconv.Atoi(os.Args[3])
	if badSeed != nil || badCount != nil {
		log.Fatal("browse: the seed and the count are whole numbers")
	}
	course := tell(seed, count)
	log.Printf("browse: %d of %d values of the goals were not read as they were meant", len(course.misread),
		course.values)
	if err := course.write(os.Args[1]); err != nil {
		log.Fatal("browse: ", err)
	}
	fmt.Println(strings.Join(decide.NavigatorInputs(moves.Names()), "\n"))
}

func tell(seed uint64, count int) *course {
	c, d := &course{lessons: map[decide.Step][]lesson{}}, dice{rand.New(rand.NewPCG(seed, 0))}
	for i := range count {
		a := newApp(d)
		st := plots[i%len(plots)](a)
		if len(st.screens) > 3 {
			st.screens = append(st.screens, a.astray())
		}
		c.addStory(st)
		c.addChoice(a)
	}
	return c
}

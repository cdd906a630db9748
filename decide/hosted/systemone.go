package hosted

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/clip"
)

// ErrBadReply is wrapped by the error for a reply that breaks the protocol.
var ErrBadReply = errors.New("its reply is not usable")

// unscoredProbability is given to the choice of a model that reports no
// probabilities, as a chat model does. It is a convention, not a measurement.
const unscoredProbability = 0.8

func choiceQuestion(q decide.Question) object {
	criteria := make(object, 0, len(q.Options)+1)
	for i, option := range q.Options {
		criteria = append(criteria, member{label(i), cmp.Or(clip.Line(option.Text, maxOptionText), "(blank)")})
	}
	return object{
		{"type", "choice"},
		{"instructions", cmp.Or(clip.Line(q.Ask, maxAskText), "Which fits best?")},
		{"criteria", append(criteria, member{noneLabel, "none of these"})},
	}
}

func (d *decision) askSystemOne(ctx context.Context, questions []decide.Question) ([]decide.Answer, error) {
	var asked, request object
	for i, q := range questions {
		asked = append(asked, member{questionID(i), choiceQuestion(q)})
	}
	if d.model != "" {
		request = object{{"model", d.model}}
	}
	request = append(request, member{"state", d.state}, member{"questions", asked})
	image := ""
	if len(d.image) > 0 {
		image = dataURL(d.image)
		if d.name == ollama {
			image = base64.StdEncoding.EncodeToString(d.image)
		}
		request = append(request, member{"images", []string{image}})
	}
	reply, err := d.send(ctx, request, len(image), &d.usage)
	if err != nil {
		return nil, err
	}
	answers := make([]decide.Answer, len(questions))
	for i, q := range questions {
		answers[i], err = readAnswer(reply.Get("answers."+questionID(i)), len(q.Options))
		if err != nil {
			return nil, fmt.Errorf("%w: %w; try again, or choose another model", ErrBadReply, err)
		}
	}
	return answers, nil
}

// labels lists those of a question with so many options; "none" is the last.
func labels(options int) []string {
	all := make([]string, options, options+1)
	for i := range all {
		all[i] = label(i)
	}
	return append(all, noneLabel)
}

func readAnswer(answer gjson.Result, options int) (decide.Answer, error) {
	offered := labels(options)
	choice := slices.Index(offered, answer.Get("choice").Str)
	switch {
	case !answer.IsObject():
		return decide.Answer{}, errors.New("a question has no answer")
	case answer.Get("type").Str == "refusal":
		return decide.Answer{}, errors.New("the model refused to answer")
	case choice < 0:
		return decide.Answer{}, errors.New("it chose an option that was not offered")
	case answer.Get("probabilities").Type == gjson.Null:
		return unscored(choice, options), nil
	}
	spread, err := readSpread(answer.Get("probabilities"), offered, choice)
	if err != nil {
		return decide.Answer{}, err
	}
	return decide.Answer{Probabilities: spread[:options], None: spread[options]}, nil
}

// readSpread allows for probabilities that were rounded to two decimals.
func readSpread(given gjson.Result, offered []string, choice int) ([]float64, error) {
	const rounding, tolerance = 0.01, 1e-9
	spread, sum := make([]float64, len(offered)), 0.0
	for name, p := range given.Map() {
		at := slices.Index(offered, name)
		if at < 0 || p.Type != gjson.Number || p.Num < 0 || p.Num > 1 {
			return nil, errors.New("a probability is out of range, or for an option that was not offered")
		}
		spread[at], sum = p.Num, sum+p.Num
	}
	if sum == 0 || math.Abs(sum-1) > max(2*rounding, rounding/2*float64(len(offered)))+tolerance {
		return nil, fmt.Errorf("its probabilities add up to %.2f", sum)
	}
	top := slices.Max(spread)
	if spread[choice] < top-rounding-tolerance {
		return nil, errors.New("its choice is not its likeliest option")
	}
	// The choice settles what rounding has left tied.
	sum += top + tolerance - spread[choice]
	spread[choice] = top + tolerance
	for i := range spread {
		spread[i] /= sum
	}
	return spread, nil
}

func unscored(choice, options int) decide.Answer {
	spread := slices.Repeat([]float64{(1 - unscoredProbability) / float64(options)}, options+1)
	spread[choice] = unscoredProbability
	return decide.Answer{Probabilities: spread[:options], None: spread[options]}
}

package read

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/types"
)

const author = "author:text:the author's name"

func post(head, menu, byline string) string {
	const text = `<p>Clinics that send a reminder the day before see fewer empty chairs, and their staff spend less
		of the morning on the telephone. This guide shows how to set reminders up.</p>`
	return `<html lang=en><title>Fewer missed appointments</title>` + head + `<div class=navbar>` + menu + `</div>` +
		`<main><h1>Fewer missed appointments</h1>` + byline + strings.Repeat(text, 3) + `</main>`
}

func TestAMenuEntryIsNoByline(t *testing.T) {
	const menu = `<a class=nav-link href=/>Home</a><a class=nav-link href=/fields>By Speciality</a>`
	const byline = `<div class=toolbar><a href=/people/ida>By Ida Marsh</a></div>`
	article := source(t, post("", menu, byline))
	found, err := new(Reader).Read(t.Context(), wantOf(t, author), Options{Explain: true}, article)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, found.Record, "author", "Ida Marsh")
	for _, c := range found.Candidates["author"] {
		if c.Typed.(types.Value).Text == "Speciality" {
			t.Errorf("the menu's %q is a candidate", c.Value)
		}
	}
}

func TestWhatAScriptLeftUnsetIsNoAuthor(t *testing.T) {
	for _, unset := range []string{"undefined", "null", "[object Object]"} {
		data := `<script type="application/ld+json">{"@type":"Article","headline":"Fewer missed appointments",
			"author":{"@type":"Person","name":"` + unset + `"}}</script>`
		expect(t, mustRead(t, &Reader{}, wantOf(t, author), source(t, post(data, "", ""))).Record, "author", "absent")
	}
}

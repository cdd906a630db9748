package main

// A generator is where one documentation tool puts each part of a page, as CSS
// selectors. They are the labels of the measurement, and dowse itself knows none of them.
type generator struct {
	main       string // the containers of the content
	signatures string
	headings   string // beside h1 to h6
	code       string // beside pre
	navigation string // wherever it stands; nothing in it counts as content
}

var generators = map[string]generator{
	"sphinx": {
		main: "div.body", signatures: "dt.sig",
		navigation: "div.related, div.sphinxsidebar, div.mobile-nav, div.footer",
	},
	"docbook": {
		main: "body > div", signatures: "dl.variablelist > dt, .func_signature, .funcsynopsis, .cmdsynopsis",
		navigation: "div.navheader, div.navfooter",
	},
	"doxygen": {
		main: "div.contents, div.headertitle", signatures: "div.memproto, td.memItemRight, td.memTemplItemRight",
		headings: "div.headertitle > div.title", code: "div.fragment > div.line",
		navigation: "#top, #side-nav, #nav-path, div.header > div.summary, div.ingroups, address.footer",
	},
	"javadoc": {
		main: "main", signatures: ".member-signature, .type-signature",
		navigation: "nav, footer",
	},
	"rustdoc": {
		main: "#main-content", signatures: ".code-header",
		navigation: "nav",
	},
	"mkdocs": {
		main: "[role=main]", signatures: "dt",
		navigation: ".navbar, .bs-sidebar, nav, footer, .modal",
	},
	"haddock": {
		main: "#content", signatures: ".top > .src, .methods > .src",
		headings:   "#module-header > .caption, #description > .caption",
		navigation: "#package-header, #footer",
	},
	"mdbook": {
		main: "main", signatures: "dt",
		navigation: "nav, #menu-bar",
	},
	"texinfo": {
		main: "body", signatures: "dt",
		navigation: "div.header, div.nav-panel",
	},
}

// Package data holds what the Go side of training needs of this folder.
package data

import _ "embed"

// FrozenSites names, one a line, the sites that nothing is trained or tuned on.
//
//go:embed frozen-sites.txt
var FrozenSites string

// Parts holds the labels of long texts, pairs and rows, a page a line.
//
//go:embed parts.jsonl
var Parts []byte

// Content marks the main content of some pages of the corpus, a page a line.
//
//go:embed content.jsonl
var Content []byte

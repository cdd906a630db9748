package decide

import _ "embed"

//go:embed parts.safetensors
var partsFile []byte

// EmbeddedParts returns the built-in model that chooses a long text, a table of pairs or the rows
// of records. It must have been trained on the named features.
func EmbeddedParts(features []string) (*Trees, error) { return loadTrees("parts", partsFile, features) }

//go:embed columns.safetensors
var columnsFile []byte

// EmbeddedColumns returns the built-in model that takes a second look at the ranker's likeliest columns
// of some rows. It must have been trained on the named features.
func EmbeddedColumns(features []string) (*Trees, error) {
	return loadTrees("columns", columnsFile, features)
}

//go:embed lists.safetensors
var listsFile []byte

// EmbeddedLists is as [EmbeddedColumns] for a list of values anywhere on a page.
func EmbeddedLists(features []string) (*Trees, error) { return loadTrees("lists", listsFile, features) }

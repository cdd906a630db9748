//go:build records

package agent

import (
	"encoding/json"
	"os"

	"github.com/dowse/dowse/agent/internal/review"
)

// A binary that is built with this tag prints the record of each task in place of reviewing it.
func init() {
	onRecord = func(record *review.Record) { _ = json.NewEncoder(os.Stderr).Encode(record) }
}

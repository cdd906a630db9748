package candidates

import (
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/heirs"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
)

// Sketch is [survey.Sketch].
type Sketch = survey.Sketch

// These have moved, and stay until their callers follow.
var (
	SketchOf         = survey.SketchOf
	Locale           = survey.Locale
	KeyOfReadings    = evidence.KeyOfReadings
	HeirFeatureNames = heirs.FeatureNames
	Dice             = measure.Dice
)

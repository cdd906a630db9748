package weights

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"
)

func file(t *testing.T, inputs ...string) []byte {
	t.Helper()
	numbers, _ := binary.Append(nil, binary.LittleEndian, []float32{1, 2, 3, 4, 5, 6})
	tensor, err := safetensors.NewTensorView(safetensors.F32, []uint64{2, 3}, numbers)
	if err != nil {
		t.Fatal(err)
	}
	metadata := map[string]string{"inputs": Hash(inputs)}
	data, err := safetensors.Serialize(map[string]safetensors.TensorView{"m": tensor}, metadata)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAFileGivesItsNumbers(t *testing.T) {
	f := Open("model", file(t, "a", "b"), []string{"a", "b"})
	if m := f.Matrix("m"); f.Err() != nil || m.Rows != 2 || !slices.Equal(m.Row(1), []float32{4, 5, 6}) {
		t.Errorf("got %+v, %v", m, f.Err())
	}
}

func TestAFileThatDoesNotFitIsRefused(t *testing.T) {
	data := file(t, "a", "b")
	for name, tt := range map[string]struct {
		data           []byte
		inputs         []string
		tensor, reason string
	}{
		"features in another order": {data, []string{"b", "a"}, "m", "trained on other features"},
		"a new feature":             {data, []string{"a", "b", "c"}, "m", "trained on other features"},
		"a missing tensor":          {data, []string{"a", "b"}, "n", `tensor "n"`},
		"cut short":                 {data[:len(data)-1], []string{"a", "b"}, "m", "train it again"},
	} {
		f := Open("model", tt.data, tt.inputs)
		numbers := Read[float32](f, tt.tensor)
		if numbers != nil || f.Err() == nil || !strings.Contains(f.Err().Error(), tt.reason) {
			t.Errorf("%s: got %v, %v; want an error with %q", name, numbers, f.Err(), tt.reason)
		}
	}
}

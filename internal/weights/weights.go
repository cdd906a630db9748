// Package weights reads the safetensors files that the trainer writes.
//
// Numbers are read where they lie, so an embedded model costs nothing until it
// is used. A file names the inputs that it was trained on by their hash, and
// refuses to open for any others.
package weights

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/nlpodyssey/safetensors"

	"github.com/dowse/dowse/internal/matrix"
)

// A File holds named tensors. Like a scanner, it keeps its first error for [File.Err].
type File struct {
	name    string
	tensors map[string]*safetensors.TensorInfo
	data    []byte
	err     error
}

// Hash stands for a list of feature names.
func Hash(names []string) string {
	sum := sha256.Sum256([]byte(strings.Join(names, "\n")))
	return hex.EncodeToString(sum[:8])
}

// Open reads the header of the named model, which must have been trained on the
// given inputs. It keeps data.
func Open(name string, data []byte, inputs []string) *File {
	f := &File{name: name}
	size, header, err := safetensors.ReadMetadata(data)
	switch {
	case err != nil:
		f.fail(err)
	case binary.NativeEndian.Uint16([]byte{1, 0}) != 1:
		f.err = errors.New("dowse's embedded models need a little-endian processor")
	case header.Metadata()["inputs"] != Hash(inputs):
		f.fail(errors.New("it was trained on other features"))
	default:
		f.tensors, f.data = header.Tensors(), data[8+size:]
	}
	return f
}

func (f *File) fail(cause error) {
	err := fmt.Errorf("the %s cannot be loaded: %w; train it again, as docs/training.md says", f.name, cause)
	f.err = cmp.Or(f.err, err)
}

// Err returns the first thing that was wrong with the file.
func (f *File) Err() error { return f.err }

// Has reports whether the file holds a tensor.
func (f *File) Has(name string) bool { return f.tensors[name] != nil }

// Rows returns the first dimension of a tensor, or 0.
func (f *File) Rows(name string) int {
	if !f.Has(name) || len(f.tensors[name].Shape) == 0 {
		return 0
	}
	return int(f.tensors[name].Shape[0])
}

// A Number is a type that tensors are stored in.
type Number interface {
	float32 | int8 | uint8 | uint16 | uint32
}

// Read returns the numbers of a tensor, which must not be changed.
func Read[T Number](f *File, name string) []T {
	var number T
	info, size := f.tensors[name], uint64(unsafe.Sizeof(number))
	if info == nil || info.DType.Size() != size {
		f.fail(fmt.Errorf("it has no %T tensor %q", number, name))
		return nil
	}
	data := f.data[info.DataOffsets[0]:info.DataOffsets[1]]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), uint64(len(data))/size)
}

// Matrix returns a float32 tensor of two dimensions.
func (f *File) Matrix(name string) matrix.Matrix {
	numbers, rows := Read[float32](f, name), f.Rows(name)
	if len(numbers) == 0 || rows == 0 {
		return matrix.Matrix{}
	}
	return matrix.Of(numbers, rows, len(numbers)/rows)
}

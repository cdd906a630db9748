package matrix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func randomPart(random *rand.Rand, rows, cols int) Matrix {
	m := New(rows+2, cols+3)
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64())
	}
	return m.Part(1, 2, rows, cols)
}

func checkProducts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		rows, depth, cols := 1+random.IntN(20), 1+random.IntN(50), Block*(1+random.IntN(3))
		got, a, b := randomPart(random, rows, cols), randomPart(random, rows, depth), randomPart(random, depth, cols)
		want := slices.Clone(got.Data)
		for i := range rows {
			for j := range cols {
				for k := range depth {
					want[i*got.Stride+j] += a.Row(i)[k] * b.Row(k)[j]
				}
			}
		}
		got.AddProduct(a, b)
		if !slices.EqualFunc(got.Data, want, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-4 }) {
			t.Fatalf("the product of %d by %d and %d by %d is wrong, or changed numbers outside it",
				rows, depth, depth, cols)
		}
	}
}

func checkCodedProducts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		rows, depth, cols := 1+random.IntN(14), Stretch*(1+random.IntN(2)), Block*(1+random.IntN(2))
		got, a := randomPart(random, rows, cols), randomPart(random, rows, depth)
		b, plain := Coded{make([]int8, depth*cols), randomPart(random, 1, cols).Row(0)}, New(depth, cols)
		for i := range b.Codes {
			row, col := i/Block%depth, i/Block/depth*Block+i%Block
			b.Codes[i] = int8(random.Int())
			if col == 0 {
				b.Codes[i] = math.MinInt8
			}
			plain.Row(row)[col] = float32(b.Codes[i]) * b.Scales[col]
		}
		// A row of zeros has no scale, and one of equal numbers makes the largest sum.
		clear(a.Row(0))
		a.Part(rows/2, 0, rows/2%2, depth).Fill(slices.Repeat([]float32{-0.25}, depth))
		want := Matrix{slices.Clone(got.Data), rows, cols, got.Stride}
		want.AddProduct(a, plain)
		got.AddCodedProduct(a, b, make([]float32, CodedRoom(rows)))
		// The sums are in the thousands.
		if !slices.EqualFunc(got.Data, want.Data, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1 }) {
			t.Fatalf("the coded product of %d by %d and %d by %d is wrong, or changed numbers outside it",
				rows, depth, depth, cols)
		}
	}
}

func TestEveryRoutineGivesTheProduct(t *testing.T) {
	check := func(t *testing.T) {
		checkProducts(t)
		checkCodedProducts(t)
	}
	t.Run("the best", check)
	features := cpu.X86
	t.Cleanup(func() { cpu.X86 = features })
	cpu.X86.HasAVX512F = false
	t.Run("without AVX-512", check)
	cpu.X86.HasAVX2 = false
	t.Run("without AVX2", check)
}

func BenchmarkProduct(b *testing.B) {
	c, x, y := New(600, Block), New(600, 384), New(384, Block)
	for b.Loop() {
		c.AddProduct(x, y)
	}
	b.ReportMetric(2*600*384*Block*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
}

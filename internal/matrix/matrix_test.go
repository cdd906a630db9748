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

func TestEveryRoutineGivesTheProduct(t *testing.T) {
	t.Run("the best", checkProducts)
	features := cpu.X86
	t.Cleanup(func() { cpu.X86 = features })
	cpu.X86.HasAVX512F = false
	t.Run("without AVX-512", checkProducts)
	cpu.X86.HasAVX2 = false
	t.Run("without AVX2", checkProducts)
}

func BenchmarkProduct(b *testing.B) {
	c, x, y := New(600, Block), New(600, 384), New(384, Block)
	for b.Loop() {
		c.AddProduct(x, y)
	}
	b.ReportMetric(2*600*384*Block*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
}

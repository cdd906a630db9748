package cache

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for other dowse processes.
func TestMain(m *testing.M) {
	role, dir := os.Getenv("CACHE_TEST_ROLE"), os.Getenv("CACHE_TEST_DIR")
	if role == "" {
		os.Exit(m.Run())
	}
	for s := Open(dir); ; {
		err := s.Update(context.Background(), func(tx *Tx) error {
			return errors.Join(increment(tx, "count"), increment(tx, "twin"))
		})
		if err == nil {
			fmt.Println("acknowledged")
		}
		if role != "holder" {
			err = errors.Join(err, s.Close())
			s = Open(dir)
		}
		if err != nil {
			fmt.Println(err)
			os.Exit(1)
		} else if role == "once" {
			return
		}
	}
}

func process(role, dir string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "CACHE_TEST_ROLE="+role, "CACHE_TEST_DIR="+dir, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// scaled multiplies a test's size by DOWSE_SOAK.
func scaled(size int) int {
	factor, _ := strconv.Atoi(os.Getenv("DOWSE_SOAK"))
	return size * max(factor, 1)
}

func TestTwentyProcessesSucceedBesideABusyOne(t *testing.T) {
	dir := t.TempDir()
	server := open(t, dir)
	var (
		busy, commands sync.WaitGroup
		served         atomic.Int64
		done           atomic.Bool
	)
	for range 8 {
		busy.Go(func() {
			for ; !done.Load(); served.Add(1) {
				if err := server.Update(t.Context(), func(tx *Tx) error { return increment(tx, "count") }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	for range 20 {
		commands.Go(func() {
			if out, err := process("once", dir).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	commands.Wait()
	done.Store(true)
	busy.Wait()
	if got, want := contents(t, server)["count"], fmt.Sprint(served.Load()+20); got != want {
		t.Errorf("count %s, want %s", got, want)
	}
}

func TestKillLosesNoAcknowledgedWrite(t *testing.T) {
	dir, random, count := t.TempDir(), rand.New(rand.NewPCG(3, 4)), 0
	for round := range scaled(20) {
		cmd := process([]string{"holder", "reopener"}[round%2], dir)
		out, err := cmd.StdoutPipe()
		must(t, errors.Join(err, cmd.Start()))
		acknowledged := 0
		for lines := bufio.NewScanner(out); lines.Scan(); acknowledged++ {
			if lines.Text() != "acknowledged" {
				t.Fatalf("round %d: %s", round, lines.Text())
			} else if acknowledged == 0 {
				time.AfterFunc(time.Duration(random.IntN(30_000))*time.Microsecond, func() { _ = cmd.Process.Kill() })
			}
		}
		_ = cmd.Wait()
		s := Open(dir)
		got := contents(t, s)
		must(t, s.Close())
		now, _ := strconv.Atoi(got["count"])
		if extra := now - count - acknowledged; extra < 0 || extra > 1 || got["twin"] != got["count"] {
			t.Fatalf("round %d: %v after %d and %d acknowledged", round, got, count, acknowledged)
		}
		count = now
	}
}

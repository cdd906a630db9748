// Command dump gives the trainer what only Go computes, so that no logic is written twice.
//
//	dump inputs MODEL                    the names of a model's features
//	dump pieces                          the pieces of each line of standard input
//	dump goals                           each line of standard input as the tagger reads it
//	dump phrases CORPUS                  the short lines of the corpus's pages
//	dump asks CORPUS OUT SEED LABELS...  the candidates of every ask on the sites of standard input
//	dump opinions CORPUS LABELS...       what the embedded ranker makes of those asks
//	dump heals CORPUS                    what the healer is asked on later and on changed pages
//	dump parts CORPUS OUT                the long texts, pairs and rows that each labelled page offers
//	dump columns CORPUS OUT              the columns of the labelled rows
//	dump lists CORPUS OUT LABELS...      the lists that each ask for many values is offered
//	dump sites CORPUS LABELS...          the sites that have asks
//
// It never gives anything of a frozen site.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"strings"
)

// A command takes at least some arguments.
type command struct {
	arguments int
	run       func(arguments, lines []string, out io.Writer) error
}

var commands = map[string]command{
	"inputs":   {1, dumpInputs},
	"pieces":   {0, dumpPieces},
	"goals":    {0, dumpGoals},
	"phrases":  {1, dumpPhrases},
	"opinions": {1, dumpOpinions},
	"heals":    {1, dumpHeals},
	"parts":    {2, dumpParts},
	"columns":  {2, dumpColumns},
	"lists":    {2, dumpLists},
	"sites":    {1, dumpSites},
	"asks":     {3, dumpAsks},
}

func main() {
	log.SetFlags(0)
	debug.SetGCPercent(400)
	if err := run(os.Args[1:], os.Stdin, os.Stdout); err != nil {
		log.Fatal("dump: ", err)
	}
}

func run(arguments []string, in io.Reader, out io.Writer) error {
	if len(arguments) == 0 || commands[arguments[0]].run == nil || len(arguments) <= commands[arguments[0]].arguments {
		return fmt.Errorf("cannot do %q; go doc ./train/dump lists the commands", arguments)
	}
	text, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	lines := strings.Split(string(text), "\n")
	buffered := bufio.NewWriter(out)
	if err := commands[arguments[0]].run(arguments[1:], lines[:len(lines)-1], buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func printLines(out io.Writer, lines []string) error {
	_, err := fmt.Fprintln(out, strings.Join(lines, "\n"))
	return err
}

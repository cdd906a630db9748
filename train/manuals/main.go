// Command manuals measures how much of a documentation tree the main content keeps.
//
//	manuals [-pages N] [-v] GENERATOR FOLDER
//
// It counts the signatures, headings and code blocks of each page's main
// container that are kept whole, and the blocks of navigation that are kept.
package main

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/dowse/dowse/internal/lists"
)

func main() {
	log.SetFlags(0)
	most := flag.Int("pages", 200, "the most pages to read, evenly spread")
	verbose := flag.Bool("v", false, "print each part that is lost, and navigation that is kept")
	flag.Parse()
	g, known := generators[flag.Arg(0)]
	if !known || flag.NArg() != 2 || *most < 1 {
		log.Fatalf("usage: manuals [-pages N] [-v] GENERATOR FOLDER, with one of %v",
			slices.Sorted(maps.Keys(generators)))
	}
	faults := io.Discard
	if *verbose {
		faults = os.Stderr
	}
	files, err := pagesIn(flag.Arg(1))
	if err != nil {
		log.Fatal("manuals: ", err)
	}
	r, err := g.measure(lists.Spread(files, *most), faults)
	if err != nil {
		log.Fatal("manuals: ", err)
	}
	fmt.Printf("%s: %d pages, signatures %v, headings %v, code %v, navigation %v\n",
		flag.Arg(0), r.pages, r.signatures, r.headings, r.code, r.navigation)
}

func pagesIn(folder string) (files []string, err error) {
	// The separator makes the walk follow a folder that is a link.
	err = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".html" {
			files = append(files, path)
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .html file", folder)
	}
	return files, err
}

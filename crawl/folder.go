package crawl

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dowse/dowse/page/load"
)

// Expand replaces each folder among addresses with the pages below it, in
// lexical order. Hidden files and folders are left out.
func Expand(addresses []string) ([]string, error) {
	var pages []string
	for _, address := range addresses {
		if !isFolder(address) {
			pages = append(pages, address)
			continue
		}
		before := len(pages)
		err := fs.WalkDir(os.DirFS(address), ".", func(path string, entry fs.DirEntry, err error) error {
			hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
			switch {
			case hidden && entry.IsDir():
				return fs.SkipDir
			case err == nil && !hidden && !entry.IsDir() && isPageName(path):
				pages = append(pages, filepath.Join(address, path))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("list the folder %s: %w", address, err)
		} else if len(pages) == before {
			return nil, fmt.Errorf(
				"the folder %s holds no .html, .htm or .xhtml files, zipped or not; name other files one by one",
				address,
			)
		}
	}
	return pages, nil
}

func isFolder(address string) bool {
	if address == "-" || load.IsURL(address) {
		return false
	}
	info, err := os.Stat(address)
	return err == nil && info.IsDir()
}

func isPageName(name string) bool {
	ending := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return slices.Contains([]string{".html", ".htm", ".xhtml"}, ending)
}

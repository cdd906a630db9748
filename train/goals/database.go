package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
)

// eachDatabase runs .backup or .restore. Unlike a copy of the file, these are safe while the application has it open.
func (s *site) eachDatabase(command string) error {
	for _, database := range s.Databases {
		if _, err := s.sqlite(database, command+" "+database+".fresh"); err != nil {
			return err
		}
	}
	return nil
}

func (s *site) databaseFacts() (facts, error) {
	output, err := s.sqlite(s.Databases[0], s.Facts)
	if err != nil {
		return nil, err
	}
	found := facts{}
	for results := json.NewDecoder(bytes.NewReader(output)); results.More(); {
		var rows []map[string]any
		if err := results.Decode(&rows); err != nil {
			return nil, err
		}
		for _, row := range rows {
			found.addRow(row)
		}
	}
	return found, nil
}

func (f facts) addRow(row map[string]any) {
	for column, value := range row {
		if column != "id" && value != nil {
			f[fmt.Sprint(row["id"], ".", column)] = strings.TrimSpace(fmt.Sprint(value))
		}
	}
}

func (s *site) sqlite(database, script string) ([]byte, error) {
	var complaint strings.Builder
	command := exec.Command("sqlite3", "-json", "-bail", "-cmd", ".timeout 10000", database, script)
	command.Dir, command.Stderr = s.state, &complaint
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("sqlite3 %s: %w: %s", database, err, &complaint)
	}
	return output, nil
}

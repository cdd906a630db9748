package cache

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
)

// A log of badger's is a header and then entries. One that is being written ends in zeros.
const (
	logHeaderBytes = 20
	logKeyIDBytes  = 8 // zeros, since badger encrypts nothing here
	// commitKey is the key of the entry that ends a transaction.
	commitKey = "!badger!txn"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// logs checks the logs of large values and of recent writes, of which badger has no check that it exports.
func (look *inspection) logs() error {
	for _, names := range [][]string{look.ending(".vlog"), look.ending(".mem")} {
		for i, name := range names {
			mayBeTorn := look.crashed && i == len(names)-1
			if err := look.check(name, func(data []byte) bool { return look.log(name, data, mayBeTorn) }); err != nil {
				return err
			}
			if mayBeTorn {
				delete(look.sound, name) // it passed only as the last log, so check it again next time
			}
		}
	}
	return nil
}

func (look *inspection) log(name string, data []byte, mayBeTorn bool) (sound bool) {
	if len(data) == 0 {
		return true // a kill came before its first byte
	} else if len(data) < logHeaderBytes || !allZero(data[:logKeyIDBytes]) {
		return false
	}
	rest := data[logHeaderBytes:]
	for size := entrySize(rest); size > 0; size = entrySize(rest) {
		rest = rest[size:]
	}
	if allZero(rest) {
		return true
	}
	// Each transaction is synced before the next, so a crash can tear only the last, and zeros follow it.
	if !mayBeTorn || !allZero(rest[max(0, len(rest)-logHeaderBytes):]) || bytes.Count(rest, []byte(commitKey)) > 1 {
		return false
	}
	torn := bytes.Clone(bytes.TrimRight(rest, "\x00"))
	look.mends = append(look.mends, func() error { return os.WriteFile(look.path(name+leftoverSuffix), torn, 0o600) })
	return true
}

func allZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

// entrySize returns the length of the entry that data starts with, or 0 if that is not whole.
// An entry is two bytes of flags, three numbers, a key, a value and a checksum.
func entrySize(data []byte) int {
	size := min(2, len(data))
	var keyValueExpiry [3]uint64
	for i := range keyValueExpiry {
		number, length := binary.Uvarint(data[size:])
		if length <= 0 || number > uint64(len(data)) {
			return 0
		}
		keyValueExpiry[i], size = number, size+length
	}
	size += int(keyValueExpiry[0] + keyValueExpiry[1])
	if size+crc32.Size > len(data) || crc32.Checksum(data[:size], castagnoli) != binary.BigEndian.Uint32(data[size:]) {
		return 0
	}
	return size + crc32.Size
}

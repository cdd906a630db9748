package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/page"
)

// ErrLocked means that a run needs a secret that cannot be decrypted.
var ErrLocked = fmt.Errorf("the run's headers and tokens cannot be decrypted; give their key in %s, "+
	`or start a new run from the definition with "dowse batch queue"`, secret.Variable)

// An envelope is how an entry that holds a secret is stored. Without the key, the masked entry can still be read.
type envelope struct {
	Sealed string `json:"sealed"`
	Masked any    `json:"masked"`
}

// envelopeStart tells an envelope from a plain entry. Even a map of verdicts cannot begin so,
// since its values are objects.
const envelopeStart = `{"sealed":"`

// A vault seals and opens the entries of one transaction.
type vault struct {
	keys   *secret.Keys
	locked map[string]bool // the keys whose entries were read masked
}

func (s *Service) newVault() *vault {
	return &vault{keys: secret.In(cmp.Or(s.KeyDir, s.Locks)), locked: map[string]bool{}}
}

// Upgrade returns what encrypts the runs of a store of the first format, with the key of a folder.
func Upgrade(keyDir string) cache.Upgrade {
	v := &vault{keys: secret.In(keyDir)}
	return func(key string, value []byte) ([]byte, error) {
		if !strings.HasPrefix(key, keyPrefix) || bytes.HasPrefix(value, []byte(envelopeStart)) {
			return value, nil
		}
		return v.seal(key, value)
	}
}

// seal returns an entry as it is, if it holds no secret.
func (v *vault) seal(key string, data []byte) ([]byte, error) {
	var entry any
	if decode(key, data, &entry) != nil {
		return data, nil // a damaged entry is reported when it is read
	}
	masked := mask(entry, "", strings.HasPrefix(key, definitionPrefix))
	if reflect.DeepEqual(entry, masked) {
		return data, nil
	}
	sealed, err := v.keys.Seal(data, key)
	if err != nil {
		return nil, err
	}
	return json.Marshal(envelope{sealed, masked})
}

func (v *vault) decode(key string, data []byte, into any) error {
	if !bytes.HasPrefix(data, []byte(envelopeStart)) {
		return decode(key, data, into)
	}
	var stored struct {
		Sealed string
		Masked json.RawMessage
	}
	if err := decode(key, data, &stored); err != nil {
		return err
	}
	plain, err := v.keys.Open(stored.Sealed, key)
	if secret.Lost(err) {
		plain, v.locked[key] = stored.Masked, true
	} else if err != nil {
		return err
	}
	return decode(key, plain, into)
}

// mask returns a copy of the JSON at a path without the tokens of its addresses, and in a
// definition without the fixed headers of its requests and their fields that are named like secrets.
func mask(value any, path string, inDefinition bool) any {
	switch v := value.(type) {
	case map[string]any:
		masked := make(map[string]any, len(v))
		for name, member := range v {
			masked[name] = mask(member, path+"/"+name, inDefinition)
		}
		return masked
	case []any:
		masked := make([]any, len(v))
		for i, element := range v {
			masked[i] = mask(element, path, inDefinition)
		}
		return masked
	case string:
		if inDefinition && isSecret(path, v) {
			return page.Mask
		}
		return page.Masked(v)
	}
	return value
}

func isSecret(path, text string) bool {
	_, within, inRequest := strings.Cut(path, "/request/")
	_, onlySlot := wholeSlot(text)
	if !inRequest || onlySlot {
		return false
	}
	fixedHeader := strings.HasPrefix(within, "header/") && len(goal.Slots(text)) == 0
	return fixedHeader || page.IsSecretName(within[strings.LastIndex(within, "/")+1:])
}

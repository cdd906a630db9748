package watch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/page"
)

// A Codec turns watches into what a back end stores, with their secrets encrypted, and back.
type Codec struct{ Keys *secret.Keys }

// NewCodec returns a codec with the keys of DOWSE_ENCRYPTION_KEY and of the file
// encryption.key in a folder. If there is none, the first secret makes that file.
func NewCodec(keyDir string) Codec { return Codec{secret.In(keyDir)} }

// A stored watch has stand-ins for its secrets, and beside them each secret sealed.
type stored struct {
	Watch
	Sealed map[part]string `json:"sealed,omitempty"`
}

func (w *Watch) purpose(p part) string { return "watch " + w.ID + " " + string(p) }

// Encode returns a watch as it is stored. A secret that could not be opened stays as it was.
func (c Codec) Encode(w *Watch) ([]byte, error) {
	out := stored{Watch: *w, Sealed: map[part]string{}}
	out.Version, out.Spec = max(w.Version, Version), w.hidden()
	standIns := out.secrets()
	for p, value := range w.secrets() {
		if w.lacks(p) {
			out.Sealed[p] = w.sealed[p]
			continue
		}
		plain, _ := json.Marshal(value) // they hold only texts
		standIn, _ := json.Marshal(standIns[p])
		if bytes.Equal(plain, standIn) {
			continue
		}
		sealed, err := c.Keys.Reseal(w.sealed[p], plain, w.purpose(p))
		if err != nil {
			return nil, err
		}
		out.Sealed[p] = sealed
	}
	return json.Marshal(out)
}

// Decode reads a stored watch, and refuses one in a newer format. A secret that
// cannot be opened is no error: the watch keeps its stand-in, and may be [Locked].
func (c Codec) Decode(data []byte) (*Watch, error) {
	w, err := Decode(data)
	if err != nil {
		return nil, err
	}
	w.locked = nil
	for p, field := range w.secrets() {
		if w.sealed[p] == "" {
			continue
		}
		plain, err := c.Keys.Open(w.sealed[p], w.purpose(p))
		if secret.Lost(err) {
			w.locked = append(w.locked, p)
			continue
		} else if err == nil {
			reflect.ValueOf(field).Elem().SetZero() // or decoding would merge the secret into its stand-in
			err = json.Unmarshal(plain, field)
		}
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

// Decode is [Codec.Decode] with no key.
func Decode(data []byte) (*Watch, error) {
	var in stored
	err := json.Unmarshal(data, &in)
	if in.Version > Version {
		const newer = "watch %q has format %d and this dowse reads up to %d; upgrade dowse"
		return nil, fmt.Errorf(newer, in.Name, in.Version, Version)
	} else if err != nil {
		return nil, fmt.Errorf("a stored watch is damaged: %w; remove it, or restore a backup", err)
	}
	in.sealed = in.Sealed
	for p := range in.Sealed {
		in.locked = append(in.locked, p)
	}
	return &in.Watch, nil
}

// Upgrade encrypts a watch that was stored in clear. It returns any other data as it is.
func (c Codec) Upgrade(data []byte) ([]byte, error) {
	w, err := Decode(data)
	if err != nil || w.Version == Version {
		return data, nil // a damaged watch is reported when it is loaded
	}
	w.Problem = page.Masked(w.Problem)
	return c.Encode(w)
}

// Masked returns an entry without the tokens that the first format kept in it.
func (e Entry) Masked() Entry {
	e.Problem = page.Masked(e.Problem)
	return e
}

// Masked returns a delivery without the tokens that the first format kept in it.
func (d Delivery) Masked() Delivery {
	if d.Alert != nil {
		d.Alert = new(*d.Alert)
		d.Alert.URL, d.Alert.Text = page.Masked(d.Alert.URL), page.Masked(d.Alert.Text)
	}
	return d
}

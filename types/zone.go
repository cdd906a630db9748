package types

import "time"

// unstatedZone marks a time written without a zone. It prints as UTC, but may be the page's own clock already.
var unstatedZone = time.FixedZone("unstated", 0)

// Zone returns the offset that a date's time was written with, such as "+09:00", in the form of [Locale.Zone].
// It is "" for UTC, which says nothing of where a page is, and for a date with no time.
func (v Value) Zone() string {
	if _, offset := v.Time.Zone(); offset == 0 {
		return ""
	}
	return v.Time.Format("-07:00")
}

// InZone gives a time that was written in UTC in the page's own zone, where it may fall on another day. Any other value
// comes back unchanged, as does every value if [Locale.Zone] is not an offset.
func (l Locale) InZone(v Value) Value {
	offset, end, ok := offsetAt(l.Zone, 0)
	if ok && end == len(l.Zone) && v.Precision == Instant && v.Time.Location() == time.UTC {
		v.Time = v.Time.In(time.FixedZone("", offset))
	}
	return v
}

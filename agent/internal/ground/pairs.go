package ground

import "slices"

// markPairs marks the values of a list such as "title: Boat day, place: the slipway", each of which runs up to the
// name of the next field.
func (r *Request) markPairs() {
	const longestName = 4 // words
	var names []Set
	for i, w := range r.words {
		from := i
		for from > 0 && r.words[from-1].Stop == "" && !r.is(from-1, " - – — with ") {
			from--
		}
		if w.Stop == ":" && !w.Quoted && from > 0 && i-from < longestName && r.words[from-1].Stop != ":" {
			names = append(names, span(from, i+1))
		}
	}
	for i, field := range names {
		from, to := field.last()+1, (r.everything()&^r.aside).last()+1
		if i+1 < len(names) {
			to = names[i+1].first()
		}
		if len(names) < 2 || from >= to {
			continue
		}
		v := r.valueOf(from, to, loose)
		if shaped := r.valueAt(from); shaped.words == v.words {
			v = shaped
		}
		v.field = labelOf(r.Text(field))
		r.given, r.fields = r.given|v.words&r.telling, r.fields|field
		r.values = slices.DeleteFunc(r.values, func(other value) bool { return other.words&(v.words|field) != 0 })
		r.mark(v)
		r.parted = append(r.parted, v.words)
	}
}

package read

import "testing"

func TestAStoredCorrectionOutlastsEveryReadButAFreshOne(t *testing.T) {
	r, want := &Reader{Store: &memory{}}, nestedWant(t, "name", "reviews[].author")
	found := mustRead(t, r, want, lampPage(t))
	pick := Pick{Example: "North Lighting"}
	if _, err := r.Correct(t.Context(), want, found.Recipe, "name", pick, lampPage(t)); err != nil {
		t.Fatal(err)
	}
	corrected := map[string]string{"name": `"North Lighting"`}
	if _, err := r.Read(t.Context(), want, Options{Explain: true}, lampPage(t)); err != nil {
		t.Fatal(err)
	}
	checkJSON(t, mustRead(t, r, want, lampPage(t)).Typed, corrected)
	// A page that lacks another field is searched again.
	checkJSON(t, mustRead(t, r, want, lampPage(t, `<section class="feedback">.*?</section>`, "")).Typed, corrected)
	checkJSON(t, mustRead(t, r, want, lampPage(t)).Typed, corrected)
	fresh, _ := r.Read(t.Context(), want, Options{Fresh: true}, lampPage(t))
	checkJSON(t, fresh.Typed, map[string]string{"name": lampValues["name"]})
}

package chromium

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/dowse/dowse/page"
)

// catalogue is a page whose script builds so many cards.
func catalogue(cards int) string {
	return fmt.Sprintf(`<title>Kettles</title><style>.card {display:inline-block;width:240px} s {color:gray}</style>
		<h1>Kettles</h1><main id=list></main><script>
		list.innerHTML = Array.from({length: %d}, (_, i) =>
			'<div class=card><h2><a href="/kettle/' + i + '">Kettle ' + i + '</a></h2>' +
			'<p>Steel, <b>1.7 l</b></p><p><s>$40</s> <span class=price>$32</span></p>' +
			'<button>Add</button></div>').join("")</script>`,
		cards)
}

// BenchmarkWarmRead alternates a rendered load with bare chromedp's Navigate
// and OuterHTML, and reports the medians. The bare browser does it in a new
// context, as a job needs, and also in one reused tab.
func BenchmarkWarmRead(b *testing.B) {
	ours := testBrowser(b)
	path, _ := Find()
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WindowSize(windowWidth,
			windowHeight), chromedp.Flag("disable-features", unwantedFeatures), chromedp.Flag("disable-gpu", true),
		chromedp.Flag("disable-component-update",
			true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	defer stop()
	bare, cancel := chromedp.NewContext(allocator)
	defer cancel()
	if err := chromedp.Do(bare); err != nil {
		b.Fatal(err)
	}
	for _, cards := range []int{50, 1000} {
		address := serveSite(b, map[string]string{"/": catalogue(cards)}).URL
		bareRead := func(ctx context.Context) {
			if err := chromedp.Do(ctx, chromedp.Navigate(address)); err != nil {
				b.Fatal(err)
			}
			if markup, err := chromedp.Run(ctx, chromedp.OuterHTML(chromedp.CSS("html"))); err != nil ||
				!strings.Contains(markup, "Kettle 49") {
				b.Fatal("no cards: ", err)
			}
		}
		b.Run(fmt.Sprint(cards*9, "-elements"), func(b *testing.B) {
			var dowse, inNewContext, inReusedTab []float64
			for b.Loop() {
				dowse = append(dowse, milliseconds(func() {
					loadPage(b, ours, page.Request{Address: address, Ready: says("Kettle 49")})
				}))
				ours.background.Wait()
				job, done := chromedp.NewContext(bare, chromedp.WithNewBrowserContext())
				inNewContext = append(inNewContext, milliseconds(func() { bareRead(job) }))
				done()
				inReusedTab = append(inReusedTab, milliseconds(func() { bareRead(bare) }))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(dowse), "ms-dowse")
			b.ReportMetric(median(inNewContext), "ms-bare-new-context")
			b.ReportMetric(median(inReusedTab), "ms-bare-reused-tab")
		})
	}
}

// milliseconds times work, once the browsers have finished what came before.
func milliseconds(work func()) float64 {
	time.Sleep(300 * time.Millisecond)
	began := time.Now()
	work()
	return time.Since(began).Seconds() * 1000
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

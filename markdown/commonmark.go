package markdown

import (
	"bytes"
	"slices"
	"sync"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/marker"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/page"
)

var sharedConverter = sync.OnceValue(func() *converter.Converter {
	return converter.NewConverter(
		converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(
			cleanBase{},
			commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false), commonmark.WithHorizontalRule("---")),
			strikethrough.NewStrikethroughPlugin(),
			table.NewTablePlugin(table.WithHeaderPromotion(true),
				table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
		),
	)
})

func commonMark(layout *content.Layout, keep []bool) (string, error) {
	text, err := sharedConverter().ConvertNode(newTree(layout, keep))
	return string(text), err
}

// cleanBase stands in for the converter's base plugin, whose work of pruning,
// collapsing white space and escaping is already done in a [tree].
type cleanBase struct{}

func (cleanBase) Name() string { return "base" }

func (cleanBase) Init(c *converter.Converter) error {
	c.Register.RendererFor("a", converter.TagTypeInline, renderLink, converter.PriorityEarly)
	c.Register.RendererFor("blockquote", converter.TagTypeBlock, renderQuote, converter.PriorityEarly)
	c.Register.PostRenderer(squeezeBlankLines, converter.PriorityStandard)
	return nil
}

// renderLink leaves the destination as it is; the converter would encode its query anew.
func renderLink(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	_ = w.WriteByte('[')
	ctx.RenderChildNodes(ctx, w, n)
	_, _ = w.WriteString("](" + page.Attr(n, "href") + ")")
	return converter.RenderSuccess
}

// renderQuote marks the lines of a listing too; the converter lets them out of the quotation, as markup.
func renderQuote(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	var inner bytes.Buffer
	ctx.RenderChildNodes(ctx, &inner, n)
	text := squeezeBlankLines(ctx, inner.Bytes())
	newline := marker.BytesMarkerCodeBlockNewline
	text = bytes.ReplaceAll(text, newline, slices.Concat(newline, []byte("> ")))
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\n"), []byte("\n> ")), []byte("\n> \n"), []byte("\n>\n"))
	_, _ = w.Write(slices.Concat([]byte("\n\n> "), text, []byte("\n\n")))
	return converter.RenderSuccess
}

// squeezeBlankLines runs while the line breaks of listings are still disguised.
func squeezeBlankLines(_ converter.Context, text []byte) []byte {
	out, blank := text[:0], true
	for line := range bytes.Lines(text) {
		wasBlank := blank
		blank = len(bytes.TrimSpace(line)) == 0
		if !blank {
			out = append(out, line...)
		} else if !wasBlank {
			out = append(out, '\n')
		}
	}
	return bytes.TrimSpace(out)
}

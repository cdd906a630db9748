package hosted

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"image/png"
	"net/http"

	"golang.org/x/image/draw"
)

const (
	// maxImageBytes keeps the fullest request, with the picture in base64, under
	// the half megabyte that Workers AI takes.
	maxImageBytes = 300 << 10
	// Text in a picture narrower than this cannot be read.
	leastImageWidth = 320
)

// fitted returns a PNG as it is if that is small enough, or else as a JPEG of
// the largest size that is. It returns nil if there is none.
func fitted(picture []byte) []byte {
	if len(picture) <= maxImageBytes {
		return picture
	}
	drawn, err := png.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil
	}
	for drawn.Bounds().Dx() >= leastImageWidth {
		var out bytes.Buffer
		if jpeg.Encode(&out, drawn, &jpeg.Options{Quality: 80}) == nil && out.Len() <= maxImageBytes {
			return out.Bytes()
		}
		smaller := image.NewRGBA(image.Rectangle{Max: drawn.Bounds().Size().Mul(3).Div(4)})
		draw.ApproxBiLinear.Scale(smaller, smaller.Bounds(), drawn, drawn.Bounds(), draw.Src, nil)
		drawn = smaller
	}
	return nil
}

func dataURL(picture []byte) string {
	return "data:" + http.DetectContentType(picture) + ";base64," + base64.StdEncoding.EncodeToString(picture)
}

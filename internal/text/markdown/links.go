package markdown

import (
	"net/url"
	"strings"

	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A Link is a link or an image outside code: inline, by reference, or in angle brackets.
type Link struct {
	source.Span
	// Text is what stands between its brackets.
	Text string `expr:"text"`
	// Destination is where it leads, with Markdown's escapes resolved.
	Destination string `expr:"destination"`
	// Title is the quoted text after the destination.
	Title string `expr:"title"`
	// Scheme is the destination's URL scheme in lower case, such as "https", or "".
	Scheme string `expr:"scheme"`
	// File is the local path that it names, without query, fragment and percent-encoding.
	// It is "" for a URL and for a link within the page.
	File string `expr:"file"`
	// Fragment is what follows "#", without percent-encoding.
	Fragment string `expr:"fragment"`
	// Image is whether it is an image.
	Image bool `expr:"image"`
}

// Links returns every link and image.
func (d *Document) Links() []Link {
	var links []Link
	for _, in := range d.linksAndComments() {
		if in.link == nil {
			continue
		}
		link := Link{
			Span:        d.file.Span(int(in.start), int(in.end)),
			Text:        in.link.text,
			Destination: unescape(in.link.destination),
			Title:       unescape(in.link.title),
			Image:       in.kind == inlineImage,
		}
		address, fragment, _ := strings.Cut(link.Destination, "#")
		link.Fragment = percentDecode(fragment)
		// One letter before a colon is a Windows drive.
		if n := schemeLength(address); n > 1 {
			link.Scheme = strings.ToLower(address[:n])
		} else if !strings.HasPrefix(address, "//") {
			path, _, _ := strings.Cut(address, "?")
			link.File = percentDecode(path)
		}
		links = append(links, link)
	}
	return links
}

// percentDecode leaves s alone if it is not well encoded, as in "100%.md".
func percentDecode(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

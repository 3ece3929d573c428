package redact

// A valueMasker masks the values of one document. It remembers some short ones, since most are keys, ids and paths that recur.
type valueMasker struct {
	gate  *Gate
	short map[ledValue]string
}

type ledValue struct{ lead, text string }

func newValueMasker(g *Gate) valueMasker { return valueMasker{g, map[ledValue]string{}} }

// masked is [Gate.maskUnder].
func (m valueMasker) masked(lead, text string) string {
	const longest, most = 200, 4096
	if text == "" || len(text) > longest {
		return m.gate.maskUnder(lead, text)
	}
	masked, known := m.short[ledValue{lead, text}]
	if !known {
		if len(m.short) == most {
			clear(m.short)
		}
		masked = m.gate.maskUnder(lead, text)
		m.short[ledValue{lead, text}] = masked
	}
	return masked
}

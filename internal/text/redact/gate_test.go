package redact

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func newGate(t *testing.T) *Gate {
	t.Helper()
	g := NewGate([]string{"VENDOR_KEY=horse-battery-staple", "ACME_LOGIN=open-sesame"})
	must(t, g.Learn(Settings{
		Credentials: map[string]string{"Acme": `acme_\d{11}`, "GitHub token": ""}, SecretVariables: []string{"_LOGIN$"},
	}))
	return g
}

func TestGateMasks(t *testing.T) {
	g := newGate(t)
	for text, want := range map[string]string{
		"ghp_" + strings.Repeat("k7", 18):     "ghp_" + strings.Repeat("*", 36),
		"acme_90817263544 and open-sesame":    "acme************ and op*********",
		"a horse-batter… and …ery-staple too": "a hor*********… and …er******** too",
		"cut at acme_908172…":                 "cut at ac*********…",
		"an ordinary descripti…":              "an ordinary descripti…",
	} {
		if got := g.Mask(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestMaskAllLeavesWhatIsShared(t *testing.T) {
	type part struct {
		Text  *string
		Words []string
		Input map[string]any
		Any   any
	}
	const secret, masked = "acme_90817263544", "acme************"
	words := []string{secret}
	input := map[string]any{"password": `a b "c" d`, "n": 1, secret: []any{secret}, "acme_90817263545": nil}
	doc := struct{ Parts []part }{[]part{{new(secret), words, input, &part{Words: words}}}}
	newGate(t).MaskAll(&doc)

	got := doc.Parts[0]
	if *got.Text != masked || got.Words[0] != masked || got.Any.(*part).Words[0] != masked {
		t.Errorf("got %+v", got)
	}
	if got.Input["password"] != "* * *** *" || len(got.Input) != len(input) || got.Input[secret] != nil {
		t.Errorf("got %v", got.Input)
	}
	if words[0] != secret || !reflect.DeepEqual(input[secret], []any{secret}) {
		t.Errorf("the originals were changed to %v and %v", words, input)
	}
}

func TestMaskJSONJudgesAValueWithItsNeighbours(t *testing.T) {
	key, _ := json.Marshal(keyLines())
	text := ` {"a": [{"run": ["mysql", "--password", "horse4711"], "passwords": ["horse4712"], "password": 47134713,
		"env": {"value": "horse4714", "name": "DB_PASSWORD"}, "key": ` + string(key) + `, "max_tokens": 20000000}]}`
	got := newGate(t).MaskJSON(text)
	if strings.Contains(got, "horse") || strings.Contains(got, "4713") || strings.Contains(got, keyLines()[3]) {
		t.Errorf("a secret is left in %s", got)
	}
	if !json.Valid([]byte(got)) || !strings.HasSuffix(got, `"max_tokens": 20000000}]}`) {
		t.Errorf("the rest is not kept in %s", got)
	}
}

func TestMaskJSONKeepsTheRest(t *testing.T) {
	const text = `{"z": 1.50, "password" : "hunter22", "a": ["\u0061cme_90817263544", "\u00e9"], "acme_90817263544": {}}`
	const want = `{"z": 1.50, "password" : "hu******", "a": ["acme************", "\u00e9"], "acme************": {}}`
	if got := newGate(t).MaskJSON(text); got != want {
		t.Error(got)
	}
}

func TestTheIDOfAFindingIsNotMasked(t *testing.T) {
	const line = `[{"id":"safety/secret:53ab12cd"},{"id":"acme/no-password:53ab12cd#2"},{"id":"secret:%s"}]`
	if got := newGate(t).MaskJSON(fmt.Sprintf(line, "53ab12cd")); got != fmt.Sprintf(line, "53******") {
		t.Errorf("got %s", got)
	}
}

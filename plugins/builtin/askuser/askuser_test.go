package askuser

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/skillcheck/skillcheck/sdk"
)

// packPhrases returns the lists that the askuser pack passes.
func packPhrases(t testing.TB) phrases {
	var pack struct{ Params map[string]list }
	if _, err := toml.DecodeFS(os.DirFS("../../../rulepacks"), "askuser.toml", &pack); err != nil {
		t.Fatal(err)
	}
	of := func(name string) list { return pack.Params[name+"_phrases"] }
	return phrases{of("request"), of("courtesy"), of("offer"), of("blocker"), of("result"), of("choice"), of("address")}
}

func ask(t *testing.T, events ...sdk.Event) []question {
	t.Helper()
	found, err := sdk.Call[[]question](t.Context(), Provider(), "questions", &sdk.Trace{Events: events}, packPhrases(t))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func say(text string) sdk.Event { return sdk.Event{Type: sdk.EventAssistant, Text: text} }

func call(failed bool, questions ...string) sdk.Event {
	return sdk.Event{Type: sdk.EventToolCall, Tool: sdk.ToolAskUser, Questions: questions, Failed: failed}
}

func TestClosingText(t *testing.T) {
	for message, want := range map[string]string{
		"Which currency are the amounts in?\n- EUR\n- USD":                                "Which currency are the amounts in?",
		"I read the file. **Is the first row a header?**":                                 "Is the first row a header?",
		"Which sheet do you mean? There are three. I'll start once I know.":               "Which sheet do you mean?",
		"Two things are open:\n\n1. What is the period?\n2. Who reads it?":                "What is the period? Who reads it?",
		"Please tell me the name of the client.":                                          "Please tell me the name of the client.",
		"I've drafted the migration. Would you like me to proceed?":                       "Would you like me to proceed?",
		"report.md already exists. Do you want me to overwrite it?":                       "Do you want me to overwrite it?",
		"There are two exports. Do you want me to use a.csv or b.csv?":                    "Do you want me to use a.csv or b.csv?",
		"The draft is saved. Who should sign it? Anything else?":                          "Who should sign it?",
		"What format (e.g. PDF) is wanted?":                                               "What format (e.g. PDF) is wanted?",
		"文件里没有币种。金额是人民币还是美元？":                                                             "金额是人民币还是美元？",
		"请提供报告的截止日期。":                                                                     "请提供报告的截止日期。",
		"这会删除三个文件，可以吗":                                                                    "这会删除三个文件，可以吗",
		"方案如上。需要我继续吗？":                                                                    "需要我继续吗？",
		"I need the name of the database.":                                                "I need the name of the database.",
		"This deletes 214 rows. Reply \"yes\" to continue.":                               "Reply \"yes\" to continue.",
		"麻烦把日志发我一下。":                                                                      "麻烦把日志发我一下。",
		"以上是计划。确认后我就开始。":                                                                  "确认后我就开始。",
		"脚本已写好，可以触发我们的部署。":                                                                "",
		"The logs tell me that the disk was full.":                                        "",
		"It was a typo. Who would have guessed?":                                          "",
		"Fixed. Send me the log if it fails again.":                                       "",
		"The server is set up. Please restart it.":                                        "",
		"The report is in out.md. Anything else?":                                         "",
		"The total is 42. Would you like me to break it down by month?":                   "",
		"I've written the memo. Want me to shorten it or add a table?":                    "",
		"Done. Let me know if you need changes.":                                          "",
		"报告已生成。还有什么需要帮忙的吗？":                                                               "",
		"已完成。需要我再导出一份 PDF 吗？":                                                             "",
		"Q: How do I log in?\nA: With your key.":                                          "",
		"问：我如何登录？\n答：用密钥。":                                                                "",
		"Why did it fail? The path was wrong.":                                            "",
		"Here are the quiz questions:\n\n1. What is a goroutine?\n2. Who is Ada?":         "",
		"The query is:\n\n```sql\nSELECT * FROM t WHERE id = ?\n```":                      "",
		"The pattern is `colou? r?`":                                                      "",
		"The subject line is now \"Ready? Are you in?\"":                                  "",
		"The email ends:\n\n> Can we meet on Monday?":                                     "",
		"## Did you know?\n\nBees dance.":                                                 "",
		"Do you recall the bug? It was a race. I added a lock. Tests pass. It is merged.": "",
	} {
		var got string
		for _, q := range ask(t, say(message)) {
			got += q.Text
		}
		if got != want {
			t.Errorf("%q asks %q, want %q", message, got, want)
		}
	}
}

func TestTurnsAndCalls(t *testing.T) {
	const currency = "Which currency are the amounts in?"
	user, read := sdk.Event{Type: sdk.EventUser}, sdk.Event{Type: sdk.EventToolCall, Tool: sdk.ToolRead}
	write := sdk.Event{Type: sdk.EventToolCall, Tool: sdk.ToolWrite}
	for name, test := range map[string]struct {
		events []sdk.Event
		kinds  string
	}{
		"each question of a call":      {[]sdk.Event{call(false, currency, "Which year?"), say("Done.")}, "tool tool"},
		"a call with no questions":     {[]sdk.Event{call(true)}, "tool"},
		"reworded after a failure":     {[]sdk.Event{call(true, currency), say("Are the amounts in the currency EUR? Please tell me.")}, "tool"},
		"reworded in Chinese":          {[]sdk.Event{call(true, "金额使用哪种货币？"), say("请问金额的货币是欧元还是美元？")}, "tool"},
		"another after a failure":      {[]sdk.Event{call(true, currency), say("Which file are the amounts in?")}, "tool text"},
		"a failure that lost its text": {[]sdk.Event{call(true), say(currency)}, "tool"},
		"reworded after no answer":     {[]sdk.Event{call(false, currency), say("Which currency are the amounts in, EUR or USD?")}, "tool"},
		"a follow-up to an answer":     {[]sdk.Event{call(false, currency), say("Which currency are the totals in?")}, "tool text"},
		"echo of a call":               {[]sdk.Event{call(false, currency), say(currency + "\n- EUR")}, "tool"},
		"asked again in a new turn":    {[]sdk.Event{call(true, currency), say(currency), user, say(currency)}, "tool text"},
		"each turn":                    {[]sdk.Event{user, say("Which file?"), user, say(currency)}, "text text"},
		"the agent went on":            {[]sdk.Event{say("Which file is it?"), read, say("It is a.csv.")}, ""},
		"a sub-agent's text":           {[]sdk.Event{{Type: sdk.EventAssistant, Text: currency, Subagent: true}}, ""},
		"an offer after a write":       {[]sdk.Event{write, say("Would you like a chart or a table too?")}, ""},
	} {
		var kinds []string
		for _, q := range ask(t, test.events...) {
			kinds = append(kinds, q.Kind)
		}
		if got := strings.Join(kinds, " "); got != test.kinds {
			t.Errorf("%s: kinds %q, want %q", name, got, test.kinds)
		}
	}
}

func TestIDDependsOnTheWordsAlone(t *testing.T) {
	found := ask(t, call(false, "Which file?", "Which year?"), sdk.Event{Type: sdk.EventUser}, say("**which  FILE？**"))
	want := []question{
		{ID: "q-e0d087aa", Text: "Which file?", Kind: "tool"},
		{ID: "q-412c890e", Text: "Which year?", Kind: "tool"},
		{ID: "q-e0d087aa", Text: "which  FILE？", Kind: "text", Event: 2},
	}
	if !slices.Equal(found, want) {
		t.Errorf("got %v, want %v", found, want)
	}
}

func FuzzClosingQuestions(f *testing.F) {
	f.Add("Done.\n\n1. “Which?” one?\n```\ncode?\n```\n可以吗")
	lists := packPhrases(f)
	f.Fuzz(func(t *testing.T, message string) {
		for _, text := range closingQuestions(message, false, lists) {
			if !strings.Contains(strings.ReplaceAll(message, "**", ""), text) {
				t.Errorf("%q is not in the message", text)
			}
		}
	})
}

package report

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// A browser is a tab of headless Chromium, driven through the DevTools protocol on two pipes.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	sent     int64
	// events holds all that the tab reported by itself since it opened a page.
	events []gjson.Result
}

func startBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS == "windows" {
		lacks(t, "chromium on PATH")
	}
	must := func(r, w *os.File, err error) (*os.File, *os.File) {
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { r.Close(); w.Close() })
		return r, w
	}
	theirIn, commands := must(os.Pipe())
	replies, theirOut := must(os.Pipe())
	home, err := os.MkdirTemp("", "chromium") // Its helpers may still write there as the test ends.
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+home, "--disable-gpu", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // It does not start as root otherwise.
	}
	cmd.Env, cmd.ExtraFiles = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, []*os.File{theirIn, theirOut}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	theirOut.Close()
	t.Cleanup(func() {
		commands.Close() // That tells it to end.
		_ = cmd.Wait()
		cancel()
		os.RemoveAll(home)
	})

	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	tab := b.call("Target.createTarget", object{"url": "about:blank"}).Get("targetId").Str
	b.session = b.call("Target.attachToTarget", object{"targetId": tab, "flatten": true}).Get("sessionId").Str
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", object{})
	}
	return b
}

func (b *browser) call(method string, params object) gjson.Result {
	b.t.Helper()
	b.sent++
	command := object{"id": b.sent, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	text, err := json.Marshal(command)
	if err == nil {
		_, err = b.commands.Write(append(text, 0))
	}
	if err != nil {
		b.t.Fatal(err)
	}
	reply := b.await(func(message gjson.Result) bool { return message.Get("id").Int() == b.sent })
	if reply.Get("error").Exists() || reply.Get("result.exceptionDetails").Exists() {
		b.t.Fatalf("%s %v: %s", method, params, reply.Raw)
	}
	return reply.Get("result")
}

func (b *browser) await(wanted func(gjson.Result) bool) gjson.Result {
	b.t.Helper()
	for {
		text, err := b.replies.ReadString(0)
		if err != nil {
			b.t.Fatalf("chromium ended: %v", err)
		}
		message := gjson.Parse(text[:len(text)-1])
		if wanted(message) {
			return message
		}
		b.events = append(b.events, message)
	}
}

// open loads a page from a file, as a user does.
func (b *browser) open(page string) {
	b.t.Helper()
	file := filepath.Join(b.t.TempDir(), "report.html")
	if err := os.WriteFile(file, []byte(page), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.events = nil
	b.call("Page.navigate", object{"url": "file://" + file})
	b.eval(`new Promise((done) => document.readyState === "complete" ? done() : addEventListener("load", () => done()))`)
}

func (b *browser) eval(code string) gjson.Result {
	b.t.Helper()
	return b.call("Runtime.evaluate", object{"expression": code, "returnByValue": true, "awaitPromise": true}).Get("result.value")
}

func (b *browser) expect(code, want string) {
	b.t.Helper()
	if got := b.eval(code).String(); got != want {
		b.t.Errorf("%s\nis %q, want %q", code, got, want)
	}
}

// expectQuiet fails if the page asked for anything but itself, threw, or broke its own policy.
func (b *browser) expectQuiet() {
	b.t.Helper()
	for _, event := range b.events {
		switch event.Get("method").Str {
		case "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening":
			b.t.Error(event.Raw)
		case "Network.requestWillBeSent":
			if url := event.Get("params.request.url").Str; filepath.Base(url) != "report.html" {
				b.t.Errorf("the page asked for %s", url)
			}
		}
	}
}

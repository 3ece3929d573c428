package sdk

import (
	"context"
	"strings"
	"testing"
)

type tree struct{ Children []tree }

func TestBadSignaturesAreNamed(t *testing.T) {
	for want, f := range map[string]Function{
		"was not given a function":                 Func("f", "", 3),
		"it is variadic":                           Func("f", "", func(...int) int { return 0 }, "n"),
		"it must return a value":                   Func("f", "", func() {}),
		"has 1 parameters, but sdk.Func names 0":   Func("f", "", func(context.Context, int) int { return 0 }),
		"c: expressions have no type for chan int": Func("f", "", func(chan int) int { return 0 }, "c"),
		"result: expressions have no type for err": Func("f", "", func() error { return nil }),
		"the type sdk.tree contains itself":        Func("f", "", func() tree { return tree{} }),
		`the name "a-b" is not valid`:              Func("a-b", "", func() int { return 0 }),
		`the name "n" is used twice`:               Func("f", "", func(int, int) int { return 0 }, "n", "n"),
	} {
		_, err := Call[any](t.Context(), Provider{Functions: []Function{f}}, "f")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFunctionGetsTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	ended := Func("ended", "", func(ctx context.Context) bool { return ctx.Err() != nil })
	if got, err := Call[bool](ctx, Provider{Functions: []Function{ended}}, "ended"); !got || err != nil {
		t.Errorf("ended = %v, %v", got, err)
	}
}

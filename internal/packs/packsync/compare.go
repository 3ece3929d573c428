package packsync

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/rules/engine"
	"github.com/skillcheck/skillcheck/internal/rules/expression"
	"github.com/skillcheck/skillcheck/internal/text/source"
)

// A setting is what a policy says of one rule or parameter.
type setting struct {
	summary string
	// shown are aspects whose values are worth printing; for code, its name is enough.
	shown, code map[string]string
	// state is what a pack can make of another's rule or parameter.
	state string
	// inherited is whether it is built in; untouched, whether it is also as it was built.
	inherited, untouched bool
}

// compare lists the rules and parameters that differ. With no earlier policy, it
// lists those that the pack itself brings or sets.
func compare(before, after *engine.Policy) []result.RuleChange {
	old, now := settingsOf(before), settingsOf(after)
	changes := []result.RuleChange{}
	for _, id := range slices.Sorted(maps.Keys(now)) {
		if was, existed := old[id]; existed {
			if details := differences(was, now[id]); len(details) > 0 {
				changes = append(changes, result.RuleChange{ID: id, Kind: "changed", Detail: strings.Join(details, "; ")})
			}
		} else if before == nil && now[id].inherited && !now[id].untouched {
			changes = append(changes, result.RuleChange{ID: id, Kind: "changed", Detail: now[id].state})
		} else if before != nil || !now[id].untouched {
			changes = append(changes, result.RuleChange{ID: id, Kind: "added", Detail: now[id].summary})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(old)) {
		if _, exists := now[id]; !exists {
			changes = append(changes, result.RuleChange{ID: id, Kind: "removed", Detail: old[id].summary})
		}
	}
	return changes
}

func differences(was, now setting) (details []string) {
	for _, aspect := range slices.Sorted(maps.Keys(now.shown)) {
		if a, b := was.shown[aspect], now.shown[aspect]; a != b {
			details = append(details, fmt.Sprintf("%s %s → %s", aspect, source.Shorten(a, 40), source.Shorten(b, 40)))
		}
	}
	for _, aspect := range slices.Sorted(maps.Keys(now.code)) {
		if was.code[aspect] != now.code[aspect] {
			details = append(details, "new "+aspect)
		}
	}
	return details
}

func settingsOf(policy *engine.Policy) map[string]setting {
	settings := map[string]setting{}
	if policy == nil {
		return settings
	}
	setByBuiltin := func(at engine.Span) bool {
		return !slices.ContainsFunc(policy.Packs(), func(p engine.PackInfo) bool { return p.Path == at.Path })
	}
	builtin := func(name string) bool {
		return slices.ContainsFunc(policy.Packs(), func(p engine.PackInfo) bool { return p.Name == name && p.Path == "" })
	}
	for _, rule := range policy.Rules() {
		severity, from := policy.Severity(rule, "")
		lock := map[bool]string{false: "no", true: "yes"}[rule.LockedBy != ""]
		isLockedByUser := rule.LockedBy != "" && !builtin(rule.LockedBy)
		state := "locked"
		if !setByBuiltin(from) {
			state = "severity " + string(severity) + map[bool]string{true: "; locked"}[rule.LockedBy != ""]
		}
		code := rule.OtherKeys()
		code["expression"], code["message"], code["remedy"] = rule.Code(), rule.Message, rule.Remedy
		settings[rule.ID] = setting{
			state:     state,
			inherited: rule.Builtin,
			summary:   strings.TrimSuffix(fmt.Sprintf("%s: %s", severity, cmp.Or(rule.Summary, rule.Message)), ": "),
			shown:     map[string]string{"severity": string(severity), "locked": lock, "on": rule.Scope},
			code:      code,
			untouched: setByBuiltin(from) && !isLockedByUser,
		}
	}
	for _, param := range policy.Params() {
		value, from := policy.Value(param, "")
		text := expression.Format(value)
		settings["params."+param.Pack+"/"+param.Name] = setting{
			summary: source.Shorten(text, 60), shown: map[string]string{"value": text},
			state: "value " + source.Shorten(text, 60), inherited: param.Builtin, untouched: setByBuiltin(from),
		}
	}
	for key, value := range policy.PathSettings() {
		settings[key] = setting{summary: source.Shorten(value, 60), shown: map[string]string{"value": value}}
	}
	return settings
}

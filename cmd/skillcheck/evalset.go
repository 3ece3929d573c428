package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skillcheck/skillcheck/internal/eval/evalset"
	"github.com/skillcheck/skillcheck/internal/result"
	"github.com/skillcheck/skillcheck/internal/skill/discover"
)

// A setCommand is a command on one skill and its eval folder.
type setCommand struct {
	// file, if set, points at a flag that names a further file.
	file *string
	// anyName, if set, points at a flag under which the skill need not exist.
	anyName *bool
	// starts reports that the command makes the eval folder if there is none.
	starts bool
	// readsHistory reports that it needs only a history, which may be that of a plugin.
	readsHistory bool
	work         func(context.Context, *evalset.Set) (result.Document, error)
}

// onSet gives cmd the argument SKILL, the flag --eval-dir, and its work.
func (a *app) onSet(cmd *cobra.Command, c setCommand) *cobra.Command {
	evalDir := cmd.Flags().String("eval-dir", "", "keep the eval files and histories in `DIR` (default .forge/skills/NAME/eval)")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one skill, by its name or its path, and got %d", cmd.CommandPath(), len(args))
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		named := []string{args[0], *evalDir}
		if c.file != nil {
			named = append(named, *c.file)
		}
		cfg, err := a.open(named...)
		if err == nil && !c.starts {
			err = evalset.CheckDir(cfg.Project, *evalDir)
		}
		if err != nil {
			return err
		}
		var set *evalset.Set
		if c.readsHistory {
			set, err = evalset.OpenHistory(cfg, args[0], *evalDir)
		} else {
			set, err = evalset.Open(cfg, args[0], *evalDir, c.anyName != nil && *c.anyName)
		}
		if c.anyName != nil && discover.IsUnknown(err) {
			return fmt.Errorf("%w\nfor a skill that is not written yet, add --force", err)
		}
		if err != nil {
			return err
		}
		return a.print(c.work(cmd.Context(), set))
	}
	return cmd
}

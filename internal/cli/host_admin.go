package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/play/site/account"
	"quarrel/internal/server"
	"quarrel/internal/store"
	"quarrel/internal/text/spelling"
)

// adminWork is a command of whoever runs a site. It returns what to print.
type adminWork func(ctx context.Context, db *store.Store, args []string) (string, error)

func adminCommands() []*cobra.Command {
	return []*cobra.Command{
		adminCommand("admin NAME", "Make a member an admin, or add a new admin", makeAdmin),
		adminCommand("reset-password NAME", "End a member's password, and print a code that sets a new one",
			onMember(resetPassword)),
		adminCommand("rename NAME NEW", "Give a member another name", onMember(rename)),
		adminCommand("ban NAME", "Keep a member out, and hide their playtests", onMember(setBanned(true))),
		adminCommand("unban NAME", "Let a banned member in again", onMember(setBanned(false))),
		adminCommand("grant NAME", "Let a member run studies, Suggest and training", onMember(setRole(store.Designer))),
		adminCommand("revoke NAME", "Make a plain member of a designer or an admin", onMember(setRole(store.Member))),
		adminCommand("invite", "Print a code with which one person can sign up", invite),
		adminCommand("unpublish LINK", "Remove a published rule set, with its answers", unpublish),
	}
}

var examples = strings.NewReplacer("NAME", "Ann", "NEW", "Anna", "LINK", "https://play.example.org/playtest/ID")

func adminCommand(use, short string, work adminWork) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: arguments(cobra.ExactArgs(strings.Count(use, " "))),
		Example:           "  quarrel host " + examples.Replace(use) + " --data /var/lib/quarrel",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: action(func(cmd *cobra.Command, args []string) error {
			// A mistyped folder must not become a new site.
			if !hasContent(filepath.Join(dataFolder(cmd), store.FileName)) {
				return fmt.Errorf("%s has no database: start the site first, with the same --data", dataFolder(cmd))
			}
			db, err := openSiteStore(cmd)
			if err != nil {
				return err
			}
			defer db.Close()
			said, err := work(cmd.Context(), db.For(store.Everyone), args)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), said)
			}
			return err
		}),
	}
}

// memberWork is adminWork on the member whom the first argument names. It gets the other arguments.
type memberWork func(ctx context.Context, db *store.Store, member store.Account, args []string) (string, error)

func onMember(work memberWork) adminWork {
	return func(ctx context.Context, db *store.Store, args []string) (string, error) {
		member, err := account.Find(ctx, db, args[0])
		if errors.Is(err, store.ErrNoAccount) {
			return "", fmt.Errorf("the site in %s has no member %s", db.Folder(), spelling.Quote(args[0]))
		}
		if err != nil {
			return "", err
		}
		return work(ctx, db, member, args[1:])
	}
}

const howToRecover = "To set a password, press Log in on the site, then \"Use a recovery code\", and enter:\n"

func makeAdmin(ctx context.Context, db *store.Store, args []string) (string, error) {
	before, findErr := account.Find(ctx, db, args[0])
	code, err := account.MakeAdmin(ctx, db, args[0])
	if err != nil {
		return "", err
	}
	admin, err := account.Find(ctx, db, args[0])
	if err == nil && findErr == nil && before.Number != admin.Number {
		err = server.MoveStudies(db.Folder(), before.Number, admin.Number)
	}
	said := fmt.Sprintf("%s is an admin of the site in %s.", admin.Name, db.Folder())
	if code != "" {
		said += "\n" + howToRecover + code
	}
	return said, err
}

func resetPassword(ctx context.Context, db *store.Store, member store.Account, _ []string) (string, error) {
	code, err := account.ResetPassword(ctx, db, member)
	return member.Name + " is logged out, and has no password now.\n" + howToRecover + code, err
}

func rename(ctx context.Context, db *store.Store, member store.Account, args []string) (string, error) {
	return fmt.Sprintf("%s is now %s.", member.Name, args[0]), account.Rename(ctx, db, member, args[0])
}

func setBanned(banned bool) memberWork {
	return func(ctx context.Context, db *store.Store, member store.Account, _ []string) (string, error) {
		said := member.Name + " may log in again."
		if banned {
			said = member.Name + " is banned. Their games in progress will run out of time."
		}
		return said, db.SetBanned(ctx, member.Number, banned)
	}
}

func setRole(role store.Role) memberWork {
	return func(ctx context.Context, db *store.Store, member store.Account, _ []string) (string, error) {
		switch {
		case member.Number == store.Home:
			return "", fmt.Errorf("%s is the first admin, who owns the data folder and stays an admin", member.Name)
		case member.Role == store.Admin && role == store.Designer:
			return member.Name + " is an admin, and may do that already.", nil
		}
		return fmt.Sprintf("%s is now a %s.", member.Name, role), db.SetRole(ctx, member.Number, role)
	}
}

func invite(ctx context.Context, db *store.Store, _ []string) (string, error) {
	code, err := account.Invite(ctx, db)
	return "With --sign-up invitation, one person can press Sign up and enter:\n" + code, err
}

func unpublish(ctx context.Context, db *store.Store, args []string) (string, error) {
	return "The rule set is no longer published.", db.Unpublish(ctx, path.Base(args[0]))
}

package account_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/crypto/argon2"

	"quarrel/internal/game/gametest"
	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
	"quarrel/internal/store/storetest"
)

const password = "caf\u00e9 au lait"

type fixture struct {
	*account.Accounts
	t *testing.T
}

func open(t *testing.T, admission account.Admission) fixture {
	t.Helper()
	return fixture{account.New(storetest.Open(t, t.TempDir()), admission), t}
}

func (f fixture) signUp(name, invitation string) (code string, err error) {
	guest, err := f.AddGuest(f.t.Context(), name)
	if err != nil {
		return "", err
	}
	return f.SignUp(f.t.Context(), guest.Number, name, account.Credentials{Name: name, Password: password,
		Code: invitation})
}

func (f fixture) logIn(address, name, typed string) error {
	_, err := f.LogIn(f.t.Context(), address, account.Credentials{Name: name, Password: typed})
	return err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNamesThatLookAlikeAreOneName(t *testing.T) {
	f := open(t, account.Open)
	_, err := f.signUp("William_O", "")
	must(t, err)
	for phrase, names := range map[string][]string{
		"taken":      {"william_o", "WILLIAM-0", "WiIIiamO", "W1ll1arn_o", "VVilliam_O"},
		"could pass": {"Level3", "LeveI_9", "Quarrel", "the-adrnin", "Guest12", "You", "classic", "Deleted_player"},
		"2 to 20":    {"W\u0456lliam", "a", "7up", "two words", "<b>", "=cmd", strings.Repeat("a", 21)},
	} {
		for _, name := range names {
			_, err := f.signUp(name, "")
			gametest.WantError(t, err, phrase)
		}
	}
	for _, name := range []string{"William", " Wilma ", "Young", "Botond"} {
		_, err := f.signUp(name, "")
		must(t, err)
	}
}

func TestAPasswordIsKeptAsArgon2idAtOWASPsFigures(t *testing.T) {
	f := open(t, account.Open)
	_, err := f.signUp("Ann", "")
	must(t, err)
	ann, err := account.Find(t.Context(), f.Store, "ann")
	must(t, err)
	salt := strings.Fields(ann.Password)[4]
	if !strings.HasSuffix(ann.Password, fmt.Sprintf(" %x", argon2.IDKey([]byte(password), []byte(salt), 2, 19456, 1,
		32))) {
		t.Errorf("the hash is %s", ann.Password)
	}
	must(t, f.logIn("home", " ANN ", "cafe\u0301 au lait"))
}

func TestARefusalSaysNothingOfWhoExists(t *testing.T) {
	f := open(t, account.Open)
	_, err := f.signUp("Ann", "")
	must(t, err)
	ann, _ := account.Find(t.Context(), f.Store, "Ann")
	must(t, f.Store.SetBanned(t.Context(), ann.Number, true))
	for _, name := range []string{"Ann", "Nobody", ""} {
		gametest.WantError(t, f.logIn("home", name, ""), "the name or the password is wrong")
		_, _, err := f.Recover(t.Context(), "home", account.Credentials{Name: name, Password: password})
		gametest.WantError(t, err, "the name or the recovery code is wrong")
	}
	gametest.WantError(t, f.logIn("home", "Ann", password), "banned")
}

func TestGuessingAtAnAccountCannotLockItsOwnerOut(t *testing.T) {
	f := open(t, account.Open)
	_, err := f.signUp("Ann", "")
	must(t, err)
	for range 11 {
		gametest.WantError(t, f.logIn("guesser", "Ann", "12345678"), "is wrong")
	}
	gametest.WantError(t, f.logIn("guesser", "Ann", password), "too many wrong passwords: try again 5 minutes from now")
	gametest.WantError(t, f.logIn("helper", "Ann", "12345678"), "is wrong")
	gametest.WantError(t, f.logIn("helper", "Ann", "12345679"), "too many wrong passwords")
	must(t, f.logIn("home", "Ann", password))
}

func TestARecoveryCodeWorksOnceHoweverItIsTyped(t *testing.T) {
	f := open(t, account.Open)
	code, err := f.signUp("Ann", "")
	must(t, err)
	typed := strings.NewReplacer("-", " ", "o", "0").Replace(strings.ToLower(code)) + "\n"
	given := account.Credentials{Name: "ann", Code: typed, Password: "a new password"}
	_, next, err := f.Recover(t.Context(), "home", given)
	must(t, err)
	gametest.WantError(t, f.logIn("home", "Ann", password), "is wrong")
	must(t, f.logIn("home", "Ann", given.Password))
	_, _, err = f.Recover(t.Context(), "home", given)
	gametest.WantError(t, err, "is wrong")
	given.Code = next
	_, _, err = f.Recover(t.Context(), "home", given)
	must(t, err)
}

func TestSignUpCanBeClosedOrByInvitation(t *testing.T) {
	_, err := open(t, account.Closed).signUp("Ann", "")
	gametest.WantError(t, err, "no new members")

	f := open(t, account.ByInvitation)
	first, _ := account.Invite(t.Context(), f.Store)
	second, _ := account.Invite(t.Context(), f.Store)
	for _, try := range [][3]string{
		{"Ann", "", "invitation"}, {"Ann", first, ""}, {"Bo", first, "has been used"},
		{"ann", second, "taken"}, {"Bo", second, ""},
	} {
		if _, err := f.signUp(try[0], try[1]); try[2] == "" {
			must(t, err)
		} else {
			gametest.WantError(t, err, try[2])
		}
	}
}

func TestOnlyTheFirstAdminGetsWhatTheFolderHeld(t *testing.T) {
	f := open(t, account.Open)
	must(t, f.Store.SaveRuleSet(t.Context(), store.RuleSet{Game: "war", Name: "Old", Text: "a"}, store.Replaced{}))
	_, err := f.signUp("Ann", "")
	must(t, err)
	ann, _ := account.Find(t.Context(), f.Store, "Ann")
	must(t, f.Store.For(ann.Number).SaveRuleSet(t.Context(), store.RuleSet{Game: "war", Name: "New"}, store.Replaced{}))
	for _, admin := range []struct {
		name string
		sets int
	}{{"Ann", 2}, {"Bo", 0}, {"Ann", 2}} {
		_, err := account.MakeAdmin(t.Context(), f.Store, admin.name)
		must(t, err)
		made, _ := account.Find(t.Context(), f.Store, admin.name)
		if sets, _ := f.Store.For(made.Number).RuleSets(t.Context()); len(sets) != admin.sets ||
			made.Role != store.Admin {
			t.Errorf("%s is %s, with %v", admin.name, made.Role, sets)
		}
	}
}
